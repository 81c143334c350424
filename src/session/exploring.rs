//! The ground that a side has seen, which stays on its map once it is out of sight.

use super::is_out_of_sight;
use crate::{
    grid::{Cell, CellSet},
    rules::View,
};

/// Adds what the viewer sees now. It spreads from the side's units and from what is known, so the rest of a large map costs nothing.
pub fn explore(view: &View, explored: &mut CellSet) {
    let own = view.units.iter().filter(|unit| view.commands(unit.id)).filter_map(|unit| unit.at);
    let edge = explored.cells().flat_map(Cell::neighbours).filter(|&cell| !explored.contains(cell));
    let (mut waiting, mut tried) = (Vec::from_iter(own.chain(edge)), explored.clone());
    while let Some(cell) = waiting.pop() {
        if view.map.contains(cell) && tried.insert(cell) && !is_out_of_sight(view, cell) {
            explored.insert(cell);
            waiting.extend(cell.neighbours());
        }
    }
}
