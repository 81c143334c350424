//! Which cells and areas a side sees, and the ground that it has explored.

use crate::{
    content::Pin,
    grid::{Cell, CellSet, Terrain},
    preview::{Probe, Reading},
    rules::{View, Viewer, senses},
};

/// Whether the viewer's side cannot see a cell, so that not even its layout is shown.
pub fn is_out_of_sight(view: &View, cell: Cell) -> bool {
    let Viewer::Side(side) = view.viewer else { return false };
    let is_solid = view.map.terrain(cell).is_some_and(Terrain::is_solid);
    !senses::shows_cell(view, side, cell) && (is_solid || !senses::watches(view, side, cell))
}

/// An area without its cells that are out of sight, whose shape would give walls away.
pub fn part_in_sight(view: &View, mut reading: Reading) -> Reading {
    reading.area.cells.retain(|&(cell, _)| !is_out_of_sight(view, cell));
    for cells in [&mut reading.area.blocked, &mut reading.aim.cells, &mut reading.aim.blocked] {
        cells.retain(|&cell| !is_out_of_sight(view, cell));
    }
    reading
}

/// `None` for a pin that cannot be placed, or of which a side sees nothing.
pub fn pin_in_sight(view: &View, pin: &Pin) -> Option<Reading> {
    let reading = part_in_sight(view, Probe::of_pin(view, pin)?.read(view).ok()?);
    (view.viewer == Viewer::All || !reading.area.cells.is_empty()).then_some(reading)
}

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
