//! Drawing and erasing thin walls, windows and doors.

use serde::Deserialize;

use crate::{
    content::{Place, Source, WrittenDoor},
    grid::{Door, Map, Terrain, WallKind},
    import::{DoorKind, Edge, Vertex},
};

/// How near a point must be to the wall that it erases, in cells.
const REACH: f64 = 0.4;

/// The thin walls of a level, as it lists them.
#[derive(Default, Deserialize)]
#[serde(default)]
struct ThinWalls {
    walls: Vec<Vec<Vertex>>,
    windows: Vec<Vec<Vertex>>,
    doors: Vec<WrittenDoor>,
}

fn edges(run: &[Vertex]) -> impl Iterator<Item = Edge> {
    run.windows(2).map(|ends| Edge(ends[0], ends[1])).filter(|edge| edge.0 != edge.1)
}

impl ThinWalls {
    fn of(source: &Source) -> Self {
        source.parse().unwrap_or_default()
    }

    /// Puts what `change` makes of each edge in its place.
    fn rewrite(&self, source: &mut Source, change: impl Fn(Edge) -> Vec<Edge>) {
        for (list, runs) in [("walls", &self.walls), ("windows", &self.windows)] {
            source.splice(list, |index| {
                let changed: Vec<Edge> = edges(&runs[index]).flat_map(&change).collect();
                edges(&runs[index]).ne(changed.iter().copied()).then(|| Edge::run_texts(&changed))
            });
        }
        source.splice("doors", |index| {
            let WrittenDoor { from, to, open, glazed, secret, locked } = self.doors[index];
            let kind = DoorKind { open, glazed, secret, locked };
            let edge = Edge(from.into(), to.into());
            let changed = change(edge);
            (changed != [edge]).then(|| changed.iter().map(|edge| edge.door_text(kind)).collect())
        });
    }
}

/// It replaces whatever it lies along, so that a door drawn on a wall is a way through.
pub fn draw(source: &mut Source, kind: WallKind, edge: Edge, glazed: bool) {
    ThinWalls::of(source).rewrite(source, |old| old.without(edge));
    match kind {
        WallKind::Wall => source.push("walls", &Edge::run_texts(&[edge]).concat()),
        WallKind::Window => source.push("windows", &Edge::run_texts(&[edge]).concat()),
        WallKind::ClosedDoor | WallKind::OpenDoor => {
            let open = kind == WallKind::OpenDoor;
            source.push("doors", &edge.door_text(DoorKind { open, glazed, ..DoorKind::default() }))
        }
    }
}

pub fn erase(source: &mut Source, near: Vertex) -> Result<(), String> {
    let thin = ThinWalls::of(source);
    let doors = thin.doors.iter().map(|door| Edge(door.from.into(), door.to.into()));
    let all = doors.chain(thin.windows.iter().chain(&thin.walls).flat_map(|run| edges(run)));
    let nearest = all
        .filter(|edge| edge.distance_to(near) <= REACH)
        .min_by(|a, b| a.distance_to(near).total_cmp(&b.distance_to(near)));
    let gone = nearest.ok_or("no thin wall, door or window is there")?;
    thin.rewrite(source, |edge| Vec::from_iter((edge != gone).then_some(edge)));
    Ok(())
}

pub fn clip(source: &mut Source, size: Vertex) {
    let fits = |point: Vertex| point.x <= size.x && point.y <= size.y;
    ThinWalls::of(source).rewrite(source, |edge| {
        Vec::from_iter(if fits(edge.0) && fits(edge.1) { Some(edge) } else { edge.clipped(size) })
    });
}

pub fn swing(source: &mut Source, map: &Map, door: Door) {
    let opens = map.is_open(door) == Some(false);
    match door {
        Door::Cell(cell) => super::ground::paint(
            source,
            &[cell],
            if opens { Terrain::OpenDoor } else { Terrain::ClosedDoor }.letter(),
        ),
        Door::Thin(number) => {
            let place =
                map.walls()[..number].iter().filter(|wall| wall.kind.terrain().is_door()).count();
            source.set(&Place::top("doors").index(place), "open", opens.then_some("true"));
        }
    }
}
