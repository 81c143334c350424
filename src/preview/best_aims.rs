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

impl Probe {
    /// Those in range, one for each set of victims.
    pub fn best_aims(self, view: &View) -> Vec<Reading> {
        let Some(caster) = self.caster(view) else { return Vec::new() };
        let (mut best, mut most) = (BTreeMap::new(), 1);
        for (Reverse(hope), number, at) in self.hopeful_aims(view, &caster) {
            if hope < most {
                break;
            }
            let Ok(reading) = Self { at, ..self }.read(view) else { continue };
            let victims: Vec<UnitId> = reading.caught().collect();
            let spares_allies = victims.iter().all(|&unit| view.unit(unit).opposes(&caster));
            if reading.beyond.is_some()
                || reading.cut_short
                || !spares_allies
                || victims.len() < most
            {
                continue;
            }
            if victims.len() > std::mem::replace(&mut most, victims.len()) {
                best.clear();
            }
            let caught = &reading.aim.caught;
            let barriers: usize = caught.iter().map(|caught| caught.barriers.len()).sum();
            let shelter =
                (barriers, caught.iter().map(|caught| caught.cover as u32).sum::<u32>(), number);
            if best.get(&victims).is_none_or(|(least, _)| shelter < *least) {
                best.insert(victims, (shelter, reading));
            }
        }
        best.into_values().map(|(_, reading)| reading).collect()
    }

    /// Each with the most enemies that it could catch, and its place among all aims. The most hopeful come first.
    fn hopeful_aims(self, view: &View, caster: &UnitView) -> Vec<(Reverse<usize>, usize, Spot)> {
        let (map, shape) = (view.map, self.template.shape(view.library()));
        let targeting =
            self.template.mode(view.library()).map_or(Targeting::Point, |(mode, _)| mode.target);
        let bodies: Vec<(&UnitView, Cell)> = view
            .units
            .iter()
            .flat_map(|unit| {
                unit.filled().into_iter().flat_map(Footprint::cells).map(move |cell| (unit, cell))
            })
            .collect();
        let (length, mut cones) = (map.grid.reach(shape.length()), HashSet::new());
        let hope = |(number, aimed): (usize, Spot)| {
            let target = if let Spot::Cell(cell) = aimed { view.standing_at(cell) } else { None };
            if targeting == Targeting::Creature && target.is_none() {
                return None;
            }
            let ((from, at), is_cone) = (
                Self { at: aimed, ..self }.ends(view, shape, targeting),
                matches!(shape, Shape::Cone(_)),
            );
            let origin = if shape.is_centred() { at } else { from };
            let is_in_cone = |unit: &UnitView, cell: Cell| {
                let towards = Some((at, target.map_or(0, |target| target.height)));
                map.grid.in_cone(from.offset_to(at), from.offset_to(cell.into()))
                    && areas::holds_height(
                        &map.grid,
                        shape,
                        (from, caster.height),
                        towards,
                        (cell, unit.height),
                    )
            };
            let held = || {
                bodies.iter().filter(|&&(unit, cell)| {
                    length.holds(origin, cell.into()) && (!is_cone || is_in_cone(unit, cell))
                })
            };
            // Cones from one point off the walls differ only in whose cells they hold.
            if is_cone
                && !map.blocks(from.point(), from.point())
                && !cones.insert((from.halves(), Vec::from_iter(held().map(|&(_, cell)| cell))))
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
        let mut cells: Vec<Cell> = match (shape, self.from) {
            (Shape::Burst(_) | Shape::Dome(_), _) => {
                enemies.flat_map(|at| map.cells_around(at, reach)).collect()
            }
            (_, Some(from)) => map.cells_around(from.point().cell(), reach.max(6)).collect(),
            (_, None) => Vec::new(),
        };
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}
