//! What the level's objectives ask of this unit.

use crate::{
    ai::{
        cache::{Nearness, PathGoal},
        situation::Situation,
    },
    content::{Condition, Goal, UnitId, Whereabouts},
    grid::Cell,
    rules::{ThingId, UnitView},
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
fn goal_of(ai: &Situation, unit: UnitId, objective: &Goal) -> Option<PathGoal> {
    let on = |cells: &[Cell]| {
        let is_free = |cell: &Cell| ai.view.standing_at(*cell).is_none_or(|other| other.id == unit);
        let has_free = cells.iter().any(is_free);
        PathGoal::new(Nearness::On, cells.iter().copied().filter(|cell| !has_free || is_free(cell)))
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
                PathGoal::new(
                    Nearness::Beside,
                    prizes().filter_map(|thing| thing.at()).filter(|_| is_fit_to_carry(ai, unit)),
                )
            }
        }
        Goal::Protect { .. } | Goal::Survive { .. } => return None,
    };
    Some(goal).filter(|goal| !goal.places.is_empty())
}

/// Each with the friend whose goal it is.
pub(crate) fn friends_goals<'s>(
    ai: &'s Situation,
) -> impl Iterator<Item = (&'s UnitView<'s>, PathGoal)> {
    own_goals(ai).flat_map(move |objective| {
        friends(ai, ai.me.id)
            .filter_map(|friend| Some((friend, goal_of(ai, friend.id, objective)?)))
    })
}

fn friends<'s>(ai: &'s Situation, of: UnitId) -> impl Iterator<Item = &'s UnitView<'s>> {
    ai.view
        .units
        .iter()
        .filter(move |unit| unit.id != of && unit.stands() && unit.side() == ai.me.side())
}

/// Whether a unit should carry a prize, which it cannot hand on: no friend is twice as fast.
pub(crate) fn is_fit_to_carry(ai: &Situation, unit: UnitId) -> bool {
    friends(ai, unit).all(|friend| friend.body.speed <= ai.view.unit(unit).body.speed.times(2))
}

/// The nearest of its own.
pub(crate) fn goal(ai: &Situation) -> Option<PathGoal> {
    let own = own_goals(ai).filter_map(|objective| goal_of(ai, ai.me.id, objective));
    own.min_by_key(|goal| goal.least_length(ai.ground(), ai.here))
}

/// The cells that a friend has to get to, and in which this unit would only be in the way.
pub(crate) fn cells_to_keep_clear(ai: &Situation) -> Vec<Cell> {
    if own_goals(ai).next().is_none() || goal(ai).is_some() {
        return Vec::new();
    }
    let goals =
        friends_goals(ai).map(|(_, goal)| goal).filter(|goal| goal.nearness == Nearness::On);
    goals.flat_map(|goal| goal.places).map(|place| place.first).collect()
}

/// Whether the fight is lost with this unit and a friend can fight in its place, or its side has only to outlast a stronger one.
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
    *ai.keeps_safe.get_or_init(|| {
        (own_goals(ai).any(|goal| *goal == Goal::Protect { unit: ai.me.id })
            && ai.view.units.iter().any(can_stand_in))
            || (plays_for_time(ai) && (ai.enemies.is_empty() || is_outmatched(ai)))
    })
}

fn is_outmatched(ai: &Situation) -> bool {
    let strength = |is_enemy: bool| {
        let units = || {
            ai.view
                .units
                .iter()
                .filter(|unit| unit.stands_at().is_some() && unit.opposes(ai.me) == is_enemy)
        };
        units().map(|unit| i64::from(unit.health.hp)).sum::<i64>()
            * units().map(|unit| ai.firepower(unit).per_turn).sum::<i64>()
    };
    strength(true) > 3 * strength(false)
}

/// Whether another side wins if the fight goes on long enough.
pub(crate) fn has_a_deadline(ai: &Situation) -> bool {
    ai.view.scenario.objectives.iter().any(|objective| {
        objective.side != ai.me.side() && matches!(objective.goal, Goal::Survive { .. })
    })
}

pub(crate) fn plays_for_time(ai: &Situation) -> bool {
    own_goals(ai).any(|goal| matches!(goal, Goal::Survive { .. }))
}
