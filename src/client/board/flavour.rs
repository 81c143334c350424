//! The look of each kind of power: as it flies, as it lands, and as it lingers on the ground.

use std::f32::consts::TAU;

use bevy_egui::egui::{Color32, Pos2, Shape, Stroke, Vec2, vec2};

use super::{Canvas, terrain::noise};
use crate::{
    client::{glyphs::Drawing, theme},
    content::{DamageKind, Discipline, Glyph, Power, Talent},
    grid::Cell,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavour {
    Plain,
    Fire,
    Ice,
    Lightning,
    Force,
    Mind,
    Teleport,
}

/// A steady number from -1 to 1.
fn jitter(index: u8, salt: i32) -> f32 {
    noise(Cell::new(index.into(), salt), 7) * 2.0 - 1.0
}

impl Flavour {
    pub fn of_power(power: &Power) -> Self {
        match (power.talent, power.discipline) {
            (Some(Talent::Pyro), _) => Self::Fire,
            (Some(Talent::Cryo), _) => Self::Ice,
            (Some(Talent::Electro), _) => Self::Lightning,
            (Some(Talent::Telek), _) | (_, Some(Discipline::Telekinesis)) => Self::Force,
            (Some(Talent::Port), _) | (_, Some(Discipline::Metareality)) => Self::Teleport,
            (Some(Talent::Soma), _) | (_, Some(Discipline::Metabiosis)) => Self::Plain,
            _ => Self::Mind,
        }
    }

    pub fn of_damage(kind: DamageKind) -> Self {
        match kind {
            DamageKind::Physical => Self::Plain,
            DamageKind::Fire => Self::Fire,
            DamageKind::Cold => Self::Ice,
            DamageKind::Shock => Self::Lightning,
            DamageKind::Psychic => Self::Mind,
        }
    }

    /// From one point to another, in cells, `progress` of the way.
    pub fn paint_shot(
        self,
        canvas: &Canvas,
        (from, to): (Pos2, Pos2),
        progress: f32,
        colour: Color32,
    ) {
        let (painter, scale, way) = (&canvas.painter, canvas.scale(), (to - from).normalized());
        let along = |share: f32, aside: f32| {
            canvas.at(from.lerp(to, share.clamp(0.0, 1.0)) + way.rot90() * aside)
        };
        let behind = |cells: f32| progress - cells / from.distance(to).max(0.1);
        match self {
            Self::Plain => {
                painter.line_segment(
                    [along(0.0, 0.0), along(progress, 0.0)],
                    canvas.stroke(0.02, theme::faded(colour, 0.35)),
                );
                painter.line_segment(
                    [along(behind(0.7), 0.0), along(progress, 0.0)],
                    canvas.stroke(0.07, colour),
                );
            }
            Self::Fire => (0..9_u8).rev().for_each(|ember| {
                let age = f32::from(ember) / 9.0;
                painter.circle_filled(
                    along(behind(age * 1.8), 0.2 * age * jitter(ember, (progress * 12.0) as i32)),
                    scale * 0.26 * (1.0 - age * 0.7),
                    theme::faded(
                        theme::GOLD.lerp_to_gamma(theme::HARM, age * 1.1),
                        1.0 - age * 0.7,
                    ),
                );
            }),
            Self::Ice => {
                [(0.0, 0.0), (0.5, 0.22), (0.7, -0.22)].into_iter().for_each(|(lag, aside)| {
                    shard(canvas, along(behind(lag), aside), way * scale * 0.38, colour)
                })
            }
            Self::Lightning => {
                let kinks: Vec<Pos2> = (0..=12_u8)
                    .map(|kink| {
                        along(
                            f32::from(kink) / 12.0,
                            if kink % 12 == 0 {
                                0.0
                            } else {
                                0.3 * jitter(kink, (progress * 6.0) as i32)
                            },
                        )
                    })
                    .collect();
                painter.line(kinks.clone(), canvas.stroke(0.15, theme::faded(colour, 0.5)));
                painter.line(kinks, canvas.stroke(0.05, theme::TEXT));
            }
            Self::Force => (0..4_u8).map(f32::from).for_each(|wave| {
                let crest = (-3..=3_i8).map(f32::from).map(|aside| {
                    along(behind(wave * 0.3 + aside * aside * 0.025), aside * (0.12 - wave * 0.02))
                });
                painter.line(
                    crest.collect(),
                    canvas.stroke(0.07, theme::faded(colour, 1.0 - wave * 0.22)),
                );
            }),
            Self::Mind => [1.0, -1.0].into_iter().for_each(|side: f32| {
                let wave = (0..=48_u8).map(|step| f32::from(step) / 48.0 * progress).map(|share| {
                    along(
                        share,
                        side * 0.16 * (share * from.distance(to) * 4.0 - progress * 12.0).sin(),
                    )
                });
                painter.line(wave.collect(), canvas.stroke(0.04, colour));
            }),
            Self::Teleport => [(from, 1.0 - progress), (to, progress)]
                .into_iter()
                .for_each(|(at, share)| self.paint_burst(canvas, at, share, colour)),
        }
    }

    pub fn paint_burst(self, canvas: &Canvas, middle: Pos2, progress: f32, colour: Color32) {
        let (painter, scale, at) = (&canvas.painter, canvas.scale(), canvas.at(middle));
        let ink = theme::faded(colour, 1.6 * (1.0 - progress));
        let ways =
            (0..7_u8).map(|ray| (ray, Vec2::angled(TAU * f32::from(ray) / 7.0 + 0.3) * scale));
        match self {
            Self::Plain => ways.for_each(|(_, way)| {
                _ = painter.line_segment(
                    [at + way * (0.3 + 0.5 * progress), at + way * (0.5 + 0.4 * progress)],
                    canvas.stroke(0.06, ink),
                )
            }),
            Self::Fire => ways.for_each(|(ray, way)| {
                _ = painter.circle_filled(
                    at + way * 0.35 * progress
                        - vec2(0.0, scale * progress * (0.5 + 0.3 * jitter(ray, 1))),
                    scale * 0.25 * (1.0 - 0.7 * progress),
                    theme::faded(
                        theme::GOLD.lerp_to_gamma(theme::HARM, progress),
                        1.0 - 0.7 * progress,
                    ),
                )
            }),
            Self::Ice => ways.for_each(|(_, way)| {
                shard(canvas, at + way * (0.2 + 0.5 * progress), way * 0.25, ink)
            }),
            Self::Lightning => ways.for_each(|(ray, way)| {
                _ = painter.line(
                    [0.2, 0.45, 0.6, 0.9]
                        .into_iter()
                        .zip(0..)
                        .map(|(out, kink)| {
                            at + way * out
                                + way.rot90() * 0.2 * jitter(ray, kink + (progress * 5.0) as i32)
                        })
                        .collect(),
                    canvas.stroke(0.05, ink),
                )
            }),
            Self::Force => [0.0, 0.2, 0.4].into_iter().for_each(|lag| {
                _ = painter.circle_stroke(
                    at,
                    scale * (0.5 + 0.6 * progress - lag),
                    canvas.stroke(0.06, ink),
                )
            }),
            Self::Mind => Glyph::Mind.paint(painter, at, scale * (0.9 - 0.6 * progress), ink),
            Self::Teleport => {
                painter.add(Shape::ellipse_stroke(
                    at + vec2(0.0, scale * 0.3),
                    vec2(0.55, 0.2) * scale * (0.5 + progress),
                    canvas.stroke(0.07, ink),
                ));
                for (ray, way) in ways {
                    let foot = at + vec2(way.x * 0.4, scale * (0.3 - 0.6 * progress));
                    painter.line_segment(
                        [foot, foot - vec2(0.0, scale * (0.7 + 0.3 * jitter(ray, 2)))],
                        canvas.stroke(0.04, ink),
                    );
                }
            }
        }
    }

    /// What marks a cell of a lasting area, besides its colour.
    pub fn glyph(self) -> Glyph {
        match self {
            Self::Plain => Glyph::Burst,
            Self::Fire => Glyph::Flame,
            Self::Ice => Glyph::Snow,
            Self::Lightning => Glyph::Zap,
            Self::Force => Glyph::Waves,
            Self::Mind => Glyph::Mind,
            Self::Teleport => Glyph::Portal,
        }
    }
}

fn shard(canvas: &Canvas, at: Pos2, length: Vec2, colour: Color32) {
    let points =
        vec![at + length, at + length.rot90() * 0.28, at - length, at - length.rot90() * 0.28];
    canvas.painter.add(Shape::convex_polygon(
        points,
        colour,
        Stroke::new(1.0, theme::faded(theme::TEXT, f32::from(colour.a()) / 255.0)),
    ));
}
