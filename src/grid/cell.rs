//! Cells, corners and the eight directions.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::line::Point;

/// The square from corner `(x, y)` to corner `(x + 1, y + 1)`, counted from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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

    pub fn offset(self) -> (i32, i32) {
        (self.dx, self.dy)
    }

    pub fn quarter_turn(self) -> Self {
        Self { dx: -self.dy, dy: self.dx }
    }
}
