//! The sixteen lines between the sample points of two cells, traced in one sweep since they run so close together.

use super::{Cell, Map, Point, Segment, Terrain};

const CELL: i64 = Point::PER_CELL;

/// The lines between two cells, less those that a wall blocks.
pub(super) struct Bundle {
    eyes: [Point; 4],
    targets: [Point; 4],
    /// Four bits for each eye.
    open: u16,
}

impl Bundle {
    pub fn between(map: &Map, from: Cell, to: Cell) -> Self {
        let mut bundle = Self { eyes: map.samples(from), targets: map.samples(to), open: u16::MAX };
        // The sweep goes along the longer axis, and meets at most three cells across it.
        let is_steep = from.x.abs_diff(to.x) < from.y.abs_diff(to.y);
        let turned = |cell: Cell| if is_steep { Cell::new(cell.y, cell.x) } else { cell };
        let (first, last) = (turned(from), turned(to));
        let steps = i64::from(first.x.abs_diff(last.x));
        let slope = i64::from(last.y - first.y) * CELL / steps.max(1);
        // Sample points are a quarter of a cell from the middle, and the slope was rounded.
        let margin = slope.abs() * 3 / 4 + CELL / 4 + steps + 2;
        let (mut along, mut across) = (first.x, first.centre().y);
        for _ in 0..=steps {
            for row in (across - margin).div_euclid(CELL) as i32
                ..(across + margin).div_euclid(CELL) as i32 + 1
            {
                let cell = turned(Cell::new(along, row));
                if map.may_stop_lines(cell) {
                    bundle.meet(map, cell);
                    if bundle.open == 0 {
                        return bundle;
                    }
                }
            }
            (along, across) = (along + (last.x - first.x).signum(), across + slope);
        }
        bundle
    }

    #[inline(never)]
    fn meet(&mut self, map: &Map, cell: Cell) {
        if map.terrain(cell).is_some_and(Terrain::stops_lines) {
            return self.block(|line| line.touches_cell(cell));
        }
        for wall in map.thin_walls_that(Terrain::stops_lines, cell) {
            self.block(|line| line.touches(wall));
        }
    }

    fn block(&mut self, is_blocked: impl Fn(Segment) -> bool) {
        for number in 0..16 {
            if self.open & (1 << number) != 0 && is_blocked(self.line(number)) {
                self.open &= !(1 << number);
            }
        }
    }

    fn line(&self, number: usize) -> Segment {
        Segment::new(self.eyes[number / 4], self.targets[number % 4])
    }

    pub fn has_open_line(&self, is_clear: impl Fn(Segment) -> bool) -> bool {
        self.open != 0
            && (0..16).any(|number| self.open & (1 << number) != 0 && is_clear(self.line(number)))
    }

    /// Of the four lines from the best eye.
    pub fn fewest_blocked(&self) -> usize {
        (0..4).map(|eye| (!self.open >> (4 * eye) & 15).count_ones() as usize).min().unwrap_or(4)
    }
}
