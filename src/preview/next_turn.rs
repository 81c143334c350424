//! A unit as its next turn will find it, once the conditions that run out before then have gone.

use crate::{
    content::Condition,
    rules::{Traits, UnitId, UnitView, View},
};

/// Of each unit.
pub fn traits_next_turn(view: &View) -> Vec<Traits> {
    let of = |unit: &UnitView| {
        let mut traits = unit.traits.clone();
        traits.conditions.clear();
        for condition in unit.traits.conditions.iter() {
            if !ends_before_its_turn(view, unit, condition) {
                traits.conditions.add(condition, view.library());
            }
        }
        traits
    };
    view.units.iter().map(of).collect()
}

pub fn ends_before_its_turn(view: &View, unit: &UnitView, condition: Condition) -> bool {
    let (before, after) =
        view.turn.order.split_at((view.turn.place + 1).min(view.turn.order.len()));
    let wait_of = |id: UnitId| after.iter().chain(before).position(|&other| other == id);
    let mut own = unit.afflictions.list.iter().filter(|own| own.condition == condition).peekable();
    let is_held = view.lasting.iter().any(|lasting| lasting.imposes(unit.id, condition));
    own.peek().is_some()
        && !is_held
        && own.all(|own| own.ends_by_next_turn(|source| wait_of(source) <= wait_of(unit.id)))
}
