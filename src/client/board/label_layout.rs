//! Gives each label a place where it covers no unit and no other label. One with no such place is left out.

use bevy::{ecs::query::QueryFilter, prelude::*};
use bevy_egui::{
    EguiContext, EguiPrimaryContextPass,
    egui::{self, LayerId, Stroke},
};

use super::{Framing, Label, Marks, OnBoard, SecondWindow, SecondWindowPass};
use crate::client::theme;

/// How far a label may stray from what it is about, and by what steps, in points.
const STRAYS: [f32; 8] = [0.0, 8.0, 18.0, 30.0, 44.0, 60.0, 80.0, 104.0];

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
        let obstacles = own().flat_map(|marks| &marks.obstacles).map(|&rect| on_screen(rect));
        let mut layout =
            Layout { screen, taken: obstacles.filter(|&rect| screen.intersects(rect)).collect() };
        for label in labels {
            let (about, size) =
                (on_screen(label.about), label.content.size(&painter, framing.scale()));
            let Some(rect) = layout.place(size, about, label.way) else { continue };
            let ends = [rect.clamp(about.center()), about.clamp(rect.center())];
            if ends[0].distance(ends[1]) > STRAYS[1] && label.rank < 3.0 {
                painter.line_segment(ends, Stroke::new(1.0, theme::MUTED));
            }
            label.content.paint(&painter, rect);
        }
    }
}

struct Layout {
    screen: egui::Rect,
    taken: Vec<egui::Rect>,
}

impl Layout {
    /// The free place that is nearest to `about`, and of those the nearest to the side that `way` points to.
    fn place(&mut self, size: egui::Vec2, about: egui::Rect, way: Vec2) -> Option<egui::Rect> {
        const WAYS: [(f32, f32); 8] = [
            (0.0, -1.0),
            (0.0, 1.0),
            (1.0, 0.0),
            (-1.0, 0.0),
            (1.0, -1.0),
            (-1.0, -1.0),
            (1.0, 1.0),
            (-1.0, 1.0),
        ];
        let reach = about.expand2(size + egui::Vec2::splat(STRAYS[STRAYS.len() - 1] + 2.0));
        let near: Vec<egui::Rect> =
            self.taken.iter().copied().filter(|other| other.intersects(reach)).collect();
        let tries = STRAYS.into_iter().flat_map(|stray| {
            [way.into()].into_iter().chain(WAYS).map(move |way| {
                let out = (about.size() + size) / 2.0 + egui::Vec2::splat(stray + 1.0);
                egui::Rect::from_center_size(about.center() + egui::Vec2::from(way) * out, size)
            })
        });
        let kept_on_screen = |rect: egui::Rect| {
            rect.translate(
                (self.screen.min - rect.min).max(egui::Vec2::ZERO)
                    + (self.screen.max - rect.max).min(egui::Vec2::ZERO),
            )
        };
        let place = tries
            .map(kept_on_screen)
            .find(|rect| near.iter().all(|other| !other.intersects(rect.shrink(0.25))))?;
        self.taken.push(place);
        Some(place)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn no_label_covers_a_unit_or_another_label() {
        let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(600.0, 400.0));
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for crowd in 1..40 {
            let mut somewhere =
                || egui::pos2(rng.random_range(0.0..600.0), rng.random_range(0.0..400.0));
            let units: Vec<_> = (0..crowd)
                .map(|_| egui::Rect::from_center_size(somewhere(), egui::vec2(30.0, 56.0)))
                .collect();
            let (mut layout, mut all) = (Layout { screen, taken: units.clone() }, units.clone());
            for (&unit, size) in
                units.iter().flat_map(|unit| [(unit, (44.0, 13.0)), (unit, (80.0, 48.0))])
            {
                let Some(rect) = layout.place(size.into(), unit, Vec2::Y) else {
                    assert!(crowd > 10, "there is room for the labels of {crowd}");
                    continue;
                };
                assert!(screen.expand(0.01).contains_rect(rect));
                assert!(all.iter().all(|other| !other.intersects(rect.shrink(0.5))), "{crowd}");
                all.push(rect);
            }
        }
    }
}
