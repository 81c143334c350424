//! A fight as a file. It holds the powers and the picture, so it needs no other file, and goes on
//! as it was whatever a later release ships.

use std::{collections::VecDeque, path::Path};

use ron::value::RawValue;
use serde::{Deserialize, Serialize};

use super::{Line, Seat, Session, journal::Journal};
use crate::{
    content::{ScriptStep, Source},
    rules::{Battle, Command, Snapshot},
    script::{Dressing, LoadError, WriteError, read_text, write_file},
};

pub const SAVE_ENDING: &str = "mfsave";
const FORMAT: u32 = 1;
const LARGEST_SAVE_MIB: u64 = 640;

pub fn is_save(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(SAVE_ENDING))
}

/// The same in every format, so that a newer save is called newer rather than damaged.
#[derive(Deserialize)]
struct Envelope {
    save: u32,
    checksum: u32,
    fight: Box<RawValue>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    seed: u64,
    seats: Vec<Seat>,
    snapshot: Snapshot,
    planned: Option<Command>,
    steps: Vec<ScriptStep>,
    logs: Vec<Vec<Line>>,
    origin: (Source, Vec<Source>),
    dressing: Dressing,
}

/// The rules trust what a snapshot says, so one that has been altered must not reach them.
fn checksum(fight: &str) -> u32 {
    crc32fast::hash(fight.trim().as_bytes())
}

impl Session {
    pub fn save_text(&self) -> String {
        let now = &self.moments[self.now];
        // Where its files lay is nobody else's business.
        let nameless =
            |source: &Source| Source { name: self.dressing.name.clone(), ..source.clone() };
        let stored = Stored {
            seed: self.seed,
            seats: self.seats.clone(),
            snapshot: now.snapshot.clone(),
            planned: now.planned.clone(),
            steps: self.steps[..now.steps].to_vec(),
            logs: self
                .journals
                .iter()
                .zip(&now.lines)
                .map(|(journal, &length)| journal.lines[..length].to_vec())
                .collect(),
            origin: (nameless(&self.origin.0), self.origin.1.iter().map(nameless).collect()),
            dressing: self.dressing.clone(),
        };
        let fight = ron::to_string(&stored).expect("all that a fight holds can be written");
        format!(
            "// A saved Mindfield fight. It is not for editing.\n(save: {FORMAT}, checksum: {}, fight:\n{fight}\n)\n",
            checksum(&fight)
        )
    }

    pub fn save(&self, path: &Path) -> Result<(), WriteError> {
        write_file(path, self.save_text().as_bytes())
    }

    pub fn open(path: &Path) -> Result<Self, LoadError> {
        Self::from_save_text(&read_text(path, LARGEST_SAVE_MIB)?.text)
            .map_err(|cause| LoadError::unreadable(path, cause))
    }

    pub fn from_save_text(text: &str) -> Result<Self, String> {
        let envelope: Envelope =
            ron::from_str(text).map_err(|_| "it is cut short, or is not a saved fight")?;
        if envelope.save != FORMAT {
            return Err(format!(
                "it is in save format {}, and this Mindfield reads format {FORMAT}; upgrade to open it",
                envelope.save
            ));
        }
        if envelope.checksum != checksum(envelope.fight.get_ron()) {
            return Err("it has been damaged or edited since it was saved".into());
        }
        let stored: Stored =
            envelope.fight.into_rust().map_err(|error| format!("it is damaged: {}", error.code))?;
        let mut battle = Battle::from_snapshot(stored.snapshot);
        battle.keep_news();
        let journals =
            stored.logs.into_iter().map(|lines| Journal { lines, fresh: Vec::new() }).collect();
        let Stored { planned, dressing, seats, seed, origin, steps, .. } = stored;
        let mut session = Self {
            dressing,
            seats,
            seed,
            origin,
            battle,
            steps,
            journals,
            moments: VecDeque::new(),
            now: 0,
            question: None,
        };
        session.mark(false);
        session.moments[0].planned = planned;
        Ok(session)
    }
}
