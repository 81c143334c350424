//! What a desktop and a browser each do in their own way: the window, choosing a file, and links.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod own;

use std::path::PathBuf;

use bevy::{app::PluginGroupBuilder, log::LogPlugin, prelude::*};
pub use own::*;

/// What has come of a [`FilePicker`].
pub enum Picked {
    File(PathBuf),
    Nothing,
}

#[derive(Resource)]
#[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a page cannot find that out"))]
pub struct HasGraphicsCard;

/// The glow of bright powers is all that needs post-processing, and only a graphics card has time for it.
fn bevy_plugins(window: Window, has_graphics_card: bool) -> PluginGroupBuilder {
    let plugins = DefaultPlugins
        // The GM's table asks before it closes.
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        .set(LogPlugin { level: bevy::log::Level::ERROR, ..default() });
    if has_graphics_card {
        plugins
    } else {
        plugins.disable::<bevy::post_process::PostProcessPlugin>()
    }
}
