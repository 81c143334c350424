//! Where the events of the command in hand are kept, and who is told of them.

use super::event::Event;
use crate::content::{SideId, UnitId};

#[derive(Debug, Default)]
pub struct Log {
    /// All that has come of the command in hand.
    pub events: Vec<Event>,
    pub watchers: Vec<Watcher>,
    /// In a rehearsal, the dice that were left to chance.
    pub dice: Option<Vec<Die>>,
}

impl Log {
    pub fn has_untold(&self) -> bool {
        self.watchers.iter().any(|watcher| watcher.told < self.events.len())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Die {
    pub unit: UnitId,
    pub sides: i32,
    /// How many dice of the same roll came before it.
    pub place: usize,
    /// The highest die of its roll is dropped.
    pub disadvantage: bool,
    /// How many of its command's events came before it was rolled.
    pub events_before: usize,
}

/// A side that is told what it can see of each event.
#[derive(Debug)]
pub struct Watcher {
    pub side: SideId,
    pub news: Vec<Event>,
    /// How many of the log's events it has been told of.
    pub told: usize,
    /// For each unit, whether the side saw it when it was last told anything.
    pub saw: Vec<bool>,
}
