//! Planning a way to a goal, however many turns it takes, and measuring how near other cells are to it.

use std::rc::Rc;

use smallvec::SmallVec;

use super::{
    Cache, Ground, Walker,
    explorer::{CellTable, Visit},
    walker::WalkerKey,
};
use crate::grid::{Cell, Direction, Footprint, Map};

/// The place of a diagonal in [`Direction::ALL`].
const DIAGONAL: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Nearness {
    /// With its top left cell there.
    At,
    On,
    /// Within a hand's reach.
    Beside,
    /// In sight, and within so many cells.
    InRange(i32),
}

/// Being near enough to any one of some places.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PathGoal {
    pub places: SmallVec<[Footprint; 1]>,
    pub nearness: Nearness,
}

impl PathGoal {
    pub fn new(nearness: Nearness, places: impl IntoIterator<Item = impl Into<Footprint>>) -> Self {
        Self { places: places.into_iter().map(Into::into).collect(), nearness }
    }

    pub fn is_met(&self, map: &Map, body: Footprint) -> bool {
        self.places.iter().any(|&place| {
            let (own, theirs) = body.nearest_pair(place);
            match self.nearness {
                Nearness::At => body.first == place.first,
                Nearness::On => own == theirs,
                Nearness::Beside => own.touches(theirs) && map.can_touch(own, theirs),
                Nearness::InRange(cells) => {
                    own.distance_squared(theirs) <= cells * cells && map.sees_occupant(own, theirs)
                }
            }
        })
    }

    /// How many steps from one of its places it can be met.
    fn slack(&self) -> i32 {
        match self.nearness {
            Nearness::At | Nearness::On => 0,
            Nearness::Beside => 1,
            Nearness::InRange(cells) => cells,
        }
    }

    /// No way from a cell is shorter, in thousandths of a cell.
    #[inline]
    pub fn least_length(&self, ground: &Ground, from: Cell) -> i32 {
        let (body, diagonal) = (ground.size.at(from), ground.length(DIAGONAL));
        let gap = |(first, last): (i32, i32), (other_first, other_last): (i32, i32)| {
            ((other_first - last).max(first - other_last) - self.slack()).max(0)
        };
        let to_place = |place: &Footprint| {
            let across = gap((body.first.x, body.last.x), (place.first.x, place.last.x));
            let down = gap((body.first.y, body.last.y), (place.first.y, place.last.y));
            (across - down).abs() * 1000 + across.min(down) * diagonal
        };
        self.places.iter().map(to_place).min().unwrap_or(0)
    }
}

/// The start of the shortest way to a goal.
#[derive(Clone, Copy)]
pub struct Way {
    /// Of all of it, in thousandths of a cell.
    pub length: i32,
    /// Where to head for now, unless that is the goal itself: the cell before its first obstacle, or one just past the horizon.
    pub waypoint: Option<Cell>,
    /// Its first step that something has to be cleared from.
    pub obstacle: Option<(Cell, Cell)>,
}

/// A walker, its goal, where it starts, and a length.
pub(super) type WayKey = (WalkerKey, PathGoal, Option<Cell>, i32);

impl Cache {
    /// The `horizon` is as far as the walker could get this turn.
    pub fn way(
        &self,
        map: &Map,
        walker: &Walker,
        start: Cell,
        goal: &PathGoal,
        horizon: i32,
    ) -> Option<Way> {
        let ground = &walker.ground;
        let work_out = |_: &WayKey| {
            let has_arrived = |cell: Cell| goal.is_met(map, ground.size.at(cell));
            let estimate = |cell: Cell| goal.least_length(ground, cell);
            let visits = self.explorer.borrow_mut().explore(
                map,
                &[start],
                i32::MAX - 1,
                |from, _, way| walker.step(map, from, way),
                estimate,
                has_arrived,
            );
            let end = visits.last().filter(|last| has_arrived(last.cell))?;
            let mut way = Way { length: end.length, waypoint: None, obstacle: None };
            let mut visit: &Visit = end;
            while visit.cell != start {
                let before = &visits[visit.before as usize];
                let direction = Direction::ALL
                    .iter()
                    .position(|&direction| before.cell.step(direction) == visit.cell)?;
                if ground.step(map, before.cell, direction).is_none() {
                    (way.obstacle, way.waypoint) =
                        (Some((before.cell, visit.cell)), Some(before.cell));
                } else if before.length >= horizon {
                    way.waypoint = Some(before.cell);
                }
                visit = before;
            }
            Some(way)
        };
        self.note_search(map, 400);
        if goal.places.is_empty() {
            return None;
        }
        *self.ways.get((walker.key(), goal.clone(), Some(start), horizon), |key| (work_out(key), 0))
    }

    /// How long the way to a goal is, from each cell from which it is no longer than `most`.
    pub fn lengths_to(
        &self,
        map: &Map,
        walker: &Walker,
        goal: &PathGoal,
        most: i32,
    ) -> Rc<CellTable> {
        self.note_search(map, 600);
        self.lengths.get((walker.key(), goal.clone(), None, most), |_| {
            let size = walker.ground.size;
            let around = goal.places.iter().flat_map(|place| {
                map.cells_around(
                    place.first,
                    i64::from(goal.slack() + i32::from(size.across + place.size().across)),
                )
            });
            let ends: Vec<Cell> = around
                .filter(|&cell| goal.is_met(map, size.at(cell)) && map.fits(size.at(cell)))
                .collect();
            // It searches backwards, and opposite directions differ in one bit.
            let visits = self.explorer.borrow_mut().explore(
                map,
                &ends,
                most,
                |_, from, way| walker.step(map, from, way ^ 2),
                |_| 0,
                |_| false,
            );
            let table = CellTable::new(visits.iter().map(|visit| (visit.cell, visit.length)));
            let bytes = table.bytes();
            (table, bytes)
        })
    }

    /// The `most` cells that are nearest by a way, nearest first.
    pub fn surroundings(
        &self,
        map: &Map,
        walker: &Walker,
        start: Cell,
        most: usize,
    ) -> Rc<Vec<Cell>> {
        self.note_search(map, most);
        self.surroundings.get((walker.key(), start, most), |_| {
            let mut counts = 1..;
            let visits = self.explorer.borrow_mut().explore(
                map,
                &[start],
                i32::MAX - 1,
                |from, _, way| walker.step(map, from, way),
                |_| 0,
                |_| counts.next() == Some(most),
            );
            (visits.iter().map(|visit| visit.cell).collect(), visits.len() * size_of::<Cell>())
        })
    }
}
