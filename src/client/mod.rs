//! The window. It holds a fight, shows one side's view of it, and turns input into commands. No rule lives here.
//!
//! Imports point one way; `tests/suite/manual.rs` has the order.

#![expect(clippy::type_complexity, reason = "a system's queries are clearest where they are used")]

mod audio;
mod background;
mod board;
mod dialogs;
mod drawings;
mod fight;
mod fonts;
mod forms;
mod game;
mod gm;
mod headless;
mod hud;
mod input;
mod keys;
mod machine;
mod menus;
mod playback;
mod portraits;
mod preferences;
mod redraw;
mod right_to_left;
mod root;
mod states;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;

use bevy::{log::LogPlugin, prelude::*, window::WindowResolution};
use bevy_egui::EguiPlugin;
pub use headless::Headless;

use crate::{
    launch::{Opening, WindowError},
    profile::Profile,
};

pub fn open(opening: Opening) -> Result<(), WindowError> {
    let has_graphics_card = machine::check_machine()?;
    let window = Window {
        title: "Mindfield".into(),
        resolution: WindowResolution::new(1280, 720),
        resize_constraints: WindowResizeConstraints {
            min_width: 800.0,
            min_height: 480.0,
            ..default()
        },
        ..default()
    };
    let mut plugins = DefaultPlugins
        // The GM's table asks before it closes.
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        .set(LogPlugin { level: bevy::log::Level::ERROR, ..default() });
    let mut app = App::new();
    if has_graphics_card {
        app.insert_resource(board::HasGraphicsCard);
    } else {
        plugins = plugins.disable::<bevy::post_process::PostProcessPlugin>();
    }
    app.add_plugins(plugins).add_plugins((
        EguiPlugin::default(),
        machine::plugin,
        audio::output_plugin,
    ));
    game::add_game(&mut app, opening, Profile::of_user());
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(WindowError {
            cause: "the window closed because of the error above".into(),
            help: None,
        }),
    }
}
