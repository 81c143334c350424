//! Drawing in cells rather than in points of the screen.

use std::collections::BTreeSet;

use bevy_egui::egui::{
    Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, epaint::Mesh, pos2, vec2,
};

use super::{Camera, centre};
use crate::{
    client::theme,
    grid::{Cell, Footprint, Map},
};

pub struct Canvas<'a> {
    pub painter: Painter,
    pub camera: &'a Camera,
    /// Drives flicker and pulse.
    pub seconds: f32,
}

impl Canvas<'_> {
    pub fn scale(&self) -> f32 {
        self.camera.scale
    }

    pub fn at(&self, point: Pos2) -> Pos2 {
        self.camera.to_screen(point)
    }

    pub fn rect(&self, cell: Cell) -> Rect {
        Rect::from_center_size(self.at(centre(cell)), Vec2::splat(self.scale()))
    }

    pub fn block(&self, place: Footprint) -> Rect {
        self.rect(place.first).union(self.rect(place.last))
    }

    /// As [`Self::region`], for the cells of a body.
    pub fn frame(&self, place: Footprint, colour: Color32) {
        let (fill, edge) = (theme::faded(colour, 0.2), self.stroke(0.05, colour));
        self.painter.rect(self.block(place), self.scale() * 0.15, fill, edge, StrokeKind::Inside);
    }

    /// A point of a cell, from (0, 0) at its top left to (1, 1).
    pub fn within(&self, cell: Cell, x: f32, y: f32) -> Pos2 {
        self.at(pos2(cell.x as f32 + x, cell.y as f32 + y))
    }

    /// A stroke whose width is a share of a cell.
    pub fn stroke(&self, share: f32, colour: Color32) -> Stroke {
        Stroke::new((self.scale() * share).max(1.0), colour)
    }

    pub fn visible_cells(&self, map: &Map) -> impl Iterator<Item = Cell> + use<> {
        let seen = self.camera.visible();
        let span = |from: f32, to: f32, size: i32| {
            (from.floor() as i32).max(0)..(to.ceil() as i32).min(size)
        };
        let columns = span(seen.min.x, seen.max.x, map.width());
        span(seen.min.y, seen.max.y, map.height())
            .flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)))
    }

    /// One mesh, since smoothed rectangles would show seams between them.
    pub fn fill(&self, rects: impl IntoIterator<Item = (Rect, Color32)>) {
        let mut mesh = Mesh::default();
        for (rect, colour) in rects {
            mesh.add_colored_rect(rect, colour);
        }
        self.painter.add(mesh);
    }

    /// Tints some cells, and draws a line around them all.
    pub fn region(&self, cells: &[Cell], fill: Color32, edge: Stroke) {
        self.fill(cells.iter().map(|&cell| (self.rect(cell), fill)));
        let inside: BTreeSet<Cell> = cells.iter().copied().collect();
        for &cell in cells {
            let rect = self.rect(cell);
            let sides = [
                ((0, -1), [rect.left_top(), rect.right_top()]),
                ((0, 1), [rect.left_bottom(), rect.right_bottom()]),
                ((-1, 0), [rect.left_top(), rect.left_bottom()]),
                ((1, 0), [rect.right_top(), rect.right_bottom()]),
            ];
            for (_, ends) in sides
                .into_iter()
                .filter(|((dx, dy), _)| !inside.contains(&Cell::new(cell.x + dx, cell.y + dy)))
            {
                self.painter.line_segment(ends, edge);
            }
        }
    }

    pub fn cross(&self, middle: Pos2, radius: f32, stroke: Stroke) {
        for way in [vec2(radius, radius), vec2(radius, -radius)] {
            self.painter.line_segment([middle - way, middle + way], stroke);
        }
    }

    pub fn arrow(&self, from: Pos2, to: Pos2, stroke: Stroke) {
        let back = (from - to).normalized() * self.scale() * 0.2;
        self.painter.line_segment([from, to], stroke);
        self.painter
            .line(vec![to + back + back.rot90() * 0.8, to, to + back - back.rot90() * 0.8], stroke);
    }

    /// Where words on a dark plate would go, kept on the screen.
    pub fn plate_rect(&self, at: Pos2, anchor: Align2, text: &str, size: f32) -> Rect {
        let words = self.painter.layout_no_wrap(text.into(), theme::font(size), theme::TEXT).size();
        let (rect, screen) =
            (anchor.anchor_size(at, words + vec2(8.0, 2.0)), self.painter.clip_rect());
        let on_screen = screen.contains(at) || screen.intersects(rect);
        let shift =
            (screen.min - rect.min).max(Vec2::ZERO) + (screen.max - rect.max).min(Vec2::ZERO);
        rect.translate(if on_screen { shift } else { Vec2::ZERO })
    }

    pub fn plate_in(&self, rect: Rect, text: &str, size: f32, colour: Color32) {
        let opacity = f32::from(colour.a()) / 255.0;
        let (fill, edge) = (
            theme::faded(theme::NIGHT, 0.92 * opacity),
            Stroke::new(1.0, theme::faded(colour, 0.7)),
        );
        self.painter.rect(rect, 4.0, fill, edge, StrokeKind::Inside);
        self.painter.text(rect.center(), Align2::CENTER_CENTER, text, theme::font(size), colour);
    }

    pub fn plate(&self, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) {
        self.plate_in(self.plate_rect(at, anchor, text, size), text, size, colour);
    }
}
