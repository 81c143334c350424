//! What each unit has done in a fight, for its summary.

use serde::{Deserialize, Serialize};

use crate::{
    content::Psi,
    rules::{Ending, Event, Fate, UnitId, View},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitRecord {
    /// To other sides.
    pub dealt: i32,
    pub taken: i32,
    pub psi: Psi,
    pub downs: u32,
}

/// Adds a command's events to the record of each unit. `all` is the fight after them.
pub fn count(records: &mut Vec<UnitRecord>, all: &View, events: &[Event]) {
    records.resize(all.units.len(), UnitRecord::default());
    let (is_foe, mut last_actor) =
        (|unit: UnitId, by: UnitId| all.unit(unit).side() != all.unit(by).side(), None);
    for event in events {
        match *event {
            Event::Used { unit, .. }
            | Event::UsedItem { unit, .. }
            | Event::Shoved { unit, .. }
            | Event::ShovedProp { unit, .. }
            | Event::Ended { unit, ending: Ending::Dropped | Ending::Lapsed, .. } => {
                last_actor = Some(unit)
            }
            Event::Damaged { unit, by, amount, .. } => {
                records[unit.0].taken += amount;
                records[by.0].dealt += if is_foe(unit, by) { amount } else { 0 };
                last_actor = Some(by);
            }
            Event::Bled { unit, amount, .. } => {
                records[unit.0].taken += amount;
                last_actor = None;
            }
            Event::Paid { unit, psi, .. } | Event::Opposed { unit, psi, .. } => {
                records[unit.0].psi = records[unit.0].psi + psi
            }
            Event::Downed { unit, fate } => {
                if let Some(by) = last_actor.filter(|&by| fate != Fate::Escaped && is_foe(unit, by))
                {
                    records[by.0].downs += 1;
                }
            }
            _ => {}
        }
    }
}
