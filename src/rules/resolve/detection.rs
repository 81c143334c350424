//! Finding minds by rolling for them, and what is learnt from seeing a power used.

use bevy::ecs::prelude::*;

use super::{Casts, Step, rolls::Referee};
use crate::{
    content::{Awareness, Effect, Gift, PowerId, Stat},
    rules::{Caught, Ending, Event, Purpose, UnitView, View, Why, judge::Field, state::*},
};

type Memories<'w, 's> = (ResMut<'w, Knowledge>, Query<'w, 's, &'static mut Reputation>);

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
    In((id, power, victims)): In<(UnitId, Option<PowerId>, Vec<UnitId>)>,
    mut access: ParamSet<(Field, Memories)>,
    roster: Res<Roster>,
    mut referee: Referee,
) {
    let field = access.p0();
    let view = field.view();
    let unit = view.unit(id);
    let Some(at) = unit.at else { return };
    let startled: Vec<_> = victims
        .iter()
        .map(|&victim| view.unit(victim))
        .filter(|victim| is_hidden_from(&view, id, victim))
        .map(UnitView::team)
        .collect();
    let mut shown = None;
    for (other, power) in view
        .units
        .iter()
        .filter(|other| other.id != id && other.stands())
        .filter_map(|other| Some((other, power?)))
    {
        let known = view.knowledge_of(other.team()).traces[id.0].awareness == Awareness::Seen;
        shown = shown.or(unit
            .powers
            .score(power)
            .filter(|_| known && other.opposes(unit))
            .map(|score| (power, score)));
        let learns = view.library().power(power).rare
            && !other.powers.talents.is_empty()
            && !other.career.studied.contains(&power);
        if learns && other.powers.score(power).is_none() && view.sees_occupant(other, at) {
            referee.next([Step::Study(other.id, power)]);
        }
        let feel = other.traits.gift(|gift, score| {
            if let Gift::FeelPsionics(range) = gift {
                Some((*range.at(score), score))
            } else {
                None
            }
        });
        if let Some((range, score)) = feel.filter(|_| is_hidden_from(&view, id, other))
            && view.mind_reaches(other, at, unit.height, range)
            && referee.check(
                Purpose::Detect,
                other.id,
                view.search_bonus(other, (Stat::Per, score), unit),
                view.house().skill_dc,
            )
        {
            referee.next([Step::Find(other.id, id)]);
        }
    }
    let (mut knowledge, mut reputations) = access.p1();
    for side in startled {
        let trace = &mut knowledge.0[side.0].traces[id.0];
        (trace.awareness, trace.place) = (Awareness::Remembered, Some(at));
    }
    if let (Some((power, score)), Ok(mut reputation)) = (shown, reputations.get_mut(roster[id])) {
        reputation.0.set_skill(power, score);
    }
}

/// One d20 searches for every hidden mind in range.
pub fn scan(In(effect): In<Effect>, field: Field, mut casts: ResMut<Casts>, mut referee: Referee) {
    let (view, cast, Effect::Scan { stat, psionic_only }) = (field.view(), casts.current(), effect)
    else {
        return;
    };
    let (finder, score) = (view.unit(cast.actor), cast.aim.score);
    let range =
        view.mode(cast.actor, cast.means).map(|(mode, _)| mode.range_at(score)).unwrap_or_default();
    let (die, dc) = (cast.own_roll(&mut referee), view.house().skill_dc);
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
            && die.plus(view.search_bonus(finder, (stat, score), unit)).total >= dc
    });
    referee.next(found.map(|unit| Step::Find(finder.id, unit.id)));
}

pub fn note_finding(
    In((finder, unit)): In<(UnitId, UnitId)>,
    (roster, turn): (Res<Roster>, Res<Turn>),
    units: Query<(&Identity, &Traits)>,
    mut knowledge: ResMut<Knowledge>,
    mut referee: Referee,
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

pub fn lapse_findings(In(unit): In<UnitId>, mut knowledge: ResMut<Knowledge>) {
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
    In(effect): In<EffectId>,
    mut access: ParamSet<(Field, Query<&mut Sensor>)>,
    roster: Res<Roster>,
    mut referee: Referee,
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
