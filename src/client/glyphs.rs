//! The strokes of the small drawings that stand for powers and conditions.

use std::f32::consts::{PI, TAU};

use bevy_egui::egui::{Color32, Painter, Pos2, Stroke, Vec2, vec2};

use super::theme;
use crate::{content::Glyph, picture::Icon};

/// Its strokes, in a square from -1 to 1.
fn strokes(glyph: Glyph) -> Vec<Vec<Vec2>> {
    let line = |points: &[(f32, f32)]| points.iter().map(|&(x, y)| vec2(x, y)).collect::<Vec<_>>();
    let arc = |x: f32, y: f32, radius: f32, from: f32, to: f32| {
        (0..=16_u8)
            .map(|step| {
                vec2(x, y) + Vec2::angled(from + (to - from) * f32::from(step) / 16.0) * radius
            })
            .collect::<Vec<_>>()
    };
    let ring = |x: f32, y: f32, radius: f32| arc(x, y, radius, 0.0, TAU);
    let rays = |count: u8, inner: f32| {
        (0..count)
            .map(move |ray| Vec2::angled(TAU * f32::from(ray) / f32::from(count)))
            .map(move |way| vec![way * inner, way])
    };
    match glyph {
        Glyph::Sights => rays(4, 0.35).chain([ring(0.0, 0.0, 0.7)]).collect(),
        Glyph::Blade => {
            vec![line(&[(-0.9, 0.9), (0.9, -0.9)]), line(&[(-0.8, 0.1), (-0.1, 0.8)])]
        }
        Glyph::Fist => vec![
            line(&[
                (-0.7, -0.6),
                (0.7, -0.6),
                (0.7, 0.3),
                (0.3, 0.8),
                (-0.4, 0.8),
                (-0.7, 0.3),
                (-0.7, -0.6),
            ]),
            line(&[(-0.23, -0.6), (-0.23, 0.0)]),
            line(&[(0.23, -0.6), (0.23, 0.0)]),
        ],
        Glyph::Bolt => vec![
            ring(0.45, -0.45, 0.42),
            line(&[(-0.9, 0.9), (0.0, 0.0)]),
            line(&[(-0.8, 0.2), (-0.15, -0.45)]),
            line(&[(-0.2, 0.8), (0.45, 0.15)]),
        ],
        Glyph::Burst => rays(8, 0.55).chain([ring(0.0, 0.0, 0.22)]).collect(),
        Glyph::Cone => vec![
            line(&[(0.4, -0.9), (-0.9, 0.0), (0.4, 0.9)]),
            arc(-0.9, 0.0, 1.6, -0.6, 0.6),
            arc(-0.9, 0.0, 1.0, -0.6, 0.6),
        ],
        Glyph::Wall => vec![line(&[
            (-0.9, 0.8),
            (-0.9, -0.1),
            (-0.6, -0.7),
            (-0.3, 0.0),
            (0.0, -0.95),
            (0.3, 0.0),
            (0.6, -0.7),
            (0.9, -0.1),
            (0.9, 0.8),
            (-0.9, 0.8),
        ])],
        Glyph::Dome => vec![
            arc(0.0, 0.5, 1.0, PI, TAU),
            line(&[(-1.0, 0.5), (1.0, 0.5)]),
            ring(0.0, 0.15, 0.15),
        ],
        Glyph::Hop => {
            vec![ring(-0.6, 0.5, 0.2), ring(0.5, -0.4, 0.45), line(&[(-0.25, 0.2), (-0.05, 0.05)])]
        }
        Glyph::Leap => vec![
            arc(0.0, 0.5, 0.85, PI, TAU),
            line(&[(0.45, 0.2), (0.85, 0.65), (1.05, 0.1)]),
            ring(-0.85, 0.7, 0.15),
        ],
        Glyph::Grip => vec![
            arc(0.0, 0.0, 0.9, -0.9, 0.9),
            arc(0.0, 0.0, 0.9, PI - 0.9, PI + 0.9),
            ring(0.0, 0.0, 0.3),
        ],
        Glyph::Mind => vec![
            (0..=36_u8)
                .map(|step| Vec2::angled(f32::from(step) * 0.35) * f32::from(step) / 37.0)
                .collect(),
        ],
        Glyph::Plate => vec![line(&[
            (0.0, -0.9),
            (0.8, -0.6),
            (0.7, 0.3),
            (0.0, 0.95),
            (-0.7, 0.3),
            (-0.8, -0.6),
            (0.0, -0.9),
        ])],
        Glyph::Surge => vec![
            line(&[(-0.8, 0.0), (0.0, -0.8), (0.8, 0.0)]),
            line(&[(-0.8, 0.8), (0.0, 0.0), (0.8, 0.8)]),
        ],
        Glyph::Spike => vec![line(&[
            (-1.0, 0.2),
            (-0.5, 0.2),
            (-0.2, -0.9),
            (0.2, 0.9),
            (0.5, 0.2),
            (1.0, 0.2),
        ])],
        Glyph::Eye => vec![
            arc(0.0, 0.6, 1.15, -2.6, -0.55),
            arc(0.0, -0.6, 1.15, 0.55, 2.6),
            ring(0.0, 0.0, 0.22),
        ],
        Glyph::Wings => vec![
            line(&[(-1.0, -0.6), (-0.5, 0.1), (0.0, 0.4), (0.5, 0.1), (1.0, -0.6)]),
            line(&[(-0.6, -0.6), (0.0, 0.0), (0.6, -0.6)]),
            line(&[(-0.5, 0.9), (0.5, 0.9)]),
        ],
        Glyph::Parcel => vec![
            line(&[(-0.8, -0.5), (0.8, -0.5), (0.8, 0.8), (-0.8, 0.8), (-0.8, -0.5)]),
            arc(0.0, -0.5, 0.4, PI, TAU),
        ],
        Glyph::Flag => vec![line(&[(-0.6, 1.0), (-0.6, -1.0), (0.8, -0.5), (-0.6, 0.0)])],
        Glyph::Lever => vec![
            line(&[(-0.8, 0.8), (0.8, 0.8)]),
            line(&[(0.0, 0.8), (0.45, -0.4)]),
            ring(0.55, -0.65, 0.27),
        ],
        Glyph::Lock => vec![
            line(&[(-0.7, -0.1), (0.7, -0.1), (0.7, 0.9), (-0.7, 0.9), (-0.7, -0.1)]),
            arc(0.0, -0.25, 0.55, PI - 0.3, TAU + 0.3),
        ],
        Glyph::Flame => vec![
            [
                line(&[(0.1, -1.0), (0.25, -0.3), (0.55, -0.5)]),
                arc(0.0, 0.3, 0.65, -0.3, PI + 0.5),
                line(&[(0.1, -1.0)]),
            ]
            .concat(),
        ],
        Glyph::Snow => rays(6, 0.0)
            .flat_map(|ray| {
                let way = ray[1];
                [
                    vec![
                        way * 0.85 + way.rot90() * 0.25,
                        way * 0.55,
                        way * 0.85 - way.rot90() * 0.25,
                    ],
                    ray,
                ]
            })
            .collect(),
        Glyph::Zap => vec![line(&[
            (0.35, -1.0),
            (-0.55, 0.15),
            (-0.05, 0.15),
            (-0.35, 1.0),
            (0.55, -0.2),
            (0.05, -0.2),
            (0.35, -1.0),
        ])],
        Glyph::Waves => [0.6, 1.15, 1.7].map(|radius| arc(-0.95, 0.0, radius, -0.6, 0.6)).into(),
        Glyph::Cloud => vec![
            [
                arc(-0.5, -0.1, 0.4, 1.57, 4.6),
                arc(0.05, -0.35, 0.55, 3.4, 6.2),
                arc(0.6, -0.02, 0.32, -1.5, 1.57),
                line(&[(-0.5, 0.3)]),
            ]
            .concat(),
            line(&[(-0.4, 0.55), (-0.55, 0.95)]),
            line(&[(0.15, 0.55), (0.0, 0.95)]),
        ],
        Glyph::Lens => vec![ring(0.2, -0.25, 0.65), line(&[(-0.28, 0.25), (-0.9, 0.9)])],
        Glyph::Swap => vec![
            line(&[(-0.9, -0.4), (0.9, -0.4), (0.45, -0.85)]),
            line(&[(0.9, 0.4), (-0.9, 0.4), (-0.45, 0.85)]),
        ],
        Glyph::Hourglass => {
            vec![line(&[(-0.65, -0.9), (0.65, -0.9), (-0.65, 0.9), (0.65, 0.9), (-0.65, -0.9)])]
        }
        Glyph::Bone => vec![
            line(&[(-0.5, 0.5), (0.5, -0.5)]),
            ring(-0.75, 0.45, 0.2),
            ring(-0.45, 0.75, 0.2),
            ring(0.75, -0.45, 0.2),
            ring(0.45, -0.75, 0.2),
        ],
        Glyph::Heart => vec![
            [
                line(&[(0.0, 0.9)]),
                arc(-0.45, -0.3, 0.45, 2.5, TAU),
                arc(0.45, -0.3, 0.45, PI, 6.9),
                line(&[(0.0, 0.9)]),
            ]
            .concat(),
        ],
        Glyph::Mask => vec![
            [
                line(&[(-0.75, -0.85), (0.75, -0.85)]),
                arc(0.0, 0.15, 0.75, 0.0, PI),
                line(&[(-0.75, -0.85)]),
            ]
            .concat(),
            line(&[(-0.5, -0.3), (-0.15, -0.2)]),
            line(&[(0.5, -0.3), (0.15, -0.2)]),
            line(&[(-0.25, 0.4), (0.25, 0.4)]),
        ],
        Glyph::Crack => vec![
            line(&[(-0.1, -1.0), (0.25, -0.35), (-0.25, 0.2), (0.15, 1.0)]),
            line(&[(0.25, -0.35), (0.85, -0.2)]),
            line(&[(-0.25, 0.2), (-0.85, 0.4)]),
        ],
        Glyph::Portal => [1.0, 0.5]
            .map(|radius| {
                ring(0.0, 0.0, radius).into_iter().map(|point| point * vec2(0.65, 1.0)).collect()
            })
            .into(),
        Glyph::Speech => vec![line(&[
            (-0.9, -0.75),
            (0.9, -0.75),
            (0.9, 0.35),
            (-0.1, 0.35),
            (-0.6, 0.9),
            (-0.55, 0.35),
            (-0.9, 0.35),
            (-0.9, -0.75),
        ])],
        Glyph::Strings => vec![
            line(&[(-0.85, 0.9), (-0.85, -0.85), (0.85, -0.85), (0.85, 0.9)]),
            line(&[(0.0, -0.85), (0.0, 0.05)]),
            ring(0.0, 0.4, 0.35),
        ],
        Glyph::Bricks => vec![
            line(&[(-0.9, -0.7), (0.9, -0.7), (0.9, 0.7), (-0.9, 0.7), (-0.9, -0.7)]),
            line(&[(-0.9, 0.0), (0.9, 0.0)]),
            line(&[(0.25, -0.7), (0.25, 0.0)]),
            line(&[(-0.3, 0.0), (-0.3, 0.7)]),
        ],
        Glyph::Sink => vec![
            line(&[(-0.8, 0.0), (0.0, 0.8), (0.8, 0.0)]),
            line(&[(-0.8, -0.8), (0.0, 0.0), (0.8, -0.8)]),
        ],
        Glyph::Link => vec![ring(-0.4, 0.0, 0.55), ring(0.4, 0.0, 0.55)],
        Glyph::Star => rays(6, 0.0).collect(),
        Glyph::ShutEye => vec![ring(0.0, 0.0, 0.75), line(&[(-0.9, 0.9), (0.9, -0.9)])],
        Glyph::Drop => vec![
            [vec![vec2(0.0, -1.0)], arc(0.0, 0.3, 0.6, -0.5, PI + 0.5), vec![vec2(0.0, -1.0)]]
                .concat(),
        ],
        Glyph::Cross => vec![line(&[(-0.8, 0.0), (0.8, 0.0)]), line(&[(0.0, -0.8), (0.0, 0.8)])],
    }
}

pub trait Paint {
    fn paint(self, painter: &Painter, middle: Pos2, radius: f32, colour: Color32);
}

impl Paint for Glyph {
    fn paint(self, painter: &Painter, middle: Pos2, radius: f32, colour: Color32) {
        let stroke = Stroke::new((radius * 0.17).clamp(1.2, 2.4), colour);
        for points in strokes(self) {
            painter.line(points.into_iter().map(|point| middle + point * radius).collect(), stroke);
        }
    }
}

impl Paint for Icon {
    fn paint(self, painter: &Painter, middle: Pos2, radius: f32, colour: Color32) {
        let Icon(glyph, Some(mark)) = self else {
            return self.0.paint(painter, middle, radius, colour);
        };
        let corner = middle + Vec2::splat(radius * 0.6);
        glyph.paint(painter, middle - Vec2::splat(radius * 0.15), radius * 0.9, colour);
        painter.circle_filled(corner, radius * 0.66, theme::NIGHT);
        mark.paint(painter, corner, radius * 0.5, colour);
    }
}
