//! A set of cells that stays small and quick to copy, even when it holds a whole map.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Cell, Footprint};

/// A bit for each cell, in blocks of 8 by 8.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellSet(BTreeMap<(i32, i32), u64>);

fn block_and_bit(Cell { x, y }: Cell) -> ((i32, i32), u64) {
    ((x >> 3, y >> 3), 1 << ((y & 7) * 8 + (x & 7)))
}

impl CellSet {
    pub fn contains(&self, cell: Cell) -> bool {
        let (block, bit) = block_and_bit(cell);
        self.0.get(&block).is_some_and(|bits| bits & bit != 0)
    }

    /// Returns whether it is new.
    pub fn insert(&mut self, cell: Cell) -> bool {
        let (block, bit) = block_and_bit(cell);
        let bits = self.0.entry(block).or_default();
        std::mem::replace(bits, *bits | bit) & bit == 0
    }

    pub fn add_all(&mut self, other: &Self) {
        for (&block, bits) in &other.0 {
            *self.0.entry(block).or_default() |= bits;
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().flat_map(|(&(x, y), &bits)| {
            let places = (0..64).filter(move |place| bits >> place & 1 == 1);
            places.map(move |place| Cell::new(x * 8 + place % 8, y * 8 + place / 8))
        })
    }

    /// The smallest box that holds them all.
    pub fn bounds(&self) -> Option<Footprint> {
        self.cells().map(Footprint::from).reduce(|all, one| Footprint {
            first: Cell::new(all.first.x.min(one.first.x), all.first.y.min(one.first.y)),
            last: Cell::new(all.last.x.max(one.last.x), all.last.y.max(one.last.y)),
        })
    }
}
