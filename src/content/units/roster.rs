//! Characters and monsters that are kept between scenes, in a file that levels include.

use serde::{Deserialize, Serialize};

use super::sheet::{Sheet, WrittenUnit};
use crate::{
    content::{Faults, Library, MOST_UNITS, Place, Source},
    grid::Cell,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// There is one of it, and it keeps its wounds from scene to scene.
    Character,
    /// Each one that is placed is a fresh copy.
    Monster,
}

impl Role {
    /// The roster's list of them.
    pub fn list(self) -> &'static str {
        match self {
            Self::Character => "characters",
            Self::Monster => "monsters",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RosterEntry {
    pub role: Role,
    /// Its roster's place among the files that the level includes.
    pub file: usize,
    /// Its `like` is already filled in, and its portrait is named from the level's folder.
    pub unit: WrittenUnit,
}

impl RosterEntry {
    pub fn id(&self) -> &str {
        self.unit.id.as_deref().unwrap_or_default()
    }

    pub fn name(&self) -> &str {
        self.unit.name.as_deref().unwrap_or(self.id())
    }
}

/// The units of an included file, as they are written.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct WrittenRoster {
    characters: Vec<WrittenUnit>,
    monsters: Vec<WrittenUnit>,
}

impl WrittenRoster {
    /// Each with its place in its list. Monsters come first, so that a character can be like one.
    pub fn units(self) -> impl Iterator<Item = (Role, usize, WrittenUnit)> {
        let listed = |role: Role, units: Vec<WrittenUnit>| {
            units.into_iter().enumerate().map(move |(index, unit)| (role, index, unit))
        };
        listed(Role::Monster, self.monsters).chain(listed(Role::Character, self.characters))
    }
}

impl Source {
    pub fn is_roster(&self) -> bool {
        [Role::Character, Role::Monster]
            .iter()
            .any(|role| self.get(&Place::top(role.list())).is_some())
    }
}

/// Turns `name`, a path from the included file's folder, into a path from the level's.
pub fn name_through(include: &str, name: &str) -> String {
    include.rsplit_once('/').map_or(name.into(), |(folder, _)| format!("{folder}/{name}"))
}

impl WrittenUnit {
    /// Checks a unit that has no side or cell yet.
    pub fn unplaced(&self, library: &Library) -> Result<Sheet, Faults> {
        let (side, at) = (String::from("any"), Some(Cell::new(0, 0)));
        Self { side: Some(side.clone()), at, ..self.clone() }.arriving(library, &[side])
    }
}

impl Library {
    /// Adds the units of the file at that place in a level's `include`, each in place of any that has its id.
    pub fn add_roster(
        &mut self,
        source: &Source,
        file: usize,
        include: &str,
    ) -> Result<(), Faults> {
        let (written, mut faults) = (source.parse::<WrittenRoster>()?, Faults::default());
        for (list, units) in [("characters", &written.characters), ("monsters", &written.monsters)]
        {
            faults.limit(list, list, units.len(), MOST_UNITS);
        }
        let mut faults = faults.or(Faults::default())?;
        for (role, index, mut unit) in written.units() {
            let place = Place::top(role.list()).index(index);
            for (field, is_given) in [("side", unit.side.is_some()), ("at", unit.at.is_some())] {
                if is_given {
                    let cause = format!("take out `{field}`; each scene gives its own");
                    faults.add(place.field(field), cause);
                }
            }
            for fault in unit.unplaced(self).err().unwrap_or_default().0 {
                faults.add_with_help(place.join(&fault.place), fault.cause, fault.help);
            }
            unit.portrait = unit.portrait.map(|name| name_through(include, &name));
            let unit = WrittenUnit { like: None, ..unit.filled_in(self) };
            let entry = RosterEntry { role, file, unit };
            if self.roster_entry(entry.id()).is_some_and(|earlier| earlier.file == file) {
                faults.add(place.field("id"), format!("two units have the id `{}`", entry.id()));
            }
            self.roster.retain(|earlier| !earlier.id().eq_ignore_ascii_case(entry.id()));
            self.roster.push(entry);
        }
        faults.or(())
    }

    pub fn roster_entry(&self, id: &str) -> Option<&RosterEntry> {
        self.roster.iter().find(|entry| entry.id().eq_ignore_ascii_case(id))
    }

    /// Whether the unit with this id is one of a roster's characters.
    pub fn is_character(&self, id: &str) -> bool {
        self.roster.iter().any(|entry| entry.role == Role::Character && entry.id() == id)
    }
}
