//! The head and hands that tell one kind of unit from another. They go by what the viewer knows of it.

use std::f32::consts::PI;

use bevy_egui::egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};

use crate::{
    client::{glyphs::Drawing, theme},
    content::Glyph,
    rules::UnitView,
};

const SKINS: [Color32; 5] = [
    theme::hex(0xf2cfb0),
    theme::hex(0xd9a67c),
    theme::hex(0xb47c52),
    theme::hex(0x8a5a3a),
    theme::hex(0xe8bd92),
];

/// `body` is the middle of a badge of this `radius`.
pub fn paint(painter: &Painter, body: Pos2, radius: f32, unit: &UnitView, opacity: f32) {
    let (head, size) = (body - vec2(0.0, radius * 1.12), radius * 0.55);
    let ink = |colour: Color32| theme::faded(colour, opacity);
    let edge = Stroke::new((radius * 0.07).max(1.0), ink(theme::NIGHT));
    let at = |x: f32, y: f32| head + vec2(x, y) * size;
    let piece = |points: Vec<Pos2>, colour: Color32| {
        _ = painter.add(Shape::convex_polygon(points, ink(colour), edge))
    };
    let dome = |from: f32| {
        (0..=8_u8)
            .map(|step| {
                head + Vec2::angled(PI + from + (PI - 2.0 * from) * f32::from(step) / 8.0)
                    * size
                    * 1.12
            })
            .collect()
    };
    let talent =
        unit.powers.talents.iter().max_by_key(|(_, score)| *score).map(|&(talent, _)| talent);
    let is_armed = unit.arms.weapon.as_ref().map(|weapon| weapon.mode.range.is_some());

    if unit.is_adept() {
        piece(
            vec![at(0.0, -1.75), at(1.15, -0.4), at(1.25, 0.8), at(-1.25, 0.8), at(-1.15, -0.4)],
            theme::PSI.lerp_to_gamma(theme::NIGHT, 0.25),
        );
    }
    let skin = SKINS[unit.name().bytes().map(usize::from).sum::<usize>() % SKINS.len()];
    painter.circle(head, size * if unit.is_adept() { 0.78 } else { 1.0 }, ink(skin), edge);
    match (talent, is_armed) {
        _ if unit.is_adept() => {}
        (Some(talent), _) => {
            [-0.65, 0.65, 0.0].into_iter().for_each(|x: f32| {
                piece(
                    vec![at(x - 0.4, -0.6), at(x * 1.5, -1.65 + x.abs() * 0.4), at(x + 0.4, -0.6)],
                    theme::talent(talent),
                )
            });
            piece(dome(0.3), theme::talent(talent));
        }
        (None, Some(true)) => {
            piece(dome(0.1), theme::STEEL.lerp_to_gamma(theme::NIGHT, 0.35));
            painter.line_segment(
                [at(-1.3, -0.15), at(1.3, -0.15)],
                Stroke::new(size * 0.22, ink(theme::STEEL)),
            );
        }
        (None, Some(false)) => {
            _ = painter.line_segment(
                [at(-0.95, -0.45), at(0.95, -0.45)],
                Stroke::new(size * 0.35, ink(theme::side(unit.side()))),
            )
        }
        (None, None) => piece(dome(0.4), theme::WOOD_DARK),
    }
    for x in [-0.35, 0.35] {
        painter.circle_filled(at(x, 0.2), size * 0.14, ink(theme::NIGHT));
    }

    let emblem =
        talent.map(|talent| (Glyph::of_talent(talent), theme::talent(talent))).or(is_armed
            .map(|shoots| (if shoots { Glyph::Sights } else { Glyph::Blade }, theme::STEEL)));
    if let Some((glyph, colour)) = emblem {
        let selection = body + vec2(-1.22, -0.1) * radius;
        painter.circle_filled(selection, radius * 0.52, ink(theme::NIGHT));
        glyph.paint(painter, selection, radius * 0.4, ink(colour));
    }
}
