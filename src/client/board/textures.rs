//! Turns SVG drawings into textures, at the size at which each board shows them.

use std::collections::HashMap;

use bevy::{
    image::{ImageAddressMode, ImageSampler},
    prelude::*,
    render::render_resource::TextureFormat,
    sprite::Anchor,
};
use bevy_egui::egui::Color32;

use super::{
    Framing, OnBoard,
    loading::Job,
    material::{ArtMaterial, Meshes, corners, image_of_pixels, mesh_of},
    parts::BoardSystems,
};
use crate::art::{Drawing, Layer};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (show_sprites, show_meshes, finish_drawing, start_drawing)
            .chain()
            .in_set(BoardSystems::Draw),
    );
}

/// A drawing as a sprite, whose origin is at the entity's transform.
#[derive(Component, Clone, PartialEq)]
#[require(Sprite)]
pub(super) struct ArtSprite(pub Drawing);

/// Many copies of a drawing as one mesh, in the map's coordinates.
#[derive(Component)]
pub(super) enum ArtMesh {
    Copies(Layer, Color32),
    /// Repeated from the map's top left, over a rectangle.
    Tiled(Drawing, Rect),
}

/// What a texture is for, which settles its format and how it is sampled.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum TextureUse {
    Sprite,
    Copies,
    Tiled,
}

type Key = (Drawing, TextureUse);

struct Texture {
    image: Handle<Image>,
    bounds: Rect,
    material: Option<Handle<ArtMaterial>>,
    /// The pixels to a cell with which it was last drawn.
    scale: Option<f32>,
}

#[derive(Component, Default)]
pub(super) struct Textures(HashMap<Key, Texture>);

impl Textures {
    fn get(&mut self, key: Key, images: &Assets<Image>) -> &mut Texture {
        self.0.entry(key).or_insert_with_key(|(drawing, _)| Texture {
            image: images.reserve_handle(),
            bounds: drawing.bounds(),
            material: None,
            scale: None,
        })
    }

    /// Has a sprite's drawing ready before it is first shown.
    pub fn prepare(&mut self, drawing: Drawing, images: &Assets<Image>) {
        self.get((drawing, TextureUse::Sprite), images);
    }
}

pub(super) fn colour(colour: Color32) -> Color {
    Srgba::from_u8_array(colour.to_srgba_unmultiplied()).into()
}

fn show_sprites(
    mut sprites: Query<(&OnBoard, &ArtSprite, &mut Sprite, &mut Anchor), Changed<ArtSprite>>,
    mut boards: Query<&mut Textures>,
    images: Res<Assets<Image>>,
) {
    for (board, ArtSprite(drawing), mut sprite, mut anchor) in &mut sprites {
        let Ok(mut textures) = boards.get_mut(board.0) else { continue };
        let Texture { image, bounds, .. } =
            textures.get((drawing.clone(), TextureUse::Sprite), &images);
        (sprite.image, sprite.custom_size) = (image.clone(), Some(bounds.size()));
        anchor.0 = bounds.center() / bounds.size() * vec2(-1.0, 1.0);
    }
}

fn show_meshes(
    added: Query<(Entity, &OnBoard, &ArtMesh), Added<ArtMesh>>,
    mut boards: Query<&mut Textures>,
    mut assets: Meshes,
    mut commands: Commands,
) {
    for (part, board, art) in &added {
        let Ok(mut textures) = boards.get_mut(board.0) else { continue };
        let key = match art {
            ArtMesh::Copies(layer, _) => (layer.drawing.clone(), TextureUse::Copies),
            ArtMesh::Tiled(drawing, _) => (drawing.clone(), TextureUse::Tiled),
        };
        let Texture { image, bounds, material, .. } = textures.get(key, &assets.images);
        let mesh = match *art {
            ArtMesh::Copies(ref layer, tint) => {
                let quads = layer
                    .places
                    .iter()
                    .map(|place| corners(*bounds).map(|corner| place.transform_point2(corner)));
                mesh_of(quads.map(|quad| (quad, corners(Rect::new(0.0, 0.0, 1.0, 1.0)))), tint)
            }
            ArtMesh::Tiled(_, area) => mesh_of(
                [(corners(area), corners(area).map(|corner| corner / bounds.size()))],
                Color32::WHITE,
            ),
        };
        let material = material
            .get_or_insert_with(|| assets.materials.add(ArtMaterial { image: image.clone() }));
        commands
            .entity(part)
            .insert((Mesh2d(assets.meshes.add(mesh)), MeshMaterial2d(material.clone())));
    }
}

type Batch = Vec<(Key, Image)>;

fn draw(key: Key, scale: f32) -> (Key, Image) {
    let mut image = image_of_pixels(&key.0.pixels(scale));
    match key.1 {
        TextureUse::Sprite => image.texture_descriptor.format = TextureFormat::Rgba8UnormSrgb,
        TextureUse::Copies => {}
        TextureUse::Tiled => {
            image.sampler = ImageSampler::linear();
            image.sampler.get_or_init_descriptor().set_address_mode(ImageAddressMode::Repeat);
        }
    }
    (key, image)
}

/// One batch runs at a time, so zooming draws only some of the sizes that it passes through.
fn start_drawing(
    mut boards: Query<(Entity, &Framing, &mut Textures)>,
    running: Query<&OnBoard, With<Job<Batch>>>,
    mut commands: Commands,
) {
    for (board, framing, mut textures) in &mut boards {
        if !framing.is_placed() || running.iter().any(|job| job.0 == board) {
            continue;
        }
        let scale = (framing.scale() * framing.pixels_per_point()).round();
        let stale: Vec<Key> = textures
            .0
            .iter_mut()
            .filter_map(|(key, texture)| {
                (texture.scale.replace(scale) != Some(scale)).then(|| key.clone())
            })
            .collect();
        if !stale.is_empty() {
            let job = Job::<Batch>::start(move || {
                stale.into_iter().map(|key| draw(key, scale)).collect()
            });
            commands.spawn((OnBoard(board), job));
        }
    }
}

fn finish_drawing(
    mut jobs: Query<(Entity, &OnBoard, &mut Job<Batch>)>,
    boards: Query<&Textures>,
    mut assets: Meshes,
    mut commands: Commands,
) -> Result {
    for (part, board, mut job) in &mut jobs {
        let Some(batch) = job.finish(&mut commands.entity(part)) else { continue };
        commands.entity(part).despawn();
        for (key, image) in batch {
            let texture = &boards.get(board.0)?.0[&key];
            assets.images.insert(&texture.image, image)?;
            // A material takes up a new image only when it has itself changed.
            if let Some(material) = &texture.material {
                assets.materials.insert(material, ArtMaterial { image: texture.image.clone() })?;
            }
        }
    }
    Ok(())
}
