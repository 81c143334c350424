//! Finding minds by rolling for them, and what is learnt from seeing a power used.

use bevy::ecs::prelude::*;

use super::{Casts, Due, Step};
use crate::{
    content::{Awareness, Effect, Gift, Listed, PowerId, Score, SideId, Stat},
    grid::Cell,
    rules::{Caught, Ending, Event, Purpose, UnitView, View, Why, judge::Field, state::*},
};

/// A finding lasts through the finder's next turn, so that it can be acted on.
fn turns_found(active: Option<UnitId>, finder: UnitId) -> u8 {
    if active == Some(finder) { 2 } else { 1 }
}

fn is_hidden_from(view: &View, unit: UnitId, watcher: &UnitView) -> bool {
    !view.knowledge_of(watcher.team()).traces[unit.0].is_located()
}

/// A unit uses something. Those who see a power know it from now on, and may learn it if it is
/// Rare; those who feel it may find its user; and its `victims` know where it came from.
pub fn witness(
    Due((id, power, victims, is_news), referee): Due<(UnitId, Option<PowerId>, Vec<UnitId>, bool)>,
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
            && view.knowledge_of(other.team()).traces[id.0].awareness == Awareness::Seen
    };
    let news = unit.powers.score(power).filter(|_| is_news && view.units.iter().any(is_watching));
    referee.next(news.map(|score| Step::Show(id, power, score)));
    let is_rare = view.library().power(power).rare;
    for other in view.units.iter().filter(|other| {
        (is_rare || !other.traits.gifts.is_empty()) && other.id != id && other.stands()
    }) {
        let learns =
            is_rare && !other.powers.talents.is_empty() && !other.career.studied.contains(&power);
        if learns && other.powers.score(power).is_none() && view.sees_occupant(other, at) {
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
            && view.mind_reaches(other, at, unit.height, range)
            && referee.check(
                Purpose::Detect,
                other.id,
                view.search_bonus(other, (Stat::Per, score), unit),
                view.house().skill_dc,
            )
        {
            referee.first(Step::Find(other.id, id));
        }
    }
}

/// A side learns where an unseen attack came from.
pub fn startle(
    Due((side, unit, at), _): Due<(SideId, UnitId, Cell)>,
    mut knowledge: ResMut<Knowledge>,
) {
    let trace = &mut knowledge.0[side.0].traces[unit.0];
    (trace.awareness, trace.place) = (Awareness::Remembered, Some(at));
}

pub fn show_skill(
    Due((unit, power, score), _): Due<(UnitId, PowerId, Score)>,
    roster: Res<Roster>,
    mut reputations: Query<&mut Reputation>,
) {
    if let Ok(mut reputation) = reputations.get_mut(roster[unit]) {
        reputation.0.set_skill(power, score);
    }
}

/// One d20 searches for every hidden mind in range.
pub fn scan(Due(effect, referee): Due<Listed>, view: &View, casts: &mut Casts) {
    let (cast, &Effect::Scan { stat, psionic_only }) = (casts.current(), &*effect) else {
        return;
    };
    let (finder, score) = (view.unit(cast.actor), cast.aim.score);
    let range =
        view.mode(cast.actor, cast.means).map(|(mode, _)| mode.range_at(score)).unwrap_or_default();
    let (die, dc) = (cast.own_roll(referee), view.house().skill_dc);
    // What is logged is the roll against nobody in particular, which gives no hidden unit away.
    referee.judge(
        Purpose::Detect,
        die.plus(view.check_bonus(finder, stat).with(Why::Score, score.get())),
        dc,
    );
    let found = view.enemies_of(finder.id).filter(|unit| {
        let in_reach = unit.at.is_some_and(|at| view.mind_reaches(finder, at, unit.height, range));
        in_reach
            && (!psionic_only || !unit.powers.talents.is_empty() || unit.is_adept())
            && referee.meets_dc(&die.plus(view.search_bonus(finder, (stat, score), unit)), dc)
    });
    let findings: Vec<Step> = found.map(|unit| Step::Find(finder.id, unit.id)).collect();
    referee.next(findings);
}

pub fn note_finding(
    Due((finder, unit), referee): Due<(UnitId, UnitId)>,
    (roster, turn): (Res<Roster>, Res<Turn>),
    units: Query<(&Identity, &Traits)>,
    mut knowledge: ResMut<Knowledge>,
) {
    let Ok((identity, traits)) = units.get(roster[finder]) else { return };
    let turns = turns_found(turn.active(), finder);
    knowledge.0[traits.master.unwrap_or(identity.side).0].findings.push(Finding {
        unit,
        finder,
        turns,
    });
    referee.log(Event::Found { unit: finder, target: unit });
}

pub fn lapse_findings(Due(unit, _): Due<UnitId>, mut knowledge: ResMut<Knowledge>) {
    for known in &mut knowledge.0 {
        known
            .findings
            .iter_mut()
            .filter(|finding| finding.finder == unit)
            .for_each(|finding| finding.turns -= 1);
        known.findings.retain(|finding| finding.turns > 0);
    }
}

/// Tries each hostile mind that has come within a sense's reach. Those who resisted a sense that
/// is open to all are tried again when it is next paid for; the one who resists a link ends it.
pub fn probe_minds(
    Due(effect, referee): Due<EffectId>,
    mut access: ParamSet<(Field, Query<&mut Sensor>)>,
    roster: Res<Roster>,
) {
    let field = access.p0();
    let view = field.view();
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
    for unit in view.enemies_of(caster.id).filter(|unit| view.sensor_touches(caster, sensor, unit))
    {
        if tried.iter().all(|&(earlier, _)| earlier != unit.id) {
            let roll = die
                .get_or_insert_with(|| referee.d20(caster.id, false))
                .plus(view.power_bonus(caster, lasting.sustained.score));
            let read = referee.contest(
                Purpose::Resist,
                roll,
                unit.id,
                view.resistance_bonus(&Caught::in_the_open(unit.id), against),
            );
            referee.next(
                (!read && sensor.only.is_some()).then_some(Step::End(effect, Ending::Escaped)),
            );
            tried.push((unit.id, read));
        }
    }
    if let Some(mut sensor) = roster.part(effect, &mut access.p1()) {
        sensor.tried = tried;
    }
}
