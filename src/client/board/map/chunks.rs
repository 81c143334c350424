//! The squares in which terrain and fog are made, so that only what is on the screen costs anything.

use bevy::prelude::*;
use bevy_egui::EguiPostUpdateSet;

use crate::{
    art::{cell_under, corner},
    client::{
        board::{Framing, OnBoard, loading::Job, parts::BoardSystems},
        playback::{Loading, Playback, Subject},
    },
    grid::{Cell, Footprint},
};

/// In cells.
const SIDE: i32 = 40;

/// Something that is made a chunk at a time, on another thread, and again whenever the subject changes.
pub trait Chunked: Component + Clone + Default {
    /// The chunk gets a `Job` of this.
    type Made: Send;

    fn make(self, subject: &Subject, square: Footprint) -> Self::Made;
}

pub(super) fn plugin<T: Chunked>(app: &mut App) {
    // After the panels have panned the board, so that no frame shows ground that has no fog yet.
    app.add_systems(
        PostUpdate,
        match_chunks::<T>.in_set(ChunkSystems).after(EguiPostUpdateSet::EndPass),
    )
    .add_systems(Update, start_chunks::<T>.in_set(BoardSystems::Draw));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ChunkSystems;

#[derive(Component)]
pub struct Chunk {
    /// It may reach past the map.
    pub square: Footprint,
    is_stale: bool,
}

fn match_chunks<T: Chunked>(
    boards: Query<(Entity, &Framing, Ref<Subject>)>,
    mut chunks: Query<(Entity, &OnBoard, &mut Chunk), With<T>>,
    mut commands: Commands,
) {
    for (board, framing, subject) in &boards {
        let mut wanted = chunks_in_sight(framing);
        for (part, _, mut chunk) in chunks.iter_mut().filter(|(_, on, _)| on.0 == board) {
            chunk.is_stale |= subject.is_changed();
            if wanted.extract_if(.., |square| *square == chunk.square).count() == 0 {
                commands.entity(part).despawn();
            }
        }
        for square in wanted {
            commands.spawn((OnBoard(board), Chunk { square, is_stale: true }, T::default()));
        }
    }
}

fn start_chunks<T: Chunked>(
    mut chunks: Query<(Entity, &OnBoard, &mut Chunk, &T), Without<Job<T::Made>>>,
    boards: Query<(&Subject, &Playback, Has<Loading>)>,
    mut commands: Commands,
) -> Result {
    for (part, board, mut chunk, old) in &mut chunks {
        let (subject, playback, is_loading) = boards.get(board.0)?;
        if chunk.is_stale && (is_loading || !playback.is_behind_the_map()) {
            chunk.is_stale = false;
            let (subject, square, old) = (subject.clone(), chunk.square, old.clone());
            commands.entity(part).insert(Job::start(move || old.make(&subject, square)));
        }
    }
    Ok(())
}

/// The chunks that a board shows, or would after a small pan.
/// They start outside the map's corner, so that a small map and its surroundings need few.
fn chunks_in_sight(framing: &Framing) -> Vec<Footprint> {
    const OFFSET: i32 = 4;
    if !framing.is_placed() {
        return Vec::new();
    }
    let seen = framing.visible().inflate(1.0);
    let [first, last] =
        [seen.min, seen.max].map(|end| cell_under((end + OFFSET as f32) / SIDE as f32));
    let chunk = |number: Cell| {
        let first = Cell::new(number.x * SIDE - OFFSET, number.y * SIDE - OFFSET);
        Footprint { first, last: Cell::new(first.x + SIDE - 1, first.y + SIDE - 1) }
    };
    Footprint { first, last }.cells().map(chunk).collect()
}

pub fn area_of(part: Footprint) -> Rect {
    Rect { min: corner(part.first), max: corner(part.last) + 1.0 }
}
