//! The cells that a body fills, and whether the map has room for them.

use serde::{Deserialize, Serialize};

use super::{Cell, Door, Map, Spot};

/// In cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Size {
    pub across: u8,
    pub down: u8,
}

impl Size {
    pub const ONE: Self = Self::square(1);

    pub const fn square(side: u8) -> Self {
        Self { across: side, down: side }
    }

    pub fn is_large(self) -> bool {
        self != Self::ONE
    }

    /// `first` is the top left cell.
    #[inline]
    pub fn at(self, first: Cell) -> Footprint {
        let last = Cell::new(
            first.x.saturating_add(i32::from(self.across) - 1),
            first.y.saturating_add(i32::from(self.down) - 1),
        );
        Footprint { first, last }
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::ONE
    }
}

/// A rectangle of cells, from its top left to its bottom right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Footprint {
    pub first: Cell,
    pub last: Cell,
}

impl From<Cell> for Footprint {
    fn from(cell: Cell) -> Self {
        Self { first: cell, last: cell }
    }
}

impl Footprint {
    pub fn size(self) -> Size {
        Size {
            across: (self.last.x - self.first.x + 1) as u8,
            down: (self.last.y - self.first.y + 1) as u8,
        }
    }

    pub fn is_large(self) -> bool {
        self.first != self.last
    }

    /// In reading order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let Self { first, last } = self;
        std::iter::successors(Some(first), move |cell| match (cell.x < last.x, cell.y < last.y) {
            (true, _) => Some(Cell::new(cell.x + 1, cell.y)),
            (false, true) => Some(Cell::new(first.x, cell.y + 1)),
            (false, false) => None,
        })
    }

    #[inline]
    pub fn holds(self, cell: Cell) -> bool {
        self.overlaps(cell.into())
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.first.x <= other.last.x
            && other.first.x <= self.last.x
            && self.first.y <= other.last.y
            && other.first.y <= self.last.y
    }

    #[inline]
    pub fn nearest_to(self, cell: Cell) -> Cell {
        Cell::new(
            cell.x.max(self.first.x).min(self.last.x),
            cell.y.max(self.first.y).min(self.last.y),
        )
    }

    /// The nearest two cells: one of its own, and one of `other`.
    #[inline]
    pub fn nearest_pair(self, other: Self) -> (Cell, Cell) {
        let own = self.nearest_to(other.nearest_to(self.middle_cell()));
        (own, other.nearest_to(own))
    }

    pub fn touches(self, other: Self) -> bool {
        let (own, theirs) = self.nearest_pair(other);
        own.touches(theirs)
    }

    /// Each of its cells with each of those of `other`.
    pub fn pairs(self, other: Self) -> impl Iterator<Item = (Cell, Cell)> {
        self.cells().flat_map(move |own| other.cells().map(move |theirs| (own, theirs)))
    }

    /// Each of its cells, with where that goes when the top left one goes to `first`.
    #[inline]
    pub fn steps_to(self, first: Cell) -> impl Iterator<Item = (Cell, Cell)> {
        self.cells().zip(self.size().at(first).cells())
    }

    /// Where a side is even, this is above or left of the true middle.
    pub fn middle_cell(self) -> Cell {
        let Self { first, last } = self;
        Cell::new(first.x + (last.x - first.x) / 2, first.y + (last.y - first.y) / 2)
    }

    /// The way from a spot to its very middle, in half cells.
    pub fn offset_from(self, spot: Spot) -> (i64, i64) {
        let (near, far) = (spot.offset_to(self.first.into()), spot.offset_to(self.last.into()));
        (near.0.midpoint(far.0), near.1.midpoint(far.1))
    }

    /// Each pair of its cells that are neighbours.
    pub fn seams(self) -> impl Iterator<Item = (Cell, Cell)> {
        self.pairs(self).filter(|(one, other)| one < other && one.touches(*other))
    }
}

impl Map {
    /// Whether a body fits here, with no wall in it or between two of its cells. It may need no ground.
    pub fn fits(&self, place: Footprint) -> bool {
        place.cells().all(|cell| self.has_room(cell)) && self.is_undivided(place)
    }

    fn is_undivided(&self, place: Footprint) -> bool {
        !place.is_large() || place.seams().all(|(one, other)| self.lets_fly(one, other))
    }

    /// Whether a body can stand here: it fits, among no low obstacles, with ground under some of it.
    pub fn bears(&self, place: Footprint) -> bool {
        self.fits(place)
            && place.cells().all(|cell| self.has_footing(cell) || self.is_pit(cell))
            && !self.swallows(place)
    }

    /// Whether there is only pit under a body.
    #[inline]
    pub fn swallows(&self, place: Footprint) -> bool {
        place.cells().all(|cell| self.is_pit(cell))
    }

    /// The cell in which terrain stops a body from making one step. A pit stops nothing.
    #[inline]
    pub fn stops_body(&self, place: Footprint, to: Cell, aloft: bool) -> Option<Cell> {
        let is_open = |&(from, to): &(Cell, Cell)| {
            if aloft { self.lets_fly(from, to) } else { self.lets_pass(from, to) }
        };
        let stop = place.steps_to(to).find(|step| !is_open(step)).map(|(_, to)| to);
        stop.or_else(|| (!self.is_undivided(place.size().at(to))).then_some(to))
    }

    /// Whether closing a door would shut it on a body.
    pub fn door_cuts(&self, door: Door, place: Footprint) -> bool {
        let is_parted = || {
            let mut closed = self.clone();
            closed.set_door(door, false);
            !closed.fits(place)
        };
        place.cells().any(|cell| self.door_closes_on(door, cell))
            || (place.is_large() && is_parted())
    }
}
