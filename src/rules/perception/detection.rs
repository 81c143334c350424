//! Finding minds by rolling for them, and what is learnt from seeing a power used.

use bevy::ecs::prelude::*;

use super::senses;
use crate::{
    content::{Awareness, Effect, EffectRef, Gift, PowerId, Psi, Score, SideId, Stat, UnitId},
    grid::Cell,
    rules::{
        combat::{aiming::Caught, bonus},
        events::{
            event::{Ending, Event},
            roll::{Purpose, Why},
        },
        powers::casting::Casts,
        state::{
            EffectId, EntityIndex, Finding, Identity, Knowledge, PsiPool, Sensor, ShownPowers,
            Traits, Turn,
        },
        steps::{referee::StepInput, table::Step},
        view::{
            fight::{View, ViewSource},
            unit::UnitView,
        },
    },
};

/// A finding lasts through the finder's next turn, so that it can be acted on.
fn turns_found(active: Option<UnitId>, finder: UnitId) -> u8 {
    if active == Some(finder) { 2 } else { 1 }
}

fn is_hidden_from(view: &View, unit: UnitId, watcher: &UnitView) -> bool {
    !view.knowledge_of(watcher.team()).sightings[unit.0].is_located()
}

/// A unit uses something. Those who see a power know it from now on, and may learn it if it is
/// Rare; those who feel it may find its user; and its `victims` know where it came from.
pub(crate) fn witness(
    StepInput((id, power, victims, is_news), referee): StepInput<(
        UnitId,
        Option<PowerId>,
        Vec<UnitId>,
        bool,
    )>,
    view: &View,
    _: &mut Casts,
) {
    let unit = view.unit(id);
    let Some(at) = unit.at else { return };
    let startled = victims
        .iter()
        .map(|&victim| view.unit(victim))
        .filter(|victim| is_hidden_from(view, id, victim));
    referee.next(startled.map(|victim| Step::Startle(victim.team(), id, at)));
    let Some(power) = power else { return };
    let is_watching = |other: &UnitView| {
        other.stands()
            && other.opposes(unit)
            && view.knowledge_of(other.team()).sightings[id.0].awareness == Awareness::Seen
    };
    let news = unit.powers.score(power).filter(|_| is_news && view.units.iter().any(is_watching));
    referee.next(news.map(|score| Step::Show(id, power, score)));
    let is_rare = view.library().power(power).rare;
    for other in view.units.iter().filter(|other| {
        (is_rare || !other.traits.gifts.is_empty()) && other.id != id && other.stands()
    }) {
        let learns =
            is_rare && !other.powers.talents.is_empty() && !other.career.studied.contains(&power);
        if learns && other.powers.score(power).is_none() && senses::sees_unit(view, other, unit) {
            referee.first(Step::Study(other.id, power));
        }
        let feel = other.traits.gift(|gift, score| {
            if let Gift::FeelPsionics(range) = gift {
                Some((*range.at(score), score))
            } else {
                None
            }
        });
        if let Some((range, score)) = feel.filter(|_| is_hidden_from(view, id, other))
            && senses::mind_reaches(
                view,
                other,
                unit.cell_nearest(other).unwrap_or(at),
                unit.height,
                range,
            )
            && referee.check(
                Purpose::Detect,
                other.id,
                bonus::for_search(view, other, Stat::Per, score, unit),
                view.house().skill_dc,
            )
        {
            referee.first(Step::Find(other.id, id));
        }
    }
}

/// A side learns where an unseen attack came from.
pub(crate) fn startle(
    StepInput((side, unit, at), _): StepInput<(SideId, UnitId, Cell)>,
    mut knowledge: ResMut<Knowledge>,
) {
    let sighting = &mut knowledge.0[side.0].sightings[unit.0];
    (sighting.awareness, sighting.place) = (Awareness::Remembered, Some(at));
}

pub(crate) fn show_skill(
    StepInput((unit, power, score), _): StepInput<(UnitId, PowerId, Score)>,
    entities: Res<EntityIndex>,
    mut units: Query<&mut ShownPowers>,
) {
    if let Ok(mut shown) = units.get_mut(entities[unit]) {
        shown.0.set_skill(power, score);
    }
}

/// One d20 searches for every hidden mind in range.
pub(crate) fn scan(
    StepInput(effect, referee): StepInput<EffectRef>,
    view: &View,
    casts: &mut Casts,
) {
    let (cast, &Effect::Scan { stat, psionic_only }) = (casts.current(), &*effect) else {
        return;
    };
    let (finder, score) = (view.unit(cast.actor), cast.aim.score);
    let range =
        view.mode(cast.actor, cast.means).map(|(mode, _)| mode.range_at(score)).unwrap_or_default();
    let (die, dc) = (cast.own_roll(referee), view.house().skill_dc);
    // What is logged is the roll against nobody in particular, which gives no hidden unit away.
    referee.check_roll(
        Purpose::Detect,
        die.plus(bonus::for_check(view, finder, stat).with(Why::Score, score.get())),
        dc,
    );
    let found = view.enemies_of(finder.id).filter(|unit| {
        let in_reach = unit
            .cell_nearest(finder)
            .is_some_and(|at| senses::mind_reaches(view, finder, at, unit.height, range));
        in_reach
            && (!psionic_only || !unit.powers.talents.is_empty() || unit.is_adept())
            && referee.meets_dc(&die.plus(bonus::for_search(view, finder, stat, score, unit)), dc)
    });
    let findings: Vec<Step> = found.map(|unit| Step::Find(finder.id, unit.id)).collect();
    referee.next(findings);
}

pub(crate) fn note_finding(
    StepInput((finder, unit), referee): StepInput<(UnitId, UnitId)>,
    entities: Res<EntityIndex>,
    turn: Res<Turn>,
    units: Query<(&Identity, &Traits)>,
    pools: Query<&PsiPool>,
    mut knowledge: ResMut<Knowledge>,
) {
    let Ok((identity, traits)) = units.get(entities[finder]) else { return };
    let turns = turns_found(turn.active(), finder);
    // Each psionic mind has its own feel.
    let is_named = traits.gifts.iter().any(|(_, gift, _)| matches!(gift, Gift::FeelPsionics(_)))
        && pools.get(entities[unit]).is_ok_and(|pool| pool.full > Psi::ZERO);
    knowledge.0[traits.team(identity.side).0].findings.push(Finding {
        unit,
        finder,
        turns,
        is_named,
    });
    referee.log(Event::Found { unit: finder, target: unit });
}

pub(crate) fn lapse_findings(
    StepInput(unit, _): StepInput<UnitId>,
    mut knowledge: ResMut<Knowledge>,
) {
    for known in &mut knowledge.0 {
        for finding in known.findings.iter_mut().filter(|finding| finding.finder == unit) {
            finding.turns -= 1;
        }
        known.findings.retain(|finding| finding.turns > 0);
    }
}

/// Tries each hostile mind that has come within a sense's reach. Those who resisted a sense that
/// is open to all are tried again when it is next paid for; the one who resists a link ends it.
pub(crate) fn probe_minds(
    StepInput(effect, referee): StepInput<EffectId>,
    mut access: ParamSet<(ViewSource, Query<&mut Sensor>)>,
    entities: Res<EntityIndex>,
) {
    let source = access.p0();
    let view = source.view();
    let Some((lasting, sensor)) =
        view.effect(effect).and_then(|lasting| Some((lasting, lasting.sensor?)))
    else {
        return;
    };
    let Some(against) = &sensor.against else { return };
    let caster = view.unit(lasting.sustained.caster);
    let mut tried = sensor.tried.clone();
    tried.retain(|&(_, read)| read || !lasting.is_due());
    let mut die = None;
    for unit in view
        .enemies_of(caster.id)
        .filter(|unit| senses::sensor_touches(&view, caster, sensor, unit))
    {
        if tried.iter().all(|&(earlier, _)| earlier != unit.id) {
            let roll = die
                .get_or_insert_with(|| referee.d20(caster.id, false))
                .plus(bonus::for_sustained(&view, lasting.sustained));
            let read = referee.contest(
                Purpose::Resist,
                roll,
                unit.id,
                bonus::for_resistance(&view, &Caught::in_the_open(unit.id), against),
            );
            referee.next(
                (!read && sensor.only.is_some()).then_some(Step::End(effect, Ending::Escaped)),
            );
            tried.push((unit.id, read));
        }
    }
    if let Some(mut sensor) = entities.part(effect, &mut access.p1()) {
        sensor.tried = tried;
    }
}
