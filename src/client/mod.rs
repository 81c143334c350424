//! The window. It holds a `Battle`, shows one side's view of it, and turns input into commands.
//!
//! Keys and clicks become [`Intent`]s, which one system carries out. No rule lives here.

mod board;
mod controls;
mod fight;
mod fog;
mod glyphs;
mod habits;
mod intents;
mod launch;
mod options;
mod panels;
mod playback;
mod prospect;
mod theme;
mod tools;
mod victims;

use bevy::{log::LogPlugin, prelude::*, window::WindowResolution};
use bevy_egui::EguiPlugin;

use crate::{
    cli::{Error, PlayArgs},
    script::LevelFile,
};
use fight::Fight;
use intents::Intent;

/// What the command line asked for, which holds for every fight in this window.
#[derive(Resource, Clone, Copy)]
struct Launch {
    seed: Option<u64>,
    json: bool,
}

pub fn play(args: PlayArgs) -> Result<(), Error> {
    let file = args.file.as_deref().map(LevelFile::open).transpose()?;
    launch::check_machine()?;
    let options = Launch { seed: args.seed, json: args.json };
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
    .add_plugins((
        EguiPlugin::default(),
        launch::plugin,
        controls::plugin,
        intents::plugin,
        fight::plugin,
        panels::plugin,
    ))
    .insert_resource(options);
    if let Some(file) = file {
        app.insert_resource(Fight::new(file, options));
    }
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(Error::usage("the window closed because of the error above")),
    }
}
