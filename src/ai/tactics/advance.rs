//! Moving when there is nothing to strike: closing in, and taking cover.

use super::{obstacles, support};
use crate::{
    ai::{
        cache::WalkEnd,
        estimate::danger::{self, Danger},
        forecast::Worth,
        movement::{
            goals::{self, Approach},
            reachable::{self, Destination, HowToMove},
            resting::{self, LOWEST_WORTH, PROGRESS},
        },
        situation::Situation,
    },
    content::Time,
    grid::{Cell, Length},
    rules::{Command, pace},
};

/// What more a move into cover must gain if the unit has moved already. Small gains are not worth the work of another walk.
const SECOND_MOVE: Worth = 80;

/// The next step towards the enemy, ending in cover where that costs little ground.
pub(crate) fn next_move(ai: &Situation) -> Option<Command> {
    let (budget, approach, danger) =
        (&ai.view.turn.budget, goals::approach(ai), danger::of_cells(ai));
    if let Some(command) = obstacles::clear_the_way(ai, &approach) {
        return Some(command);
    }
    let start = approach.distance_to_goal(ai.here);
    let score = |cell: Cell, beat: Worth| {
        let gain = (start - approach.distance_to_goal(cell)) * PROGRESS / 1000;
        // Staying is no choice until some ground is made, or both sides would hide for ever.
        (gain > beat && (gain > 0 || (cell == ai.here && budget.has_moved())))
            .then(|| Some(gain - danger.below(gain - beat, cell)?))?
    };
    let scan = (reachable::farthest_first, |stop: &WalkEnd| {
        i64::from(stop.length + 1) * PROGRESS / 2 - danger.least()
    });
    let mut best =
        reachable::best_walk(ai, &reachable::walks(ai, Length::ZERO), scan, LOWEST_WORTH, score);
    if !budget.has_moved()
        && best.as_ref().is_none_or(|(_, destination)| destination.move_cost > 95)
    {
        best = reachable::best_walk(ai, &reachable::detours(ai), scan, LOWEST_WORTH, score);
    }
    for usable in reachable::teleports(ai, |time| time != Time::Minor || !budget.minor_spent) {
        // A teleport that takes the action has to beat the dash that it rules out, and any other the walk that is left.
        let forgone = ai.stride(ai.me)
            * PROGRESS
            * match usable.mode.time {
                Time::Rounds(turns) => i64::from(turns),
                Time::Action | Time::WholeTurn => 1,
                _ => 0,
            };
        let floor = best.as_ref().map_or(LOWEST_WORTH, |&(worth, _)| worth) + forgone;
        best = reachable::best_hop(ai, usable, floor, score)
            .map(|(worth, destination)| (worth - forgone, destination))
            .or(best);
    }
    best.and_then(|(_, destination)| reachable::command_for(ai, destination))
        .or_else(|| Some(support::best_support(ai, Time::Action, 0)?.1))
        .or_else(|| dash(ai, &approach, &danger))
}

fn dash(ai: &Situation, approach: &Approach, danger: &Danger) -> Option<Command> {
    ai.view.check(&Command::Dash).ok()?;
    let (start, staying) = (approach.distance_to_goal(ai.here), danger.at(ai.here));
    let is_better = |stop: &WalkEnd| {
        let gain = (start - approach.distance_to_goal(stop.cell)) * PROGRESS / 1000;
        gain > 0 && danger.below(staying + gain - PROGRESS, stop.cell).is_some()
    };
    let walks = reachable::walks(ai, pace::allowance(ai.view, ai.me).ok()?);
    walks.stops().iter().rev().any(is_better).then_some(Command::Dash)
}

/// Spends what movement is left after acting on getting out of harm's way.
pub(crate) fn take_cover(ai: &Situation) -> Option<Command> {
    let walks = reachable::walks(ai, Length::ZERO);
    let can_hop = !ai.view.turn.budget.minor_spent
        && ai.kit.teleports.iter().any(|usable| usable.mode.time == Time::Minor);
    let danger = (walks.stops().len() > 1 || can_hop).then(|| danger::of_cells(ai))?;
    let cost = resting::resting_cost(ai, &danger);
    let score = |cell: Cell, beat: Worth| Some(-cost(-beat, cell)?);
    let reluctance = SECOND_MOVE * Worth::from(ai.view.turn.budget.has_moved());
    let staying = (
        reluctance - cost(Worth::MAX, ai.here)?,
        Destination { cell: ai.here, way: HowToMove::Stay, move_cost: 0 },
    );
    let scan = (reachable::nearest_first, |stop: &WalkEnd| -danger.least() - stop.move_cost);
    let mut best = reachable::best_walk(ai, &walks, scan, staying.0, score).unwrap_or(staying);
    for usable in reachable::teleports(ai, |time| time == Time::Minor && can_hop) {
        // A teleport is only looked into where there is much to gain.
        if -best.0 - danger.least() > 2 * ai.price(usable.cost) {
            best = reachable::best_hop(ai, usable, best.0, score).unwrap_or(best);
        }
    }
    reachable::command_for(ai, best.1)
}
