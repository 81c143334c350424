//! Finding doors, and who can reach them.

use serde::{Deserialize, Serialize};

use super::{Cell, Map, Point, Segment, Terrain};

/// A door that fills a cell, or a thin one by its place among the map's walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Door {
    Cell(Cell),
    Thin(usize),
}

impl Map {
    pub fn doors(&self) -> impl Iterator<Item = Door> {
        self.doors.iter().copied().filter(|&door| self.is_open(door).is_some())
    }

    /// The door that fills a cell, or else the thin one that touches it nearest its middle.
    pub fn door_named_by(&self, cell: Cell) -> Option<Door> {
        self.doors_at(cell).min_by_key(|&door| self.door_middle(door).city_distance(cell.centre()))
    }

    /// Whether a line runs from someone in `from` to a door, open or closed.
    pub fn has_line_to_door(&self, from: Cell, door: Door) -> bool {
        match door {
            Door::Cell(cell) => self.has_line_to_face(&self.samples(from), cell),
            Door::Thin(_) => {
                let middle = self.door_middle(door);
                self.samples(from).into_iter().any(|eye| !self.blocks(eye, middle.short_of(eye)))
            }
        }
    }

    /// The doors that fill or touch `cell`.
    pub fn doors_at(&self, cell: Cell) -> impl Iterator<Item = Door> {
        let thin = self.walls_at(cell).map(Door::Thin);
        std::iter::once(Door::Cell(cell)).chain(thin).filter(|&door| self.is_open(door).is_some())
    }

    /// The doors that someone in `cell` can work: beside it, and not behind a wall.
    pub fn doors_beside(&self, cell: Cell) -> impl Iterator<Item = Door> {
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
                let walled = |terrain: Terrain| terrain.is_solid() && !terrain.is_door();
                !self.stopped_by(walled, Segment::new(centre, near))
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
