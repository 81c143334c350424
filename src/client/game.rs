//! All of the game's plugins, and the screen that it opens on.

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};

use super::{
    audio, board, fight,
    gm::{self, TableSetup},
    input::keyboard,
    keys::keyboard_layout,
    menus::{self, Place, Shell},
    playback,
    preferences::{LaunchOptions, Preferences},
    redraw, root,
    states::{self, Screen},
};
use crate::{launch::Opening, profile::Profile};

pub fn add_game(app: &mut App, opening: Opening, mut profile: Profile) {
    let mut launch = LaunchOptions { difficulty: profile.settings.difficulty, ..default() };
    let mut table = TableSetup {
        autosave_folder: profile.autosave_folder(),
        document: None,
        complaints: Vec::new(),
    };
    let start = match opening {
        Opening::Table(document) => {
            (table.document, table.complaints) =
                (Some(document), std::mem::take(&mut profile.complaints));
            None
        }
        Opening::Game { start, seed, json, difficulty } => {
            launch =
                LaunchOptions { seed, json, difficulty: difficulty.unwrap_or(launch.difficulty) };
            start
        }
    };
    app.insert_resource(Preferences::of(&profile.settings));
    let mut shell = Shell::new(profile, launch);
    let place = match start {
        Some(start) => shell.begin(start),
        None => Place::on(if table.document.is_some() { Screen::Table } else { Screen::Home }),
    };
    app.insert_resource(shell)
        .insert_resource(table)
        .insert_state(place.screen)
        .insert_state(place.overlay);
    if let Some(fight) = place.fight {
        app.insert_resource(fight);
    }
    app.add_plugins((
        states::plugin,
        redraw::plugin,
        root::plugin,
        keyboard_layout::plugin,
        keyboard::plugin,
    ))
    .add_plugins((
        playback::plugin,
        board::plugin,
        fight::plugin,
        audio::plugin,
        gm::plugin,
        menus::plugin,
    ));
    run_systems_in_turn(app);
}

/// The systems are many and tiny, so handing them to other threads costs more than they do.
fn run_systems_in_turn(app: &mut App) {
    for part in app.sub_apps_mut().iter_mut() {
        for (_, schedule) in part.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    }
}
