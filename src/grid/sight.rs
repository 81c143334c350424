//! Looking up the lines between one cell and the others, each of which is traced only once.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use super::{Cell, Cover, Map};

/// A cell's table reaches over a square of this many cells around it. Longer lines are always traced.
const WINDOW: i32 = 64;
const COVERS: [Cover; 4] = [Cover::None, Cover::Half, Cover::ThreeQuarters, Cover::Total];

/// Where in an entry one fact is kept, as its first bit and its mask. 0 is not yet known.
type BitField = (u16, u16);

const COVER_OF: BitField = (0, 7);
const COVER_FROM: BitField = (3, 7);
const COVER_FROM_CENTRE: BitField = (6, 7);
const GROUND_COVER: BitField = (9, 7);
const SEES: BitField = (12, 3);
const LOW_BETWEEN: BitField = (14, 3);

/// The lines that have one end in a cell.
#[derive(Clone, Copy)]
pub struct Lines<'m> {
    map: &'m Map,
    here: Cell,
    entries: &'m [AtomicU16],
    top_left: Cell,
    width: u32,
}

impl Map {
    #[inline]
    pub fn lines(&self, here: Cell) -> Lines<'_> {
        let (width, height) = (self.width().min(WINDOW), self.height().min(WINDOW));
        let first = |at: i32, spare: i32| at.saturating_sub(WINDOW / 2).min(spare).max(0);
        let top_left =
            Cell::new(first(here.x, self.width() - width), first(here.y, self.height() - height));
        let entries = self
            .index(here)
            .map_or(&[][..], |index| self.tables().lines(index, (width * height) as usize));
        Lines { map: self, here, entries, top_left, width: width as u32 }
    }
}

impl Lines<'_> {
    #[inline(always)]
    fn fact(
        &self,
        (shift, mask): BitField,
        there: Cell,
        trace: fn(&Map, Cell, Cell) -> u16,
    ) -> u16 {
        let (x, y) = (
            there.x.wrapping_sub(self.top_left.x) as u32,
            there.y.wrapping_sub(self.top_left.y) as u32,
        );
        let entry = self
            .entries
            .get(y as usize * self.width as usize + x as usize)
            .filter(|_| x < self.width);
        match entry.map_or(0, |entry| (entry.load(Relaxed) >> shift) & mask) {
            0 => self.learn(entry, shift, there, trace),
            known => known - 1,
        }
    }

    #[cold]
    fn learn(
        &self,
        entry: Option<&AtomicU16>,
        shift: u16,
        there: Cell,
        trace: fn(&Map, Cell, Cell) -> u16,
    ) -> u16 {
        let fact = trace(self.map, self.here, there);
        if let Some(entry) = entry {
            entry.fetch_or((fact + 1) << shift, Relaxed);
        }
        fact
    }

    #[inline(always)]
    fn cover(&self, field: BitField, there: Cell, trace: fn(&Map, Cell, Cell) -> u16) -> Cover {
        COVERS[usize::from(self.fact(field, there, trace) & 3)]
    }

    /// The cover that walls give `target` from an attacker here.
    #[inline]
    pub fn cover_of(&self, target: Cell) -> Cover {
        self.cover(COVER_OF, target, |map, here, target| map.trace_wall_cover(here, target) as u16)
    }

    /// The cover that walls give someone here from `attacker`.
    #[inline]
    pub fn cover_from(&self, attacker: Cell) -> Cover {
        self.cover(COVER_FROM, attacker, |map, here, attacker| {
            map.wall_cover(attacker, here) as u16
        })
    }

    /// The cover that walls give `target` from an area that starts in the middle of this cell.
    #[inline]
    pub fn cover_from_centre(&self, target: Cell) -> Cover {
        self.cover(COVER_FROM_CENTRE, target, |map, here, target| {
            map.wall_cover_from(here.centre(), target) as u16
        })
    }

    /// As [`Self::cover_of`], with that of low obstacles.
    #[inline]
    pub fn ground_cover_of(&self, target: Cell) -> Cover {
        self.cover(GROUND_COVER, target, |map, here, target| {
            let lines = map.lines(here);
            lines.cover_of(target).max(if lines.has_obstacle_before(target) {
                Cover::Half
            } else {
                Cover::None
            }) as u16
        })
    }

    /// Whether this cell and another are in sight of each other, past walls and smoke.
    #[inline]
    pub fn sees(&self, there: Cell) -> bool {
        self.fact(SEES, there, |map, here, there| {
            // Sight goes both ways, so it is traced from the first of the two.
            if there < here && map.contains(there) {
                map.lines(there).sees(here)
            } else {
                map.trace_sight(here, there)
            }
            .into()
        }) == 1
    }

    #[inline]
    pub fn has_obstacle_before(&self, target: Cell) -> bool {
        self.fact(LOW_BETWEEN, target, |map, here, target| {
            map.trace_obstacle(here.into(), target).into()
        }) == 1
    }
}
