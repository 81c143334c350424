//! The window. It holds a `Battle`, shows one side's view of it, and turns input into commands.
//!
//! Keys and clicks become [`Intent`]s, which one system carries out. No rule lives here.

mod board;
mod controls;
mod fight;
mod fog;
mod forms;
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
use fight::Fight;

use crate::{
    ai::Skill,
    cli::{Error, Opening, Start},
    session::{Commander, Seat},
};

/// What the command line asked for, which holds for every fight in this window.
#[derive(Resource, Clone, Copy, Default)]
struct Launch {
    seed: Option<u64>,
    json: bool,
    difficulty: Skill,
}

impl Launch {
    fn seats(self, sides: usize) -> Vec<Seat> {
        (0..sides)
            .map(|side| {
                Seat::of(if side == 0 { Commander::Person } else { Commander::Ai(self.difficulty) })
            })
            .collect()
    }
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
            .set(WindowPlugin {
                primary_window: Some(window),
                close_when_requested: !matches!(opening, Opening::Table(_)),
                ..default()
            })
            .set(LogPlugin { level: bevy::log::Level::ERROR, ..default() }),
    )
    .add_plugins((
        EguiPlugin::default(),
        launch::plugin,
        controls::plugin,
        intents::plugin,
        fight::plugin,
    ));
    match opening {
        Opening::Table(document) => {
            let (mut table, mut fight) = (gm::GmTable::default(), None);
            table.take_up(document, &mut fight);
            app.add_plugins(gm::plugin).insert_resource(table).insert_resource(Launch::default());
            fight.into_iter().for_each(|fight| _ = app.insert_resource(fight));
        }
        Opening::Game { start, seed, json, difficulty } => {
            let options = Launch { seed, json, difficulty };
            app.add_plugins(panels::plugin).insert_resource(options);
            let fight = start.map(|start| match start {
                Start::Level(file, commanders) => Fight::new(&file, commanders.as_deref(), options),
                Start::Save(session) => {
                    let viewer = session.players_view();
                    Fight::of(*session, viewer, json)
                }
            });
            fight.into_iter().for_each(|fight| _ = app.insert_resource(fight));
        }
    }
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(Error::usage("the window closed because of the error above")),
    }
}
