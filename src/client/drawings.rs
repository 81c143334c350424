//! The art's drawings in egui: the icons of powers and conditions, and parts of any other.

use bevy::math::Rect as Cells;
use bevy_egui::egui::{
    Color32, ColorImage, Id, Painter, Pos2, Rect, TextureHandle, TextureOptions, Vec2, pos2,
};
use resvg::tiny_skia::Pixmap;

use super::theme;
use crate::{art::Drawing, content::Glyph, picture::Icon};

pub trait Paint {
    fn paint(self, painter: &Painter, middle: Pos2, radius: f32, colour: Color32);
}

impl Paint for Glyph {
    fn paint(self, painter: &Painter, middle: Pos2, radius: f32, colour: Color32) {
        let drawing = Drawing::of_glyph(self);
        paint_part(
            painter,
            Rect::from_center_size(middle, Vec2::splat(radius * 2.3)),
            &drawing,
            drawing.bounds(),
            colour,
        );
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

pub fn egui_image(pixels: &Pixmap) -> ColorImage {
    let size = [pixels.width(), pixels.height()].map(|side| side as usize);
    ColorImage::from_rgba_premultiplied(size, pixels.data())
}

/// `part` is in the drawing's own cells.
pub fn paint_part(painter: &Painter, rect: Rect, drawing: &Drawing, part: Cells, tint: Color32) {
    let context = painter.ctx();
    let scale = (rect.width() * context.pixels_per_point() / part.width()).round();
    let id = Id::new((&drawing.name, &drawing.style, scale as u32));
    let known = context.data(|data| data.get_temp::<(TextureHandle, Cells)>(id));
    let (texture, bounds) = known.unwrap_or_else(|| {
        let image = egui_image(&drawing.pixels(scale));
        let texture = context.load_texture(&drawing.name, image, TextureOptions::LINEAR);
        let made = (texture, drawing.bounds());
        context.data_mut(|data| data.insert_temp(id, made.clone()));
        made
    });
    let [from, to] = [part.min, part.max].map(|end| (end - bounds.min) / bounds.size());
    painter.image(
        texture.id(),
        rect,
        Rect::from_min_max(pos2(from.x, from.y), pos2(to.x, to.y)),
        tint,
    );
}
