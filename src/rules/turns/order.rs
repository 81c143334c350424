//! Initiative and the order of turns, with a GM's changes to it.

use std::cmp::Reverse;

use bevy::ecs::prelude::*;

use crate::{
    content::{PowerId, Rounds, SideId, Stat, Thing, Time, UnitId},
    rules::{
        combat::bonus::Bonus,
        events::{
            event::{Ending, Event, GmChange},
            roll::{Purpose, Why},
        },
        state::{
            Budget, EntityIndex, Exertion, Hazard, Health, Knowledge, Readiness, ThingId, Traits,
            Turn,
        },
        steps::{features::ActiveFeatures, referee::StepInput, table::Step},
    },
};

pub(crate) fn roll_initiative(
    StepInput(unit, referee): StepInput<UnitId>,
    entities: Res<EntityIndex>,
    mut units: Query<(&Traits, &mut Readiness)>,
) {
    if let Ok((traits, mut readiness)) = units.get_mut(entities[unit]) {
        let die = referee.d20(unit, false);
        readiness.initiative = die.face;
        let roll = die.plus(Bonus::default().with(Why::Stat(Stat::Ref), traits.stats[Stat::Ref]));
        referee.log(Event::Rolled { purpose: Purpose::Initiative, roll });
    }
}

pub(crate) fn initiative(traits: &Traits, readiness: &Readiness) -> i32 {
    readiness.initiative + traits.stats[Stat::Ref]
}

/// The lowest acts first: by initiative, then by REF, then as the level lists them.
fn rank(unit: UnitId, parts: Option<(&Traits, &Readiness)>) -> impl Ord + use<> {
    let speed =
        parts.map(|(traits, readiness)| (initiative(traits, readiness), traits.stats[Stat::Ref]));
    (Reverse(speed), unit)
}

/// Hands the turn on, sorting the order again if a round begins.
pub(crate) fn pass_turn_on(
    StepInput((), referee): StepInput,
    entities: Res<EntityIndex>,
    mut turn: ResMut<Turn>,
    mut units: Query<(&Traits, &mut Readiness)>,
) {
    if turn.round > 0
        && let Some(&next) = turn.still_to_act().first()
    {
        match &mut turn.waiting {
            Some(waiting) => {
                waiting.remove(0);
                turn.hand_to(next);
            }
            None => turn.place += 1,
        }
    } else {
        (turn.round, turn.place, turn.waiting) = (turn.round + 1, 0, None);
        referee.log(Event::RoundBegan { round: turn.round });
        if !turn.order_is_fixed {
            turn.order.sort_by_cached_key(|&unit| rank(unit, units.get(entities[unit]).ok()));
        }
    }
    // Skips the units that are out, whose turns would only bring their reactions back.
    // The round's last turn is never skipped, nor one with something left to time out.
    let ActiveFeatures { afflictions, findings, .. } = referee.features;
    while !(afflictions || findings)
        && turn.waiting.is_none()
        && let [unit, _, ..] = turn.order[turn.place..]
        && referee.is_out[unit.0]
        && !referee.features.may_have_powers(unit)
    {
        if let Ok((_, mut readiness)) = units.get_mut(entities[unit]) {
            (readiness.reaction, readiness.overwatch) = (true, false);
        }
        (turn.place, turn.idle) = (turn.place + 1, turn.idle + 1);
    }
    referee.first(Step::BeginTurn);
}

/// Queues the opening steps of the active unit's turn.
pub(crate) fn begin_turn(
    StepInput((), referee): StepInput,
    entities: Res<EntityIndex>,
    mut turn: ResMut<Turn>,
    mut units: Query<(&Health, &mut Readiness)>,
    mut hazards: Query<&mut Hazard>,
    knowledge: Res<Knowledge>,
) {
    turn.budget = Budget::default();
    if referee.features.hazards {
        for mut hazard in &mut hazards {
            hazard.touched.clear();
        }
    }
    let Some(unit) = turn.active() else { return };
    let Ok((health, mut readiness)) = units.get_mut(entities[unit]) else { return };
    (readiness.reaction, readiness.overwatch) = (true, false);
    turn.displaced.retain(|&other| other != unit);
    let unaware =
        knowledge.0.iter().enumerate().filter(|(_, known)| !known.sightings[unit.0].is_located());
    turn.budget.unaware = unaware.map(|(side, _)| SideId(side)).collect();
    let has_powers = referee.features.may_have_powers(unit);
    if health.down.is_none() {
        referee.log(Event::TurnBegan { unit });
        if has_powers || referee.features.may_act_as_a_turn_starts() {
            referee.next([
                Step::BreakFree(unit),
                Step::TouchZones(unit, None),
                Step::Bleed(unit),
                Step::StartTimers(unit),
                Step::Compel(unit),
            ]);
        }
        referee.next(has_powers.then_some(Step::RenewPowers(unit)));
        referee.first(Step::KeepRanges);
    } else if has_powers {
        // What outlasts its caster still ticks.
        referee.first(Step::RenewPowers(unit));
    }
    referee.next(has_powers.then_some(Step::Age(unit)));
    referee.first(Step::RunDown(unit));
}

pub(crate) fn spend_time(StepInput(time, _): StepInput<Time>, mut turn: ResMut<Turn>) {
    turn.budget.spend(time);
}

pub(crate) fn note_free_use(StepInput(power, _): StepInput<PowerId>, mut turn: ResMut<Turn>) {
    turn.budget.free_uses.push(power);
}

/// Closes the turn. If it is the round's last, props that are moving go on for five seconds.
pub(crate) fn end_turn(
    StepInput((), referee): StepInput,
    turn: Res<Turn>,
    entities: Res<EntityIndex>,
    exertions: Query<&Exertion>,
    things: Query<&Thing>,
) {
    let Some(unit) = turn.active() else { return };
    referee.first(Step::NextTurn);
    if turn.still_to_act().is_empty() {
        let is_moving = |&thing: &ThingId| {
            things.get(entities[thing]).is_ok_and(|thing| thing.velocity.is_some())
        };
        referee.next(
            (0..entities.things.len())
                .map(ThingId)
                .filter(is_moving)
                .map(|thing| Step::Coast(thing, Rounds::SECONDS_EACH))
                .chain([Step::RoundOver]),
        );
    }
    let left_off = referee.features.concentration
        && !turn.budget.worked
        && exertions.get(entities[unit]).is_ok_and(|exertion| exertion.working.is_some());
    referee.next(left_off.then_some(Step::BreakConcentration(unit, Ending::Dropped)));
    referee.next([Step::FinishTimers(unit), Step::LapseFindings(unit)]);
}

pub(crate) fn reorder(StepInput(order, referee): StepInput<Vec<UnitId>>, mut turn: ResMut<Turn>) {
    for (place, (&unit, _)) in
        order.iter().zip(&turn.order).enumerate().filter(|(_, (now, before))| now != before)
    {
        referee.log(Event::Overruled { unit, ruling: GmChange::Order(place + 1) });
    }
    turn.order_is_fixed = true;
    rearrange(&mut turn, order);
}

/// Sets the order, so that nobody gains or loses a turn this round.
fn rearrange(turn: &mut Turn, order: Vec<UnitId>) {
    let active = turn.active();
    turn.waiting =
        Some(order.iter().copied().filter(|unit| turn.still_to_act().contains(unit)).collect());
    turn.place = order.iter().position(|&unit| Some(unit) == active).unwrap_or(0);
    turn.order = order;
}

pub(crate) fn set_initiative(
    StepInput((unit, total), referee): StepInput<(UnitId, i32)>,
    entities: Res<EntityIndex>,
    mut units: Query<(&Traits, &mut Readiness)>,
) {
    if let Ok((traits, mut readiness)) = units.get_mut(entities[unit]) {
        readiness.initiative = total - traits.stats[Stat::Ref];
        referee.log(Event::Overruled { unit, ruling: GmChange::Initiative(total) });
    }
}

/// Only this unit moves, so that an order that was set by hand stays otherwise as it is.
pub(crate) fn sort_in(
    StepInput(unit, _): StepInput<UnitId>,
    entities: Res<EntityIndex>,
    mut turn: ResMut<Turn>,
    units: Query<(&Traits, &Readiness)>,
) {
    let rank_of = |unit: UnitId| rank(unit, units.get(entities[unit]).ok());
    let mut order = turn.order.clone();
    order.retain(|&other| other != unit);
    let place = order.iter().position(|&other| rank_of(other) > rank_of(unit));
    order.insert(place.unwrap_or(order.len()), unit);
    rearrange(&mut turn, order);
}

/// Whether nobody has done anything yet in the fight.
fn is_untouched(turn: &Turn) -> bool {
    turn.round == 1
        && turn.still_to_act().len() + 1 == turn.order.len()
        && !turn.budget.begun
        && !turn.budget.has_moved()
}

pub(crate) fn start_from_the_top(StepInput((), referee): StepInput, mut turn: ResMut<Turn>) {
    if is_untouched(&turn) && turn.place > 0 {
        (turn.place, turn.waiting) = (0, None);
        referee.first(Step::BeginTurn);
    }
}

/// After initiative is rolled again, says whose turn it is even if that has not changed.
pub(crate) fn confirm_first_turn(StepInput((), referee): StepInput, turn: Res<Turn>) {
    if let Some(unit) = turn.active().filter(|_| is_untouched(&turn) && turn.place == 0) {
        referee.log(Event::TurnBegan { unit });
    }
}

pub(crate) fn hand_turn(StepInput(unit, _): StepInput<UnitId>, mut turn: ResMut<Turn>) {
    turn.hand_to(unit);
    turn.waiting = None;
}
