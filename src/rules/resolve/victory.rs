//! Deciding the fight, and passing the turns in which nothing can be chosen.

use bevy::ecs::prelude::*;

use super::{Step, rolls::Referee};
use crate::{
    content::{Condition, Goal, Objective, Rounds, SideId, Whereabouts},
    rules::{Event, UnitView, View, judge::Field, state::*},
};

/// Longer than any shipped power can keep a unit from choosing.
const LONGEST_STANDSTILL: u32 = 11 * Rounds::MINUTE.0;

/// Runs when all else has: ends a fight that is decided, and passes a turn that cannot be taken.
pub fn settle(mut access: ParamSet<(Field, ResMut<Turn>)>, mut referee: Referee) {
    let field = access.p0();
    let view = field.view();
    let Some(active) = view.active() else { return };
    let passes = !active.can_act() || view.turn.budget.forfeit;
    let stuck = view.turn.idle / view.units.len() as u32 > LONGEST_STANDSTILL;
    match verdict(&view).or(stuck.then_some((Outcome::Draw, None))) {
        Some((outcome, objective)) => referee.next([Step::Finish(outcome, objective)]),
        None if passes => referee.next([Step::EndTurn, Step::Settle]),
        None => referee.next(view.turn.budget.has_moved().then_some(Step::Survey(active.id))),
    }
    let mut turn = access.p1();
    turn.idle = if passes { turn.idle + 1 } else { 0 };
}

fn sides_standing<'v>(view: &'v View) -> impl Iterator<Item = SideId> + 'v {
    view.units.iter().filter(|unit| unit.stands()).map(UnitView::side)
}

fn verdict(view: &View) -> Option<(Outcome, Option<usize>)> {
    let mut objectives = view.setting.objectives.iter().enumerate();
    let by_objective =
        objectives.find_map(|(index, objective)| Some((decides(view, objective)?, Some(index))));
    let mut standing = sides_standing(view);
    by_objective.or(match standing.next() {
        None => Some((Outcome::Draw, None)),
        Some(side) => (view.setting.sides.len() > 1 && standing.all(|other| other == side))
            .then_some((Outcome::Victory(side), None)),
    })
}

fn decides(view: &View, Objective { side, goal }: &Objective) -> Option<Outcome> {
    let mut own = view.units.iter().filter(|unit| unit.side() == *side);
    let stands_in = |unit: &UnitView| unit.stands_at().is_some_and(|at| goal.cells().contains(&at));
    let met = match goal {
        Goal::Reach { unit: named, .. } => {
            own.any(|unit| named.is_none_or(|named| named == unit.id) && stands_in(unit))
        }
        Goal::Retrieve { item, cells } => own.any(|unit| {
            let places = [Whereabouts::Held(unit.id), Whereabouts::Stored(unit.id)];
            let has_it =
                view.things.iter().any(|thing| thing.id == *item && places.contains(&thing.place));
            has_it
                && (stands_in(unit)
                    || unit.is(Condition::Escaped)
                    || (cells.is_empty() && unit.stands()))
        }),
        Goal::Protect { unit } => {
            let winner = sides_standing(view).find(|other| other != side);
            return view
                .unit(*unit)
                .is(Condition::Down)
                .then_some(winner.map_or(Outcome::Draw, Outcome::Victory));
        }
        Goal::Survive { .. } => false,
    };
    met.then_some(Outcome::Victory(*side))
}

/// A round is over, and the next has not begun.
pub fn check_survival(field: Field, mut referee: Referee) {
    let view = field.view();
    let survived =
        view.setting.objectives.iter().enumerate().find(|(_, Objective { side, goal })| {
            matches!(goal, Goal::Survive { rounds } if view.turn.round >= *rounds)
                && sides_standing(&view).any(|other| other == *side)
        });
    let decided = verdict(&view)
        .or(survived.map(|(index, objective)| (Outcome::Victory(objective.side), Some(index))));
    referee.next(decided.map(|(outcome, objective)| Step::Finish(outcome, objective)));
}

pub fn finish_fight(
    In((outcome, objective)): In<(Outcome, Option<usize>)>,
    mut turn: ResMut<Turn>,
    mut referee: Referee,
) {
    turn.outcome = Some(outcome);
    referee.stop();
    if let Some(objective) = objective {
        referee.log(Event::ObjectiveDecided { objective });
    }
    referee.log(Event::FightEnded {
        side: if let Outcome::Victory(side) = outcome { Some(side) } else { None },
    });
}
