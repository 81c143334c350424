//! What a unit can get past on its way, and how much each such obstacle delays it.

use std::rc::Rc;

use super::Ground;
use crate::grid::{Cell, Direction, Door, Map, Terrain};

/// As so many thousandths of a cell walked.
const DOOR_DELAY: i32 = 1_000;
const PROP_DELAY: i32 = 7_000;
const RAISED_WALL_DELAY: i32 = 12_000;

pub struct Walker {
    pub ground: Rc<Ground>,
    pub limits: Limits,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Limits {
    /// The locked doors that it cannot open.
    pub barred: Vec<Door>,
    /// The cells of the props that it cannot move, and of those that it can move only by shoving.
    pub immovable: Vec<Cell>,
    pub shoved: Vec<Cell>,
}

pub(super) type WalkerKey = (u64, Limits);

impl Walker {
    pub(super) fn key(&self) -> WalkerKey {
        (self.ground.number, self.limits.clone())
    }

    /// How long a step is, with the time that it takes to clear it first.
    #[inline(always)]
    pub(super) fn step(&self, map: &Map, from: Cell, way: usize) -> Option<i32> {
        let ground = &self.ground;
        ground.step(map, from, way).or_else(|| {
            if ground.is_clear {
                return None;
            }
            Some(ground.length(way) + self.delay(map, from, Direction::ALL[way])?)
        })
    }

    #[inline(never)]
    fn delay(&self, map: &Map, from: Cell, way: Direction) -> Option<i32> {
        let (ground, to) = (&self.ground, from.step(way));
        let (body, next) = (ground.size.at(from), ground.size.at(to));
        let is_open = |cell: Cell| {
            map.terrain(cell).is_some_and(|terrain| {
                terrain == Terrain::Ice
                    || !(terrain.is_fixed_solid()
                        || (terrain == Terrain::LowObstacle && !ground.aloft))
            })
        };
        if !next.cells().all(is_open) || ground.falls_at(map, to) {
            return None;
        }
        let mut seams = next.seams().filter(|(one, other)| !one.is_diagonal_to(*other));
        if !seams.all(|(one, other)| self.passage_delay(map, one, other).is_some()) {
            return None;
        }
        let mut delay = 0;
        for (from, to) in body.steps_to(to) {
            delay = delay.max(self.passage_delay(map, from, to)?);
        }
        for cell in next.cells().filter(|&cell| ground.has_prop(cell) && !body.holds(cell)) {
            let beyond = cell.step(way);
            let gives_way = map.lets_pass(cell, beyond) && !ground.has_prop(beyond);
            if self.limits.immovable.contains(&cell)
                || (self.limits.shoved.contains(&cell) && !gives_way)
            {
                return None;
            }
            delay = delay.max(PROP_DELAY);
        }
        // A thin wall that cuts a corner of its body has no delay to show for it.
        Some(delay).filter(|&delay| delay > 0 || ground.prop_met(to).is_some())
    }

    fn passage_delay(&self, map: &Map, from: Cell, to: Cell) -> Option<i32> {
        let is_diagonal = from.is_diagonal_to(to);
        let bars = |door: Door| {
            (is_diagonal && matches!(door, Door::Cell(_))) || self.limits.barred.contains(&door)
        };
        if map.lets_fly(from, to) {
            Some(0)
        } else if map.lets_fly_through_doors(from, to) {
            (!map.doors_across(from, to).any(bars)).then_some(DOOR_DELAY)
        } else {
            let is_raised = [from, to].iter().any(|&cell| map.terrain(cell) == Some(Terrain::Ice));
            (is_raised && !is_diagonal).then_some(RAISED_WALL_DELAY)
        }
    }
}
