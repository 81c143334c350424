//! Changing who is in a roster: keeping a scene's unit, editing one, carrying a fight back, and resting.

use std::{path::Path, sync::Arc};

use super::{Draft, Kept, Piece, pieces::is_taken, rosters::RosterEdit};
use crate::{
    campaign::{after_resting, take_wounds},
    content::{
        Level, Place, Pool, Role, Rounds, Source, Whereabouts, WrittenPsi, WrittenUnit, free_name,
        name_through, shipped_units, written_as,
    },
    rules::{Fate, UnitView, View, Viewer},
    storage::{Portrait, name_beside},
};

/// What a fight or a rest can change in a character's entry.
const CARRIED: [&str; 6] = ["hurt", "psi_spent", "focus_used", "psi", "items", "stored"];

/// To one of a roster's units.
#[derive(Clone, Debug)]
pub enum KeptChange {
    /// One of its fields, as it is written.
    Set(&'static str, Option<String>),
    Rewrite(Box<WrittenUnit>),
    Remove,
}

impl Draft {
    /// Moves the sheet of one of the scene's units to the roster at that place in `include`.
    pub fn keep(&mut self, unit: usize, role: Role, roster: usize) -> Result<(), String> {
        self.edit_rosters(|edit| {
            let level = &edit.file.level;
            let (sheet, own) = (level.units.get(unit))
                .zip(Piece::Unit(unit).written(&edit.file.source))
                .ok_or("that unit is gone")?;
            let id = id_for(&edit.file.source, level, unit, role);
            let placed = WrittenUnit {
                id: Some(if role == Role::Character { &id } else { &sheet.id }.clone()),
                like: Some(id.clone()),
                side: own.side.clone(),
                at: own.at,
                overwatch: own.overwatch,
                ..WrittenUnit::default()
            };
            // Another scene may not include the roster of the one that it is like.
            let own = match own.like.as_ref().and_then(|like| level.library.roster_entry(like)) {
                Some(_) => WrittenUnit { like: None, ..own.filled_in(&level.library) },
                None => own,
            };
            let shared = edit.file.included_rules().map_err(|error| error.summary())?;
            if let Some(fault) = own.unplaced(&shared).err().iter().flat_map(|all| &all.0).next() {
                let cause = &fault.cause;
                return Err(format!("a roster cannot use what only this scene defines: {cause}"));
            }
            let (name, portrait) = (Some(sheet.name.clone()), sheet.portrait.clone());
            let renamed = level.order.as_ref().and_then(|order| {
                order.iter().position(|&other| other == unit).zip(placed.id.clone())
            });
            let portrait = portrait.map(|name| edit.share_portrait(roster, &name)).transpose()?;
            let (id, side, at, overwatch) = (Some(id), None, None, false);
            let entry = WrittenUnit { id, name, side, at, overwatch, portrait, ..own };
            edit.version.included[roster].push(role.list(), &written_as(&entry));
            let scene = &mut edit.version.source;
            scene.splice("units", |index| (index == unit).then(|| vec![written_as(&placed)]));
            if let Some((turn, id)) = renamed {
                scene.splice("order", |index| (index == turn).then(|| vec![written_as(&id)]));
            }
            Ok(())
        })
    }

    pub fn change_kept(&mut self, id: &str, change: KeptChange) -> Result<(), String> {
        self.edit_rosters(|edit| {
            let kept = edit.kept(id)?;
            let entries = match change {
                KeptChange::Set(field, value) => {
                    edit.version.included[kept.file].set(&kept.place(), field, value.as_deref());
                    return Ok(());
                }
                KeptChange::Rewrite(unit) => {
                    let portrait = kept.sheet.portrait.as_ref();
                    let portrait = portrait.map(|name| edit.share_portrait(kept.file, name));
                    vec![written_as(&WrittenUnit { portrait: portrait.transpose()?, ..*unit })]
                }
                KeptChange::Remove => Vec::new(),
            };
            let is_removed = entries.is_empty();
            edit.version.included[kept.file]
                .splice(kept.role.list(), |index| (index == kept.index).then(|| entries.clone()));
            if is_removed && edit.version.clone().read().is_err() {
                let name = &kept.sheet.name;
                return Err(format!("{name} is on the map, or another unit is like it"));
            }
            Ok(())
        })
    }

    /// A picture from outside the roster's folder is copied into it.
    pub fn give_kept_portrait(&mut self, id: &str, picture: &Path) -> Result<(), String> {
        let portrait = Portrait::read(picture).map_err(|error| error.summary())?;
        self.edit_rosters(|edit| {
            let kept = edit.kept(id)?;
            let name = name_beside(edit.path(kept.file)?, picture);
            let name = name.or(name_beside(picture, picture)).unwrap_or_default();
            let name = written_as(&edit.add_portrait(kept.file, &name, portrait)?);
            edit.version.included[kept.file].set(&kept.place(), "portrait", Some(&name));
            Ok(())
        })
    }

    /// Gives each character the wounds, the spent psi and the items that it has in a fight. Says what was done.
    pub fn carry_back(&mut self, all: &View) -> Result<String, String> {
        self.edit_rosters(|edit| {
            let (mut names, mut remarks) = (Vec::new(), String::new());
            let shared = edit.file.included_rules().map_err(|error| error.summary())?;
            for kept in Vec::from_iter(edit.rosters.characters().cloned()) {
                let Some(unit) = all.unit_called(&kept.sheet.id) else { continue };
                let (name, mut after) = (&kept.sheet.name, edit.as_left(&kept, unit));
                let [held, stored] = [Whereabouts::Held(unit.id), Whereabouts::Stored(unit.id)]
                    .map(|place| {
                        let things = all.things_at(place).map(|thing| all.thing(thing));
                        let (known, unknown): (Vec<_>, Vec<_>) = things
                            .partition(|thing| shared.gear.iter().any(|gear| gear.id == thing.id));
                        for thing in unknown {
                            let item = &thing.name;
                            remarks += &format!(" {name}'s {item} belongs to this scene alone.");
                        }
                        Vec::from_iter(known.into_iter().map(|thing| thing.id.clone()))
                    });
                if held != kept.sheet.items {
                    after.items = Some(held);
                }
                after.stored = stored;
                if matches!(unit.health.down, Some(Fate::Dead | Fate::Fallen)) {
                    remarks += &format!(" {name} died, and is kept with 1 HP.");
                }
                edit.update(&kept, &after);
                names.push(name.clone());
            }
            if names.is_empty() {
                return Err("none of the roster's characters is in that fight".into());
            }
            Ok(format!("Carried back: {}.{remarks}", names.join(", ")))
        })
    }

    /// Every character rests, by the scene's house numbers.
    pub fn rest(&mut self, time: Rounds, seed: u64) -> Result<(), String> {
        self.edit_rosters(|edit| {
            let (library, characters) =
                (Arc::clone(&edit.file.level.library), edit.rosters.characters().cloned());
            let characters = Vec::from_iter(characters);
            // Neither a condition nor a phase may act on one while it rests.
            let resting = Vec::from_iter(characters.iter().map(|kept| WrittenUnit {
                like: None,
                is: Vec::new(),
                phases: Vec::new(),
                ..kept.written.filled_in(&library)
            }));
            let camp = after_resting(resting.iter(), library, time, seed)
                .ok_or("there are no characters to rest, or too many")?;
            for (kept, unit) in characters.iter().zip(&camp.view(Viewer::All).units) {
                edit.update(kept, &edit.as_left(kept, unit));
            }
            Ok(())
        })
    }
}

impl RosterEdit {
    /// A character's entry with the wounds and the spent psi of its unit.
    fn as_left(&self, kept: &Kept, unit: &UnitView) -> WrittenUnit {
        let mut after = WrittenUnit { focus_used: unit.stamina.focus_used, ..kept.written.clone() };
        take_wounds(&mut after, unit);
        // The scene or a phase may have given it more than the roster does.
        after.hurt = after.hurt.min(kept.sheet.hp - 1);
        match kept.sheet.pool {
            Pool::Fixed(full) => after.psi_spent = after.psi_spent.min(full),
            // A Latent's pool is rolled once.
            Pool::Rolled(_) => {
                after.psi = kept.written.filled_in(&self.file.level.library).psi;
                if let Some(WrittenPsi::Latent { pool, .. }) = &mut after.psi {
                    *pool = Some(unit.pool.full);
                }
            }
        }
        after
    }

    /// Writes only the fields that have changed, so that the rest stays as it was typed.
    fn update(&mut self, kept: &Kept, after: &WrittenUnit) {
        let [old, new] = [&kept.written, after].map(|unit| Source::new("", written_as(unit)));
        for field in CARRIED {
            let [old, new] = [&old, &new].map(|entry| entry.get(&Place::top(field)));
            if old != new {
                self.version.included[kept.file].set(&kept.place(), field, new);
            }
        }
    }

    /// What a roster is to call one of the scene's portraits.
    fn share_portrait(&mut self, roster: usize, name: &str) -> Result<String, String> {
        let portrait = self.version.portraits.get(Some(name)).cloned();
        let portrait = portrait.ok_or_else(|| format!("the portrait {name} cannot be read"))?;
        let folder = name_through(&Level::includes(&self.version.source)[roster], "");
        self.add_portrait(roster, name.strip_prefix(&folder).unwrap_or(name), portrait)
    }

    fn add_portrait(
        &mut self,
        roster: usize,
        name: &str,
        portrait: Portrait,
    ) -> Result<String, String> {
        let name =
            portrait.write_beside(self.path(roster)?, name).map_err(|error| error.to_string())?;
        let include = &Level::includes(&self.version.source)[roster];
        self.version.portraits.0.insert(name_through(include, &name), portrait);
        Ok(name)
    }
}

/// An id made from a unit's name. An id such as `guard2` could be another unit's in the next scene.
fn id_for(scene: &Source, level: &Level, unit: usize, role: Role) -> String {
    let sheet = &level.units[unit];
    let is_shipped = |id: &str| {
        let kind = id.trim_end_matches(|letter: char| letter.is_ascii_digit());
        ["", "person"].contains(&kind) || shipped_units().iter().any(|(other, _)| other == kind)
    };
    let is_named_elsewhere = ["script", "objectives", "areas"].iter().any(|field| {
        scene.get(&Place::top(field)).is_some_and(|text| text.contains(&written_as(&sheet.id)))
    });
    if role == Role::Character && is_named_elsewhere && !is_shipped(&sheet.id) {
        return sheet.id.clone();
    }
    let name = sheet.name.to_lowercase();
    let words = name.split(|letter: char| !letter.is_alphanumeric());
    let id = Vec::from_iter(words.filter(|word| !word.is_empty())).join("_");
    let id = if is_shipped(&id) { format!("own_{id}") } else { id };
    let is_other = |id: &str| {
        level.library.roster_entry(id).is_some() || (id != sheet.id && is_taken(level, id))
    };
    free_name(&id, None, is_other).0
}
