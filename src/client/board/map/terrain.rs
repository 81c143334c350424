//! The floor, pits, cover and walls, and the lamplight on them.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::chunks::{self, Chunked, area_of};
use crate::{
    art::{self, FloorPlan, Layer},
    client::{
        board::{
            Framing, OnBoard,
            loading::Job,
            material::{Meshes, image_of_pixels},
            parts::{BoardSystems, Depth, visible_if},
            textures::{ArtMesh, colour},
        },
        playback::Subject,
        theme,
    },
    grid::{Cell, Footprint, Wall},
};

pub fn plugin(app: &mut App) {
    app.add_plugins(chunks::plugin::<TerrainChunk>).add_systems(
        Update,
        (finish_chunks, match_thin_walls, dim_lamps).chain().in_set(BoardSystems::Match),
    );
}

/// Its children are its layers.
#[derive(Component, Clone, Default)]
pub struct TerrainChunk {
    /// What they show.
    pub plan: Option<FloorPlan>,
}

/// `layers` is `None` if the plan has not changed.
pub struct MadeTerrain {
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

impl Chunked for TerrainChunk {
    type Made = MadeTerrain;

    fn make(self, subject: &Subject, square: Footprint) -> MadeTerrain {
        let view = subject.view();
        let first = Cell::new(square.first.x.max(0), square.first.y.max(0));
        let last = Cell::new(
            square.last.x.min(view.map.width() - 1),
            square.last.y.min(view.map.height() - 1),
        );
        let plan = (first.x <= last.x && first.y <= last.y).then(|| {
            FloorPlan::of(
                &view,
                &subject.extras,
                Footprint { first, last },
                subject.keeps_secrets(),
            )
        });
        let layers = (plan != self.plan).then(|| {
            let light = plan.as_ref().filter(|plan| !plan.has_picture).map(art::light);
            (
                plan.as_ref().map(art::terrain).unwrap_or_default(),
                light.as_ref().map(image_of_pixels),
            )
        });
        MadeTerrain { plan, layers }
    }
}

fn finish_chunks(
    mut chunks: Query<(Entity, &OnBoard, &mut TerrainChunk, &mut Job<MadeTerrain>)>,
    mut assets: Meshes,
    mut commands: Commands,
) {
    for (part, &board, mut chunk, mut job) in &mut chunks {
        let mut part = commands.entity(part);
        let Some(MadeTerrain { plan, layers: Some(([flat, standing], light)) }) =
            job.finish(&mut part)
        else {
            continue;
        };
        part.despawn_children();
        if let Some(plan) = &plan {
            let area = area_of(plan.part);
            part.with_child((board, ArtMesh::Tiled(art::floor(plan), area), Depth::Floor.layer(0)));
            if plan.has_picture {
                let bare =
                    Sprite::from_color(colour(theme::hex(art::palette::BARE_FLOOR)), area.size());
                part.with_child((board, bare, Depth::BareFloor.at(area.center())));
            }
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
        visibility.set_if_neq(visible_if(is_lit));
    }
    Ok(())
}
