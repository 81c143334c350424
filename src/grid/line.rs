//! Points on a fine lattice, and the segments between them.

use std::{cmp::Ordering, ops::Range};

use serde::{Deserialize, Serialize};

use super::cell::Cell;

const CELL: i64 = Point::PER_CELL;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

impl Point {
    /// On a map 2048 cells wide, cross products still fit 64 bits.
    pub const PER_CELL: i64 = 1 << 16;

    pub fn shifted(self, dx: i64, dy: i64) -> Self {
        Self { x: self.x + dx, y: self.y + dy }
    }

    /// A hair's breadth along an offset given in half cells, exactly on that line.
    pub fn nudged(self, (dx, dy): (i64, i64)) -> Self {
        self.shifted(dx, dy)
    }

    /// Just short of this point, for someone who looks at it from `eye`.
    pub(super) fn short_of(self, eye: Self) -> Self {
        self.shifted((eye.x - self.x) / 256, (eye.y - self.y) / 256)
    }

    pub fn manhattan_distance(self, other: Self) -> i64 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }

    /// In cells from the map's top left. For drawing only.
    pub fn position(self) -> (f32, f32) {
        (self.x as f32 / CELL as f32, self.y as f32 / CELL as f32)
    }

    pub fn cell(self) -> Cell {
        cell_at(self.x.div_euclid(CELL), self.y.div_euclid(CELL))
    }

    fn minus(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }

    fn cross(self, other: Self) -> i64 {
        self.x * other.y - self.y * other.x
    }

    fn dot(self, other: Self) -> i64 {
        self.x * other.x + self.y * other.y
    }
}

fn cell_at(x: i64, y: i64) -> Cell {
    Cell::new(x as i32, y as i32)
}

/// How far along a segment something happens: 0 at its start and 1 at its end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Along {
    numerator: i64,
    denominator: i64,
}

impl Along {
    pub const START: Self = Self { numerator: 0, denominator: 1 };
    pub const END: Self = Self { numerator: 1, denominator: 1 };
    /// Later than anything else.
    const NEVER: Self = Self { numerator: 1, denominator: 0 };

    fn new(numerator: i64, denominator: i64) -> Self {
        Self { numerator: numerator * denominator.signum(), denominator: denominator.abs() }
    }

    fn is_on_segment(self) -> bool {
        (0..=self.denominator).contains(&self.numerator)
    }
}

impl Ord for Along {
    fn cmp(&self, other: &Self) -> Ordering {
        let scaled = |a: &Self, b: &Self| i128::from(a.numerator) * i128::from(b.denominator);
        scaled(self, other).cmp(&scaled(other, self))
    }
}

impl PartialOrd for Along {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Along {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Along {}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Segment {
    pub from: Point,
    pub to: Point,
}

impl Segment {
    pub fn new(from: Point, to: Point) -> Self {
        Self { from, to }
    }

    pub fn between(from: Cell, to: Cell) -> Self {
        Self::new(from.centre(), to.centre())
    }

    pub fn edges_of(cell: Cell) -> [Self; 4] {
        let corner = |dx: i64, dy: i64| cell.centre().shifted(dx * CELL / 2, dy * CELL / 2);
        let corners = [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
        [0, 1, 2, 3].map(|side| Self::new(corners[side], corners[(side + 1) % 4]))
    }

    pub fn middle(self) -> Point {
        Point { x: self.from.x.midpoint(self.to.x), y: self.from.y.midpoint(self.to.y) }
    }

    pub fn holds(self, point: Point) -> bool {
        let (before, after) = (self.from.minus(point), self.to.minus(point));
        before.cross(after) == 0 && before.dot(after) <= 0
    }

    pub fn touches(self, other: Self) -> bool {
        self.contact(other).is_some()
    }

    /// Whether it touches a cell, if only at an edge or a corner.
    #[inline]
    pub(super) fn touches_cell(self, cell: Cell) -> bool {
        let (way, middle) = (self.to.minus(self.from), cell.centre().minus(self.from));
        let overlaps =
            |way: i64, at: i64| way.min(0) <= at + CELL / 2 && way.max(0) >= at - CELL / 2;
        way.cross(middle).abs() <= (way.x.abs() + way.y.abs()) * (CELL / 2)
            && overlaps(way.x, middle.x)
            && overlaps(way.y, middle.y)
    }

    /// Where this segment first touches `other`, ends included.
    pub(super) fn contact(self, other: Self) -> Option<Along> {
        let (way, other_way) = (self.to.minus(self.from), other.to.minus(other.from));
        let turn = way.cross(other_way);
        if turn != 0 {
            let gap = other.from.minus(self.from);
            let along = Along::new(gap.cross(other_way), turn);
            let along_other = Along::new(gap.cross(way), turn);
            return (along.is_on_segment() && along_other.is_on_segment()).then_some(along);
        }
        if other.holds(self.from) {
            return Some(Along::START);
        }
        [other.from, other.to]
            .into_iter()
            .filter(|&end| self.holds(end))
            .map(|end| Along::new(end.minus(self.from).dot(way), way.dot(way)))
            .min()
    }

    /// Every cell that this segment touches, if only at an edge or a corner.
    pub fn touched_cells(self) -> impl Iterator<Item = Cell> {
        self.touched_columns().flat_map(|(x, rows)| rows.map(move |y| Cell::new(x, y)))
    }

    /// As [`Self::touched_cells`], each column with its rows.
    #[inline]
    pub(super) fn touched_columns(self) -> impl Iterator<Item = (i32, Range<i32>)> {
        let (left, right) =
            if self.from.x <= self.to.x { (self.from, self.to) } else { (self.to, self.from) };
        let way = right.minus(left);
        // Heights are kept multiplied by `run`, so that they stay whole.
        let run = way.x.max(1);
        ((left.x - 1).div_euclid(CELL)..right.x.div_euclid(CELL) + 1).map(move |column| {
            let height = |x: i64| left.y * run + (x.clamp(left.x, right.x) - left.x) * way.y;
            let (a, b) = match way.x {
                0 => (left.y, right.y),
                _ => (height(column * CELL), height((column + 1) * CELL)),
            };
            let row = |height: i64| height.div_euclid(CELL * run) as i32;
            (column as i32, row(a.min(b) - 1)..row(a.max(b)) + 1)
        })
    }

    /// The cells whose insides this segment crosses, in order.
    pub fn crossed_cells(self) -> impl Iterator<Item = Cell> {
        self.crossed_until(Along::END)
    }

    pub(super) fn crossed_until(self, limit: Along) -> impl Iterator<Item = Cell> {
        self.ray().take_while(move |&(_, entered)| entered < limit).map(|(cell, _)| cell)
    }

    /// The cells whose insides the endless ray crosses, each with where it is entered.
    pub(super) fn ray(self) -> impl Iterator<Item = (Cell, Along)> {
        let (from, way) = (self.from, self.to.minus(self.from));
        let on_grid_line = |at: i64, way: i64| way == 0 && at % CELL == 0;
        let crosses =
            self.from != self.to && !on_grid_line(from.x, way.x) && !on_grid_line(from.y, way.y);
        let first = from.shifted(way.x.signum().min(0), way.y.signum().min(0)).cell();
        let exit = |index: i32, from: i64, way: i64| match way {
            0 => Along::NEVER,
            _ => Along::new((i64::from(index) + i64::from(way > 0)) * CELL - from, way),
        };
        std::iter::successors(crosses.then_some((first, Along::START)), move |&(cell, _)| {
            let (across, down) = (exit(cell.x, from.x, way.x), exit(cell.y, from.y, way.y));
            let next = cell_at(
                i64::from(cell.x) + i64::from(across <= down) * way.x.signum(),
                i64::from(cell.y) + i64::from(down <= across) * way.y.signum(),
            );
            Some((next, across.min(down)))
        })
    }
}
