//! Work that a board leaves to tasks, and the cover that hides it until it is first whole.

use bevy::{
    ecs::{query::QueryFilter, system::EntityCommands},
    prelude::*,
};
use bevy_egui::{EguiContext, EguiPrimaryContextPass, egui};

use super::{Framing, LabelSystems, OnBoard, SecondWindow, SecondWindowPass, parts::BoardSystems};
use crate::{
    client::{
        playback::{Loading, Subject},
        redraw::Redraw,
        states::Phase,
        theme,
        widgets::paint_progress,
    },
    rules::Viewer,
    task::Task,
};

/// A wait shorter than this needs no words, in seconds.
const BRIEF: f32 = 0.4;

pub fn plugin(app: &mut App) {
    app.register_required_components::<Loading, Progress>()
        .add_systems(
            Update,
            cover_for_a_new_viewer.before(BoardSystems::Match).in_set(Phase::Board),
        )
        .add_systems(Last, uncover_when_whole)
        .add_systems(
            EguiPrimaryContextPass,
            paint_covers::<Without<SecondWindow>>.after(LabelSystems),
        )
        .add_systems(SecondWindowPass, paint_covers::<With<SecondWindow>>.after(LabelSystems));
}

/// On a part of a board while it has a [`Job`].
#[derive(Component, Default)]
pub struct Busy;

#[derive(Component)]
#[require(Busy)]
pub(super) struct Job<T: Send + 'static>(Task<T>);

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(Task::queue(work))
    }

    /// Takes it off `part` once it is done.
    pub fn finish(&mut self, part: &mut EntityCommands) -> Option<T> {
        let result = self.0.poll()?;
        part.remove::<(Self, Busy)>();
        Some(result)
    }
}

#[derive(Component, Default)]
struct Progress {
    viewer: Option<(Viewer, bool)>,
    seconds: f32,
    most_jobs: usize,
    jobs: usize,
    /// One job's end may start another in the next frame.
    frames_done: u8,
}

/// What the last viewer saw must not show while the next one's board is made.
fn cover_for_a_new_viewer(
    mut boards: Query<(Entity, &Subject, &mut Progress), Changed<Subject>>,
    mut commands: Commands,
) {
    for (board, subject, mut progress) in &mut boards {
        let viewer = Some((subject.viewer, subject.keeps_secrets()));
        if progress.viewer != viewer {
            *progress = Progress { viewer, ..default() };
            commands.entity(board).insert(Loading);
        }
    }
}

fn uncover_when_whole(
    mut boards: Query<(Entity, &Framing, &mut Progress), With<Loading>>,
    busy: Query<&OnBoard, With<Busy>>,
    mut redraw: ResMut<Redraw>,
    mut commands: Commands,
) {
    if !busy.is_empty() {
        redraw.request();
    }
    for (board, _, mut progress) in boards.iter_mut().filter(|(_, framing, _)| framing.is_placed())
    {
        progress.jobs = busy.iter().filter(|part| part.0 == board).count();
        progress.most_jobs = progress.most_jobs.max(progress.jobs);
        progress.seconds += redraw.seconds;
        progress.frames_done = if progress.jobs == 0 { progress.frames_done + 1 } else { 0 };
        if progress.frames_done > 2 {
            commands.entity(board).remove::<Loading>();
        }
        redraw.request();
    }
}

fn paint_covers<InWindow: QueryFilter>(
    mut context: Single<&mut EguiContext, InWindow>,
    boards: Query<(&Framing, &Progress), (With<Loading>, InWindow)>,
) {
    let painter = context.get_mut().layer_painter(egui::LayerId::background());
    for (framing, progress) in &boards {
        painter.rect_filled(framing.screen().expand(1.0), 0.0, theme::NIGHT);
        if progress.seconds > BRIEF {
            let share = 1.0 - progress.jobs as f32 / progress.most_jobs.max(1) as f32;
            let painter = painter.with_clip_rect(framing.screen());
            paint_progress(&painter, framing.screen().center(), "Drawing the map", 0.0..=share);
        }
    }
}
