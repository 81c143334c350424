//! Initiative, the order of turns, and the end of the fight.

use std::cmp::Reverse;

use bevy::ecs::prelude::*;

use super::{Step, rolls::Referee};
use crate::{
    content::{Stat, Time},
    rules::{Bonus, Event, Purpose, Why, judge::Field, state::*},
};

pub fn roll_initiative(
    roster: Res<Roster>,
    mut units: Query<(&Traits, &mut Readiness)>,
    mut referee: Referee,
) {
    for unit in roster.unit_ids() {
        let Ok((traits, mut readiness)) = units.get_mut(roster[unit]) else { continue };
        let die = referee.d20(unit, false);
        readiness.initiative = die.face;
        let roll = die.plus(Bonus::default().with(Why::Stat(Stat::Ref), traits.stats[Stat::Ref]));
        referee.log(Event::Rolled { purpose: Purpose::Initiative, roll });
    }
}

/// Hands the turn on, sorting the order again if a round begins, and queues its opening steps.
pub fn begin_next_turn(
    roster: Res<Roster>,
    mut turn: ResMut<Turn>,
    mut units: Query<(&Traits, &Health, &mut Readiness)>,
    mut hazards: Query<&mut Hazard>,
    mut referee: Referee,
) {
    turn.place += 1;
    if turn.round == 0 || turn.place == turn.order.len() {
        (turn.round, turn.place) = (turn.round + 1, 0);
        referee.log(Event::RoundBegan { round: turn.round });
        if !turn.order_is_fixed {
            turn.order.sort_by_key(|&unit| {
                let speed = units.get(roster[unit]).ok().map(|(traits, _, readiness)| {
                    (readiness.initiative + traits.stats[Stat::Ref], traits.stats[Stat::Ref])
                });
                (Reverse(speed), unit)
            });
        }
    }
    turn.budget = Budget::default();
    hazards.iter_mut().for_each(|mut hazard| hazard.touched.clear());
    let Some(unit) = turn.active() else { return };
    let Ok((_, health, mut readiness)) = units.get_mut(roster[unit]) else { return };
    readiness.reaction = true;
    if health.down.is_some() {
        return referee.next([Step::RunDown(unit)]);
    }
    referee.log(Event::TurnBegan { unit });
    referee.next([
        Step::RunDown(unit),
        Step::Age(unit),
        Step::Upkeep(unit),
        Step::TickAll(unit),
        Step::BreakFree(unit),
        Step::TouchZones(unit, None),
        Step::Bleed(unit),
        Step::ServeTerms(unit),
    ]);
}

pub fn spend_time(In(time): In<Time>, mut turn: ResMut<Turn>) {
    turn.budget.spend(time);
}

/// Runs when all else has: ends a fight that is decided, and passes a turn that cannot be taken.
pub fn settle(field: Field, mut referee: Referee) {
    let view = field.view();
    let mut standing = view.units.iter().filter(|unit| unit.stands()).map(|unit| unit.side());
    match standing.next() {
        None => referee.next([Step::Finish(Outcome::Draw)]),
        Some(side) if view.setting.sides.len() > 1 && standing.all(|other| other == side) => {
            referee.next([Step::Finish(Outcome::Victory(side))]);
        }
        Some(_) if view.active().is_some_and(|unit| !unit.can_act()) => {
            referee.next([Step::EndTurn, Step::NextTurn, Step::Settle]);
        }
        Some(_) => {}
    }
}

pub fn finish_fight(In(outcome): In<Outcome>, mut turn: ResMut<Turn>, mut referee: Referee) {
    turn.outcome = Some(outcome);
    let side = if let Outcome::Victory(side) = outcome { Some(side) } else { None };
    referee.log(Event::FightEnded { side });
}
