//! How a cell stands with each enemy: who is seen from it, who could strike it, and its cover.

use bevy_egui::egui::{Align2, Shape, vec2};

use super::{Canvas, middle_of};
use crate::{
    client::{glyphs::Drawing, theme},
    content::Glyph,
    grid::{Cover, Footprint},
    preview::{EnemyThreat, ThreatLevel},
};

pub fn cover_sign(cover: Cover) -> &'static str {
    match cover {
        Cover::Half => "½",
        Cover::ThreeQuarters => "¾",
        Cover::None | Cover::Total => "",
    }
}

/// A solid line comes from an enemy in range, and a dashed one from an enemy that would have to move.
pub fn paint(canvas: &Canvas, place: Footprint, threats: &[EnemyThreat]) {
    let (here, scale) = (canvas.at(middle_of(place)), canvas.scale());
    let side = |place: Footprint| f32::from(place.size().across);
    for enemy_threat in threats {
        let there = canvas.at(middle_of(enemy_threat.place));
        let way = (there - here).normalized() * scale;
        let ends = [there - way * 0.5 * side(enemy_threat.place), here + way * 0.45 * side(place)];
        match enemy_threat.threat {
            ThreatLevel::InRange => {
                canvas.arrow(ends[0], ends[1], canvas.stroke(0.04, theme::faded(theme::HARM, 0.85)))
            }
            ThreatLevel::AfterMoving => canvas.painter.extend(Shape::dashed_line(
                &ends,
                canvas.stroke(0.03, theme::faded(theme::GOLD, 0.7)),
                scale * 0.15,
                scale * 0.2,
            )),
            ThreatLevel::OutOfReach => {}
        }
        let eye = there + vec2(-0.42, -0.45) * scale * side(enemy_threat.place);
        canvas.painter.circle_filled(eye, scale * 0.2, theme::NIGHT);
        if enemy_threat.is_seen { Glyph::Eye } else { Glyph::ShutEye }.paint(
            &canvas.painter,
            eye,
            scale * 0.15,
            theme::TEXT,
        );
        if enemy_threat.threat != ThreatLevel::OutOfReach
            && !cover_sign(enemy_threat.cover).is_empty()
        {
            canvas.plate(
                ends[1].lerp(ends[0], 0.25),
                Align2::CENTER_CENTER,
                cover_sign(enemy_threat.cover),
                theme::BODY,
                theme::GOOD,
            );
        }
    }
}
