//! Moving when there is nothing to strike: closing in, and taking cover.

use super::{obstacles, support};
use crate::{
    ai::{
        cache::WalkEnd,
        estimate::{danger, danger::Danger},
        forecast::Worth,
        movement::{
            goals,
            goals::Approach,
            reachable,
            reachable::{Destination, HowToMove},
            resting,
            resting::{LOWEST_WORTH, PROGRESS},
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
pub(crate) fn next_move(situation: &Situation) -> Option<Command> {
    let (budget, approach, danger) =
        (&situation.view.turn.budget, goals::approach(situation), danger::of_cells(situation));
    if let Some(command) = obstacles::clear_the_way(situation, &approach) {
        return Some(command);
    }
    let start = approach.distance_to_goal(situation.here);
    let score = |cell: Cell, beat: Worth| {
        let gain = (start - approach.distance_to_goal(cell)) * PROGRESS / 1000;
        // Staying is no choice until some ground is made, or both sides would hide for ever.
        (gain > beat && (gain > 0 || (cell == situation.here && budget.has_moved())))
            .then(|| Some(gain - danger.below(gain - beat, cell)?))?
    };
    let scan = (reachable::farthest_first, |stop: &WalkEnd| {
        i64::from(stop.length + 1) * PROGRESS / 2 - danger.least()
    });
    let mut best = reachable::best_walk(
        situation,
        &reachable::walks(situation, Length::ZERO),
        scan,
        LOWEST_WORTH,
        score,
    );
    if !budget.has_moved()
        && best.as_ref().is_none_or(|(_, destination)| destination.move_cost > 95)
    {
        best = reachable::best_walk(
            situation,
            &reachable::detours(situation),
            scan,
            LOWEST_WORTH,
            score,
        );
    }
    for usable in reachable::teleports(situation, |time| time != Time::Minor || !budget.minor_spent)
    {
        // A teleport that takes the action has to beat the dash that it rules out, and any other the walk that is left.
        let forgone = situation.stride(situation.me)
            * PROGRESS
            * match usable.mode.time {
                Time::Rounds(turns) => i64::from(turns),
                Time::Action | Time::WholeTurn => 1,
                _ => 0,
            };
        let floor = best.as_ref().map_or(LOWEST_WORTH, |&(worth, _)| worth) + forgone;
        best = reachable::best_hop(situation, usable, floor, score)
            .map(|(worth, destination)| (worth - forgone, destination))
            .or(best);
    }
    best.and_then(|(_, destination)| reachable::command_for(situation, destination))
        .or_else(|| Some(support::best_support(situation, Time::Action, 0)?.1))
        .or_else(|| dash(situation, &approach, &danger))
}

fn dash(situation: &Situation, approach: &Approach, danger: &Danger) -> Option<Command> {
    situation.view.check(&Command::Dash).ok()?;
    let (start, staying) = (approach.distance_to_goal(situation.here), danger.at(situation.here));
    let is_better = |stop: &WalkEnd| {
        let gain = (start - approach.distance_to_goal(stop.cell)) * PROGRESS / 1000;
        gain > 0 && danger.below(staying + gain - PROGRESS, stop.cell).is_some()
    };
    let walks = reachable::walks(situation, pace::allowance(situation.view, situation.me).ok()?);
    walks.stops().iter().rev().any(is_better).then_some(Command::Dash)
}

/// Spends what movement is left after acting on getting out of harm's way.
pub(crate) fn take_cover(situation: &Situation) -> Option<Command> {
    let walks = reachable::walks(situation, Length::ZERO);
    let can_hop = !situation.view.turn.budget.minor_spent
        && situation.kit.teleports.iter().any(|usable| usable.mode.time == Time::Minor);
    let danger = (walks.stops().len() > 1 || can_hop).then(|| danger::of_cells(situation))?;
    let cost = resting::resting_cost(situation, &danger);
    let score = |cell: Cell, beat: Worth| Some(-cost(-beat, cell)?);
    let reluctance = SECOND_MOVE * Worth::from(situation.view.turn.budget.has_moved());
    let staying = (
        reluctance - cost(Worth::MAX, situation.here)?,
        Destination { cell: situation.here, way: HowToMove::Stay, move_cost: 0 },
    );
    let scan = (reachable::nearest_first, |stop: &WalkEnd| -danger.least() - stop.move_cost);
    let mut best =
        reachable::best_walk(situation, &walks, scan, staying.0, score).unwrap_or(staying);
    for usable in reachable::teleports(situation, |time| time == Time::Minor && can_hop) {
        // A teleport is only looked into where there is much to gain.
        if -best.0 - danger.least() > 2 * situation.price(usable.cost) {
            best = reachable::best_hop(situation, usable, best.0, score).unwrap_or(best);
        }
    }
    reachable::command_for(situation, best.1)
}
