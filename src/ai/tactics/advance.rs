//! Moving when there is nothing to strike: closing in, and taking cover.

use super::{obstacles, support};
use crate::{
    ai::{
        Plan,
        cache::{Nearness, WalkEnd},
        estimate::{
            danger::{self, Danger},
            harm, objectives,
        },
        forecast::Worth,
        movement::{
            goals::{
                Approach, Progress, {self},
            },
            reachable::{self, Destination, HowToMove, Walks},
            resting::{self, LOWEST_WORTH, PROGRESS},
        },
        situation::Situation,
    },
    content::{Psi, Time},
    grid::{Cell, Length},
    rules::{Command, UnitView, pace},
};

/// What more a move into cover must gain if the unit has moved already. Small gains are not worth the work of another walk.
const SECOND_MOVE: Worth = 80;

/// The next step towards its goal, ending in cover where that costs little ground.
pub(crate) fn next_move(ai: &Situation) -> Option<Plan> {
    let (budget, approach) = (&ai.view.turn.budget, goals::approach(ai));
    let danger = if is_racing(ai) { danger::of_zones(ai) } else { danger::of_cells(ai) };
    if let Some(plan) = obstacles::clear_the_way(ai, &approach) {
        return Some(plan);
    }
    let score = |progress: &Progress, cell: Cell, beat: Worth| {
        let gain = progress.at(cell) * PROGRESS / 1000;
        // Staying is no choice until some ground is made, or both sides would hide for ever.
        (gain > beat
            && (gain > 0 || (cell == ai.here && budget.has_moved()))
            && !danger.is_reserved(cell))
        .then(|| Some(gain - danger.below(gain - beat, cell)?))?
    };
    let scan = (reachable::farthest_first, |stop: &WalkEnd| {
        i64::from(stop.length + 1) * PROGRESS / 2 - danger.least()
    });
    let on_foot = approach.on_foot(ai);
    let best_of = |walks: Walks| {
        reachable::best_walk(ai, &walks, scan, LOWEST_WORTH, |cell, beat| {
            score(&on_foot, cell, beat)
        })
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
        .or_else(|| Some((!is_racing(ai)).then(|| support::best_support(ai, Time::Action, 0))??.1))
        .or_else(|| dash(ai, &on_foot, &danger))
        .map(Plan::from)
}

fn dash(ai: &Situation, progress: &Progress, danger: &Danger) -> Option<Command> {
    ai.view.check(&Command::Dash).ok()?;
    let staying = danger.at(ai.here);
    // Caution must not keep it where it is, nor leave a brawler standing under fire.
    let is_bold = is_racing(ai)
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

/// Whether to run for its objective and leave the enemy be: two dashes get it there, or time is against it.
pub(crate) fn is_racing(ai: &Situation) -> bool {
    goals::to_objective(ai).is_some_and(|Approach { goal, way, .. }| {
        let is_near = |length: i32| {
            goal.nearness == Nearness::On && i64::from(length) <= 4_000 * ai.stride(ai.me)
        };
        way.is_some_and(|way| {
            objectives::has_a_deadline(ai) || (way.obstacle.is_none() && is_near(way.length))
        })
    })
}

/// Whether going to a cell would give up ground that it has made towards its objective.
pub(crate) fn is_a_step_back(ai: &Situation, cell: Cell) -> bool {
    cell != ai.here
        && goals::to_objective(ai)
            .is_some_and(|approach| approach.way.is_some() && approach.on_foot(ai).at(cell) < 0)
}

/// A unit with nothing to do gets behind a friend whose way it stands in, or else as far ahead as it can.
pub(crate) fn let_a_friend_pass(ai: &Situation) -> Option<Command> {
    let is_close = |unit: &&UnitView| {
        unit.id != ai.me.id
            && !unit.opposes(ai.me)
            && unit.stands_at().is_some_and(|at| at.steps_to(ai.here) <= 3)
    };
    let mut friends = ai.view.units.iter().filter(is_close).peekable();
    friends.peek().filter(|_| {
        !ai.view.turn.budget.has_moved()
            && goals::approach(ai).goal.is_met(ai.view.map, ai.me.body.size.at(ai.here))
    })?;
    friends.find_map(|friend| {
        let theirs = Situation::new(ai.view, friend, ai.cache)?;
        let (approach, danger) = (goals::approach(&theirs), danger::of_cells(ai));
        let progress = approach
            .way
            .map(|_| approach.on_foot(&theirs))
            .filter(|progress| progress.at(ai.here) > 0)?;
        let room = |cell: Cell, _| {
            (!danger.is_reserved(cell))
                .then(|| if progress.at(cell) <= 0 { 100_000 } else { progress.at(cell) })
        };
        let scan = (reachable::nearest_first, |_: &WalkEnd| Worth::MAX);
        let (_, destination) = reachable::best_walk(
            ai,
            &reachable::walks(ai, Length::ZERO),
            scan,
            progress.at(ai.here),
            room,
        )?;
        reachable::command_for(ai, destination)
    })
}

/// Spends what movement is left after acting on getting out of harm's way.
pub(crate) fn take_cover(ai: &Situation) -> Option<Command> {
    if reachable::walks(ai, Length::ZERO).stops().len() == 1 || ai.out_of_sight().next().is_none() {
        return best_cover(ai);
    }
    // An enemy that it has just lost sight of is still there, or the cell that it has left would look as safe again.
    let mut recalled = ai.view.clone();
    for unit in ai.out_of_sight() {
        let own = &mut recalled.units[unit.id.0];
        (own.at, own.pool.left) = (unit.sighting.place, Psi::points(10));
    }
    best_cover(&Situation::new(&recalled, recalled.unit(ai.me.id), ai.cache)?)
        .and_then(|command| ai.legal(command))
}

fn best_cover(ai: &Situation) -> Option<Command> {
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

/// Leaves a cell that a friend needs, before doing anything that could keep it there.
pub(crate) fn make_way(ai: &Situation) -> Option<Command> {
    let is_in_the_way =
        objectives::cells_to_keep_clear(ai).into_iter().any(|cell| ai.me.fills(cell));
    is_in_the_way.then(|| take_cover(ai))?
}

/// Dashes out from under a blow that is foretold, if walking cannot escape it and it outweighs the action.
pub(crate) fn flee(ai: &Situation) -> Option<Command> {
    let looming =
        || ai.view.lasting.iter().filter(|zone| zone.delayed.is_some() && zone.acts_on(ai.me));
    let harm: Worth = looming().map(|zone| harm::of_zone(ai, zone, ai.me)).sum();
    if harm == 0 || harm <= ai.firepower(ai.me).per_turn || ai.view.check(&Command::Dash).is_err() {
        return None;
    }
    let escapes = |more: Length| {
        let walks = reachable::walks(ai, more);
        let is_out = |stop: &WalkEnd| looming().all(|zone| !zone.covers(stop.cell));
        reachable::farthest_first(walks.stops())
            .any(|(place, stop)| is_out(stop) && reachable::walk_to(ai, &walks, place).is_some())
    };
    (!escapes(Length::ZERO) && escapes(pace::allowance(ai.view, ai.me).ok()?))
        .then_some(Command::Dash)
}
