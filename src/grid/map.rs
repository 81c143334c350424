//! Terrain and thin walls, and what they let through.

use std::sync::atomic::Ordering::Relaxed;

use serde::{Deserialize, Serialize};

use super::{
    Cell, Direction, Door, GridRules, Point, Segment, Spot, Terrain,
    cache::{MapCache, Tables},
    line::Along,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WallKind {
    Wall,
    Window,
    ClosedDoor,
    OpenDoor,
}

impl WallKind {
    /// The terrain that a thin wall of this kind behaves as.
    pub fn terrain(self) -> Terrain {
        match self {
            Self::Wall => Terrain::Wall,
            Self::Window => Terrain::Window,
            Self::ClosedDoor => Terrain::ClosedDoor,
            Self::OpenDoor => Terrain::OpenDoor,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wall {
    pub segment: Segment,
    pub kind: WallKind,
    /// For a door: it is a window while it is closed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub glazed: bool,
    /// A door that has never been opened, and that each side takes for a wall.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub secret: bool,
}

impl Wall {
    /// A glazed door stops only what both a door and a window stop.
    fn stops(self, stop: fn(Terrain) -> bool) -> bool {
        stop(self.kind.terrain()) && (!self.glazed || stop(Terrain::Window))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredMap", into = "StoredMap")]
pub struct Map {
    pub grid: GridRules,
    width: i32,
    height: i32,
    terrain: Vec<Terrain>,
    pub(super) walls: Vec<Wall>,
    /// Each thin wall under each cell that it touches, sorted by cell.
    walls_by_cell: Vec<(usize, usize)>,
    /// Spares most cells the search in `walls_by_cell`.
    has_walls: Vec<bool>,
    /// The cells that ice fills, sorted, each with what lies under it.
    under_ice: Vec<(Cell, Terrain)>,
    /// Including secret doors and those under ice.
    pub(super) doors: Vec<Door>,
    pits: Vec<Cell>,
    pub(super) cache: MapCache,
}

impl Map {
    pub const LARGEST: usize = 2048;

    /// `terrain` holds whole rows of `width` cells, from the top.
    pub fn new(grid: GridRules, width: usize, terrain: Vec<Terrain>, walls: Vec<Wall>) -> Self {
        let mut map = Self {
            grid,
            width: width as i32,
            height: terrain.len().checked_div(width).unwrap_or(0) as i32,
            has_walls: vec![false; terrain.len()],
            terrain,
            walls,
            walls_by_cell: Vec::new(),
            under_ice: Vec::new(),
            doors: Vec::new(),
            pits: Vec::new(),
            cache: MapCache::default(),
        };
        for (number, wall) in map.walls.iter().enumerate() {
            for cell in wall.segment.touched_cells() {
                if let Some(index) = map.index(cell) {
                    map.walls_by_cell.push((index, number));
                    map.has_walls[index] = true;
                }
            }
        }
        map.walls_by_cell.sort_unstable();
        let doors = map.cells().map(Door::Cell).chain((0..map.walls.len()).map(Door::Thin));
        map.doors =
            doors.filter(|&door| map.is_open(door).is_some() || map.is_secret(door)).collect();
        map.pits = map.cells().filter(|&cell| map.is_pit(cell)).collect();
        map
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    pub fn walls(&self) -> &[Wall] {
        &self.walls
    }

    #[inline]
    pub(super) fn tables(&self) -> &Tables {
        self.cache.tables(self.terrain.len(), || {
            (
                self.doors.iter().map(|&door| self.is_open(door)).collect(),
                self.iced_cells().collect(),
            )
        })
    }

    /// A key for caches: maps with the same number have the same walls, doors and ice.
    pub fn state_number(&self) -> u64 {
        self.tables().number
    }

    /// The pits up to `reach` steps from a cell.
    pub fn pits_around(&self, middle: Cell, reach: u32) -> impl Iterator<Item = Cell> {
        let first = self.pits.partition_point(|pit| pit.y < middle.y - reach.cast_signed());
        let rows = self.pits[first..]
            .iter()
            .copied()
            .take_while(move |pit| pit.y <= middle.y + reach.cast_signed());
        rows.filter(move |&pit| pit.steps_to(middle) <= reach && self.is_pit(pit))
    }

    #[inline]
    pub(super) fn index(&self, cell: Cell) -> Option<usize> {
        self.contains(cell).then(|| (cell.y * self.width + cell.x) as usize)
    }

    pub fn contains(&self, cell: Cell) -> bool {
        (cell.x as u32) < self.width as u32 && (cell.y as u32) < self.height as u32
    }

    pub fn holds(&self, spot: Spot) -> bool {
        let (x, y) = spot.halves();
        (0..=i64::from(self.width) * 2).contains(&x)
            && (0..=i64::from(self.height) * 2).contains(&y)
    }

    pub fn terrain(&self, cell: Cell) -> Option<Terrain> {
        self.index(cell).map(|index| self.terrain[index])
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.cells_around(Cell::new(0, 0), Self::LARGEST as i64)
    }

    /// The map's cells up to `reach` steps from `middle`, in reading order.
    pub fn cells_around(&self, middle: Cell, reach: i64) -> impl Iterator<Item = Cell> + use<> {
        let reach = reach.min(Self::LARGEST as i64) as i32;
        let span = |at: i32, size: i32| (at - reach).max(0)..(at + reach + 1).min(size);
        let columns = span(middle.x, self.width);
        span(middle.y, self.height).flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)))
    }

    /// The numbers of the thin walls that touch `cell`.
    pub(super) fn walls_at(&self, cell: Cell) -> impl Iterator<Item = usize> {
        let index = self.index(cell).filter(|&index| self.has_walls[index]);
        let first = index.map_or(self.walls_by_cell.len(), |index| {
            self.walls_by_cell.partition_point(|&(at, _)| at < index)
        });
        let here =
            self.walls_by_cell[first..].iter().take_while(move |&&(at, _)| Some(at) == index);
        here.map(|&(_, number)| number)
    }

    #[inline(always)]
    pub(super) fn may_stop_lines(&self, cell: Cell) -> bool {
        self.index(cell)
            .is_some_and(|index| self.terrain[index].stops_lines() || self.has_walls[index])
    }

    pub(super) fn thin_walls_that(
        &self,
        stop: fn(Terrain) -> bool,
        cell: Cell,
    ) -> impl Iterator<Item = Segment> {
        let walls = self.walls_at(cell).map(|number| self.walls[number]);
        walls.filter(move |wall| wall.stops(stop)).map(|wall| wall.segment)
    }

    #[inline(always)]
    pub(super) fn stopped_by(&self, stop: fn(Terrain) -> bool, line: Segment) -> bool {
        for (x, rows) in line.touched_columns() {
            for cell in rows.map(|y| Cell::new(x, y)) {
                let Some(index) = self.index(cell) else { continue };
                if stop(self.terrain[index])
                    || (self.has_walls[index] && self.meets_thin_wall(stop, cell, line))
                {
                    return true;
                }
            }
        }
        false
    }

    #[inline(never)]
    fn meets_thin_wall(&self, stop: fn(Terrain) -> bool, cell: Cell, line: Segment) -> bool {
        self.thin_walls_that(stop, cell).any(|wall| line.touches(wall))
    }

    /// Whether the line touches a wall or a closed door at any point.
    pub fn blocks(&self, from: Point, to: Point) -> bool {
        self.stopped_by(Terrain::stops_lines, Segment::new(from, to))
    }

    /// The cells that a line enters before it first touches a wall.
    pub fn cells_before_wall(&self, line: Segment) -> impl Iterator<Item = Cell> + use<> {
        let contacts = line.touched_cells().flat_map(|cell| {
            let solid = self.terrain(cell).is_some_and(Terrain::stops_lines);
            let edges = Segment::edges_of(cell).into_iter().filter(move |_| solid);
            edges.chain(self.thin_walls_that(Terrain::stops_lines, cell))
        });
        let first = contacts.filter_map(|wall| line.contact(wall)).min();
        line.crossed_until(first.unwrap_or(Along::END))
    }

    pub fn is_pit(&self, cell: Cell) -> bool {
        self.terrain(cell) == Some(Terrain::Pit)
    }

    /// Whether a unit can stand here: firm ground, with no thin wall through its middle.
    pub fn has_footing(&self, cell: Cell) -> bool {
        self.terrain(cell).is_some_and(Terrain::has_footing) && self.has_room(cell)
    }

    /// Whether a unit can be here at all, if it needs no ground.
    pub fn has_room(&self, cell: Cell) -> bool {
        let is_cut =
            || self.thin_walls_that(Terrain::is_solid, cell).any(|wall| wall.holds(cell.centre()));
        self.index(cell).is_some_and(|index| {
            !(self.terrain[index].is_solid() || (self.has_walls[index] && is_cut()))
        })
    }

    /// Whether terrain lets a body pass between two neighbours. It may be passing into a pit.
    pub fn lets_pass(&self, from: Cell, to: Cell) -> bool {
        self.terrain(to) != Some(Terrain::LowObstacle) && self.lets_fly(from, to)
    }

    /// As [`Self::lets_pass`], for a body that is above low obstacles.
    pub fn lets_fly(&self, from: Cell, to: Cell) -> bool {
        self.remembered_passage(0, Terrain::is_solid, from, to)
    }

    /// As [`Self::lets_fly`], for someone who will open the doors on the way.
    pub fn lets_fly_through_doors(&self, from: Cell, to: Cell) -> bool {
        self.remembered_passage(16, Terrain::is_fixed_solid, from, to)
    }

    /// From `first` on, a cell's entry has a bit for each way out of it, and then one to say that those are known.
    #[inline]
    fn remembered_passage(
        &self,
        first: u32,
        stop: fn(Terrain) -> bool,
        from: Cell,
        to: Cell,
    ) -> bool {
        const KNOWN: u32 = 1 << 9;
        let entry = self.index(from).and_then(|index| self.tables().cells.get(index));
        let Some((entry, way)) = entry.zip(Direction::number_of(from, to)) else {
            return self.passage(stop, from, to);
        };
        let mut ways = entry.steps.load(Relaxed) >> first;
        if ways & KNOWN == 0 {
            let open = self.cells_around(from, 1).filter(|&next| self.passage(stop, from, next));
            ways = open
                .filter_map(|next| Direction::number_of(from, next))
                .fold(KNOWN, |ways, way| ways | (1 << way));
            entry.steps.fetch_or(ways << first, Relaxed);
        }
        ways & (1 << way) != 0
    }

    fn passage(&self, stop: fn(Terrain) -> bool, from: Cell, to: Cell) -> bool {
        self.terrain(to).is_some_and(|terrain| !stop(terrain))
            && step_lines(from, to).any(|course| self.is_clear(stop, course))
    }

    pub(super) fn is_clear(&self, stop: fn(Terrain) -> bool, course: StepLine) -> bool {
        course.into_iter().all(|leg| !self.stopped_by(stop, leg))
    }

    /// Whether gold shielding lies between two cells.
    pub fn has_gold_between(&self, from: Cell, to: Cell) -> bool {
        self.stopped_by(|terrain| terrain == Terrain::GoldWall, Segment::between(from, to))
    }

    pub fn iced_cells(&self) -> impl Iterator<Item = Cell> {
        self.under_ice.iter().map(|&(cell, _)| cell)
    }

    pub fn set_ice(&mut self, cell: Cell, iced: bool) {
        self.cache.forget();
        let Some(index) = self.index(cell) else { return };
        match (self.under_ice.binary_search_by_key(&cell, |&(at, _)| at), iced) {
            (Ok(place), false) => self.terrain[index] = self.under_ice.remove(place).1,
            (Err(place), true) => {
                self.under_ice.insert(
                    place,
                    (cell, std::mem::replace(&mut self.terrain[index], Terrain::Ice)),
                );
            }
            _ => {}
        }
    }

    pub fn set_door(&mut self, door: Door, open: bool) {
        self.cache.forget();
        let kind = if open { WallKind::OpenDoor } else { WallKind::ClosedDoor };
        match door {
            Door::Thin(number) => {
                self.walls[number] = Wall { kind, secret: false, ..self.walls[number] }
            }
            Door::Cell(cell) => {
                if let Some(index) = self.index(cell) {
                    self.terrain[index] = kind.terrain();
                }
            }
        }
    }
}

/// The two halves of the line that a step follows.
pub(super) type StepLine = [Segment; 2];

/// A straight step may also bend to either side, since real maps put doorways half a cell off the grid.
pub(super) fn step_lines(from: Cell, to: Cell) -> impl Iterator<Item = StepLine> {
    let line = Segment::between(from, to);
    let sides: &[i64] = if from.is_diagonal_to(to) { &[0] } else { &[0, 1, -1] };
    sides.iter().map(move |side| {
        let aside = side * Point::PER_CELL / 4;
        let (dx, dy) = if from.x == to.x { (aside, 0) } else { (0, aside) };
        [line.from, line.to].map(|end| Segment::new(end, line.middle().shifted(dx, dy)))
    })
}

/// A map without its look-up tables.
#[derive(Serialize, Deserialize)]
struct StoredMap {
    #[serde(rename = "table")]
    grid: GridRules,
    width: usize,
    letters: String,
    walls: Vec<Wall>,
    ice: Vec<Cell>,
}

impl From<Map> for StoredMap {
    fn from(mut map: Map) -> Self {
        let ice: Vec<Cell> = map.iced_cells().collect();
        for &cell in &ice {
            map.set_ice(cell, false);
        }
        let letters = map.terrain.iter().map(|terrain| terrain.letter()).collect();
        Self { grid: map.grid, width: map.width as usize, letters, walls: map.walls, ice }
    }
}

impl From<StoredMap> for Map {
    fn from(stored: StoredMap) -> Self {
        let terrain = stored.letters.chars().filter_map(Terrain::from_letter).collect();
        let mut map = Self::new(stored.grid, stored.width, terrain, stored.walls);
        for cell in stored.ice {
            map.set_ice(cell, true);
        }
        map
    }
}
