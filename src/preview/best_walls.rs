//! The search for a wall's best aims, which have two points.

use std::collections::BTreeSet;

use super::{
    Probe,
    best_aims::{Best, bodies},
};
use crate::{
    grid::{Cell, Spot},
    rules::{UnitView, View},
};

/// Of the cells in range, only so many are tried as starts, those nearest an enemy first.
const STARTS_TRIED: usize = 400;
/// A longer wall is tried towards each enemy, and towards the cells this near its start.
const FARTHEST_END: i64 = 24;

impl Probe {
    pub(super) fn try_walls(self, view: &View, caster: &UnitView, best: &mut Best) {
        let (map, shape) = (view.map, self.template.shape(view.library()));
        let (bodies, reach) = (bodies(view), map.grid.reach(shape.length()));
        let enemies: Vec<Cell> =
            bodies.iter().filter(|(unit, _)| unit.opposes(caster)).map(|&(_, cell)| cell).collect();
        let (has_caster, mut seen) = (self.unit(view).is_some(), BTreeSet::new());
        let cells = map.grid.cells_in(shape.length()).min(FARTHEST_END);
        for (number, start) in self.wall_starts(view, &enemies).into_iter().enumerate() {
            let near: Vec<_> = bodies
                .iter()
                .filter(|(_, cell)| reach.holds(start.into(), (*cell).into()))
                .collect();
            for end in enemies.iter().copied().chain(map.cells_around(start, cells)) {
                let (start, end) = (Spot::Cell(start), Spot::Cell(end));
                let held = near
                    .iter()
                    .filter(|(_, cell)| map.grid.shape_holds(shape, (start, end), *cell));
                let mut units: Vec<_> = held.map(|(unit, _)| unit.id).collect();
                units.dedup();
                let hope = units.iter().filter(|&&unit| view.unit(unit).opposes(caster)).count();
                if hope < best.most || seen.contains(&units) {
                    continue;
                }
                let (at, to) = if has_caster { (start, Some(end)) } else { (end, None) };
                let Ok(reading) = Self { at, to, ..self }.read(view) else { continue };
                // Whole walls through the same units are all alike.
                if reading.area.blocked.is_empty() {
                    seen.insert(units);
                }
                best.consider(view, caster, reading, number);
            }
        }
    }

    /// With no unit to raise it, a wall starts at `from`.
    fn wall_starts(self, view: &View, enemies: &[Cell]) -> Vec<Cell> {
        if self.unit(view).is_none() {
            return Vec::from_iter(self.from.map(|from| from.point().cell()));
        }
        let mut starts = self.cells_in_reach(view, i64::MAX);
        starts.sort_by_cached_key(|start| {
            enemies.iter().map(|enemy| enemy.distance_squared(*start)).min()
        });
        starts.truncate(STARTS_TRIED);
        starts
    }
}
