//! `mindfield play`

use std::path::{Path, PathBuf};

use super::{
    Error,
    seats::{self, SideAi},
};
use crate::{
    ai::Skill,
    launch::{Opening, Start},
    profile::Game,
    rules::Viewer,
    session::{Commander, Seat},
    storage::{LevelFile, is_save},
};

#[derive(clap::Args, Default)]
pub struct Args {
    /// The level or the save; with none, the menu opens
    file: Option<PathBuf>,
    /// The dice's seed [default: the level's, or else a new one for each fight]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Also print each event to standard output, as a line of JSON
    #[arg(long)]
    json: bool,
    /// Who runs a side, or with no side all but yours: random, quick or deep [default: as in the settings]
    #[arg(long, value_name = "[SIDE=]KIND", value_parser = seats::parse_side_ai)]
    ai: Vec<SideAi>,
    /// Let the AI run every side, as `sim` does, and show everything
    #[arg(long, requires = "file")]
    watch: bool,
}

impl Args {
    pub fn opening(self) -> Result<Opening, Error> {
        let mut menu = [Commander::Ai(Skill::Quick)];
        let for_all: Vec<SideAi> = self
            .ai
            .iter()
            .filter(|option| self.file.is_none() || option.side.is_none())
            .cloned()
            .collect();
        seats::assign(&for_all, &[], &mut menu)?;
        let start = self.file.as_deref().map(|path| self.start(path)).transpose()?;
        Ok(Opening::Game {
            start,
            seed: self.seed,
            json: self.json,
            difficulty: Some(menu[0].skill()).filter(|_| !for_all.is_empty()),
        })
    }

    fn start(&self, path: &Path) -> Result<Start, Error> {
        let commanders = |sides: &[String], saved_seats: &[Seat]| {
            let usual = |side: usize| {
                if side == 0 && !self.watch {
                    Commander::Person
                } else {
                    Commander::Ai(
                        saved_seats.get(side).map_or(Skill::Quick, |seat| seat.commander.skill()),
                    )
                }
            };
            let mut commanders: Vec<Commander> = (0..sides.len()).map(usual).collect();
            seats::assign(&self.ai, sides, &mut commanders).map(|()| commanders)
        };
        if is_save(path) {
            let mut game = Game::open(path)?;
            if let Some(session) = &mut game.session {
                let own = session.seats.iter().map(|seat| seat.commander).collect();
                let commanders = if self.watch || !self.ai.is_empty() {
                    commanders(&session.view(Viewer::All).scenario.sides, &session.seats)?
                } else {
                    own
                };
                session.seats = commanders.into_iter().map(Seat::of).collect();
            }
            return Ok(Start::Save(Box::new(game), path.into()));
        }
        let file = LevelFile::open(path)?;
        let asked = (self.watch || !self.ai.is_empty())
            .then(|| commanders(&file.level.sides, &[]))
            .transpose()?;
        Ok(Start::Level(Box::new(file), asked))
    }
}
