//! The one search behind all the AI's ways. It touches only the cells that it visits, so its cost does not grow with the map.

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::grid::{Cell, Direction, Map};

/// A cell whose shortest way has been found.
#[derive(Clone, Copy)]
pub struct Visit {
    pub cell: Cell,
    /// In thousandths of a cell.
    pub length: i32,
    /// The place of the visit before it.
    pub before: u32,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    /// Which search made it. Marks from earlier searches are ignored.
    search: u32,
    length: i32,
    before: u32,
}

/// Room to search in, kept so that it need not be cleared.
#[derive(Default)]
pub struct Explorer {
    marks: Vec<Mark>,
    searches: u32,
    frontier: BinaryHeap<Reverse<(u64, i16, i16)>>,
}

impl Explorer {
    /// A* from `starts`, in the order of visiting, ending with the first visit that `is_last`. No way is longer than `most`.
    /// `step` is given a cell, its neighbour, and the way there as a place in [`Direction::ALL`]. `estimate` never overestimates.
    #[inline]
    pub fn explore(
        &mut self,
        map: &Map,
        starts: &[Cell],
        most: i32,
        step: impl Fn(Cell, Cell, usize) -> Option<i32>,
        estimate: impl Fn(Cell) -> i32,
        mut is_last: impl FnMut(Cell) -> bool,
    ) -> Vec<Visit> {
        let cells = (map.width() * map.height()) as usize;
        if self.marks.len() < cells || self.searches == u32::MAX {
            (self.marks, self.searches) = (vec![Mark::default(); cells], 0);
        }
        self.searches += 1;
        self.frontier.clear();
        let Self { marks, searches: search, frontier } = self;
        let (search, index) = (*search, |cell: Cell| (cell.y * map.width() + cell.x) as usize);
        // Of equal ways the one nearest its goal goes on first, or open ground would be searched from side to side.
        let entry = |cell: Cell, length: i32| {
            let left = estimate(cell) as u64;
            Reverse(((length as u64 + left) << 32 | left, cell.x as i16, cell.y as i16))
        };
        for &start in starts {
            marks[index(start)] = Mark { search, length: 0, before: 0 };
            frontier.push(entry(start, 0));
        }
        let mut visits = Vec::with_capacity(128);
        while let Some(Reverse((_, x, y))) = frontier.pop() {
            let cell = Cell::new(x.into(), y.into());
            // A visited cell is marked with a length that no way beats.
            let Mark { length, before, .. } = marks[index(cell)];
            if std::mem::replace(&mut marks[index(cell)].length, -1) < 0 {
                continue;
            }
            visits.push(Visit { cell, length, before });
            if is_last(cell) {
                break;
            }
            for (way, direction) in Direction::ALL.into_iter().enumerate() {
                let next = cell.step(direction);
                if !map.contains(next) {
                    continue;
                }
                let mark = &mut marks[index(next)];
                let to_beat =
                    if mark.search == search { mark.length } else { most.saturating_add(1) };
                if length < to_beat
                    && let Some(length) =
                        step(cell, next, way).map(|more| length.saturating_add(more))
                    && length < to_beat
                {
                    *mark = Mark { search, length, before: visits.len() as u32 - 1 };
                    frontier.push(entry(next, length));
                }
            }
        }
        visits
    }
}

/// A number for each of some cells that lie near one another.
pub struct CellTable {
    top_left: Cell,
    width: u32,
    numbers: Vec<i32>,
}

impl CellTable {
    /// No number may be negative.
    pub fn new(entries: impl Iterator<Item = (Cell, i32)> + Clone) -> Self {
        let corner = |pick: fn(i32, i32) -> i32| {
            entries
                .clone()
                .map(|(cell, _)| cell)
                .reduce(|a, b| Cell::new(pick(a.x, b.x), pick(a.y, b.y)))
                .unwrap_or(Cell::new(0, 0))
        };
        let (top_left, last) = (corner(i32::min), corner(i32::max));
        let width = last.x - top_left.x + 1;
        let mut numbers = vec![-1; (width * (last.y - top_left.y + 1)) as usize];
        for (cell, number) in entries {
            numbers[((cell.y - top_left.y) * width + cell.x - top_left.x) as usize] = number;
        }
        Self { top_left, width: width as u32, numbers }
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Option<i32> {
        let (x, y) = ((cell.x - self.top_left.x) as u32, (cell.y - self.top_left.y) as u32);
        // A cell above or left of the table wraps round, which would overflow a 32-bit `usize`.
        let place = u64::from(y) * u64::from(self.width) + u64::from(x);
        let number = self.numbers.get(usize::try_from(place).ok()?)?;
        (x < self.width && *number >= 0).then_some(*number)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.numbers[..])
    }
}
