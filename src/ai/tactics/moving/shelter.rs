//! Getting out of harm's way.

use crate::{
    ai::{
        Plan,
        cache::WalkEnd,
        estimate::{danger, objectives},
        forecast::Worth,
        movement::{
            reachable::{self, Destination, HowToMove},
            resting,
        },
        situation::Situation,
    },
    content::{Psi, Time},
    grid::{Cell, Length},
    rules::{Command, pace},
};

/// What more a move into cover must gain if the unit has moved already. Small gains are not worth the work of another walk.
const SECOND_MOVE: Worth = 80;

/// Spends what movement is left after acting on getting out of harm's way.
pub(crate) fn take_cover(ai: &Situation) -> Option<Command> {
    if ai.out_of_sight().next().is_none() {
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

    // Whatever it has seen on the way, it does not go straight back.
    let score = |cell: Cell, beat: Worth| {
        Some(-cost(-beat, cell)?).filter(|_| !ai.view.turn.budget.trail.contains(&cell))
    };

    let reluctance = SECOND_MOVE * Worth::from(ai.view.turn.budget.has_moved());
    let staying = (
        reluctance - cost(Worth::MAX, ai.here)?,
        Destination { cell: ai.here, way: HowToMove::Stay, move_cost: 0 },
    );
    let hope = |stop: &WalkEnd| -danger.least() - stop.move_cost;
    let mut best =
        reachable::best_walk(ai, &walks, reachable::nearest_first, hope, staying.0, score)
            .unwrap_or(staying);
    for usable in reachable::teleports(ai, |time| time == Time::Minor && can_hop) {
        // A teleport is only looked into where there is much to gain.
        if -best.0 - danger.least() > 2 * ai.price(usable.cost) {
            best = reachable::best_hop(ai, usable, best.0, score).unwrap_or(best);
        }
    }
    reachable::command_for(ai, best.1)
}

/// Dashes where that escapes more than walking does, and the difference outweighs the action: from
/// under a blow that is foretold, or from any enemy if it must keep safe.
pub(crate) fn flee(ai: &Situation) -> Option<Plan> {
    let keeps_safe = objectives::must_keep_safe(ai) && objectives::goal(ai).is_none();
    if !keeps_safe
        && !ai.view.lasting.iter().any(|zone| zone.delayed.is_some() && zone.acts_on(ai.me))
    {
        return None;
    }
    if ai.view.turn.budget.has_moved() || ai.legal(Command::Dash).is_none() {
        return None;
    }
    let danger = if keeps_safe { danger::of_cells(ai) } else { danger::of_zones(ai) };
    let safest = |more: Length| {
        let walks = reachable::walks(ai, more);
        let ends =
            (0..walks.stops().len()).filter_map(|place| reachable::walk_to(ai, &walks, place));
        ends.map(|end| (danger.at(end.cell) + end.move_cost, end)).min_by_key(|&(cost, _)| cost)
    };
    let ((walking, _), (dashing, end)) =
        (safest(Length::ZERO)?, safest(pace::allowance(ai.view, ai.me).ok()?)?);
    let is_worth_it =
        (walking - dashing) * if keeps_safe { 3 } else { 1 } > ai.firepower(ai.me).per_turn;
    is_worth_it.then(|| Plan { command: Command::Dash, then: reachable::command_for(ai, end) })
}
