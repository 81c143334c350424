//! The squares in which terrain and fog are made, so that only what is on the screen costs anything.

use bevy::prelude::*;

use super::Framing;
use crate::{
    art::{cell_under, corner},
    grid::{Cell, Footprint},
};

/// In cells.
const SIDE: i32 = 40;

/// Those that a board shows, or would after a small pan. They are set off the map's corner, so that a small map and its surroundings need few.
pub(super) fn chunks_in_sight(framing: &Framing) -> Vec<Footprint> {
    const OFFSET: i32 = 4;
    if !framing.is_placed() {
        return Vec::new();
    }
    let seen = framing.visible().inflate(1.0);
    let [first, last] =
        [seen.min, seen.max].map(|end| cell_under((end + OFFSET as f32) / SIDE as f32));
    let chunk = |number: Cell| {
        let first = Cell::new(number.x * SIDE - OFFSET, number.y * SIDE - OFFSET);
        Footprint { first, last: Cell::new(first.x + SIDE - 1, first.y + SIDE - 1) }
    };
    Footprint { first, last }.cells().map(chunk).collect()
}

pub(super) fn area_of(part: Footprint) -> Rect {
    Rect { min: corner(part.first), max: corner(part.last) + 1.0 }
}
