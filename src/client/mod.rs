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
mod host;
mod hud;
mod input;
mod keys;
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

use bevy::prelude::*;
use bevy_egui::EguiPlugin;
pub use headless::Headless;
#[cfg(target_family = "wasm")]
pub use host::opening_of_page;

use crate::{
    launch::{Opening, WindowError},
    profile::Profile,
    storage::store,
};

pub fn open(opening: Opening) -> Result<(), WindowError> {
    let mut app = host::new_app()?;
    app.add_plugins((EguiPlugin::default(), audio::output_plugin));
    game::add_game(&mut app, opening, Profile::open(store::home()));
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(WindowError {
            cause: "the window closed because of the error above".into(),
            help: None,
        }),
    }
}
