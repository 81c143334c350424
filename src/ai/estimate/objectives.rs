//! What the level's objectives ask of this unit.

use crate::{
    ai::situation::Situation,
    content::{Goal, Whereabouts},
    grid::Cell,
    rules::ThingId,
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

pub(crate) fn cells(ai: &Situation) -> Vec<Cell> {
    if ai.view.scenario.objectives.is_empty() {
        return Vec::new();
    }
    let id = ai.me.id;
    let cells = own_goals(ai).flat_map(|goal| match goal {
        Goal::Reach { cells, unit } if unit.is_none_or(|unit| unit == id) => cells.clone(),
        Goal::Retrieve { item, cells } => {
            let prizes = || ai.view.things.iter().filter(|thing| thing.id == *item);
            let has_it = prizes().any(|thing| {
                [Whereabouts::Held(id), Whereabouts::Stored(id)].contains(&thing.place)
            });
            if has_it { cells.clone() } else { prizes().filter_map(|thing| thing.at()).collect() }
        }
        _ => Vec::new(),
    });
    cells.collect()
}
