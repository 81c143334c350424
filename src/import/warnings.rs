//! What a GM should know about an imported map.

use crate::grid::{Cell, Door, Map};

pub(super) fn door_warnings(map: &Map) -> impl Iterator<Item = String> {
    impassable_doors(map).into_iter().map(|door| {
        format!(
            "No step leads through the door at {}: it is on the map's edge, or too narrow for the grid.",
            map.door_middle(door).cell()
        )
    })
}

pub(super) const NO_LIGHTING: &str = "The map's lighting is left out, so every cell is lit.";

/// The thin doors that bar no step, so that opening them lets nobody through.
pub fn impassable_doors(map: &Map) -> Vec<Door> {
    let bars_a_step = |door: Door| {
        let Door::Thin(number) = door else { return true };
        let is_barred = |from: Cell, to: Cell| {
            map.contains(from)
                && !map.lets_fly(from, to)
                && map.doors_across(from, to).any(|other| other == door)
        };
        let mut cells = map.walls()[number].segment.touched_cells();
        cells.any(|from| from.neighbours().any(|to| is_barred(from, to)))
    };
    map.doors().filter(|&door| !bars_a_step(door)).collect()
}
