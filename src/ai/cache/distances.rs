//! How far every cell is from some goals, for a unit that will open what doors it can.

use std::rc::Rc;

use smallvec::SmallVec;

use super::{Cache, Obstacles};
use crate::grid::{Cell, Door, Footing, Map, Routes, Search};

/// On a larger map a search stops at the unit, and is not kept.
const MOST_CELLS_KEPT: i32 = 96 * 96;

/// A search, with the length of each of its walks in thousandths of a cell, to be looked up quickly.
pub struct Distances {
    pub routes: Routes,
    lengths: Vec<i32>,
    width: i32,
}

impl Distances {
    fn of(map: &Map, routes: Routes) -> Self {
        let mut lengths = vec![-1; (map.width() * map.height()) as usize];
        for &cell in routes.reached() {
            lengths[(cell.y * map.width() + cell.x) as usize] = routes
                .travel_to(cell)
                .map_or(-1, |travel| map.grid.roughly(travel).min(i32::MAX.into()) as i32);
        }
        Self { routes, lengths, width: map.width() }
    }

    /// For a cell of the map.
    #[inline]
    pub fn length_to(&self, cell: Cell) -> Option<i64> {
        Some(self.lengths[(cell.y * self.width + cell.x) as usize].into())
            .filter(|&length| length >= 0)
    }
}

#[derive(PartialEq, Eq, Hash)]
pub struct DistancesKey {
    pub ground: Obstacles,
    pub goals: SmallVec<[Cell; 2]>,
    /// The unit's own cell, if nobody could stand there.
    pub perch: Option<Cell>,
    /// The locked doors that it cannot open.
    pub barred: Vec<Door>,
}

impl DistancesKey {
    fn search(&self, map: &Map, stop_at: Option<Cell>) -> Distances {
        let size = self.ground.size;
        // A large unit is at a goal wherever it stands beside it or over it.
        let places = self.goals.iter().flat_map(|&goal| {
            map.cells_around(goal, size.across.into())
                .filter(move |&at| size.at(at).touches(goal.into()))
        });
        let starts: Vec<Cell> = if size.is_large() {
            places.filter(|&at| map.bears(size.at(at))).collect()
        } else {
            self.goals.to_vec()
        };
        let search = Search {
            starts: &starts,
            size,
            goal: stop_at,
            aloft: self.ground.aloft,
            ..Search::default()
        };
        Distances::of(map, map.routes(search, |from, to| self.footing(map, from, to)))
    }

    fn footing(&self, map: &Map, from: Cell, to: Cell) -> Footing {
        if self.ground.size.is_large() {
            return if self.ground.lets_walk(map, from, to) {
                Footing::Open { harm: 0 }
            } else {
                Footing::Barred
            };
        }
        let has_ground = self.ground.aloft
            || Some(to) == self.perch
            || (map.terrain(to).is_some_and(|terrain| terrain.has_footing() || terrain.is_door())
                && !self.ground.has_prop(to));
        let opens = || {
            let bars = |door: Door| {
                (from.is_diagonal_to(to) && matches!(door, Door::Cell(_)))
                    || self.barred.contains(&door)
            };
            map.lets_fly_through_doors(from, to) && !map.doors_across(from, to).any(bars)
        };
        if has_ground && (map.lets_fly(from, to) || opens()) {
            Footing::Open { harm: 0 }
        } else {
            Footing::Barred
        }
    }
}

impl Cache {
    /// On a large map the search goes only as far as `needed_at`.
    pub fn distances(
        &self,
        map: &Map,
        key: DistancesKey,
        needed_at: Option<Cell>,
    ) -> Rc<Distances> {
        if map.width() * map.height() > MOST_CELLS_KEPT {
            return Rc::new(key.search(map, needed_at));
        }
        self.distances.get(key, |key| {
            let distances = key.search(map, None);
            let bytes = distances.routes.size() * 40;
            (distances, bytes)
        })
    }
}
