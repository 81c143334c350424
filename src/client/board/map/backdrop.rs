//! A level's own picture, under the grid.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use crate::{
    client::{
        board::{
            Label, Marks, OnBoard,
            loading::Job,
            material::{Meshes, image_of_pixels},
            parts::{BoardSystems, Depth},
        },
        playback::Subject,
        theme,
    },
    picture::pixels,
};

/// Within the texture limit of any graphics card that can run the game.
const LONGEST_SIDE: usize = 4096;
/// So that figures and areas stand out from any picture.
const DIMMED: Color32 = theme::hex(0xa0a0a8);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (match_pictures, finish_decoding).chain().in_set(BoardSystems::Match));
}

/// Holds its picture's bytes, to tell when the picture changes.
#[derive(Component)]
struct Backdrop(Arc<[u8]>);

type Decoded = Result<Image, String>;

fn match_pictures(
    boards: Query<(Entity, &Subject), Changed<Subject>>,
    backdrops: Query<(Entity, &OnBoard, &Backdrop)>,
    mut commands: Commands,
) {
    for (board, subject) in &boards {
        let picture = subject.extras.picture.as_ref();
        let mut kept = None;
        for (part, _, Backdrop(bytes)) in backdrops.iter().filter(|(_, on, _)| on.0 == board) {
            if picture.is_some_and(|(_, bitmap)| Arc::ptr_eq(bytes, &bitmap.bytes)) {
                kept = Some(part);
            } else {
                commands.entity(part).despawn();
            }
        }
        let Some((placement, bitmap)) = picture.cloned() else { continue };
        let part = kept.unwrap_or_else(|| {
            let backdrop = Backdrop(Arc::clone(&bitmap.bytes));
            let decode = move || {
                pixels(&bitmap, LONGEST_SIDE)
                    .map(|pixels| image_of_pixels(&pixels))
                    .map_err(|error| error.to_string())
            };
            commands.spawn((OnBoard(board), backdrop, Job::<Decoded>::start(decode))).id()
        });
        let size = Vec2::from(placement.size(subject.view().map));
        commands.entity(part).insert(
            Depth::Picture
                .at(Vec2::from(placement.top_left) + size / 2.0)
                .with_scale(size.extend(1.0)),
        );
    }
}

fn finish_decoding(
    mut jobs: Query<(Entity, &Transform, &mut Job<Decoded>)>,
    mut assets: Meshes,
    mut commands: Commands,
) {
    for (part, transform, mut job) in &mut jobs {
        let mut part = commands.entity(part);
        let middle = transform.translation.xy() * vec2(1.0, -1.0);
        match job.finish(&mut part) {
            Some(Ok(image)) => part.insert(assets.stretched(
                image,
                0.0,
                Rect::from_center_size(Vec2::ZERO, Vec2::ONE),
                DIMMED,
            )),
            Some(Err(why)) => {
                let mut marks = Marks::default();
                marks.label(Label::words(why, theme::HARM).at(middle));
                part.insert(marks)
            }
            None => continue,
        };
    }
}
