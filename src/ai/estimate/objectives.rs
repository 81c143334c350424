//! What the level's objectives ask of this unit.

use crate::{
    ai::situation::Situation,
    content::{Goal, Whereabouts},
    grid::Cell,
    rules::ThingId,
};

fn own_goals<'s>(situation: &'s Situation) -> impl Iterator<Item = &'s Goal> {
    let objectives = situation.view.scenario.objectives.iter();
    objectives
        .filter(|objective| {
            objective.side == situation.me.side() && objective.side == situation.me.team()
        })
        .map(|objective| &objective.goal)
}

/// Whether a thing is one that this side has to retrieve.
pub(crate) fn is_prize(situation: &Situation, thing: ThingId) -> bool {
    own_goals(situation).any(
        |goal| matches!(goal, Goal::Retrieve { item, .. } if *item == situation.view.thing(thing).id),
    )
}

pub(crate) fn cells(situation: &Situation) -> Vec<Cell> {
    if situation.view.scenario.objectives.is_empty() {
        return Vec::new();
    }
    let id = situation.me.id;
    let cells = own_goals(situation).flat_map(|goal| match goal {
        Goal::Reach { cells, unit } if unit.is_none_or(|unit| unit == id) => cells.clone(),
        Goal::Retrieve { item, cells } => {
            let prizes = || situation.view.things.iter().filter(|thing| thing.id == *item);
            let has_it = prizes().any(|thing| {
                [Whereabouts::Held(id), Whereabouts::Stored(id)].contains(&thing.place)
            });
            if has_it { cells.clone() } else { prizes().filter_map(|thing| thing.at()).collect() }
        }
        _ => Vec::new(),
    });
    cells.collect()
}
