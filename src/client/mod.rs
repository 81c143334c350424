//! The window. It holds a `Battle`, shows one side's view of it, and turns input into commands.
//!
//! Keys and clicks become intents, which one system carries out. No rule lives here.

mod board;
mod captions;
mod fight;
mod fog;
mod fonts;
mod forms;
mod glyphs;
mod gm;
mod input;
mod machine;
mod offscreen;
mod panels;
mod playback;
mod redraw;
mod right_to_left;
mod screens;
mod theme;
mod widgets;

use bevy::{log::LogPlugin, prelude::*, window::WindowResolution};
use bevy_egui::EguiPlugin;
use input::{bindings::Bindings, controls, handling, keyboard_layout};
pub use offscreen::Offscreen;

use crate::{
    ai::Skill,
    launch::{Opening, WindowError},
    profile::{Pace, Profile, Settings},
    session::{Commander, Seat},
};

/// What the command line asked for, which holds for every fight in this window.
#[derive(Clone, Copy, Default)]
struct LaunchOptions {
    seed: Option<u64>,
    json: bool,
    difficulty: Skill,
}

impl LaunchOptions {
    fn seats(self, sides: usize) -> Vec<Seat> {
        (0..sides)
            .map(|side| {
                Seat::of(if side == 0 { Commander::Person } else { Commander::Ai(self.difficulty) })
            })
            .collect()
    }
}

/// The settings that a fight heeds, in the game and on the GM's table.
#[derive(Resource, Clone, Default, PartialEq)]
struct Preferences {
    keys: Bindings,
    pace: Pace,
    rewind: bool,
    /// In per cent over or under the usual size.
    enlargement: i32,
}

impl Preferences {
    fn of(settings: &Settings) -> Self {
        Self {
            keys: Bindings::read(&settings.keys).0,
            pace: settings.pace,
            rewind: settings.rewind,
            enlargement: settings.scale.cast_signed() - 100,
        }
    }
}

pub fn open(opening: Opening) -> Result<(), WindowError> {
    machine::check_machine()?;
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
            .set(WindowPlugin {
                primary_window: Some(window),
                close_when_requested: !matches!(opening, Opening::Table(_)),
                ..default()
            })
            .set(LogPlugin { level: bevy::log::Level::ERROR, ..default() }),
    )
    .add_plugins((
        EguiPlugin::default(),
        machine::plugin,
        keyboard_layout::plugin,
        controls::plugin,
        handling::plugin,
        fight::plugin,
        redraw::plugin,
    ));

    let (profile, mut fight) = (Profile::of_user(), None);
    app.insert_resource(Preferences::of(&profile.settings));
    match opening {
        Opening::Table(document) => {
            let mut table = gm::GmTable::default();
            table.take_up(document, &mut fight);
            table.start_autosaving(&profile.autosave_folder());
            table.tell_of(profile.complaints);
            app.add_plugins(gm::plugin).insert_resource(table);
        }
        Opening::Game { start, seed, json, difficulty } => {
            let launch = LaunchOptions {
                seed,
                json,
                difficulty: difficulty.unwrap_or(profile.settings.difficulty),
            };
            let mut shell = screens::Shell::new(profile, launch);
            fight = start.and_then(|start| shell.begin(start));
            app.add_plugins(screens::plugin).insert_resource(shell);
        }
    }
    if let Some(fight) = fight {
        app.insert_resource(fight);
    }
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(WindowError {
            cause: "the window closed because of the error above".into(),
            help: None,
        }),
    }
}
