//! The true edge of an area, before it is made into cells. It is only drawn, and rules nothing.

use std::f32::consts::{FRAC_PI_4, PI};

use crate::{
    grid::{ConeRule, DistanceRule, GridRules, Shape, Spot},
    preview::Reading,
};

const PIECES: u8 = 96;

/// The points of a line to draw, in cells from the map's top left.
pub fn outline(table: &GridRules, reading: &Reading) -> Vec<(f32, f32)> {
    let place = |spot: Spot| spot.point().position();
    let (origin, aimed) = (place(reading.area.origin), place(reading.probe.at));
    let (heading, cells) = (
        (aimed.1 - origin.1).atan2(aimed.0 - origin.0),
        table.millicells_in(reading.shape.length()) as f32 / 1000.0,
    );
    let rim = |angle: f32| {
        let (down, across) = angle.sin_cos();
        let (longer, shorter) = (across.abs().max(down.abs()), across.abs().min(down.abs()));
        let radius = cells
            / match table.distance {
                DistanceRule::Exact => 1.0,
                DistanceRule::Alternating => longer + shorter / 2.0,
                DistanceRule::Equal => longer,
            };
        (origin.0 + across * radius, origin.1 + down * radius)
    };
    let arc = |middle: f32, half: f32| {
        (0..=PIECES).map(move |piece| {
            rim(middle - half + 2.0 * half * f32::from(piece) / f32::from(PIECES))
        })
    };
    match reading.shape {
        Shape::Burst(_) | Shape::Dome(_) => arc(0.0, PI).collect(),
        Shape::Cone(_) => {
            let half = if table.cone == ConeRule::Quarter { FRAC_PI_4 } else { 0.5_f32.atan() };
            [origin].into_iter().chain(arc(heading, half)).chain([origin]).collect()
        }
        Shape::Line(_) => vec![origin, rim(heading)],
        Shape::Run(_) => [origin]
            .into_iter()
            .chain(reading.area.affected().last().map(|cell| place(cell.into())))
            .collect(),
    }
}
