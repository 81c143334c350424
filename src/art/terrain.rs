//! Which drawings make up a map's floor, pits, cover and walls.

use std::collections::BTreeMap;

use bevy::math::{Affine2, Vec2, vec2};

use super::{
    Drawing, FloorPlan, Layer, SIDES, along, corner, floor_plan::is_wall, noise, palette, position,
};
use crate::grid::{Cell, Segment, Terrain, Wall, WallKind};

/// The share of bare cells that have clutter.
const CLUTTERED: f32 = 0.14;
/// How far down its cell a wall's top ends and its face begins.
const BROW: f32 = 0.35;

/// From back to front. A number picks one of several drawings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Piece {
    Clutter(u8),
    Rough(u8),
    PitBottom,
    PitSide,
    PitEdge,
    Shadow,
    Darkness,
    /// A door or a window.
    Opening(&'static str, &'static str),
    WallTop,
    GoldTop,
    WallFace(u8),
    GoldFace,
    Outline,
    Rim,
    Fade,
    Cover(u8),
    Raised(&'static str),
    Smoke(u8),
}

impl Piece {
    fn drawing(self, plan: &FloorPlan) -> Drawing {
        let themed = |name: &str| Drawing::new(format!("themes/{}/{name}", plan.theme.id()));
        let shared = |name: &str| Drawing::new(format!("terrain/{name}"));
        match self {
            Self::Clutter(number) => themed(&format!("clutter-{number}")),
            Self::Rough(number) => themed(&format!("rough-{number}")),
            Self::PitBottom => themed("pit-bottom"),
            Self::PitSide => themed("pit-side"),
            Self::PitEdge => themed("pit-edge"),
            Self::Shadow => shared("shadow"),
            Self::Darkness => shared("darkness"),
            Self::Opening(kind, way) => shared(&format!("{kind}-{way}")),
            Self::WallTop => themed("wall-top"),
            Self::GoldTop => shared("gold-top"),
            Self::WallFace(number) => themed(&format!("wall-face-{number}")),
            Self::GoldFace => shared("gold-face"),
            Self::Fade => shared("fade"),
            Self::Outline => shared("outline"),
            Self::Rim => Drawing {
                style: format!("svg{{color:#{:06x}}}", palette::theme(plan.theme).rim),
                ..shared("rim")
            },
            Self::Cover(number) => themed(&format!("cover-{number}")),
            Self::Raised(kind) => shared(kind),
            Self::Smoke(number) => shared(&format!("smoke-{number}")),
        }
    }
}

/// It repeats from the map's top left. Over a picture it is only a grid.
pub fn floor(plan: &FloorPlan) -> Drawing {
    Drawing::new(if plan.has_picture {
        "terrain/grid".into()
    } else {
        format!("themes/{}/floor", plan.theme.id())
    })
}

/// What lies flat on a part of the map, and what stands on it, each from back to front.
pub fn terrain(plan: &FloorPlan) -> [Vec<Layer>; 2] {
    let mut pieces: BTreeMap<Piece, Vec<Affine2>> = BTreeMap::new();
    for cell in plan.part.cells() {
        let Some(terrain) = plan.at(cell) else { continue };
        let mut put = |piece: Piece, place: Affine2| {
            pieces.entry(piece).or_default().push(Affine2::from_translation(corner(cell)) * place)
        };
        if is_wall(terrain) {
            lay_wall(plan, cell, terrain, &mut put);
        } else {
            lay_ground(plan, cell, terrain, &mut put);
        }
    }
    let standing = pieces.split_off(&Piece::Opening("", ""));
    [pieces, standing].map(|pieces| {
        pieces
            .into_iter()
            .map(|(piece, places)| Layer { drawing: piece.drawing(plan), places })
            .collect()
    })
}

fn one_of(count: u8, cell: Cell) -> u8 {
    1 + (noise(cell, 1) * f32::from(count)) as u8
}

fn lay_ground(
    plan: &FloorPlan,
    cell: Cell,
    terrain: Terrain,
    put: &mut impl FnMut(Piece, Affine2),
) {
    let upright = Affine2::IDENTITY;
    let either_way = if noise(cell, 2) < 0.5 {
        upright
    } else {
        Affine2::from_cols(Vec2::NEG_X, Vec2::Y, Vec2::X)
    };
    let frames = |ways: [(i32, i32); 2]| {
        let beside = ways.into_iter().filter_map(|way| plan.beside(cell, way));
        beside.filter(|beside| beside.is_solid() || beside.is_door()).count()
    };
    let way =
        || if frames([(0, -1), (0, 1)]) > frames([(-1, 0), (1, 0)]) { "down" } else { "across" };
    match terrain {
        Terrain::Floor if !plan.has_picture && noise(cell, 0) < CLUTTERED => {
            put(Piece::Clutter(one_of(6, cell)), either_way)
        }
        Terrain::Floor | Terrain::Wall | Terrain::GoldWall => {}
        Terrain::ClosedDoor => put(Piece::Opening("door-shut", way()), upright),
        Terrain::OpenDoor => put(Piece::Opening("door-open", way()), upright),
        Terrain::Window => put(Piece::Opening("window", way()), upright),
        Terrain::LowObstacle => put(Piece::Cover(one_of(3, cell)), upright),
        Terrain::Rough => put(Piece::Rough(one_of(2, cell)), either_way),
        Terrain::Smoke => put(Piece::Smoke(one_of(2, cell)), either_way),
        Terrain::Darkness => put(Piece::Darkness, either_way),
        Terrain::Ice => {
            put(Piece::Raised(if plan.stones.contains(&cell) { "stone" } else { "ice" }), upright)
        }
        Terrain::Pit => put(Piece::PitBottom, upright),
    }
    for (way, from, to) in SIDES {
        let Some(beside) = plan.beside(cell, way) else { continue };
        if terrain == Terrain::Pit && beside != Terrain::Pit {
            if way == (0, -1) {
                put(Piece::PitSide, upright);
            }
            if !is_wall(beside) {
                put(Piece::PitEdge, along(from, to, 1.0));
            }
        } else if is_wall(beside) {
            // The light comes from the top left.
            put(Piece::Shadow, along(from, to, if way.0 + way.1 < 0 { 1.0 } else { 0.4 }));
        }
    }
}

fn lay_wall(plan: &FloorPlan, cell: Cell, terrain: Terrain, put: &mut impl FnMut(Piece, Affine2)) {
    let (is_gold, has_face) = (terrain == Terrain::GoldWall, plan.has_face(cell));
    put(if is_gold { Piece::GoldTop } else { Piece::WallTop }, Affine2::IDENTITY);
    if has_face {
        let face = match one_of(4, cell) {
            _ if is_gold => Piece::GoldFace,
            _ if plan.has_lamp(cell) => Piece::WallFace(4),
            number @ (2 | 3) if cell.x % 2 == 0 => Piece::WallFace(number),
            _ => Piece::WallFace(1),
        };
        put(face, Affine2::IDENTITY);
    }
    let top = vec2(1.0, if has_face { BROW } else { 1.0 });
    for (way, from, to) in SIDES {
        if plan.is_off_the_map(Cell::new(cell.x + way.0, cell.y + way.1)) {
            put(Piece::Fade, along(from, to, if way.1 < 0 { 0.25 } else { 1.0 }));
        } else if plan.beside(cell, way).is_some_and(|beside| !is_wall(beside)) {
            if has_face && way.1 >= 0 {
                put(Piece::Outline, along(from, to, 1.0));
            }
            put(Piece::Rim, along(from * top, to * top, 1.0));
        } else if way.1 == 0 && !has_face && plan.has_face(Cell::new(cell.x + way.0, cell.y)) {
            // The top runs on past its neighbour's face.
            let [from, to] = [from, to].map(|end| end.with_y(end.y.max(BROW)));
            put(Piece::Rim, along(from, to, 1.0));
        }
    }
}

/// Joins each disguised door to the walls in line with it, since the posts at its ends would give it away.
fn without_secret_joints(walls: &[Wall]) -> Vec<Wall> {
    let (mut doors, mut rest): (Vec<Wall>, Vec<Wall>) =
        walls.iter().partition(|wall| wall.secret && wall.kind != WallKind::ClosedDoor);
    let ends = |Segment { from, to }: Segment| [(from, to), (to, from)];
    while let Some(mut door) = doors.pop() {
        for (joint, _) in ends(door.segment) {
            let far = if door.segment.from == joint { door.segment.to } else { door.segment.from };
            let way = (position(joint) - position(far)).normalize_or_zero();
            let onward = rest.iter().enumerate().find_map(|(place, wall)| {
                let (_, end) = ends(wall.segment).into_iter().find(|&(start, _)| start == joint)?;
                let is_in_line = (position(end) - position(joint)).angle_to(way).abs() < 0.01;
                (wall.kind == door.kind && is_in_line).then_some((place, end))
            });
            if let Some((place, end)) = onward {
                rest.remove(place);
                door.segment = Segment::new(far, end);
            }
        }
        rest.push(door);
    }
    rest
}

/// Their south faces, and then their tops. `boldness` thickens them, for a map that is drawn small.
pub fn thin_walls(walls: &[Wall], boldness: f32) -> Vec<Layer> {
    const RISE: Vec2 = vec2(0.0, -0.08);
    const FACE: Vec2 = vec2(0.0, 0.34);
    let (thickness, mut pieces) = (1.2 * boldness, BTreeMap::<(u8, &str), Vec<Affine2>>::new());
    for wall in without_secret_joints(walls) {
        let (top, face) = match wall.kind {
            WallKind::Wall => ("thin-wall", Some("thin-wall-face")),
            WallKind::Window => ("thin-window", Some("thin-window-face")),
            WallKind::ClosedDoor if wall.secret => ("thin-door-secret", Some("thin-wall-face")),
            WallKind::ClosedDoor if wall.glazed => ("thin-door-glazed", Some("thin-window-face")),
            WallKind::ClosedDoor => ("thin-door", Some("thin-door-face")),
            WallKind::OpenDoor => ("thin-door-open", None),
        };
        // Left to right, so that each is lit from above.
        let [one, other] = [wall.segment.from, wall.segment.to].map(|end| position(end) + RISE);
        let [from, to] =
            if (one.x, one.y) < (other.x, other.y) { [one, other] } else { [other, one] };
        if let Some(face) = face.filter(|_| from.x < to.x) {
            pieces.entry((0, face)).or_default().push(Affine2::from_cols(to - from, FACE, from));
        }
        pieces.entry((1, top)).or_default().push(along(from, to, thickness));
        let posts = [from, to]
            .map(|end| Affine2::from_scale_angle_translation(Vec2::splat(thickness), 0.0, end));
        pieces.entry((2, "post")).or_default().extend(posts);
    }
    pieces
        .into_iter()
        .map(|((_, name), places)| Layer {
            drawing: Drawing::new(format!("terrain/{name}")),
            places,
        })
        .collect()
}
