//! Paints each board's labels. One that finds no free place is left out.

use bevy::{ecs::query::QueryFilter, prelude::*};
use bevy_egui::{
    EguiContext, EguiPrimaryContextPass,
    egui::{self, LayerId, Stroke},
};

use crate::{
    art::LabelLayout,
    client::{
        board::{Framing, Label, Marks, OnBoard, SecondWindow, SecondWindowPass},
        theme,
    },
};

/// A label that is further than this from what it is about gets a line to it, in points.
const LONGEST_GAP: f32 = 8.0;

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        paint_labels::<Without<SecondWindow>>.in_set(LabelSystems),
    )
    .add_systems(SecondWindowPass, paint_labels::<With<SecondWindow>>.in_set(LabelSystems));
}

/// Panels are laid out before this, since they settle where the boards are.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LabelSystems;

fn paint_labels<InWindow: QueryFilter>(
    mut context: Single<&mut EguiContext, InWindow>,
    boards: Query<(Entity, &Framing), InWindow>,
    lists: Query<(Entity, Option<&OnBoard>, &Marks)>,
) {
    let context = context.get_mut();
    for (board, framing) in &boards {
        let painter = context.layer_painter(LayerId::background()).with_clip_rect(framing.screen());
        let own = || {
            let on_board =
                lists.iter().filter(move |(entity, on, _)| on.map_or(*entity, |on| on.0) == board);
            on_board.map(|(.., marks)| marks)
        };
        let on_screen = |rect: Rect| {
            egui::Rect::from_min_max(framing.to_screen(rect.min), framing.to_screen(rect.max))
        };
        let screen = framing.screen().with_min_y(framing.screen().top() + framing.banner);
        let mut labels: Vec<&Label> = own().flat_map(|marks| &marks.labels).collect();
        labels.retain(|label| screen.intersects(on_screen(label.about)));
        labels.sort_by(|one, other| one.rank.total_cmp(&other.rank));
        let obstacles =
            own().flat_map(|marks| &marks.obstacles).map(|&rect| plain(on_screen(rect)));
        let mut layout = LabelLayout::new(plain(screen), obstacles);
        for label in labels {
            let (about, size) =
                (plain(on_screen(label.about)), label.content.size(&painter, framing.scale()));
            let Some(rect) = layout.place(vec2(size.x, size.y), about, label.way) else { continue };
            let ends = LabelLayout::leader(rect, about).map(point);
            if ends[0].distance(ends[1]) > LONGEST_GAP && label.rank < 3.0 {
                painter.line_segment(ends, Stroke::new(1.0, theme::MUTED));
            }
            label
                .content
                .paint(&painter, egui::Rect::from_min_max(point(rect.min), point(rect.max)));
        }
    }
}

fn plain(egui::Rect { min, max }: egui::Rect) -> Rect {
    Rect { min: vec2(min.x, min.y), max: vec2(max.x, max.y) }
}

fn point(at: Vec2) -> egui::Pos2 {
    egui::pos2(at.x, at.y)
}
