//! Cells, corners and the eight directions.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::line::Point;

/// The square from corner `(x, y)` to corner `(x + 1, y + 1)`, counted from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "(i32, i32)", into = "(i32, i32)")]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl Cell {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn centre(self) -> Point {
        Spot::Cell(self).point()
    }

    pub fn step(self, direction: Direction) -> Self {
        Self::new(self.x + direction.dx, self.y + direction.dy)
    }

    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        Direction::ALL.into_iter().map(move |direction| self.step(direction))
    }

    /// How many steps apart two cells are on an empty map.
    pub fn steps_to(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    /// True of the cell itself and its eight neighbours.
    pub fn touches(self, other: Self) -> bool {
        self.steps_to(other) <= 1
    }

    /// The square of the straight distance, in cells.
    pub fn distance_squared(self, other: Self) -> i32 {
        (self.x - other.x).pow(2) + (self.y - other.y).pow(2)
    }

    pub fn is_diagonal_to(self, other: Self) -> bool {
        self.x != other.x && self.y != other.y
    }
}

impl From<(i32, i32)> for Cell {
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for (i32, i32) {
    fn from(cell: Cell) -> Self {
        (cell.x, cell.y)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// Where an area can start: the centre of a cell, or the top left corner of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Spot {
    Cell(Cell),
    Corner(Cell),
}

impl Spot {
    /// Coordinates in half cells, in which centres and corners are both whole.
    pub fn halves(self) -> (i64, i64) {
        let (cell, inset) = match self {
            Self::Cell(cell) => (cell, 1),
            Self::Corner(cell) => (cell, 0),
        };
        (i64::from(cell.x) * 2 + inset, i64::from(cell.y) * 2 + inset)
    }

    pub fn point(self) -> Point {
        let (x, y) = self.halves();
        Point { x: x * Point::PER_CELL / 2, y: y * Point::PER_CELL / 2 }
    }

    /// Whether the line from here to the middle of `target` crosses the inside of a third cell.
    #[inline]
    pub fn passes_through(self, target: Cell, cell: Cell) -> bool {
        let ((dx, dy), (x, y)) = (self.offset_to(target.into()), self.offset_to(cell.into()));
        let overlaps = |way: i64, at: i64| way.min(0) < at + 1 && way.max(0) > at - 1;
        overlaps(dx, x)
            && overlaps(dy, y)
            && (dx * y - dy * x).abs() < dx.abs() + dy.abs()
            && cell != target
            && (x, y) != (0, 0)
    }

    /// Whether that line crosses the inside of a rectangle, given by its first and last cells.
    #[inline]
    pub fn passes_near(self, target: Cell, (first, last): (Cell, Cell)) -> bool {
        let ((dx, dy), (left, top), (right, bottom)) = (
            self.offset_to(target.into()),
            self.offset_to(first.into()),
            self.offset_to(last.into()),
        );
        let overlaps =
            |way: i64, low: i64, high: i64| way.min(0) < high + 1 && way.max(0) > low - 1;
        overlaps(dx, left, right)
            && overlaps(dy, top, bottom)
            && (dx * (top + bottom) - dy * (left + right)).abs()
                < dx.abs() * (bottom - top + 2) + dy.abs() * (right - left + 2)
    }

    pub fn shifted(self, dx: i32, dy: i32) -> Self {
        match self {
            Self::Cell(cell) => Self::Cell(Cell::new(cell.x + dx, cell.y + dy)),
            Self::Corner(cell) => Self::Corner(Cell::new(cell.x + dx, cell.y + dy)),
        }
    }

    /// A direction can be given by a point off the map, but arithmetic needs it to be this near.
    pub fn is_near_a_map(self) -> bool {
        let (x, y) = self.halves();
        x.abs().max(y.abs()) <= 8192
    }

    /// The way from here to `other`, in half cells.
    pub fn offset_to(self, other: Self) -> (i64, i64) {
        let ((x, y), (to_x, to_y)) = (self.halves(), other.halves());
        (to_x - x, to_y - y)
    }
}

impl From<Cell> for Spot {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell)
    }
}

impl FromStr for Spot {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let cell = |pair: &str| {
            let (x, y) =
                pair.trim().trim_start_matches('(').trim_end_matches(')').split_once(',')?;
            Some(Cell::new(x.trim().parse().ok()?, y.trim().parse().ok()?))
        };
        match text.strip_prefix("corner:") {
            Some(pair) => cell(pair).map(Self::Corner),
            None => cell(text).map(Self::Cell),
        }
        .ok_or("a point is a cell, such as 3,4, or a corner, such as corner:3,4")
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(cell) => write!(f, "{cell}"),
            Self::Corner(cell) => write!(f, "corner {cell}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Direction {
    dx: i32,
    dy: i32,
}

impl Direction {
    pub const ALL: [Self; 8] = [
        Self { dx: 1, dy: 0 },
        Self { dx: 0, dy: 1 },
        Self { dx: -1, dy: 0 },
        Self { dx: 0, dy: -1 },
        Self { dx: 1, dy: 1 },
        Self { dx: -1, dy: 1 },
        Self { dx: -1, dy: -1 },
        Self { dx: 1, dy: -1 },
    ];

    /// The direction nearest to an offset, if it has one. tan 22.5° is irrational, so none tie.
    pub fn nearest((dx, dy): (i64, i64)) -> Option<Self> {
        let longer = dx.abs().max(dy.abs());
        let part = |offset: i64| {
            let counts = (offset.abs() + longer).pow(2) > 2 * longer.pow(2);
            i32::from(counts) * if offset < 0 { -1 } else { 1 }
        };
        (longer > 0).then(|| Self { dx: part(dx), dy: part(dy) })
    }

    pub fn is_diagonal(self) -> bool {
        self.dx != 0 && self.dy != 0
    }

    /// The way to a neighbour, as a number below 9.
    pub(super) fn number_of(from: Cell, to: Cell) -> Option<u32> {
        from.touches(to).then(|| ((to.y - from.y + 1) * 3 + to.x - from.x + 1) as u32)
    }

    pub fn offset(self) -> (i32, i32) {
        (self.dx, self.dy)
    }

    pub fn quarter_turn(self) -> Self {
        Self { dx: -self.dy, dy: self.dx }
    }
}
