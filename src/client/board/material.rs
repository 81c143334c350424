//! What the board's large shapes are made of: textured quads, blended in sRGB with no conversions.
//!
//! Bevy's own material converts each pixel twice, which costs a software renderer most of its frame.

use bevy::{
    asset::{RenderAssetUsages, embedded_asset},
    ecs::system::SystemParam,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
    render::render_resource::{AsBindGroup, Extent3d, TextureDimension, TextureFormat},
    shader::ShaderRef,
    sprite_render::{AlphaMode2d, Material2d, Material2dPlugin},
};
use bevy_egui::egui::Color32;
use resvg::tiny_skia::Pixmap;

pub fn plugin(app: &mut App) {
    embedded_asset!(app, "material.wgsl");
    app.add_plugins(Material2dPlugin::<ArtMaterial>::default());
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct ArtMaterial {
    #[texture(0)]
    #[sampler(1)]
    pub image: Handle<Image>,
}

impl Material2d for ArtMaterial {
    fn fragment_shader() -> ShaderRef {
        "embedded://mindfield/client/board/material.wgsl".into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

pub(super) fn corners(Rect { min, max }: Rect) -> [Vec2; 4] {
    [min, vec2(max.x, min.y), max, vec2(min.x, max.y)]
}

/// Each quad is its corners on the map, and in the texture.
pub(super) fn mesh_of(
    quads: impl IntoIterator<Item = ([Vec2; 4], [Vec2; 4])>,
    tint: Color32,
) -> Mesh {
    let (mut positions, mut uvs, mut indices) = (Vec::new(), Vec::new(), Vec::new());
    for (corners, in_texture) in quads {
        indices.extend([0, 1, 2, 0, 2, 3].map(|corner| positions.len() as u32 + corner));
        positions.extend(corners.map(|corner| [corner.x, -corner.y, 0.0]));
        uvs.extend(in_texture.map(|corner| corner.to_array()));
    }
    let tint = tint.to_srgba_unmultiplied().map(|part| f32::from(part) / 255.0);
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, vec![tint; positions.len()])
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
        .with_inserted_indices(Indices::U32(indices))
}

/// For an [`ArtMaterial`], which takes its colours as they are.
pub(super) fn image_of(size: UVec2, rgba: Vec<u8>) -> Image {
    let size = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
    Image::new(
        size,
        TextureDimension::D2,
        rgba,
        TextureFormat::Rgba8Unorm,
        RenderAssetUsages::RENDER_WORLD,
    )
}

pub(super) fn image_of_pixels(pixels: &Pixmap) -> Image {
    // A clear pixel takes the colour of the last that was not, or smoothing would give pale art a dark fringe.
    let straight = || pixels.pixels().iter().map(|pixel| pixel.demultiply());
    let mut last = straight().find(|pixel| pixel.alpha() > 0);
    let rgba = straight().flat_map(|pixel| {
        last = Some(pixel).filter(|pixel| pixel.alpha() > 0).or(last);
        let shown = last.unwrap_or(pixel);
        [shown.red(), shown.green(), shown.blue(), pixel.alpha()]
    });
    image_of(uvec2(pixels.width(), pixels.height()), rgba.collect())
}

#[derive(SystemParam)]
pub(super) struct Meshes<'w> {
    pub images: ResMut<'w, Assets<Image>>,
    pub materials: ResMut<'w, Assets<ArtMaterial>>,
    pub meshes: ResMut<'w, Assets<Mesh>>,
}

impl Meshes<'_> {
    /// Stretches an image over `area`, but for a border of so many pixels.
    pub fn stretched(
        &mut self,
        image: Image,
        border: f32,
        area: Rect,
        tint: Color32,
    ) -> impl Bundle + use<> {
        let inset = border / image.size_f32();
        let mesh = mesh_of([(corners(area), corners(Rect { min: inset, max: 1.0 - inset }))], tint);
        let material = ArtMaterial { image: self.images.add(image) };
        (Mesh2d(self.meshes.add(mesh)), MeshMaterial2d(self.materials.add(material)))
    }
}
