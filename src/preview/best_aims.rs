//! The aims of an area that catch the most enemies and no ally.
//!
//! Laying an area takes long, so the bare shape first says which aims could be best, and which are bound to be alike.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
};

use super::probe::{Probe, Reading};
use crate::{
    content::{Targeting, UnitId},
    grid::{Cell, Footprint, Shape, Spot},
    rules::{UnitView, View, areas},
};

/// The barriers before the victims, their cover, and the aim's number.
type Shelter = (usize, u32, usize);

/// The best readings so far: for each set of victims, the one in which they have the least shelter.
pub(super) struct Best {
    found: BTreeMap<Vec<UnitId>, (Shelter, Reading)>,
    /// How many enemies an aim must catch to be among them.
    pub most: usize,
}

impl Best {
    /// The lower `number` wins a tie.
    pub fn consider(&mut self, view: &View, caster: &UnitView, reading: Reading, number: usize) {
        let victims: Vec<UnitId> = reading.caught().collect();
        let spares_allies = victims.iter().all(|&unit| view.unit(unit).opposes(caster));
        if !spares_allies || victims.len() < self.most || reading.warnings().next().is_some() {
            return;
        }
        if victims.len() > std::mem::replace(&mut self.most, victims.len()) {
            self.found.clear();
        }
        let caught = &reading.aim.caught;
        let barriers: usize = caught.iter().map(|caught| caught.barriers.len()).sum();
        let shelter = (barriers, caught.iter().map(|caught| caught.cover as u32).sum(), number);
        if self.found.get(&victims).is_none_or(|(least, _)| shelter < *least) {
            self.found.insert(victims, (shelter, reading));
        }
    }
}

/// Each cell that a standing unit fills.
pub(super) fn bodies<'s, 'a>(view: &'s View<'a>) -> Vec<(&'s UnitView<'a>, Cell)> {
    let cells = |unit: &'s UnitView<'a>| {
        unit.filled().into_iter().flat_map(Footprint::cells).map(move |cell| (unit, cell))
    };
    view.units.iter().flat_map(cells).collect()
}

impl Probe {
    /// Those in range, one for each set of victims. A unit's wall may start anywhere in its range.
    pub fn best_aims(self, view: &View) -> Vec<Reading> {
        let Some(caster) = self.caster(view) else { return Vec::new() };
        let mut best = Best { found: BTreeMap::new(), most: 1 };
        if self.template.shape(view.library()).is_wall() {
            self.try_walls(view, &caster, &mut best);
        } else {
            for (Reverse(hope), number, at) in self.hopeful_aims(view, &caster) {
                if hope < best.most {
                    break;
                }
                if let Ok(reading) = (Self { at, ..self }).read(view) {
                    best.consider(view, &caster, reading, number);
                }
            }
        }
        best.found.into_values().map(|(_, reading)| reading).collect()
    }

    /// Each with the most enemies that it could catch, and its place among all aims. The most hopeful come first.
    fn hopeful_aims(self, view: &View, caster: &UnitView) -> Vec<(Reverse<usize>, usize, Spot)> {
        let (map, shape) = (view.map, self.template.shape(view.library()));
        let targeting =
            self.template.mode(view.library()).map_or(Targeting::Point, |(mode, _)| mode.target);
        let (bodies, mut seen) = (bodies(view), HashSet::new());
        let bound = map.grid.reach(map.grid.bound(shape));
        let start_height = self.unit(view).map_or(self.height.unwrap_or(0), |unit| unit.height);
        let hope = |(number, aimed): (usize, Spot)| {
            let target = if let Spot::Cell(cell) = aimed { view.standing_at(cell) } else { None };
            if targeting == Targeting::Creature && target.is_none() {
                return None;
            }
            let (from, at) = Self { at: aimed, ..self }.ends(view, shape, targeting);
            let (origin, is_directed) = if shape.is_centred() { (at, false) } else { (from, true) };
            let towards = Some((at, self.height.or(target.map(|unit| unit.height)).unwrap_or(0)));
            let holds = |&&(unit, cell): &&(&UnitView, Cell)| {
                bound.holds(origin, cell.into())
                    && map.grid.shape_holds(shape, (origin, at), cell)
                    && (!is_directed
                        || areas::holds_height(
                            &map.grid,
                            shape,
                            (from, start_height),
                            towards,
                            (cell, unit.height),
                        ))
            };
            let held = || bodies.iter().filter(holds);
            // From one point that is not on a wall, cones or lines that hold the same bodies are alike.
            if is_directed
                && from != at
                && !map.blocks(from.point(), from.point())
                && !seen.insert((from.halves(), Vec::from_iter(held().map(|&(_, cell)| cell))))
            {
                return None;
            }
            let mut enemies: Vec<UnitId> =
                held().filter(|(unit, _)| unit.opposes(caster)).map(|(unit, _)| unit.id).collect();
            enemies.dedup();
            Some((Reverse(enemies.len()), number, aimed))
        };
        let cells = self.cells_to_try(view, caster, shape);
        let spots =
            cells.iter().copied().map(Spot::Cell).chain(cells.iter().copied().map(Spot::Corner));
        let mut aims: Vec<_> = spots.enumerate().filter_map(hope).collect();
        aims.sort_by_key(|&(hope, ..)| hope);
        aims
    }

    fn cells_to_try(self, view: &View, caster: &UnitView, shape: Shape) -> Vec<Cell> {
        let (map, reach) = (view.map, view.map.grid.cells_in(shape.length()) + 1);
        let enemies = view
            .units
            .iter()
            .filter(|unit| unit.opposes(caster))
            .filter_map(UnitView::filled)
            .flat_map(Footprint::cells);
        let mut cells: Vec<Cell> = match self.from {
            _ if shape.is_centred() => enemies.flat_map(|at| map.cells_around(at, reach)).collect(),
            Some(from) => map.cells_around(from.point().cell(), reach.max(6)).collect(),
            None => Vec::new(),
        };
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}
