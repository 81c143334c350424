//! Soft-edged darkness over the cells that a side is not watching.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::chunks::{self, Chunk, ChunkSystems, Chunked, area_of};
use crate::{
    client::{
        board::{
            OnBoard,
            loading::Job,
            material::{Meshes, image_of},
            parts::{BoardSystems, Depth},
            textures::colour,
        },
        playback::Subject,
        theme,
    },
    grid::{Cell, Footprint},
    rules::{View, Viewer, senses},
    session::is_out_of_sight,
};

pub const OUT_OF_SIGHT: &str = "That is out of the party's sight.";

/// Over a cell in which a unit could stand unseen.
const VEIL: f32 = 0.74;
/// Over ground that the players have explored, and do not see now.
const REMEMBERED: f32 = 0.6;
/// It is flat and chequered, so that it is not taken for a shadow.
const MIST: [Color32; 2] = [theme::hex(0x0e111d), theme::hex(0x232840)];
/// Pixels along a cell.
const DETAIL: i32 = 8;

pub fn plugin(app: &mut App) {
    app.add_plugins(chunks::plugin::<FogChunk>)
        .add_systems(Update, finish_chunks.in_set(BoardSystems::Match))
        .add_systems(
            PostUpdate,
            cover_new_chunks.after(ChunkSystems).before(TransformSystems::Propagate),
        );
}

/// Its child is its fog.
#[derive(Component, Clone, Default)]
struct FogChunk;

/// The cells that have any fog, and an image of it.
type Shade = Option<(Footprint, Image)>;

/// Whether nothing is to be told of a cell while the players look at the GM's table.
pub fn conceals(view: &View, cell: Cell) -> bool {
    is_out_of_sight(view, cell) && !is_under_a_large_unit(view, cell)
}

/// One that is seen is shown whole, even if only a corner of it is in sight.
fn is_under_a_large_unit(view: &View, cell: Cell) -> bool {
    view.standing_at(cell).is_some_and(|unit| unit.is_large() && unit.is_seen())
}

fn opacity(subject: &Subject, view: &View, cell: Cell) -> f32 {
    let keeps_secrets = subject.keeps_secrets();
    let (Viewer::Side(side), Some(terrain)) = (view.viewer, view.map.terrain(cell)) else {
        return f32::from(keeps_secrets);
    };
    if (!terrain.is_solid() && senses::watches(view, side, cell))
        || is_under_a_large_unit(view, cell)
    {
        0.0
    } else if keeps_secrets && conceals(view, cell) {
        if subject.extras.explored.contains(cell) { REMEMBERED } else { 1.0 }
    } else if terrain.is_solid() {
        0.0
    } else {
        VEIL
    }
}

/// Until its fog has been made, all of a chunk is taken to be out of sight.
fn cover_new_chunks(
    chunks: Query<(Entity, &OnBoard, &Chunk), Added<FogChunk>>,
    boards: Query<&Subject>,
    mut commands: Commands,
) -> Result {
    for (part, &board, chunk) in &chunks {
        let (subject, area) = (boards.get(board.0)?, area_of(chunk.square));
        if subject.viewer != Viewer::All {
            let night =
                colour(theme::NIGHT).with_alpha(if subject.keeps_secrets() { 1.0 } else { VEIL });
            commands.entity(part).with_child((
                board,
                Sprite::from_color(night, area.size()),
                Depth::Fog.at(area.center()),
            ));
        }
    }
    Ok(())
}

impl Chunked for FogChunk {
    type Made = Shade;

    fn make(self, subject: &Subject, square: Footprint) -> Shade {
        let (view, around) = (subject.view(), grown(square, 2));
        let cells: Vec<f32> = around.cells().map(|cell| opacity(subject, &view, cell)).collect();
        let width = around.last.x - around.first.x + 1;
        let at = |cell: IVec2| {
            cells[((cell.y - around.first.y) * width + cell.x - around.first.x) as usize]
        };
        // Clear ground is left out, since even clear pixels cost a software renderer time.
        let fogged = grown(square, 1)
            .cells()
            .map(|cell| ivec2(cell.x, cell.y))
            .filter(|&cell| at(cell) > 0.0);
        let (first, last) = fogged
            .map(|cell| (cell - 1, cell + 1))
            .reduce(|(first, last), (from, to)| (first.min(from), last.max(to)))?;
        let [first, last] = [first, last].map(|end| square.nearest_to(Cell::new(end.x, end.y)));
        let (origin, size) = (
            ivec2(first.x, first.y) * DETAIL - 1,
            ivec2(last.x - first.x + 1, last.y - first.y + 1) * DETAIL + 2,
        );
        let colours = if subject.keeps_secrets() { [theme::NIGHT; 2] } else { MIST };
        let rgba = (0..size.y)
            .flat_map(|y| (0..size.x).map(move |x| origin + ivec2(x, y)))
            .flat_map(|pixel| {
                let near =
                    |dx: i32, dy: i32| at((pixel + ivec2(dx, dy)).div_euclid(IVec2::splat(DETAIL)));
                let rows = [-1, 0, 1].map(|dy| [-1, 0, 1].map(|dx| near(dx, dy)));
                let block = rows.as_flattened();
                // What is secret stays wholly covered, so there the soft edge lies on the cells that are seen.
                let opacity = if near(0, 0) == 1.0 { 1.0 } else { block.iter().sum::<f32>() / 9.0 };
                let [red, green, blue, _] =
                    colours[usize::from((pixel.x + pixel.y) % 2 == 0)].to_array();
                [red, green, blue, (opacity * 255.0) as u8]
            });
        Some((Footprint { first, last }, image_of(size.as_uvec2(), rgba.collect())))
    }
}

fn grown(Footprint { first, last }: Footprint, by: i32) -> Footprint {
    Footprint {
        first: Cell::new(first.x - by, first.y - by),
        last: Cell::new(last.x + by, last.y + by),
    }
}

fn finish_chunks(
    mut chunks: Query<(Entity, &OnBoard, &mut Job<Shade>)>,
    mut assets: Meshes,
    mut commands: Commands,
) {
    for (part, &board, mut job) in &mut chunks {
        let mut part = commands.entity(part);
        let Some(shade) = job.finish(&mut part) else { continue };
        part.despawn_children();
        if let Some((cells, image)) = shade {
            part.with_child((
                board,
                assets.stretched(image, 1.0, area_of(cells), Color32::WHITE),
                Depth::Fog.layer(0),
            ));
        }
    }
}
