//! Writing a scene as a Universal VTT map.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};

use crate::{
    art::{self, SIDES},
    grid::{Cell, Door, Map, Point, Terrain, WallKind},
    import::{DoorKind, Edge, PortalKind, Vertex, to_four_places},
    picture::{Picture, PictureError, PictureKind, PictureOptions, svg_to_png},
    rules::View,
    storage::SceneExtras,
};

/// The whole map's walls, doors and windows, and its clean picture.
pub fn universal_vtt(
    extras: &SceneExtras,
    view: &View,
    cell_pixels: Option<u16>,
) -> Result<Vec<u8>, PictureError> {
    let options =
        PictureOptions { kind: PictureKind::CleanMap, cell_pixels, ..PictureOptions::default() };
    let picture = Picture::new(extras, view, None, options)?;
    let run = |run: Vec<Vertex>| Value::from_iter(run.into_iter().map(point));
    let walls = walls(view.map);
    let file = json!({
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": view.map.width(), "y": view.map.height()},
            "pixels_per_grid": picture.cell_pixels(),
        },
        "line_of_sight": Vec::from_iter(Edge::runs(&walls).map(run)),
        "objects_line_of_sight": [],
        "portals": Vec::from_iter(portals(view).into_iter().map(portal)),
        "environment": {"baked_lighting": true, "ambient_light": "ffffffff"},
        "lights": [],
        "image": BASE64_STANDARD.encode(svg_to_png(&picture.svg()?)?),
        "mindfield": view.map.grid,
    });
    Ok(file.to_string().into_bytes())
}

/// What the format cannot hold of a scene.
pub fn vtt_warnings(view: &View) -> Vec<String> {
    let (map, mut warnings) = (view.map, Vec::new());
    let is_lost = |&terrain: &Terrain| {
        !(terrain == Terrain::Floor || terrain.is_solid() || terrain.is_door())
            && map.cells().any(|cell| map.terrain(cell) == Some(terrain))
    };
    let mut lost: Vec<&str> = Terrain::ALL.into_iter().filter(is_lost).map(Terrain::name).collect();
    lost.extend(view.things.iter().any(|thing| thing.filled().is_some()).then_some("prop"));
    if !lost.is_empty() {
        warnings.push(format!("These are only in the picture: {}.", lost.join(", ")));
    }
    if !view.mechanisms.locks.is_empty() || map.doors().any(|door| map.is_secret(door)) {
        warnings.push("Other programs will show its locked and secret doors as plain ones.".into());
    }
    warnings
}

fn point(Vertex { x, y }: Vertex) -> Value {
    json!({"x": x, "y": y})
}

fn portal((Edge(from, to), kind): (Edge, PortalKind)) -> Value {
    json!({
        "position": point(Vertex { x: from.x.midpoint(to.x), y: from.y.midpoint(to.y) }),
        "bounds": [point(from), point(to)],
        "rotation": (to.y - from.y).atan2(to.x - from.x),
        "closed": matches!(kind, PortalKind::Door(DoorKind { open: false, glazed: false, .. })),
        "freestanding": false,
        "mindfield": kind,
    })
}

fn thin_edge(map: &Map, number: usize) -> Edge {
    let cells = |at: i64| to_four_places(at as f64 / Point::PER_CELL as f64);
    let (vertex, segment) =
        (|at: Point| Vertex { x: cells(at.x), y: cells(at.y) }, map.walls()[number].segment);
    Edge(vertex(segment.from), vertex(segment.to))
}

/// A point of a cell, from its top left.
fn within(cell: Cell, (x, y): (f32, f32)) -> Vertex {
    Vertex { x: f64::from(cell.x) + f64::from(x), y: f64::from(cell.y) + f64::from(y) }
}

/// The thin ones, and then the outlines of those that fill cells, with each straight stretch as one.
fn walls(map: &Map) -> Vec<Edge> {
    let thin = (0..map.walls().len()).filter(|&number| map.walls()[number].kind == WallKind::Wall);
    let mut edges: Vec<Edge> = thin.map(|number| thin_edge(map, number)).collect();
    let is_wall = |cell: Cell| map.terrain(cell).is_some_and(art::is_wall);
    for ((dx, dy), from, to) in SIDES {
        let has_face = |cell: Cell| is_wall(cell) && !is_wall(Cell::new(cell.x + dx, cell.y + dy));
        let along = |cell: Cell, steps: i32| Cell::new(cell.x - dy * steps, cell.y + dx * steps);
        for first in map.cells().filter(|&cell| has_face(cell) && !has_face(along(cell, -1))) {
            let stretch = (0..).map(|steps| along(first, steps)).take_while(|&cell| has_face(cell));
            let last = stretch.last().unwrap_or(first);
            edges.push(Edge(within(first, from.into()), within(last, to.into())));
        }
    }
    edges
}

fn portals(view: &View) -> Vec<(Edge, PortalKind)> {
    let map = view.map;
    let kind = |terrain: Terrain, door: Door, glazed: bool| {
        let (open, secret) = (terrain == Terrain::OpenDoor, map.is_secret(door));
        let locked = || view.mechanisms.lock_on(door).is_some();
        match terrain {
            Terrain::Window => Some(PortalKind::Window),
            _ if terrain.is_door() => {
                Some(PortalKind::Door(DoorKind { open, glazed, secret, locked: locked() }))
            }
            _ => None,
        }
    };
    let thin = map.walls().iter().enumerate().filter_map(|(number, wall)| {
        Some((thin_edge(map, number), kind(wall.kind.terrain(), Door::Thin(number), wall.glazed)?))
    });
    let whole = map.cells().filter_map(|cell| {
        let kind = kind(map.terrain(cell)?, Door::Cell(cell), false)?;
        Some((through_the_middle(map, cell), kind))
    });
    thin.chain(whole).collect()
}

/// A door or a window that fills a cell becomes a thin one, from jamb to jamb.
fn through_the_middle(map: &Map, cell: Cell) -> Edge {
    let jambs = |dx: i32, dy: i32| {
        let beside =
            [1, -1].map(|way| map.terrain(Cell::new(cell.x + dx * way, cell.y + dy * way)));
        let is_jamb = |terrain: Terrain| terrain.is_solid() || terrain.is_door();
        beside.into_iter().filter(|beside| beside.is_none_or(is_jamb)).count()
    };
    let ends =
        if jambs(0, 1) > jambs(1, 0) { [(0.5, 0.0), (0.5, 1.0)] } else { [(0.0, 0.5), (1.0, 0.5)] };
    Edge(within(cell, ends[0]), within(cell, ends[1]))
}
