//! What the command line asks of the window.

use std::path::PathBuf;

use crate::{ai::Skill, editor::Document, profile::Game, session::Commander, storage::LevelFile};

/// What a window opens on.
pub enum Opening {
    /// With no file, the menu.
    Game {
        start: Option<Start>,
        seed: Option<u64>,
        json: bool,
        difficulty: Option<Skill>,
    },
    Table(Document),
}

pub enum Start {
    /// With who runs each side, where that was asked for.
    Level(Box<LevelFile>, Option<Vec<Commander>>),
    Save(Box<Game>, PathBuf),
}

/// Why the window could not open, or had to close.
#[derive(Debug)]
pub struct WindowError {
    pub cause: String,
    pub help: Option<String>,
}

/// Opens the window. A build without one has none to give.
pub type OpenWindow = fn(Opening) -> Result<(), WindowError>;
