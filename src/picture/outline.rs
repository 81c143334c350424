//! The true edge of an area, before it is made into cells. It is only drawn, and rules nothing.

use std::f32::consts::{FRAC_PI_4, PI};

use crate::{
    grid::{ConeRule, DistanceRule, GridRules, Length, Shape, Spot},
    preview::Reading,
};

const PIECES: u8 = 96;

/// The lines to draw, each as its points, in cells from the map's top left.
pub fn outline(grid: &GridRules, reading: &Reading) -> Vec<Vec<(f32, f32)>> {
    let place = |spot: Spot| spot.point().position();
    let (origin, aimed) = (place(reading.area.origin), place(reading.probe.at));
    let heading = (aimed.1 - origin.1).atan2(aimed.0 - origin.0);
    let cells = |length: Length| grid.millicells_in(length) as f32 / 1000.0;
    let rim = |angle: f32, length: Length| {
        let (down, across) = angle.sin_cos();
        let (longer, shorter) = (across.abs().max(down.abs()), across.abs().min(down.abs()));
        let radius = cells(length)
            / match grid.distance {
                DistanceRule::Exact => 1.0,
                DistanceRule::Alternating => longer + shorter / 2.0,
                DistanceRule::Equal => longer,
            };
        (origin.0 + across * radius, origin.1 + down * radius)
    };
    let arc = |middle: f32, half: f32, radius: Length| {
        (0..=PIECES).map(move |piece| {
            rim(middle - half + 2.0 * half * f32::from(piece) / f32::from(PIECES), radius)
        })
    };
    let circle = |radius: Length| arc(0.0, PI, radius).collect();
    // From the middle of one end to the middle of the other.
    let rectangle = |start: (f32, f32), end: (f32, f32), (dx, dy): (f32, f32)| {
        [(start, 1.0), (end, 1.0), (end, -1.0), (start, -1.0), (start, 1.0)]
            .map(|((x, y), side)| (x + dx * side, y + dy * side))
            .into()
    };
    vec![match reading.shape {
        Shape::Burst(radius) | Shape::Dome(radius) => circle(radius),
        Shape::Ring(inner, outer) => return vec![circle(outer), circle(inner)],
        Shape::Square(side) => {
            let half = cells(side) / 2.0;
            rectangle((origin.0 - half, origin.1), (origin.0 + half, origin.1), (0.0, half))
        }
        Shape::Cone(length, angle) => {
            let half = match (angle, grid.cone) {
                (Some(angle), _) => angle.radians() / 2.0,
                (None, ConeRule::Quarter) => FRAC_PI_4,
                (None, ConeRule::Narrow) => 0.5_f32.atan(),
            };
            [origin].into_iter().chain(arc(heading, half, length)).chain([origin]).collect()
        }
        Shape::Line(length, None) => vec![origin, rim(heading, length)],
        Shape::Line(length, Some(width)) => {
            let ((down, across), half) = (heading.sin_cos(), cells(width) / 2.0);
            rectangle(origin, rim(heading, length), (-down * half, across * half))
        }
        Shape::Run(_) => [origin]
            .into_iter()
            .chain(reading.area.affected().last().map(|cell| place(cell.into())))
            .collect(),
    }]
}
