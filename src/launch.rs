//! What the command line, or a link, asks of the window.

use std::path::PathBuf;

use crate::{
    ai::Skill,
    content::shipped_level,
    editor::{Document, Draft},
    profile::Game,
    session::Commander,
    storage::LevelFile,
};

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

impl Opening {
    /// From what follows the `#` of a link: nothing, `scene=...`, or `play=LEVEL` with any of
    /// `&seed=N`, `&ai=KIND`, `&watch` and `&json`.
    pub fn of_link(link: &str) -> Result<Self, String> {
        let (mut file, mut seed, mut difficulty) = (None, None, None);
        let (mut watch, mut json) = (false, false);
        for part in link.split('&').filter(|part| !part.is_empty()) {
            match part.split_once('=').unwrap_or((part, "")) {
                ("scene", packed) => {
                    let draft = Draft::new(LevelFile::from_link(packed)?, None);
                    return Ok(Self::Table(Document::Link(Box::new(draft))));
                }
                ("play", name) => {
                    let text = shipped_level(name).ok_or(format!("no level is called `{name}`"))?;
                    file = Some(LevelFile::from_source(text).map_err(|error| error.summary())?);
                }
                ("seed", number) => {
                    seed = Some(number.parse().map_err(|_| "its seed is not a whole number")?)
                }
                ("ai", name) => {
                    let skill = Skill::ALL.into_iter().find(|skill| skill.to_string() == name);
                    difficulty = Some(skill.ok_or("its `ai` is not random, quick or deep")?);
                }
                ("watch", _) => watch = true,
                ("json", _) => json = true,
                _ => return Err("after its # it should have `play=` or `scene=`".into()),
            }
        }
        let start = file.map(|file| {
            let ai = Commander::Ai(difficulty.unwrap_or_default());
            let commanders = watch.then(|| vec![ai; file.level.sides.len()]);
            Start::Level(Box::new(file), commanders)
        });
        Ok(Self::Game { start, seed, json, difficulty })
    }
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
