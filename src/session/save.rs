//! A fight as a file. It holds the powers and the picture, so it needs no other file, and goes on
//! as it was whatever a later release ships.

use std::{collections::VecDeque, path::Path};

use serde::{Deserialize, Serialize};

use super::{Line, Seat, Session, TableView, UnitRecord, journal::Journal};
use crate::{
    content::{ScriptStep, Source},
    rules::{Battle, Command, Snapshot, Viewer},
    storage::{LoadError, SaveFile, SceneExtras, WriteError, write_file},
};

#[derive(Serialize, Deserialize)]
struct SavedFight {
    seed: u64,
    seats: Vec<Seat>,
    snapshot: Snapshot,
    planned: Option<Command>,
    #[serde(rename = "deeds")]
    unit_records: Vec<UnitRecord>,
    steps: Vec<ScriptStep>,
    logs: Vec<Vec<Line>>,
    origin: (Source, Vec<Source>),
    #[serde(rename = "dressing")]
    extras: SceneExtras,
    #[serde(default)]
    table_view: TableView,
    /// The first side's log without its enemies' numbers.
    #[serde(default)]
    players_log: Vec<Line>,
}

pub(crate) struct FightToSave {
    title: String,
    stored: SavedFight,
}

impl FightToSave {
    pub fn into_file(self) -> SaveFile {
        let fight = ron::to_string(&self.stored).expect("all that a fight holds can be written");
        SaveFile { title: self.title, fight: Some(fight), campaign: None }
    }
}

impl Session {
    pub fn save_text(&self) -> String {
        self.to_file().text()
    }

    pub fn to_file(&self) -> SaveFile {
        self.copy_to_save(self.extras.clone()).into_file()
    }

    /// Copying is quick, so the slow part can be left to another thread.
    pub(crate) fn copy_to_save(&self, extras: SceneExtras) -> FightToSave {
        let now = &self.moments[self.now];
        // Where its files lay is nobody else's business.
        let nameless =
            |source: &Source| Source { name: self.extras.name.clone(), ..source.clone() };
        let mut logs: Vec<Vec<Line>> = self
            .journals
            .iter()
            .zip(&now.lines)
            .map(|(journal, &length)| journal.lines[..length].to_vec())
            .collect();
        let players_log = logs.pop().unwrap_or_default();
        logs.truncate(self.battle.view(Viewer::All).scenario.sides.len() + 1);
        let stored = SavedFight {
            seed: self.seed,
            seats: self.seats.clone(),
            snapshot: now.snapshot.clone(),
            planned: now.planned.clone(),
            unit_records: now.unit_records.clone(),
            steps: self.steps[..now.steps].to_vec(),
            players_log,
            logs,
            origin: (nameless(&self.origin.0), self.origin.1.iter().map(nameless).collect()),
            extras,
            table_view: self.table_view,
        };
        let title = format!("{}, round {}", self.extras.name, self.battle.turn().round);
        FightToSave { title, stored }
    }

    pub fn save(&self, path: &Path) -> Result<(), WriteError> {
        if SaveFile::open(path).is_ok_and(|earlier| earlier.campaign.is_some()) {
            let cause =
                "it holds a campaign, which a fight alone would replace; choose another name";
            return Err(WriteError { path: path.into(), cause: cause.into() });
        }
        write_file(path, self.save_text().as_bytes())
    }

    pub fn open(path: &Path) -> Result<Self, LoadError> {
        Self::out_of(&SaveFile::open(path)?).map_err(|cause| LoadError::unreadable(path, cause))
    }

    pub fn from_save_text(text: &str) -> Result<Self, String> {
        Self::out_of(&SaveFile::read(text)?)
    }

    pub fn out_of(saved: &SaveFile) -> Result<Self, String> {
        let fight =
            saved.fight.as_ref().ok_or("it holds a campaign between two battles, and no fight")?;
        let stored: SavedFight =
            ron::from_str(fight).map_err(|error| format!("it is damaged: {}", error.code))?;
        let mut battle = Battle::from_snapshot(stored.snapshot);
        battle.keep_news();
        let journals = stored
            .logs
            .into_iter()
            .chain([stored.players_log])
            .map(|lines| Journal { lines, fresh: Vec::new() })
            .collect();
        let SavedFight {
            planned,
            unit_records,
            extras,
            seats,
            seed,
            origin,
            steps,
            table_view,
            ..
        } = stored;
        let mut session = Self {
            extras,
            seats,
            seed,
            table_view,
            origin,
            battle,
            steps,
            journals,
            moments: VecDeque::new(),
            now: 0,
            unmarked: Vec::new(),
            question: None,
        };
        session.mark(false);
        let now = &mut session.moments[0];
        (now.planned, now.unit_records) = (planned, unit_records);
        Ok(session)
    }
}
