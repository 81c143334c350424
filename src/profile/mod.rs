//! What a player keeps from one evening to the next: settings, squads and saved games.
//!
//! A file that cannot be read is reported and left as it is. If its name is needed, it is first renamed.

mod saves;
mod settings;

use std::{
    io,
    path::{Path, PathBuf},
};

pub use saves::{Game, SaveEntry, Saved, Saving};
use serde::{Serialize, de::DeserializeOwned};
pub use settings::{Pace, Records, Settings};

use crate::{
    content::Source,
    storage::{LoadError, read_text, store, write_file},
};

const LARGEST_FILE_MIB: u64 = 4;

pub struct Profile {
    folder: PathBuf,
    pub settings: Settings,
    pub records: Records,
    /// What has gone wrong with its files, until the player is told.
    pub complaints: Vec<String>,
}

/// `None` where there is no such file.
fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<(Source, T)>, LoadError> {
    if !store::exists(path) {
        return Ok(None);
    }
    let text = read_text(path, LARGEST_FILE_MIB)?;
    match text.parse() {
        Ok(value) => Ok(Some((text, value))),
        Err(faults) => Err(LoadError::Faulty { text, faults }),
    }
}

impl Profile {
    /// Nothing is written until something changes.
    pub fn open(folder: PathBuf) -> Self {
        let mut profile = Self {
            folder,
            settings: Settings::default(),
            records: Records::default(),
            complaints: Vec::new(),
        };
        (profile.settings, profile.records) =
            (profile.load("settings.ron"), profile.load("records.ron"));
        profile
    }

    fn load<T: DeserializeOwned + Default>(&mut self, name: &str) -> T {
        let read = read(&self.folder.join(name)).inspect_err(|error| {
            self.complaints.push(format!(
                "{}. The file is kept, and the game goes on without it.",
                error.summary()
            ))
        });
        read.ok().flatten().map(|(_, value)| value).unwrap_or_default()
    }

    pub fn store_settings(&mut self) {
        self.store("settings.ron", &self.settings.clone());
    }

    pub fn store_records(&mut self) {
        self.store("records.ron", &self.records.clone());
    }

    /// Only the values change in a file that is there, so its comments stay.
    fn store<T: Serialize + DeserializeOwned>(&mut self, name: &str, value: &T) {
        let path = self.folder.join(name);
        let known = read::<T>(&path);
        let is_damaged = known.is_err();
        let mut text = known
            .ok()
            .flatten()
            .map_or_else(|| Source::new(name, "(\n    format: 1,\n)"), |(text, _)| text);
        text.adopt(value);
        let text = format!("{}\n", text.text.trim_end());
        if let Err(error) = write(&path, is_damaged, &text, &mut self.complaints) {
            self.complaints.push(error);
        }
    }
}

fn write(
    path: &Path,
    is_damaged: bool,
    text: &str,
    complaints: &mut Vec<String>,
) -> Result<(), String> {
    let failed = |error: io::Error| format!("cannot write {}: {error}", path.display());
    path.parent().map_or(Ok(()), store::create_dir_all).map_err(failed)?;
    if is_damaged {
        let aside = (1..)
            .map(|number: u32| path.with_added_extension(format!("damaged-{number}")))
            .find(|aside| !store::exists(aside))
            .unwrap_or_default();
        store::rename(path, &aside).map_err(failed)?;
        complaints.push(format!(
            "{} could not be read, and is kept as {}.",
            path.display(),
            aside.display()
        ));
    }
    write_file(path, text.as_bytes()).map_err(|error| error.to_string())
}
