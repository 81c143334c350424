//! Boards in the menus, which show a level as it begins.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Id, Response, Sense, Ui},
};

use crate::client::{
    board::{Framing, Unlabelled, new_board},
    playback::Subject,
};

#[derive(Component)]
pub(super) struct Preview;

type Wanted = Vec<(Subject, egui::Rect)>;

/// Leaves room for a board, which shows through the page.
pub fn show(ui: &mut Ui, subject: &Subject, size: egui::Vec2) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
    let wanted = (subject.clone(), rect.intersect(ui.clip_rect()));
    ui.data_mut(|data| data.get_temp_mut_or_default::<Wanted>(Id::NULL).push(wanted));
    response
}

pub(super) fn match_boards(
    mut contexts: EguiContexts,
    mut boards: Query<(Entity, &Subject, &mut Framing), With<Preview>>,
    mut commands: Commands,
) -> Result {
    let context = contexts.ctx_mut()?;
    let mut wanted: Wanted =
        context.data_mut(|data| data.remove_temp(Id::NULL)).unwrap_or_default();
    for (board, subject, mut framing) in &mut boards {
        match wanted.extract_if(.., |(own, _)| Arc::ptr_eq(&own.battle, &subject.battle)).next() {
            Some((_, rect)) => framing.place(rect, context.pixels_per_point()),
            None => commands.entity(board).despawn(),
        }
    }
    for (subject, _) in wanted {
        commands.spawn((new_board(subject, Framing::whole_map()), Preview, Unlabelled));
        context.request_repaint();
    }
    Ok(())
}
