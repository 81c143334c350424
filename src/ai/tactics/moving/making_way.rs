//! Getting out of a friend's way.

use crate::{
    ai::{
        cache::WalkEnd,
        estimate::{danger, objectives},
        forecast::Worth,
        movement::{goals, reachable},
        situation::Situation,
    },
    grid::{Cell, Length},
    rules::{Command, UnitView},
};

/// Leaves a cell that a friend needs, before doing anything that could keep it there.
pub(crate) fn make_way(ai: &Situation) -> Option<Command> {
    let is_in_the_way =
        objectives::cells_to_keep_clear(ai).into_iter().any(|cell| ai.me.fills(cell));
    if is_in_the_way { super::shelter::take_cover(ai) } else { None }
}

/// A unit with nothing to do gets behind a friend whose way it stands in, or else as far ahead as it can.
pub(crate) fn let_a_friend_pass(ai: &Situation) -> Option<Command> {
    let is_close = |unit: &&UnitView| {
        unit.id != ai.me.id
            && !unit.opposes(ai.me)
            && unit.stands_at().is_some_and(|at| at.steps_to(ai.here) <= 3)
    };
    let mut friends = ai.view.units.iter().filter(is_close).peekable();
    if friends.peek().is_none()
        || ai.view.turn.budget.has_moved()
        || !goals::approach(ai).goal.is_met(ai.view.map, ai.me.body.size.at(ai.here))
    {
        return None;
    }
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

        let (_, destination) = reachable::best_walk(
            ai,
            &reachable::walks(ai, Length::ZERO),
            reachable::nearest_first,
            |_: &WalkEnd| Worth::MAX,
            progress.at(ai.here),
            room,
        )?;
        reachable::command_for(ai, destination)
    })
}
