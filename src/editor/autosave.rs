//! Keeping a copy of the table's unsaved work, to offer back after a crash or a kill.
//!
//! Each open table locks a numbered folder. One that holds work and is not locked was left by a table that has ended.

use std::{
    io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::{Draft, disk::Fingerprint, rosters::RosterFiles};
use crate::{
    content::{MapPicture, Source},
    session::{Session, TableView},
    storage::{
        Bitmap, LevelFile, Portraits, SceneExtras, read_picture,
        store::{self, Lock},
        write_file,
    },
};

const WORK: &str = "work.ron";
/// The scene's and the fight's. They are kept apart, so as not to be written again at every change.
const PICTURES: [&str; 2] = ["scene-picture", "fight-picture"];

#[derive(Serialize, Deserialize)]
struct AutosaveFile {
    source: Source,
    included: Vec<Source>,
    has_picture: bool,
    #[serde(default)]
    portraits: Portraits,
    #[serde(default)]
    roster_files: RosterFiles,
    on_disk: Option<Fingerprint>,
    is_saved: bool,
    table_view: TableView,
    /// As the text of a save, with where its picture lies.
    fight: Option<(String, Option<MapPicture>)>,
}

/// All that was on a table.
pub struct Recovered {
    pub draft: Draft,
    pub fight: Option<Session>,
    pub table_view: TableView,
}

pub struct Autosave {
    folder: PathBuf,
    _lock: Lock,
    pictures: [Option<Bitmap>; 2],
}

impl Autosave {
    /// `None` while another table has it.
    fn lock(folder: PathBuf) -> io::Result<Option<Self>> {
        Ok(Lock::take(&folder)?.map(|_lock| Self { folder, _lock, pictures: [None, None] }))
    }

    /// An empty one in `root`.
    pub fn new(root: &Path) -> io::Result<Self> {
        let mut number = 0;
        loop {
            number += 1;
            if let Some(free) =
                Self::lock(root.join(number.to_string()))?.filter(|free| !free.has_work())
            {
                return Ok(free);
            }
        }
    }

    /// Those that hold the work of tables that have ended, the latest last.
    pub fn left_in(root: &Path) -> Vec<Self> {
        let unlocked =
            store::list(root).into_iter().filter_map(|folder| Self::lock(folder).ok()?);
        let mut left: Vec<Self> = unlocked.filter(Self::has_work).collect();
        left.sort_by_key(|left| store::changed_at(&left.folder.join(WORK)));
        left
    }

    fn has_work(&self) -> bool {
        store::exists(&self.folder.join(WORK))
    }

    pub fn keep(
        &mut self,
        draft: &Draft,
        fight: Option<&Session>,
        table_view: TableView,
    ) -> Result<(), String> {
        let laid = fight.and_then(|fight| fight.extras.picture.as_ref());
        let pictures = [draft.file.picture.as_ref(), laid.map(|(_, bitmap)| bitmap)];
        for ((name, written), picture) in PICTURES.iter().zip(&mut self.pictures).zip(pictures) {
            if let Some(picture) = picture.filter(|&picture| written.as_ref() != Some(picture)) {
                write_file(&self.folder.join(name), &picture.bytes)
                    .map_err(|error| error.to_string())?;
                *written = Some(picture.clone());
            }
        }
        let stored = AutosaveFile {
            source: draft.file.source.clone(),
            included: draft.file.included.clone(),
            has_picture: draft.file.picture.is_some(),
            portraits: draft.file.portraits.clone(),
            roster_files: draft.roster_files.clone(),
            on_disk: draft.on_disk.clone(),
            is_saved: draft.is_saved(),
            table_view,
            fight: fight.map(|fight| {
                let extras = SceneExtras { picture: None, ..fight.extras.clone() };
                let text = fight.copy_to_save(extras).into_file().text();
                (text, laid.map(|(placement, _)| placement.clone()))
            }),
        };
        let text = ron::to_string(&stored).map_err(|error| error.to_string())?;
        write_file(&self.folder.join(WORK), text.as_bytes()).map_err(|error| error.to_string())
    }

    pub fn recover(&self) -> Result<Recovered, String> {
        let path = self.folder.join(WORK);
        let failed = |cause: String| format!("cannot read {}: {cause}", path.display());
        let text = store::read(&path, u64::MAX).map_err(|error| failed(error.to_string()))?;
        let stored: AutosaveFile =
            ron::de::from_bytes(&text).map_err(|error| failed(error.code.to_string()))?;
        let [scene_picture, fight_picture] = PICTURES.map(|name| self.folder.join(name));
        let file = LevelFile {
            picture: stored.has_picture.then(|| read_picture(&scene_picture)).transpose()?,
            portraits: stored.portraits,
            ..LevelFile::assemble(stored.source, stored.included)
                .map_err(|error| failed(error.summary()))?
        };
        let mut draft = Draft::new(file, None);
        draft.roster_files = stored.roster_files;
        draft.path = stored.on_disk.as_ref().map(|known| known.path().into());
        (draft.on_disk, draft.saved) = (stored.on_disk, draft.saved.filter(|_| stored.is_saved));
        let mut fight = None;
        if let Some((text, placement)) = stored.fight {
            let session = fight.insert(Session::from_save_text(&text).map_err(failed)?);
            if let Some(placement) = placement {
                session.extras.picture = Some((placement, read_picture(&fight_picture)?));
            }
        }
        Ok(Recovered { draft, fight, table_view: stored.table_view })
    }

    pub fn clear(&mut self) {
        // What cannot be removed is only offered again.
        for name in [WORK].iter().chain(&PICTURES) {
            _ = store::remove_file(&self.folder.join(name));
        }
        self.pictures = [None, None];
    }
}
