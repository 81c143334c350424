//! What a desktop and a browser each do in their own way: the window, choosing a file, and links.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod own;

use std::path::PathBuf;

use bevy::{app::PluginGroupBuilder, log::LogPlugin, post_process::PostProcessPlugin, prelude::*};
pub use own::*;

/// What has come of a [`FilePicker`].
pub enum Picked {
    File(PathBuf),
    Nothing,
}

/// What draws the game.
#[derive(Resource, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", allow(dead_code, reason = "a page has only WebGL"))]
pub enum Graphics {
    Card,
    Software,
    /// Also WebGL.
    OpenGl,
}

fn bevy_plugins(window: Window, graphics: Graphics) -> PluginGroupBuilder {
    let plugins = DefaultPlugins
        // The GM's table asks before it closes.
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        .set(LogPlugin { level: bevy::log::Level::ERROR, ..default() });
    // Bloom is all that needs post-processing.
    match graphics {
        Graphics::Card => plugins,
        Graphics::Software | Graphics::OpenGl => plugins.disable::<PostProcessPlugin>(),
    }
}
