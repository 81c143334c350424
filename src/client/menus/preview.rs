//! Boards in the menus, which show a level as it begins.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Id, Response, Sense, Ui},
};

use crate::client::{
    board::{Framing, Unlabelled, new_board},
    playback::{Playback, Subject},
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

/// Where the board of this subject lay in the last frame.
pub fn framing(ui: &Ui, subject: &Subject) -> Option<Framing> {
    ui.data(|data| data.get_temp(id_of(subject)))
}

/// Subjects that share their extras are one scene at different moments, and share a board.
fn id_of(subject: &Subject) -> Id {
    Id::new(Arc::as_ptr(&subject.extras))
}

pub(super) fn match_boards(
    mut contexts: EguiContexts,
    mut boards: Query<(Entity, &mut Subject, &mut Playback, &mut Framing), With<Preview>>,
    mut commands: Commands,
) -> Result {
    let context = contexts.ctx_mut()?;
    let mut wanted: Wanted =
        context.data_mut(|data| data.remove_temp(Id::NULL)).unwrap_or_default();
    for (board, mut subject, mut playback, mut framing) in &mut boards {
        let id = id_of(&subject);
        let Some((now, rect)) = wanted.extract_if(.., |(own, _)| id_of(own) == id).next() else {
            context.data_mut(|data| data.remove::<Framing>(id));
            commands.entity(board).despawn();
            continue;
        };
        if !Arc::ptr_eq(&now.battle, &subject.battle) {
            *playback = Playback::settled(&now.view());
            *subject = now;
        }
        framing.place(rect, context.pixels_per_point());
        context.data_mut(|data| data.insert_temp(id, framing.clone()));
    }
    for (subject, _) in wanted {
        commands.spawn((new_board(subject, Framing::whole_map()), Preview, Unlabelled));
        context.request_repaint();
    }
    Ok(())
}
