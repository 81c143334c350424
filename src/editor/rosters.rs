//! The rosters that a scene includes. Other scenes share their files, so a change starts from what is
//! on disk and is written at once.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::{Draft, Version, disk::Fingerprint, explain};
use crate::{
    content::{Level, Place, Role, Sheet, Source, WrittenRoster, WrittenUnit, written_as},
    storage::{LevelFile, LoadError, file_beside, name_beside, read_level_text, store, write_file},
};

const NEW_ROSTER: &str = "\
// A roster for Mindfield. A level includes this file, and `like` names its units.
(
    characters: [],
    monsters: [],
)";

/// Where each roster is kept, by its name in the scene's `include`.
pub(super) type RosterFiles = BTreeMap<String, RosterFile>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct RosterFile {
    path: PathBuf,
    /// As it was last read or written.
    text: String,
}

impl RosterFile {
    fn new(path: &Path, source: &Source) -> Self {
        Self { path: store::absolute(path), text: source.file_text() }
    }
}

/// One of a roster's units.
#[derive(Clone, Debug)]
pub struct Kept {
    pub role: Role,
    /// Its roster's place in the scene's `include`, and its own in its list.
    pub file: usize,
    pub(super) index: usize,
    pub written: WrittenUnit,
    pub sheet: Sheet,
}

impl Kept {
    pub(super) fn place(&self) -> Place {
        Place::top(self.role.list()).index(self.index)
    }
}

/// What a scene's rosters hold.
#[derive(Default)]
pub struct Rosters {
    /// Each one's place and name in the scene's `include`.
    pub names: Vec<(usize, String)>,
    /// The characters come first.
    pub units: Vec<Kept>,
}

impl Rosters {
    pub(super) fn of(file: &LevelFile) -> Self {
        let (library, mut rosters) = (&file.level.library, Self::default());
        for (place, name, text) in file.rosters() {
            rosters.names.push((place, name));
            for (role, index, written) in text.parse::<WrittenRoster>().unwrap_or_default().units()
            {
                // A later roster may have another of its id.
                let entry = written.id.as_ref().and_then(|id| library.roster_entry(id));
                if let Some(entry) = entry.filter(|entry| entry.file == place)
                    && let Ok(sheet) = entry.unit.unplaced(library)
                {
                    rosters.units.push(Kept { role, file: place, index, written, sheet });
                }
            }
        }
        rosters.units.sort_by_key(|kept| kept.role == Role::Monster);
        rosters
    }

    pub fn get(&self, id: &str) -> Option<&Kept> {
        self.units.iter().find(|kept| kept.sheet.id == id)
    }

    pub fn characters(&self) -> impl Iterator<Item = &Kept> {
        self.units.iter().filter(|kept| kept.role == Role::Character)
    }
}

/// A scene and its rosters, while they are being changed.
pub(super) struct RosterEdit {
    pub version: Version,
    /// As they were before the change.
    pub file: LevelFile,
    pub rosters: Rosters,
    files: RosterFiles,
}

impl RosterEdit {
    /// Where the roster at this place in `include` is kept.
    pub fn path(&self, place: usize) -> Result<&Path, String> {
        let name = Level::includes(&self.version.source).into_iter().nth(place).unwrap_or_default();
        let file = self.files.get(&name).ok_or_else(|| {
            format!(
                "the file of the roster {name} has not been found; choose it with Open a roster"
            )
        })?;
        Ok(&file.path)
    }

    pub fn kept(&self, id: &str) -> Result<Kept, String> {
        self.rosters.get(id).cloned().ok_or_else(|| format!("no roster has `{id}` any longer"))
    }
}

impl Draft {
    pub fn rosters(&self) -> &Rosters {
        &self.rosters
    }

    /// Takes each roster whose file is not known, as in a saved fight, to be the one of its name beside `path`.
    pub fn find_rosters_beside(&mut self, path: &Path) {
        for (_, name, text) in self.file.rosters() {
            if let Some(found) = file_beside(path, &name) {
                self.roster_files.entry(name).or_insert_with(|| RosterFile::new(&found, text));
            }
        }
    }

    /// Writes an empty roster and includes it. Gives its place in `include`.
    pub fn new_roster(&mut self, path: &Path) -> Result<usize, String> {
        if store::exists(path) {
            return Err(format!("{} is there already; to use it, open it", path.display()));
        }
        self.name_for_roster(path)?;
        let text = Source::new("", NEW_ROSTER).file_text();
        write_file(path, text.as_bytes()).map_err(|error| error.to_string())?;
        self.open_roster(path)
    }

    fn name_for_roster(&self, path: &Path) -> Result<String, String> {
        name_beside(self.path.as_deref().unwrap_or(path), path).ok_or_else(|| {
            let path = path.display();
            format!("{path} is outside the scene's folder, and a scene reads nothing elsewhere")
        })
    }

    /// Includes a roster, in place of any of its name. Gives its place in `include`, and reads what portraits it can.
    pub fn open_roster(&mut self, path: &Path) -> Result<usize, String> {
        let text = read_level_text(path).map_err(|error| error.summary())?;
        if let Err(faults) = text.parse::<WrittenRoster>() {
            return Err(LoadError::Faulty { text, faults }.summary());
        }
        if !text.is_roster() {
            let path = path.display();
            return Err(format!("{path} is not a roster: it has no `characters` or `monsters`"));
        }
        let (name, mut version) = (self.name_for_roster(path)?, self.next_version());
        let names = Level::includes(&version.source);
        let place = names.iter().position(|other| *other == name).unwrap_or(names.len());
        if place == names.len() {
            version.source.push("include", &written_as(&name));
            version.included.push(text.clone());
        } else {
            version.included[place] = text.clone();
        }
        let unread = version.portraits.read_for(&text, path, &name).err();
        let mut file = version.clone().read().map_err(|error| error.summary())?;
        file.warnings.extend(unread.iter().flat_map(LoadError::lines));
        self.roster_files.insert(name, RosterFile::new(path, &text));
        self.push(version, file);
        Ok(place)
    }

    /// Stops including a roster. Its file stays.
    pub fn drop_roster(&mut self, place: usize) -> Result<(), String> {
        let mut version = self.next_version();
        version.source.splice("include", |index| (index == place).then(Vec::new));
        version.included.remove(place);
        let file = version
            .clone()
            .read()
            .map_err(|error| format!("the scene still uses that roster: {}", explain(error)))?;
        self.push(version, file);
        Ok(())
    }

    /// Makes a change as one step of undo, and writes each roster that it changes.
    pub(super) fn edit_rosters<T>(
        &mut self,
        change: impl FnOnce(&mut RosterEdit) -> Result<T, String>,
    ) -> Result<T, String> {
        let (mut version, mut files) = (self.next_version(), self.roster_files.clone());
        for (place, name, _) in self.file.rosters() {
            let Some(known) = files.get_mut(&name) else { continue };
            let text = read_level_text(&known.path).map_err(|error| error.summary())?;
            if text.file_text() != known.text {
                // A portrait that cannot be read must not keep wounds from being written.
                _ = version.portraits.read_for(&text, &known.path, &name);
                (known.text, version.included[place]) = (text.file_text(), text);
            }
        }
        let file = version.clone().read().map_err(|error| error.summary())?;
        let mut edit = RosterEdit { rosters: Rosters::of(&file), version, file, files };
        let done = change(&mut edit)?;
        let file = edit.version.clone().read().map_err(explain)?;
        let was_in_step = self.change_on_disk().is_none();
        for (place, name, text) in file.rosters() {
            let before = edit.files.get(&name).map(|known| known.text.clone());
            if text.file_text() != before.unwrap_or_else(|| edit.file.included[place].file_text()) {
                let path = edit.path(place)?.to_owned();
                write_file(&path, text.file_text().as_bytes())
                    .map_err(|error| error.to_string())?;
                edit.files.insert(name, RosterFile::new(&path, text));
            }
        }
        self.roster_files = edit.files;
        if let Some(known) = self.on_disk.as_mut().filter(|_| was_in_step) {
            *known = Fingerprint::of(known.path(), &file);
        }
        let is_scene_same = file.source == self.file.source;
        if !is_scene_same
            || file.included != self.file.included
            || file.portraits != self.file.portraits
        {
            let stays_saved = self.is_saved() && is_scene_same;
            self.push(edit.version, file);
            if stays_saved {
                self.saved = Some(self.revision());
            }
        }
        Ok(done)
    }

    /// Brings the rosters and their files into step before the scene is saved, and gives where each included file is kept.
    pub(super) fn settle_rosters(&mut self, scene: &Path) -> Vec<Option<PathBuf>> {
        self.find_rosters_beside(scene);
        // Where that fails, the scene is saved with a copy of the roster that it has.
        if !self.rosters.names.is_empty() {
            _ = self.edit_rosters(|_| Ok(()));
        }
        let kept_at = |name: &String| Some(self.roster_files.get(name)?.path.clone());
        Level::includes(&self.file.source).iter().map(kept_at).collect()
    }

    /// Notes that the rosters are now those beside `scene`.
    pub(super) fn note_rosters_beside(&mut self, scene: &Path) {
        for (_, name, text) in self.file.rosters() {
            let file = RosterFile::new(&scene.with_file_name(&name), text);
            self.roster_files.insert(name, file);
        }
    }
}
