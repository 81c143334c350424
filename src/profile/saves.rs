//! Saved games, each under a name in the profile's own folder.

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
};

use web_time::SystemTime;

use super::{Profile, write};
use crate::{
    campaign::Campaign,
    session::Session,
    storage::{LoadError, SAVE_ENDING, SaveFile, is_save, store},
    task::Task,
};

/// A fight, a campaign, or a fight of a campaign.
pub struct Game {
    pub session: Option<Session>,
    pub campaign: Option<Campaign>,
}

pub struct SaveEntry {
    pub name: String,
    pub path: PathBuf,
    pub saved_at: Option<SystemTime>,
    /// What it holds, or why it cannot be opened.
    pub title: Result<String, String>,
}

/// A save that is being written. It gives what came of that, and any complaints.
pub type Saving = Task<Saved>;
pub struct Saved(Result<(), String>, Vec<String>);

impl Game {
    pub fn open(path: &Path) -> Result<Self, LoadError> {
        let saved = SaveFile::open(path)?;
        let read = || {
            let campaign =
                saved.campaign.as_deref().map(ron::from_str).transpose().map_err(
                    |error: ron::de::SpannedError| format!("it is damaged: {}", error.code),
                )?;
            let session = (saved.fight.is_some() || campaign.is_none())
                .then(|| Session::out_of(&saved))
                .transpose()?;
            Ok(Self { session, campaign })
        };
        read().map_err(|cause: String| LoadError::unreadable(path, cause))
    }
}

impl Profile {
    /// Whatever is typed, the file lies in the folder of saves.
    pub fn save_path(&self, name: &str) -> PathBuf {
        let stem: String = name
            .trim()
            .chars()
            .take(60)
            .map(|letter| if letter.is_alphanumeric() || letter == ' ' { letter } else { '-' })
            .collect();
        self.folder
            .join("saves")
            .join(if stem.is_empty() { "save" } else { &stem })
            .with_extension(SAVE_ENDING)
    }

    /// `stem` and the first number that no save has.
    pub fn free_name(&self, stem: &str) -> String {
        (1..)
            .map(|number: u32| format!("{stem} {number}"))
            .find(|name| !store::exists(&self.save_path(name)))
            .unwrap_or_default()
    }

    pub fn save(
        &mut self,
        name: &str,
        session: Option<&Session>,
        campaign: Option<&Campaign>,
    ) -> Result<(), String> {
        let saving = self.start_saving(name, session, campaign);
        self.note_saved(saving.wait())?;
        store::hand_over(&self.save_path(name));
        Ok(())
    }

    /// No save may be read or written until this one is finished.
    pub fn start_saving(
        &self,
        name: &str,
        session: Option<&Session>,
        campaign: Option<&Campaign>,
    ) -> Saving {
        let fight = session.map(|session| session.copy_to_save(session.extras.clone()));
        let (path, campaign) = (self.save_path(name), campaign.cloned());
        Task::start(move || {
            let fight = fight.map(|fight| fight.into_file());
            let titles = campaign.iter().map(Campaign::title);
            let titles = Vec::from_iter(titles.chain(fight.iter().map(|own| own.title.clone())));
            let saved = SaveFile {
                title: titles.join(": "),
                campaign: campaign.map(|campaign| {
                    ron::to_string(&campaign).expect("all that a campaign holds can be written")
                }),
                ..fight.unwrap_or_default()
            };
            let mut complaints = Vec::new();
            let is_damaged = store::exists(&path) && SaveFile::open(&path).is_err();
            Saved(write(&path, is_damaged, &saved.text(), &mut complaints), complaints)
        })
    }

    pub fn note_saved(&mut self, Saved(written, complaints): Saved) -> Result<(), String> {
        self.complaints.extend(complaints);
        written
    }

    /// One that cannot be read stays where it is, and is set aside when its name is next needed.
    pub fn rename_save(&mut self, name: &str, new_name: &str) {
        let path = self.save_path(name);
        if SaveFile::open(&path).is_ok()
            && let Err(error) = store::rename(&path, &self.save_path(new_name))
        {
            self.complaints.push(format!("cannot rename {}: {error}", path.display()));
        }
    }

    /// Where the GM's table keeps its unsaved work.
    pub fn autosave_folder(&self) -> PathBuf {
        self.folder.join("table")
    }

    /// The latest first.
    pub fn saves(&self) -> Vec<SaveEntry> {
        let entry = |path: PathBuf| SaveEntry {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
            saved_at: store::changed_at(&path),
            title: SaveFile::open(&path).map(|saved| saved.title).map_err(|error| {
                if let LoadError::Unreadable { cause, .. } = error {
                    cause
                } else {
                    error.summary()
                }
            }),
            path,
        };
        let paths = store::list(&self.folder.join("saves")).into_iter();
        let mut saves: Vec<SaveEntry> = paths.filter(|path| is_save(path)).map(entry).collect();
        saves.sort_by_key(|save| Reverse(save.saved_at));
        saves
    }
}
