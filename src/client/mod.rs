//! The window. It holds a `Battle`, shows one side's view of it, and turns input into commands.
//!
//! Keys and clicks become [`Intent`]s, which one system carries out. No rule lives here.

mod board;
mod controls;
mod fight;
mod fog;
mod glyphs;
mod gm;
mod habits;
mod intents;
mod launch;
mod options;
mod panels;
mod playback;
mod prospect;
mod theme;
mod tools;

use bevy::{log::LogPlugin, prelude::*, window::WindowResolution};
use bevy_egui::EguiPlugin;

use crate::cli::{Error, Opening};
use fight::Fight;
use intents::Intent;

/// What the command line asked for, which holds for every fight in this window.
#[derive(Resource, Clone, Copy)]
struct Launch {
    seed: Option<u64>,
    json: bool,
}

pub fn open(opening: Opening) -> Result<(), Error> {
    launch::check_machine()?;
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
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins
            .set(WindowPlugin { primary_window: Some(window), ..default() })
            .set(LogPlugin { level: bevy::log::Level::ERROR, ..default() }),
    )
    .add_plugins((EguiPlugin::default(), launch::plugin));
    match opening {
        Opening::Table(file) => {
            _ = app.add_plugins(gm::plugin).insert_resource(gm::GmTable::new(file))
        }
        Opening::Game { file, seed, json } => {
            let options = Launch { seed, json };
            app.add_plugins((controls::plugin, intents::plugin, fight::plugin, panels::plugin))
                .insert_resource(options);
            if let Some(file) = file {
                app.insert_resource(Fight::new(file, options));
            }
        }
    }
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(Error::usage("the window closed because of the error above")),
    }
}
