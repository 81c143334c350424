//! A unit's face and the shape of its side, for the panels.

use bevy::math::{Rect as Cells, Vec2};
use bevy_egui::egui::{Color32, Id, Painter, Rect, TextureHandle, TextureOptions, pos2, vec2};

use super::{
    drawings::{egui_image, paint_part},
    theme,
};
use crate::{
    art::{Figure, Pose, side_ring},
    grid::Size,
    picture::pixels,
    rules::{UnitView, View},
    storage::{Portrait, Portraits},
};

/// The part of a figure that has its face, in cells from its feet.
const FACE: Cells = Cells { min: Vec2::new(-0.4, -1.24), max: Vec2::new(0.42, -0.42) };
const LARGE_FACE: Cells = Cells { min: Vec2::new(-0.35, -1.0), max: Vec2::new(0.45, -0.2) };

pub fn paint_portrait(
    painter: &Painter,
    rect: Rect,
    view: &View,
    unit: &UnitView,
    portraits: &Portraits,
    opacity: f32,
) {
    let (figure, tint) = (Figure::of(view, unit), theme::faded(Color32::WHITE, opacity));
    let ground = theme::side(unit.side()).lerp_to_gamma(theme::NIGHT, 0.68);
    painter.rect_filled(rect, 4.0, theme::faded(ground, opacity));
    let face = if matches!(figure.name.as_str(), "brute" | "walker") { LARGE_FACE } else { FACE };
    match portraits.get(unit.body.portrait.as_deref()) {
        Some(portrait) => paint_picture(painter, rect.shrink(1.5), portrait, tint),
        None => paint_part(painter, rect, &figure.drawing(Pose::Stand).enlarged(1), face, tint),
    }
    let (mut ring, width) = (side_ring(unit.side(), Size::ONE), rect.width() * 0.36);
    ring.style += "path{fill-opacity:1;stroke-opacity:1}";
    let corner = Rect::from_min_size(rect.max - vec2(width, width) * 0.9, vec2(width, width));
    paint_part(painter, corner, &ring, ring.bounds(), tint);
}

/// A portrait from a file.
pub fn paint_picture(painter: &Painter, rect: Rect, portrait: &Portrait, tint: Color32) {
    let context = painter.ctx();
    let side = (rect.width() * context.pixels_per_point()).ceil() as usize;
    let id = Id::new((portrait.checksum, side));
    let texture = context.data(|data| data.get_temp::<TextureHandle>(id)).or_else(|| {
        let image = egui_image(&pixels(&portrait.face, side).ok()?);
        let texture = context.load_texture("portrait", image, TextureOptions::LINEAR);
        context.data_mut(|data| data.insert_temp(id, texture.clone()));
        Some(texture)
    });
    if let Some(texture) = texture {
        painter.image(texture.id(), rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), tint);
    }
}
