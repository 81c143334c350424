//! Moving towards a goal.

use super::obstacles;
use crate::{
    ai::{
        Plan,
        cache::{Nearness, Usable, WalkEnd},
        estimate::{
            danger::{self, DangerMap},
            objectives,
        },
        forecast::Worth,
        movement::{
            goals::{self, Approach, Progress},
            reachable::{self, Walks},
            resting::{LOWEST_WORTH, PROGRESS},
        },
        situation::Situation,
        tactics::support::helping,
    },
    content::Time,
    grid::{Cell, Length},
    rules::{Command, pace, teleports},
};

/// The next step towards its goal, ending in cover where that costs little ground.
pub(crate) fn next_move(ai: &Situation) -> Option<Plan> {
    follow(ai, &goals::approach(ai), false)
}

/// Runs for its objective and leaves the enemy be, if two dashes or a teleport get it there or time is against it.
pub(crate) fn race(ai: &Situation) -> Option<Plan> {
    let approach = goals::to_objective(ai)?;
    let Approach { goal, way, .. } = &approach;
    let by_dashing = way.is_some_and(|way| {
        way.obstacle.is_none() && i64::from(way.length) <= 4_000 * ai.stride(ai.me)
    });
    let lands_on_it = |usable: &Usable| {
        goal.places.iter().any(|place| {
            usable.range.ranges(ai.here, place.first)
                && teleports::check_landing(ai.view, ai.me, &usable.mode, place.first).is_ok()
        })
    };
    let is_near = goal.nearness == Nearness::On
        && (by_dashing || reachable::teleports(ai, |_| true).any(lands_on_it));
    (is_near || (way.is_some() && objectives::has_a_deadline(ai)))
        .then(|| follow(ai, &approach, true))?
}

fn follow(ai: &Situation, approach: &Approach, is_racing: bool) -> Option<Plan> {
    if let Some(plan) = obstacles::clear_the_way(ai, approach) {
        return Some(plan);
    }
    let budget = &ai.view.turn.budget;
    let danger = if is_racing { danger::of_zones(ai) } else { danger::of_cells(ai) };
    let score = |progress: &Progress, cell: Cell, beat: Worth| {
        let gain = progress.at(cell) * PROGRESS / 1000;
        // Staying is no choice until some ground is made, or both sides would hide for ever.
        (gain > beat
            && (gain > 0 || (cell == ai.here && budget.has_moved()))
            && !danger.is_reserved(cell))
        .then(|| Some(gain - danger.below(gain - beat, cell)?))?
    };
    let hope = |stop: &WalkEnd| i64::from(stop.length + 1) * PROGRESS / 2 - danger.least();
    let on_foot = approach.on_foot(ai);
    let best_of = |walks: Walks| {
        reachable::best_walk(
            ai,
            &walks,
            reachable::farthest_first,
            hope,
            LOWEST_WORTH,
            |cell, beat| score(&on_foot, cell, beat),
        )
    };
    let mut best = best_of(reachable::walks(ai, Length::ZERO));
    if !budget.has_moved()
        && best.as_ref().is_none_or(|(_, destination)| destination.move_cost > 95)
    {
        best = best_of(reachable::detours(ai));
    }
    for usable in reachable::teleports(ai, |time| time != Time::Minor || !budget.minor_spent) {
        // A teleport that takes the action has to beat the dash that it rules out, and any other the walk that is left.
        let forgone = ai.stride(ai.me)
            * PROGRESS
            * match usable.mode.time {
                Time::Rounds(turns) => 2 * i64::from(turns) - 1,
                Time::Action | Time::WholeTurn => 1,
                _ => 0,
            };
        let (floor, progress) = (
            best.as_ref().map_or(LOWEST_WORTH, |&(worth, _)| worth) + forgone,
            approach.by_teleport(ai),
        );
        best = reachable::best_hop(ai, usable, floor, |cell, beat| score(&progress, cell, beat))
            .map(|(worth, destination)| (worth - forgone, destination))
            .or(best);
    }
    best.and_then(|(_, destination)| reachable::command_for(ai, destination))
        .or_else(|| Some((!is_racing).then(|| helping::best_support(ai, Time::Action, 0))??.1))
        .or_else(|| dash(ai, &on_foot, &danger, is_racing))
        .map(Plan::from)
}

fn dash(
    ai: &Situation,
    progress: &Progress,
    danger: &DangerMap,
    is_racing: bool,
) -> Option<Command> {
    ai.view.check(&Command::Dash).ok()?;
    let staying = danger.at(ai.here);
    // Caution must not keep it where it is, nor leave a brawler standing under fire.
    let is_bold = is_racing
        || !ai.view.turn.budget.has_moved()
        || (staying > 0
            && ai.firepower(ai.me).reach == 1
            && ai.enemies.iter().any(|enemy| ai.firepower(enemy).reach > 1));
    let walks = reachable::walks(ai, pace::allowance(ai.view, ai.me).ok()?);
    let is_better = |(place, stop): (usize, &WalkEnd)| {
        let gain = progress.at(stop.cell) * PROGRESS / 1000;
        gain > 0
            && (is_bold || danger.below(staying + gain - PROGRESS, stop.cell).is_some())
            && reachable::walk_to(ai, &walks, place).is_some()
    };
    reachable::farthest_first(walks.stops()).any(is_better).then_some(Command::Dash)
}

/// Whether going to a cell would give up ground that it has made towards its objective.
pub(crate) fn is_a_step_back(ai: &Situation, cell: Cell) -> bool {
    cell != ai.here
        && goals::to_objective(ai)
            .is_some_and(|approach| approach.way.is_some() && approach.on_foot(ai).at(cell) < 0)
}
