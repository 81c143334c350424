//! A unit's face and the shape of its side, for the panels.

use bevy::math::{Rect as Cells, Vec2};
use bevy_egui::egui::{
    Color32, ColorImage, Id, Painter, Rect, TextureHandle, TextureOptions, pos2, vec2,
};

use super::theme;
use crate::{
    art::{Drawing, Figure, Pose, side_ring},
    grid::Size,
    rules::{UnitView, View},
};

/// The part of a figure that has its face, in cells from its feet.
const FACE: Cells = Cells { min: Vec2::new(-0.4, -1.24), max: Vec2::new(0.42, -0.42) };
const LARGE_FACE: Cells = Cells { min: Vec2::new(-0.35, -1.0), max: Vec2::new(0.45, -0.2) };

pub fn paint_portrait(painter: &Painter, rect: Rect, view: &View, unit: &UnitView, opacity: f32) {
    let (figure, tint) = (Figure::of(view, unit), theme::faded(Color32::WHITE, opacity));
    let ground = theme::side(unit.side()).lerp_to_gamma(theme::NIGHT, 0.68);
    painter.rect_filled(rect, 4.0, theme::faded(ground, opacity));
    let face = if matches!(figure.name.as_str(), "brute" | "walker") { LARGE_FACE } else { FACE };
    paint_part(painter, rect, &figure.drawing(Pose::Stand).enlarged(1), face, tint);
    let (mut ring, width) = (side_ring(unit.side(), Size::ONE), rect.width() * 0.36);
    ring.style += "path{fill-opacity:1;stroke-opacity:1}";
    let corner = Rect::from_min_size(rect.max - vec2(width, width) * 0.9, vec2(width, width));
    paint_part(painter, corner, &ring, ring.bounds(), tint);
}

fn paint_part(painter: &Painter, rect: Rect, drawing: &Drawing, part: Cells, tint: Color32) {
    let context = painter.ctx();
    let scale = (rect.width() * context.pixels_per_point() / part.width()).round();
    let id = Id::new((&drawing.name, &drawing.style, scale as u32));
    let texture = context.data(|data| data.get_temp::<TextureHandle>(id)).unwrap_or_else(|| {
        let pixels = drawing.pixels(scale);
        let size = [pixels.width(), pixels.height()].map(|side| side as usize);
        let texture = context.load_texture(
            &drawing.name,
            ColorImage::from_rgba_premultiplied(size, pixels.data()),
            TextureOptions::LINEAR,
        );
        context.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    });
    let bounds = drawing.bounds();
    let [from, to] = [part.min, part.max].map(|end| (end - bounds.min) / bounds.size());
    painter.image(
        texture.id(),
        rect,
        Rect::from_min_max(pos2(from.x, from.y), pos2(to.x, to.y)),
        tint,
    );
}
