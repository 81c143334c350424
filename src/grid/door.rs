//! Finding doors, and who can reach them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Cell, Map, Point, Segment, Terrain, WallKind, map::step_lines};

/// A door that fills a cell, or a thin one by its place among the map's walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Door {
    Cell(Cell),
    Thin(usize),
}

impl Map {
    pub fn doors(&self) -> impl Iterator<Item = Door> {
        self.doors.iter().copied().filter(|&door| self.is_open(door).is_some())
    }

    /// Also true on a side's map, where the door is disguised as a wall.
    pub fn is_secret(&self, door: Door) -> bool {
        matches!(door, Door::Thin(number) if self.walls.get(number).is_some_and(|wall| wall.secret))
    }

    /// The map as a side first knows it, with walls in place of its secret doors.
    pub fn disguised(self: &Arc<Self>) -> Arc<Self> {
        let mut known = Arc::clone(self);
        for (number, wall) in self.walls.iter().enumerate().filter(|(_, wall)| wall.secret) {
            let map = Arc::make_mut(&mut known);
            map.walls[number].kind = if wall.glazed { WallKind::Window } else { WallKind::Wall };
            map.cache.forget();
        }
        known
    }

    /// Whether a door that is still secret on this map has been opened on the true one.
    pub fn is_revealed(&self, door: Door, truth: &Self) -> bool {
        self.is_secret(door) && !truth.is_secret(door)
    }

    /// The door that fills a cell, or else the thin one that touches it nearest its middle.
    pub fn door_named_by(&self, cell: Cell) -> Option<Door> {
        self.doors_at(cell)
            .min_by_key(|&door| self.door_middle(door).manhattan_distance(cell.centre()))
    }

    /// Whether a line runs from someone in `from` to a door, open or closed.
    pub fn has_line_to_door(&self, from: Cell, door: Door) -> bool {
        match door {
            Door::Cell(cell) => self.has_line_to_face(&self.samples(from), cell),
            Door::Thin(_) => {
                let middle = self.door_middle(door);
                self.samples(from).into_iter().any(|eye| !self.blocks(eye, middle.short_of(eye)))
                    || self.lies_across_a_step(door, from)
            }
        }
    }

    /// The doors that fill or touch `cell`.
    pub fn doors_at(&self, cell: Cell) -> impl Iterator<Item = Door> {
        let thin = self.walls_at(cell).map(Door::Thin);
        std::iter::once(Door::Cell(cell)).chain(thin).filter(|&door| self.is_open(door).is_some())
    }

    /// The doors, open or closed, that a step between two neighbours can lead through.
    pub fn doors_across(&self, from: Cell, to: Cell) -> impl Iterator<Item = Door> {
        let cells = [from, to, Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
        let near = self.doors_at_any(cells.into_iter());
        near.filter(move |&door| self.lies_across(door, from, to))
    }

    /// The doors that someone in `cell` can work: those within reach, and thin ones that bar a step from it.
    pub fn doors_beside(&self, cell: Cell) -> impl Iterator<Item = Door> {
        let further = self.doors_at_any(cell.neighbours().chain([cell])).filter(move |&door| {
            matches!(door, Door::Thin(_))
                && !self.doors_within_reach(cell).any(|other| other == door)
                && self.lies_across_a_step(door, cell)
        });
        self.doors_within_reach(cell).chain(further)
    }

    /// Each door once.
    fn doors_at_any(&self, cells: impl Iterator<Item = Cell>) -> impl Iterator<Item = Door> {
        let mut doors: Vec<Door> = cells.flat_map(|cell| self.doors_at(cell)).collect();
        doors.sort_unstable();
        doors.dedup();
        doors.into_iter()
    }

    fn lies_across_a_step(&self, door: Door, from: Cell) -> bool {
        from.neighbours().any(|to| self.lies_across(door, from, to))
    }

    /// Whether a door is on a course of this step that no wall stops.
    fn lies_across(&self, door: Door, from: Cell, to: Cell) -> bool {
        let meets = |leg: &Segment| match door {
            Door::Cell(at) => leg.touched_cells().any(|cell| cell == at),
            Door::Thin(number) => leg.touches(self.walls()[number].segment),
        };
        self.contains(to)
            && step_lines(from, to).any(|course| {
                course.iter().any(meets) && self.is_clear(Terrain::is_fixed_solid, course)
            })
    }

    /// The doors that touch `cell` or fill a neighbour, and are not behind a wall.
    fn doors_within_reach(&self, cell: Cell) -> impl Iterator<Item = Door> {
        // A thin door through the middle of a cell fills it, as far as standing there goes.
        let whole = cell.neighbours().flat_map(move |near| {
            self.doors_at(near).filter(move |&door| {
                self.door_closes_on(door, near) && !self.doors_at(cell).any(|own| own == door)
            })
        });
        whole.chain(self.doors_at(cell)).filter(move |&door| {
            let handle = |point: Point| {
                // Stop just short, since a door's ends and middle often lie on other walls.
                let (centre, near) = (cell.centre(), point.short_of(cell.centre()));
                !self.stopped_by(Terrain::is_fixed_solid, Segment::new(centre, near))
            };
            let edges = match door {
                Door::Cell(at) => Segment::edges_of(at),
                Door::Thin(number) => [self.walls()[number].segment; 4],
            };
            edges.iter().any(|edge| [edge.from, edge.middle(), edge.to].into_iter().any(handle))
        })
    }

    /// `None` where there is no such door.
    pub fn is_open(&self, door: Door) -> Option<bool> {
        let terrain = match door {
            Door::Cell(cell) => self.terrain(cell)?,
            Door::Thin(number) => self.walls().get(number)?.kind.terrain(),
        };
        terrain.is_door().then_some(terrain == Terrain::OpenDoor)
    }

    pub fn door_middle(&self, door: Door) -> Point {
        match door {
            Door::Cell(cell) => cell.centre(),
            Door::Thin(number) => self.walls()[number].segment.middle(),
        }
    }

    /// Whether closing `door` would leave someone in `cell` inside it.
    pub fn door_closes_on(&self, door: Door, cell: Cell) -> bool {
        match door {
            Door::Cell(at) => at == cell,
            Door::Thin(number) => self.walls()[number].segment.holds(cell.centre()),
        }
    }
}
