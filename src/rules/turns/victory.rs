//! Deciding the fight, and passing the turns in which nothing can be chosen.

use bevy::ecs::prelude::*;

use crate::{
    content::{Ability, Condition, Goal, Objective, Rounds, SideId, Whereabouts},
    rules::{
        events::event::Event,
        powers::casting::Casts,
        state::{EntityIndex, Knowledge, Outcome, Traits, Turn},
        steps::{referee::StepInput, table::Step},
        view::{fight::View, unit::UnitView},
    },
};

/// Longer than any shipped power can keep a unit from choosing.
const LONGEST_STANDSTILL: u32 = 11 * Rounds::MINUTE.0;

/// Runs when all else has: passes a turn that cannot be taken, unless the fight is decided.
pub(crate) fn settle(
    StepInput((), referee): StepInput,
    entities: Res<EntityIndex>,
    knowledge: Res<Knowledge>,
    mut turn: ResMut<Turn>,
    units: Query<&Traits>,
) {
    let Some(active) = turn.active() else { return };
    let loses_turn =
        || units.get(entities[active]).is_ok_and(|traits| traits.conditions.forbid(Ability::Turn));
    let passes = turn.budget.forfeit
        || referee.is_out[active.0]
        || (referee.features.afflictions && loses_turn());
    let team = referee.teams[active.0];
    let knows_of_enemy = || {
        let mut units =
            knowledge.0[team.0].sightings.iter().zip(&referee.teams).zip(&referee.is_out);
        units.any(|((sighting, &other), &is_out)| other != team && !is_out && sighting.is_located())
    };
    if turn.idle / turn.order.len() as u32 > LONGEST_STANDSTILL {
        referee.first(Step::Finish(Outcome::Draw, None));
    } else if passes {
        referee.next([Step::EndTurn, Step::Settle]);
    } else if turn.budget.has_moved() && !knows_of_enemy() {
        referee.first(Step::Survey(active));
    }
    if referee.features.phases {
        referee.first(Step::FindNewPhases);
    }
    if referee.features.may_end {
        referee.first(Step::Judge);
    }
    turn.idle = if passes { turn.idle + 1 } else { 0 };
}

/// Ends a fight that is decided.
pub(crate) fn judge(StepInput((), referee): StepInput, view: &View, _: &mut Casts) {
    referee.next(verdict(view).map(|(outcome, objective)| Step::Finish(outcome, objective)));
    let objectives = view
        .scenario
        .objectives
        .iter()
        .enumerate()
        .filter(|(index, _)| !view.turn.failed.contains(index));
    referee.next(
        objectives
            .filter(|(_, objective)| is_out_of_reach(view, objective))
            .map(|(index, _)| Step::FailObjective(index)),
    );
}

/// Whether an objective can no longer be met, though the fight may still be won.
fn is_out_of_reach(view: &View, Objective { goal, .. }: &Objective) -> bool {
    match goal {
        Goal::Reach { unit, .. } => unit.is_some_and(|unit| !view.unit(unit).stands()),
        Goal::Retrieve { item, .. } => {
            view.things.iter().filter(|thing| thing.id == *item).all(|thing| match thing.place {
                Whereabouts::Ground(_) => false,
                Whereabouts::Held(unit) | Whereabouts::Stored(unit) => !view.unit(unit).stands(),
                Whereabouts::Gone => true,
            }) && verdict(view).is_none()
        }
        Goal::Protect { .. } | Goal::Survive { .. } => false,
    }
}

pub(crate) fn fail_objective(
    StepInput(objective, referee): StepInput<usize>,
    mut turn: ResMut<Turn>,
) {
    turn.failed.push(objective);
    referee.log(Event::ObjectiveFailed { objective });
}

fn sides_standing<'v>(view: &'v View) -> impl Iterator<Item = SideId> + 'v {
    view.units.iter().filter(|unit| unit.stands()).map(UnitView::side)
}

fn verdict(view: &View) -> Option<(Outcome, Option<usize>)> {
    let mut objectives = view.scenario.objectives.iter().enumerate();
    let by_objective = defeat(view).or_else(|| {
        objectives
            .find(|(_, objective)| is_met(view, objective))
            .map(|(index, objective)| (Outcome::Victory(objective.side), Some(index)))
    });
    let mut standing = sides_standing(view);
    by_objective.or(match standing.next() {
        None => Some((Outcome::Draw, None)),
        Some(side) => (view.scenario.sides.len() > 1 && standing.all(|other| other == side))
            .then_some((Outcome::Victory(side), None)),
    })
}

/// A lost objective comes before any win. Of two sides the other then wins, standing or not, unless it has lost one too.
fn defeat(view: &View) -> Option<(Outcome, Option<usize>)> {
    let objectives = &view.scenario.objectives;
    let is_lost = |objective: &Objective| matches!(objective.goal, Goal::Protect { unit } if view.unit(unit).is(Condition::DOWN));
    let first = objectives.iter().position(is_lost)?;
    let may_win = |side: &SideId| {
        !objectives.iter().any(|objective| objective.side == *side && is_lost(objective))
    };
    let fallen = (0..2).map(SideId).filter(|_| view.scenario.sides.len() == 2);
    Some((
        sides_standing(view).chain(fallen).find(may_win).map_or(Outcome::Draw, Outcome::Victory),
        Some(first),
    ))
}

fn is_met(view: &View, Objective { side, goal }: &Objective) -> bool {
    let mut own = view.units.iter().filter(|unit| unit.side() == *side);
    let stands_in = |unit: &UnitView| {
        !view.turn.displaced.contains(&unit.id) && goal.cells().iter().any(|&cell| unit.fills(cell))
    };
    match goal {
        Goal::Reach { unit: named, .. } => {
            own.any(|unit| named.is_none_or(|named| named == unit.id) && stands_in(unit))
        }
        Goal::Retrieve { item, cells } => own.any(|unit| {
            let places = [Whereabouts::Held(unit.id), Whereabouts::Stored(unit.id)];
            let has_it =
                view.things.iter().any(|thing| thing.id == *item && places.contains(&thing.place));
            has_it
                && (stands_in(unit)
                    || unit.is(Condition::ESCAPED)
                    || (cells.is_empty() && unit.stands()))
        }),
        Goal::Protect { .. } | Goal::Survive { .. } => false,
    }
}

/// A round is over, and the next has not begun.
pub(crate) fn check_survival(StepInput((), referee): StepInput, view: &View, _: &mut Casts) {
    let survived =
        view.scenario.objectives.iter().enumerate().find(|(_, Objective { side, goal })| {
            matches!(goal, Goal::Survive { rounds } if view.turn.round >= *rounds)
                && sides_standing(view).any(|other| other == *side)
        });
    let decided = verdict(view)
        .or(survived.map(|(index, objective)| (Outcome::Victory(objective.side), Some(index))));
    referee.next(decided.map(|(outcome, objective)| Step::Finish(outcome, objective)));
}

pub(crate) fn finish_fight(
    StepInput((outcome, objective), referee): StepInput<(Outcome, Option<usize>)>,
    mut turn: ResMut<Turn>,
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
