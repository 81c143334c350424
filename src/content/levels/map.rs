//! Checking a level's rows of letters and its thin walls into a [`Map`].

use serde::Deserialize;

use crate::{
    content::{Faults, Place, parse::fault::PlacePart},
    grid::{Cell, Door, GridRules, Length, Map, Point, Segment, Terrain, Wall, WallKind},
};

/// A position in cells, which need not be whole.
type Vertex = (f64, f64);

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WrittenDoor {
    pub from: Vertex,
    pub to: Vertex,
    #[serde(default)]
    pub open: bool,
    #[serde(default)]
    pub glazed: bool,
    #[serde(default)]
    pub secret: bool,
    #[serde(default)]
    pub locked: bool,
}

/// The thin doors that are written as `locked`, once they are on `map`.
pub(crate) fn locked_doors(written: &[WrittenDoor], map: &Map) -> Vec<Door> {
    let thin = map.doors().filter(|door| matches!(door, Door::Thin(_)));
    thin.zip(written).filter(|(_, written)| written.locked).map(|(door, _)| door).collect()
}

pub(crate) struct WrittenMap<'a> {
    pub grid: GridRules,
    pub rows: Vec<String>,
    pub walls: Vec<Vec<Vertex>>,
    pub windows: Vec<Vec<Vertex>>,
    pub doors: &'a [WrittenDoor],
}

/// Floor, with a loose crate on it.
pub const CRATE_LETTER: char = '@';

fn terrain_of(letter: char) -> Option<Terrain> {
    if letter == CRATE_LETTER { Some(Terrain::Floor) } else { Terrain::from_letter(letter) }
}

/// The cells of a level's rows that have a loose crate.
pub(crate) fn crates_in(rows: &[String]) -> impl Iterator<Item = Cell> {
    (0..).zip(rows).flat_map(|(y, row)| {
        (0..)
            .zip(row.chars())
            .filter(|&(_, letter)| letter == CRATE_LETTER)
            .map(move |(x, _)| Cell::new(x, y))
    })
}

impl WrittenMap<'_> {
    pub fn check(self) -> Result<Map, Faults> {
        let mut faults = Faults::default();
        if self.grid.cell.times(10) < Length::feet(1) {
            faults.add(Place::top("grid").field("cell"), "a cell must be at least 0.1 ft wide");
        }
        let width = self.rows.first().map_or(0, |row| row.chars().count());
        let size = 1..=Map::LARGEST;
        if !size.contains(&width) || !size.contains(&self.rows.len()) {
            let cause = format!(
                "the map is {width} by {}; each must be from 1 to {}",
                self.rows.len(),
                Map::LARGEST
            );
            faults.add(Place::top("map"), cause);
            return Err(faults);
        }
        let terrain = self.terrain(width, &mut faults);
        let walls = self.thin_walls(width, &mut faults);
        faults.or(()).map(|()| Map::new(self.grid, width, terrain, walls))
    }

    fn terrain(&self, width: usize, faults: &mut Faults) -> Vec<Terrain> {
        let mut terrain = Vec::new();
        for (y, row) in self.rows.iter().enumerate() {
            let place = Place::top("map").index(y);
            let length = row.chars().count();
            if length != width {
                faults.add(
                    place.clone(),
                    format!("this row has {length} cells, but the first has {width}"),
                );
            }
            let unknown = row.chars().enumerate().find(|&(_, letter)| terrain_of(letter).is_none());
            if let Some((x, letter)) = unknown {
                let legend = Terrain::ALL
                    .map(|terrain| format!("`{}` {}", terrain.letter(), terrain.name()));
                let cause = format!("unknown map letter {letter:?} at ({x}, {y})");
                faults.add_with_help(
                    place.then(PlacePart::Letter(x)),
                    cause,
                    Some(format!(
                        "the letters are {}, `{CRATE_LETTER}` loose crate",
                        legend.join(", ")
                    )),
                );
            }
            terrain.extend(row.chars().filter_map(terrain_of));
        }
        terrain
    }

    fn thin_walls(&self, width: usize, faults: &mut Faults) -> Vec<Wall> {
        let height = self.rows.len();
        let mut walls = Vec::new();
        let mut add = |run: &[Vertex], kind: WallKind, door: Option<&WrittenDoor>, place: Place| {
            let on_map = |&(x, y): &Vertex| {
                (0.0..=width as f64).contains(&x) && (0.0..=height as f64).contains(&y)
            };
            if let Some((x, y)) = run.iter().find(|vertex| !on_map(vertex)) {
                return faults.add(
                    place,
                    format!("the point ({x}, {y}) is off the map, which is {width} by {height}"),
                );
            }
            let segments = run.windows(2).map(|ends| Segment::new(snap(ends[0]), snap(ends[1])));
            let before = walls.len();
            walls.extend(segments.filter(|segment| segment.from != segment.to).map(|segment| {
                Wall {
                    segment,
                    kind,
                    glazed: door.is_some_and(|door| door.glazed),
                    secret: door.is_some_and(|door| door.secret && !door.open),
                }
            }));
            if walls.len() == before {
                faults.add(place, "a thin wall, window or door needs two different points");
            }
        };
        for (field, runs, kind) in
            [("walls", &self.walls, WallKind::Wall), ("windows", &self.windows, WallKind::Window)]
        {
            for (index, run) in runs.iter().enumerate() {
                add(run, kind, None, Place::top(field).index(index));
            }
        }
        for (index, door) in self.doors.iter().enumerate() {
            let kind = if door.open { WallKind::OpenDoor } else { WallKind::ClosedDoor };
            add(&[door.from, door.to], kind, Some(door), Place::top("doors").index(index));
        }
        walls
    }
}

fn snap((x, y): Vertex) -> Point {
    let on_lattice = |cells: f64| (cells * Point::PER_CELL as f64).round() as i64;
    Point { x: on_lattice(x), y: on_lattice(y) }
}
