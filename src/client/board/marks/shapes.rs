//! Gives each listed mark an entity, and that its meshes.

use std::collections::BTreeSet;

use bevy::{math::Affine2, prelude::*};
use bevy_egui::egui::Color32;

use super::Mark;
use crate::{
    art::{self, Drawing, Figure, Layer, Pose, along, corner, middle_of},
    client::{
        board::{
            Fill, Framing, Marks, OnBoard,
            parts::{BoardSystems, Depth},
            textures::ArtMesh,
        },
        playback::Subject,
    },
    grid::{Cell, Size},
};

/// In cells.
const DASH: f32 = 0.17;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (match_marks, shape_marks).chain().in_set(BoardSystems::Mark));
}

#[derive(Component)]
#[relationship(relationship_target = MarkEntities)]
struct ListedBy(Entity);

#[derive(Component)]
#[relationship_target(relationship = ListedBy, linked_spawn)]
struct MarkEntities(Vec<Entity>);

/// What its meshes were made for.
#[derive(Component, Clone, Copy, Default, PartialEq)]
struct Shaped {
    boldness: f32,
    is_under_fog: bool,
}

fn match_marks(
    lists: Query<(Entity, Option<&OnBoard>, &Marks, Option<&MarkEntities>), Changed<Marks>>,
    marks: Query<&Mark>,
    mut commands: Commands,
) {
    for (owner, board, list, entities) in &lists {
        let mut wanted: Vec<&Mark> = list.shapes.iter().collect();
        for entity in entities.into_iter().flat_map(RelationshipTarget::iter) {
            match wanted.iter().position(|&mark| marks.get(entity) == Ok(mark)) {
                Some(kept) => _ = wanted.remove(kept),
                None => commands.entity(entity).despawn(),
            }
        }
        for mark in wanted {
            commands.spawn((
                board.copied().unwrap_or(OnBoard(owner)),
                ListedBy(owner),
                mark.clone(),
                Shaped::default(),
            ));
        }
    }
}

fn shape_marks(
    mut marks: Query<(Entity, &OnBoard, &Mark, &mut Shaped)>,
    boards: Query<(&Framing, &Subject)>,
    mut commands: Commands,
) -> Result {
    for (entity, &board, mark, mut shaped) in &mut marks {
        let (framing, subject) = boards.get(board.0)?;
        let boldness = framing.boldness();
        if !shaped.set_if_neq(Shaped { boldness, is_under_fog: subject.keeps_secrets() }) {
            continue;
        }
        let ground = if shaped.is_under_fog { Depth::UnderFog } else { Depth::Ground };
        let depth = match mark {
            // What stands in a zone is drawn over its stripes.
            Mark::Cells(_, fill, _) if *fill == Fill::HAZARD => Depth::Light.layer(10),
            // A range goes under whatever else marks the same cells.
            Mark::Cells(_, fill, _) => ground.layer(if *fill == Fill::RANGE { 0 } else { 10 }),
            Mark::Sign { is_on_ground: true, .. } | Mark::Side(..) => ground.layer(20),
            Mark::Ghost(..) => Depth::Ring.layer(10),
            Mark::Line { is_on_ground: true, .. } => ground.layer(30),
            Mark::Line { .. } => Depth::Air.layer(0),
            Mark::Sign { .. } => Depth::Air.layer(10),
        };
        let mut entity = commands.entity(entity);
        entity.despawn_children().insert(depth);
        let (layers, tint) = layers_of(mark, boldness);
        for (number, layer) in (0_u8..).zip(layers).filter(|(_, layer)| !layer.places.is_empty()) {
            let above = Transform::from_xyz(0.0, 0.0, 0.01 * f32::from(number));
            entity.with_child((board, ArtMesh::Copies(layer, tint), above));
        }
    }
    Ok(())
}

fn layers_of(mark: &Mark, boldness: f32) -> (Vec<Layer>, Color32) {
    let layer = |name: &str, places: Vec<Affine2>| Layer { drawing: Drawing::new(name), places };
    match *mark {
        Mark::Cells(ref cells, Fill { pattern, edge }, colour) => {
            let inside = pattern.map(|name| {
                layer(
                    name,
                    cells.iter().map(|&cell| Affine2::from_translation(corner(cell))).collect(),
                )
            });
            let around = (edge > 0.0).then(|| layer("marks/line", outline(cells, edge * boldness)));
            (inside.into_iter().chain(around).collect(), colour)
        }
        Mark::Line { ref points, thickness, is_dashed, colour, .. } => {
            let thickness = thickness * boldness;
            let pieces = points.windows(2).flat_map(|ends| {
                let dashes = if is_dashed {
                    (ends[0].distance(ends[1]) / DASH / boldness / 2.0).round().max(1.0)
                } else {
                    1.0
                };
                let share = if is_dashed { 0.55 } else { 1.0 };
                let at = move |place: f32| ends[0].lerp(ends[1], place / dashes);
                (0..dashes as u16)
                    .map(f32::from)
                    .map(move |dash| along(at(dash), at(dash + share), thickness))
            });
            (vec![layer("marks/line", pieces.collect())], colour)
        }
        Mark::Sign { drawing, place, colour, .. } => {
            let enlargement = place.matrix2.x_axis.length().round().clamp(1.0, 4.0) as u8;
            (
                vec![Layer {
                    drawing: Drawing::new(drawing).enlarged(enlargement),
                    places: vec![place],
                }],
                colour,
            )
        }
        Mark::Side(side, place) => (
            vec![Layer { drawing: art::side_ring(side, Size::ONE), places: vec![place] }],
            Color32::WHITE,
        ),
        Mark::Ghost(ref figure, place) => {
            let (size, feet) =
                (f32::from(figure.size), middle_of(place) + art::feet_of(place.size()));
            let at = |scale: f32| {
                vec![Affine2::from_scale_angle_translation(Vec2::splat(size * scale), 0.0, feet)]
            };
            let ring =
                Layer { drawing: art::side_ring(figure.side, place.size()), places: at(1.0) };
            let body = Layer { drawing: figure.drawing(Pose::Stand), places: at(Figure::SCALE) };
            (vec![ring, body], Color32::from_white_alpha(130))
        }
    }
}

/// A line along each side that no two of the cells share.
fn outline(cells: &[Cell], thickness: f32) -> Vec<Affine2> {
    let inside: BTreeSet<Cell> = cells.iter().copied().collect();
    let sides = cells.iter().flat_map(|&cell| art::SIDES.map(|side| (cell, side)));
    sides
        .filter(|(cell, ((dx, dy), ..))| !inside.contains(&Cell::new(cell.x + dx, cell.y + dy)))
        .map(|(cell, (_, from, to))| {
            // Each runs on a little, to fill the corners.
            let more = (to - from) * 0.03 * thickness;
            along(corner(cell) + from - more, corner(cell) + to + more, thickness)
        })
        .collect()
}
