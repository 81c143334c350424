//! The camera that egui draws with, over every board, and the `Ui` that a screen starts from.

use bevy::{
    asset::AssetEventSystems,
    camera::{CameraOutputMode, visibility::RenderLayers},
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    ecs::system::SystemParam,
    prelude::*,
    render::render_resource::BlendState,
    window::PrimaryWindow,
};
use bevy_egui::{EguiContexts, EguiGlobalSettings, EguiPostUpdateSet, PrimaryEguiContext, egui};

use super::{preferences::Preferences, theme};

pub fn plugin(app: &mut App) {
    app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;
    app.insert_resource(ClearColor(Srgba::from_u8_array(theme::NIGHT.to_array()).into()))
        .add_systems(Startup, spawn_camera)
        // Otherwise new letters and portraits may reach the renderer a frame after the text that uses them.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
}

fn spawn_camera(mut commands: Commands) {
    commands.spawn((PrimaryEguiContext, egui_camera()));
}

pub fn egui_camera() -> impl Bundle {
    let camera = Camera {
        order: isize::MAX,
        clear_color: ClearColorConfig::Custom(Color::NONE),
        output_mode: CameraOutputMode::Write {
            blend_state: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            clear_color: ClearColorConfig::Default,
        },
        ..default()
    };
    // Egui smooths its own edges, and multisampling halves a software renderer's frame rate.
    (Camera2d, camera, RenderLayers::none(), Msaa::Off, Tonemapping::None, DebandDither::Disabled)
}

#[derive(SystemParam)]
pub struct Root<'w, 's> {
    contexts: EguiContexts<'w, 's>,
    window: Single<'w, 's, &'static Window, With<PrimaryWindow>>,
    pub preferences: Res<'w, Preferences>,
}

impl Root<'_, '_> {
    /// It is enlarged only as far as leaves `least_room`, in points.
    pub fn ui(&mut self, least_room: egui::Vec2) -> Result<egui::Ui> {
        let size = egui::vec2(self.window.width(), self.window.height());
        Ok(theme::root(self.contexts.ctx_mut()?, size, self.preferences.scale, least_room))
    }
}
