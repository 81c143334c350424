//! Cells as points to draw at.

use bevy::math::{Affine2, Vec2, vec2};

use crate::grid::{Cell, Footprint, Map, Point};

/// Each side of a cell, clockwise: the way across it, and its ends.
pub const SIDES: [((i32, i32), Vec2, Vec2); 4] = [
    ((0, -1), Vec2::ZERO, Vec2::X),
    ((1, 0), Vec2::X, Vec2::ONE),
    ((0, 1), Vec2::ONE, Vec2::Y),
    ((-1, 0), Vec2::Y, Vec2::ZERO),
];

/// A cell's top left corner.
pub fn corner(cell: Cell) -> Vec2 {
    vec2(cell.x as f32, cell.y as f32)
}

pub fn centre(cell: Cell) -> Vec2 {
    corner(cell) + 0.5
}

pub fn whole(map: &Map) -> Footprint {
    Footprint { first: Cell::new(0, 0), last: Cell::new(map.width() - 1, map.height() - 1) }
}

pub fn middle_of(place: Footprint) -> Vec2 {
    centre(place.first).midpoint(centre(place.last))
}

pub fn position(point: Point) -> Vec2 {
    point.position().into()
}

pub fn cell_under(point: Vec2) -> Cell {
    Cell::new(point.x.floor() as i32, point.y.floor() as i32)
}

/// Stretches a drawing that is one cell long between two points, at `thickness` times its own.
pub fn along(from: Vec2, to: Vec2, thickness: f32) -> Affine2 {
    Affine2::from_cols(to - from, (to - from).normalize_or_zero().perp() * thickness, from)
}

/// A steady number from 0 to under 1 for each cell and `salt`, so that ground varies but never shimmers.
pub fn noise(cell: Cell, salt: u8) -> f32 {
    let mixed = [cell.x.cast_unsigned(), cell.y.cast_unsigned(), salt.into(), 0].into_iter().fold(
        0x9e37_79b9_u32,
        |mixed, part| {
            let mixed = (mixed ^ part).wrapping_mul(2_654_435_761);
            mixed ^ (mixed >> 15)
        },
    );
    (mixed >> 8) as f32 / (1 << 24) as f32
}
