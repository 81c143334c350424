//! The floor, pits, cover and walls, and the lamplight on them.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::{
    Framing, OnBoard,
    chunks::{area_of, chunks_in_sight},
    loading::Job,
    material::{Meshes, image_of_pixels},
    parts::{BoardSystems, Depth},
    textures::ArtMesh,
};
use crate::{
    art::{self, FloorPlan, Layer},
    client::playback::{Loading, Playback, Subject},
    grid::{Cell, Footprint, Wall},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (spawn_chunks, finish_chunks, start_chunks, match_thin_walls, dim_lamps)
            .chain()
            .in_set(BoardSystems::Match),
    );
}

/// Its children are its layers.
#[derive(Component)]
pub struct TerrainChunk {
    /// It may reach past the map.
    square: Footprint,
    /// What its children show.
    pub plan: Option<FloorPlan>,
    is_stale: bool,
}

/// There are no layers where the plan is as it was.
struct Laid {
    plan: Option<FloorPlan>,
    layers: Option<([Vec<Layer>; 2], Option<Image>)>,
}

#[derive(Component)]
struct ThinWalls {
    walls: Vec<Wall>,
    boldness: f32,
}

#[derive(Component)]
struct Lamplight;

fn spawn_chunks(
    boards: Query<(Entity, &Framing, Ref<Subject>)>,
    mut chunks: Query<(Entity, &OnBoard, &mut TerrainChunk)>,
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
            commands.spawn((OnBoard(board), TerrainChunk { square, plan: None, is_stale: true }));
        }
    }
}

fn start_chunks(
    mut chunks: Query<(Entity, &OnBoard, &mut TerrainChunk), Without<Job<Laid>>>,
    boards: Query<(&Subject, &Playback, Has<Loading>)>,
    mut commands: Commands,
) -> Result {
    for (part, board, mut chunk) in &mut chunks {
        let (subject, playback, is_loading) = boards.get(board.0)?;
        if chunk.is_stale && (is_loading || !playback.is_behind_the_map()) {
            chunk.is_stale = false;
            let (subject, square, old) = (subject.clone(), chunk.square, chunk.plan.clone());
            commands.entity(part).insert(Job::start(move || lay(&subject, square, old)));
        }
    }
    Ok(())
}

fn lay(subject: &Subject, square: Footprint, old: Option<FloorPlan>) -> Laid {
    let view = subject.view();
    let first = Cell::new(square.first.x.max(0), square.first.y.max(0));
    let last = Cell::new(
        square.last.x.min(view.map.width() - 1),
        square.last.y.min(view.map.height() - 1),
    );
    let plan = (first.x <= last.x && first.y <= last.y).then(|| {
        FloorPlan::of(&view, &subject.extras, Footprint { first, last }, subject.keeps_secrets())
    });
    let layers = (plan != old).then(|| {
        let light = plan.as_ref().filter(|plan| !plan.has_picture).map(art::light);
        (plan.as_ref().map(art::terrain).unwrap_or_default(), light.as_ref().map(image_of_pixels))
    });
    Laid { plan, layers }
}

fn finish_chunks(
    mut chunks: Query<(Entity, &OnBoard, &mut TerrainChunk, &mut Job<Laid>)>,
    mut assets: Meshes,
    mut commands: Commands,
) {
    for (part, &board, mut chunk, mut job) in &mut chunks {
        let mut part = commands.entity(part);
        let Some(Laid { plan, layers: Some(([flat, standing], light)) }) = job.finish(&mut part)
        else {
            continue;
        };
        part.despawn_children();
        if let Some(plan) = &plan {
            let area = area_of(plan.part);
            part.with_child((board, ArtMesh::Tiled(art::floor(plan), area), Depth::Floor.layer(0)));
            // A lower chunk goes over a higher one, into which its cover may reach.
            let row = Transform::from_xyz(0.0, 0.0, area.min.y / 400.0);
            spawn_layers(&mut part, board, flat, |number| Depth::Floor.layer(number + 1) * row);
            spawn_layers(&mut part, board, standing, |number| Depth::Wall.layer(number) * row);
            if let Some(light) = light {
                part.with_child((
                    board,
                    Lamplight,
                    assets.stretched(light, 1.0, area, Color32::WHITE),
                    Depth::Light.layer(0),
                ));
            }
        }
        chunk.plan = plan;
    }
}

pub(super) fn spawn_layers(
    parent: &mut EntityCommands,
    board: OnBoard,
    layers: impl IntoIterator<Item = Layer>,
    depth: impl Fn(usize) -> Transform,
) {
    for (number, layer) in layers.into_iter().filter(|layer| !layer.places.is_empty()).enumerate() {
        parent.with_child((board, ArtMesh::Copies(layer, Color32::WHITE), depth(number)));
    }
}

/// They are not made in chunks, since one wall may cross many.
fn match_thin_walls(
    boards: Query<(Entity, Ref<Subject>, &Framing)>,
    drawn: Query<(Entity, &OnBoard, &ThinWalls)>,
    mut commands: Commands,
) {
    for (board, subject, framing) in &boards {
        let (walls, boldness) = (|| subject.view().map.walls(), framing.boldness());
        match drawn.iter().find(|(_, on, _)| on.0 == board) {
            Some((.., old))
                if old.boldness == boldness && (!subject.is_changed() || old.walls == walls()) =>
            {
                continue;
            }
            Some((old, ..)) => commands.entity(old).despawn(),
            None => {}
        }
        let mut parent =
            commands.spawn((OnBoard(board), ThinWalls { walls: walls().to_vec(), boldness }));
        spawn_layers(
            &mut parent,
            OnBoard(board),
            art::thin_walls(walls(), boldness.sqrt()),
            |number| Depth::ThinWall.layer(number),
        );
    }
}

fn dim_lamps(
    mut lights: Query<(&OnBoard, &mut Visibility), With<Lamplight>>,
    boards: Query<&Framing>,
) -> Result {
    for (board, mut visibility) in &mut lights {
        let is_lit = boards.get(board.0)?.scale() >= art::LEAST_LIT_SCALE;
        visibility.set_if_neq(if is_lit { Visibility::Inherited } else { Visibility::Hidden });
    }
    Ok(())
}
