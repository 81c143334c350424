//! Which cells the player's side is watching. Worked out only for those on the screen.

use std::collections::BTreeMap;

use crate::{
    grid::Cell,
    rules::{View, Viewer},
};

/// A zoomed-out map is filled in over a few frames rather than stalling one.
const CELLS_A_FRAME: usize = 1500;

#[derive(Default)]
pub struct Fog {
    watched: BTreeMap<Cell, bool>,
}

impl Fog {
    pub fn clear(&mut self) {
        self.watched.clear();
    }

    /// Those of `cells` in which a unit could stand unseen.
    pub fn hidden(&mut self, view: &View, cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
        let Viewer::Side(side) = view.viewer else { return Vec::new() };
        let most = self.watched.len() + CELLS_A_FRAME;
        let hides = |&cell: &Cell| {
            if self.watched.len() < most {
                self.watched.entry(cell).or_insert_with(|| view.watches(side, cell));
            }
            self.watched.get(&cell) != Some(&true)
        };
        cells
            .filter(|&cell| view.map.terrain(cell).is_some_and(|terrain| !terrain.is_solid()))
            .filter(hides)
            .collect()
    }
}
