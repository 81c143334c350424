//! Initiative and the order of turns.

use std::cmp::Reverse;

use bevy::ecs::prelude::*;

use super::{Step, rolls::Referee};
use crate::{
    content::{Rounds, SideId, Stat, Time},
    rules::{Bonus, Ending, Event, Purpose, Why, judge::Field, state::*},
};

pub fn roll_initiative(
    In(unit): In<UnitId>,
    roster: Res<Roster>,
    mut units: Query<(&Traits, &mut Readiness)>,
    mut referee: Referee,
) {
    if let Ok((traits, mut readiness)) = units.get_mut(roster[unit]) {
        let die = referee.d20(unit, false);
        readiness.initiative = die.face;
        let roll = die.plus(Bonus::default().with(Why::Stat(Stat::Ref), traits.stats[Stat::Ref]));
        referee.log(Event::Rolled { purpose: Purpose::Initiative, roll });
    }
}

/// Hands the turn on, sorting the order again if a round begins.
pub fn pass_turn_on(
    roster: Res<Roster>,
    mut turn: ResMut<Turn>,
    units: Query<(&Traits, &Readiness)>,
    mut referee: Referee,
) {
    turn.place += 1;
    if turn.round == 0 || turn.place == turn.order.len() {
        (turn.round, turn.place) = (turn.round + 1, 0);
        referee.log(Event::RoundBegan { round: turn.round });
        if !turn.order_is_fixed {
            turn.order.sort_by_key(|&unit| {
                let speed = units.get(roster[unit]).ok().map(|(traits, readiness)| {
                    (readiness.initiative + traits.stats[Stat::Ref], traits.stats[Stat::Ref])
                });
                (Reverse(speed), unit)
            });
        }
    }
    referee.next([Step::BeginTurn]);
}

/// Queues the opening steps of the active unit's turn.
pub fn begin_turn(
    roster: Res<Roster>,
    mut turn: ResMut<Turn>,
    mut units: Query<(&Health, &mut Readiness)>,
    mut hazards: Query<&mut Hazard>,
    knowledge: Res<Knowledge>,
    mut referee: Referee,
) {
    turn.budget = Budget::default();
    hazards.iter_mut().for_each(|mut hazard| hazard.touched.clear());
    let Some(unit) = turn.active() else { return };
    let Ok((health, mut readiness)) = units.get_mut(roster[unit]) else { return };
    readiness.reaction = true;
    let unaware =
        knowledge.0.iter().enumerate().filter(|(_, known)| !known.traces[unit.0].is_located());
    turn.budget.unaware = unaware.map(|(side, _)| SideId(side)).collect();
    if health.down.is_some() {
        return referee.next([Step::RunDown(unit), Step::Age(unit)]);
    }
    referee.log(Event::TurnBegan { unit });
    referee.next([
        Step::RunDown(unit),
        Step::Age(unit),
        Step::KeepRanges,
        Step::EachPower(unit),
        Step::BreakFree(unit),
        Step::TouchZones(unit, None),
        Step::Bleed(unit),
        Step::ServeTerms(unit),
        Step::Compel(unit),
    ]);
}

pub fn spend_time(In(time): In<Time>, mut turn: ResMut<Turn>) {
    turn.budget.spend(time);
}

/// Closes the turn. If it is the round's last, props that are moving go on for five seconds.
pub fn end_turn(field: Field, mut referee: Referee) {
    let view = field.view();
    let Some(unit) = view.turn.active() else { return };
    let mut steps = vec![Step::CloseTerms(unit), Step::LapseFindings(unit)];
    let left_off = view.unit(unit).progress.is_some() && !view.turn.budget.worked;
    steps.extend(left_off.then_some(Step::BreakConcentration(unit, Ending::Dropped)));
    if view.turn.place + 1 == view.turn.order.len() {
        let moving = (0..view.things.len())
            .map(ThingId)
            .filter(|&thing| view.thing(thing).velocity.is_some());
        steps.extend(
            moving.map(|thing| Step::Coast(thing, Rounds::SECONDS_EACH)).chain([Step::RoundOver]),
        );
    }
    referee.next(steps.into_iter().chain([Step::NextTurn]));
}
