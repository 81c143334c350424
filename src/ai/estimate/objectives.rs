//! What the level's objectives ask of this unit.

use crate::{
    ai::{
        cache::{self, Nearness},
        situation::Situation,
    },
    content::{Condition, Goal, UnitId, Whereabouts},
    grid::Cell,
    rules::{ThingId, UnitView, doors},
};

fn own_goals<'s>(ai: &'s Situation) -> impl Iterator<Item = &'s Goal> {
    let objectives = ai.view.scenario.objectives.iter();
    objectives
        .filter(|objective| objective.side == ai.me.side() && objective.side == ai.me.team())
        .map(|objective| &objective.goal)
}

/// Whether a thing is one that this side has to retrieve.
pub(crate) fn is_prize(ai: &Situation, thing: ThingId) -> bool {
    own_goals(ai)
        .any(|goal| matches!(goal, Goal::Retrieve { item, .. } if *item == ai.view.thing(thing).id))
}

/// Where an objective needs a unit of this side to be.
fn goal_of(ai: &Situation, unit: UnitId, objective: &Goal) -> Option<cache::Goal> {
    let on = |cells: &[Cell]| {
        let is_free = |cell: &Cell| ai.view.standing_at(*cell).is_none_or(|other| other.id == unit);
        let has_free = cells.iter().any(is_free);
        cache::Goal::new(
            Nearness::On,
            cells.iter().copied().filter(|cell| !has_free || is_free(cell)),
        )
    };
    let goal = match objective {
        Goal::Reach { cells, unit: named } => {
            named.is_none_or(|named| named == unit).then(|| on(cells))?
        }
        Goal::Retrieve { item, cells } => {
            let prizes = || ai.view.things.iter().filter(|thing| thing.id == *item);
            if prizes().any(|thing| {
                [Whereabouts::Held(unit), Whereabouts::Stored(unit)].contains(&thing.place)
            }) {
                on(cells)
            } else {
                cache::Goal::new(Nearness::Beside, prizes().filter_map(|thing| thing.at()))
            }
        }
        Goal::Protect { .. } | Goal::Survive { .. } => return None,
    };
    Some(goal).filter(|goal| !goal.places.is_empty())
}

fn friends_goals<'s>(ai: &'s Situation) -> impl Iterator<Item = cache::Goal> {
    let friends = || {
        ai.view
            .units
            .iter()
            .filter(|unit| unit.id != ai.me.id && unit.stands() && unit.side() == ai.me.side())
    };
    own_goals(ai)
        .flat_map(move |objective| friends().filter_map(|friend| goal_of(ai, friend.id, objective)))
}

/// Its own, or else a door that it has the key to and that a friend with an objective may need.
pub(crate) fn goal(ai: &Situation) -> Option<cache::Goal> {
    let view = ai.view;
    own_goals(ai).next()?;
    let own = own_goals(ai).filter_map(|objective| goal_of(ai, ai.me.id, objective));
    own.min_by_key(|goal| goal.least_length(ai.here.into(), 1414)).or_else(|| {
        let mut locked = view.mechanisms.locks.iter().map(|lock| lock.door);
        let door = locked
            .find(|&door| doors::is_locked(view, door) && doors::has_key(view, ai.me.id, door))?;
        let is_beside =
            |&cell: &Cell| view.map.has_footing(cell) && doors::is_beside(view, cell.into(), door);
        friends_goals(ai).next()?;
        Some(cache::Goal::new(
            Nearness::On,
            view.map.cells_around(view.map.door_middle(door).cell(), 2).filter(is_beside),
        ))
    })
}

/// The cells that a friend has to get to, and in which this unit would only be in the way.
pub(crate) fn cells_to_keep_clear(ai: &Situation) -> Vec<Cell> {
    if own_goals(ai).next().is_none() || goal(ai).is_some() {
        return Vec::new();
    }
    let goals = friends_goals(ai).filter(|goal| goal.nearness == Nearness::On);
    goals.flat_map(|goal| goal.places).map(|place| place.first).collect()
}

/// Whether the fight is lost with this unit, and it does better to leave the fighting to a friend.
pub(crate) fn must_keep_safe(ai: &Situation) -> bool {
    let can_stand_in = |friend: &UnitView| {
        friend.id != ai.me.id
            && friend.stands()
            && !friend.opposes(ai.me)
            && ai.stride(friend) > 0
            && (ai.me.is(Condition::WOUNDED)
                || ai.firepower(friend).per_turn * i64::from(friend.health.full)
                    > ai.firepower(ai.me).per_turn * i64::from(ai.me.health.full))
    };
    own_goals(ai).any(|goal| *goal == Goal::Protect { unit: ai.me.id })
        && ai.view.units.iter().any(can_stand_in)
}

pub(crate) fn plays_for_time(ai: &Situation) -> bool {
    own_goals(ai).any(|goal| matches!(goal, Goal::Survive { .. }))
}
