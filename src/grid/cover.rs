//! Cover and sight between cells.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Cell, Map, Point, Segment, Spot, Terrain, bundle::Bundle};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub enum Cover {
    #[default]
    None,
    Half,
    ThreeQuarters,
    Total,
}

impl Cover {
    /// Out of four.
    fn of_blocked_lines(count: usize) -> Self {
        match count {
            0 => Self::None,
            1 | 2 => Self::Half,
            3 => Self::ThreeQuarters,
            _ => Self::Total,
        }
    }
}

impl fmt::Display for Cover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::None => "no cover",
            Self::Half => "half cover",
            Self::ThreeQuarters => "three-quarters cover",
            Self::Total => "total cover",
        })
    }
}

impl Map {
    /// A cell's four sample points. The centre stands in for one that a thin wall cuts off.
    pub fn samples(&self, cell: Cell) -> [Point; 4] {
        let (centre, quarter) = (cell.centre(), Point::PER_CELL / 4);
        let may_be_cut = self.walls_at(cell).next().is_some();
        [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(dx, dy)| {
            let sample = centre.shifted(dx * quarter, dy * quarter);
            if may_be_cut && self.blocks(centre, sample) { centre } else { sample }
        })
    }

    /// The cover that walls give `cell` from one point.
    pub fn wall_cover_from(&self, eye: Point, cell: Cell) -> Cover {
        Cover::of_blocked_lines(
            self.samples(cell).into_iter().filter(|&sample| self.blocks(eye, sample)).count(),
        )
    }

    /// The cover that walls give `target` from the attacker's best sample point.
    pub fn wall_cover(&self, attacker: Cell, target: Cell) -> Cover {
        self.lines(attacker).cover_of(target)
    }

    /// As [`Self::wall_cover`], with nothing remembered.
    pub fn trace_wall_cover(&self, attacker: Cell, target: Cell) -> Cover {
        Cover::of_blocked_lines(Bundle::between(self, attacker, target).fewest_blocked())
    }

    /// Whether a hand can reach from one cell to another, which glass stops as well as walls do.
    pub fn can_touch(&self, from: Cell, to: Cell) -> bool {
        let clear = |a: Point, b: Point| !self.stopped_by(Terrain::is_solid, Segment::new(a, b));
        from.touches(to)
            && self
                .samples(from)
                .into_iter()
                .any(|a| self.samples(to).into_iter().any(|b| clear(a, b)))
    }

    /// Whether a line runs from any of `eyes` to a side of a cell, which may itself be solid.
    pub fn has_line_to_face(&self, eyes: &[Point], cell: Cell) -> bool {
        let faces = Segment::edges_of(cell).map(Segment::middle);
        eyes.iter().any(|&eye| faces.iter().any(|face| !self.blocks(eye, face.short_of(eye))))
    }

    /// Whether a low obstacle on the line to `target` shelters it.
    pub fn has_obstacle_between(&self, from: Spot, target: Cell) -> bool {
        match from {
            Spot::Cell(from) => self.lines(from).has_obstacle_before(target),
            corner => self.trace_obstacle(corner, target),
        }
    }

    pub(super) fn trace_obstacle(&self, from: Spot, target: Cell) -> bool {
        self.obstacles_between(from, target).next().is_some()
    }

    /// The low obstacles that would shelter `target` on the ground.
    pub fn obstacles_between(&self, from: Spot, target: Cell) -> impl Iterator<Item = Cell> {
        let beside_attacker = move |cell: Cell| {
            let (dx, dy) = from.offset_to(cell.into());
            dx.abs().max(dy.abs()) <= 2
        };
        Segment::new(from.point(), target.centre())
            .crossed_cells()
            .filter(move |&cell| cell != target && Spot::Cell(cell) != from)
            .filter(move |&cell| {
                let low = self.terrain(cell) == Some(Terrain::LowObstacle);
                low && (!beside_attacker(cell) || cell.touches(target))
            })
    }

    /// Whether one cell can be seen from another, past walls and smoke.
    pub fn sees_cell(&self, from: Cell, to: Cell) -> bool {
        self.lines(from).sees(to)
    }

    /// As [`Self::sees_cell`], with nothing remembered.
    pub fn trace_sight(&self, from: Cell, to: Cell) -> bool {
        let is_smoke = |cell: Cell| self.terrain(cell) == Some(Terrain::Smoke);
        let has_smoke = || *self.tables().has_smoke.get_or_init(|| self.cells().any(is_smoke));
        Bundle::between(self, from, to).has_open_line(|line| {
            from.touches(to) || !has_smoke() || !line.crossed_cells().any(is_smoke)
        })
    }

    /// As [`Self::sees_cell`], for someone standing there, whom darkness hides.
    pub fn sees_occupant(&self, from: Cell, to: Cell) -> bool {
        (from.touches(to) || self.terrain(to) != Some(Terrain::Darkness))
            && self.sees_cell(from, to)
    }
}
