//! Noticing that another program has changed a scene's files.

use std::{
    hash::Hash,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::{Draft, Version};
use crate::{
    content::Level,
    storage::{LevelFile, LoadError, file_beside, store},
};

/// A level's files as they were when it was last read or written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Fingerprint {
    /// The level, and then what it includes.
    texts: Vec<PathBuf>,
    picture: Option<PathBuf>,
    #[serde(default)]
    portraits: Vec<PathBuf>,
    checksum: u32,
}

impl Fingerprint {
    pub fn of(path: &Path, file: &LevelFile) -> Self {
        let path = store::absolute(path);
        let beside = |name: &String| path.with_file_name(name);
        let picture = file.level.placement.as_ref().map(|placement| beside(&placement.file));
        let texts = [path.clone()]
            .into_iter()
            .chain(Level::includes(&file.source).iter().map(beside))
            .collect();
        let kept = file.level.library.roster.iter().map(|entry| &entry.unit.portrait);
        let portraits = file.level.units.iter().map(|unit| &unit.portrait).chain(kept);
        let portraits = portraits.flatten().filter_map(|name| file_beside(&path, name)).collect();
        let unread = Self { texts, picture, portraits, checksum: 0 };
        Self { checksum: unread.checksum_now(), ..unread }
    }

    pub fn path(&self) -> &Path {
        &self.texts[0]
    }

    fn checksum_now(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        for path in &self.texts {
            store::read(path, u64::MAX).ok().hash(&mut hasher);
        }
        // A picture is too large to read every second.
        for path in [self.picture.as_ref()].into_iter().chain(self.portraits.iter().map(Some)) {
            let stamp = path.and_then(|path| store::stamp(path));
            stamp.map(|stamp| (stamp.bytes, stamp.changed_at)).hash(&mut hasher);
        }
        hasher.finalize()
    }
}

impl Draft {
    /// The checksum of its files, if they have changed since it last read or wrote them.
    /// A deleted level counts as unchanged, since a save would overwrite nothing.
    pub fn change_on_disk(&self) -> Option<u32> {
        let known = self.on_disk.as_ref().filter(|known| store::exists(known.path()))?;
        Some(known.checksum_now()).filter(|&now| now != known.checksum)
    }

    /// Whether saving to `path` would replace changes that another program has made.
    pub fn would_overwrite(&self, path: &Path) -> bool {
        self.on_disk.as_ref().is_some_and(|known| store::is_same_file(known.path(), path))
            && self.change_on_disk().is_some()
    }

    /// Lets the next save replace what is on disk now.
    pub fn ignore_change_on_disk(&mut self) {
        if let Some(known) = &mut self.on_disk {
            known.checksum = known.checksum_now();
        }
    }

    /// Reads its files again, as one step of undo.
    pub fn reload(&mut self) -> Result<(), LoadError> {
        let Some(path) = &self.path else { return Ok(()) };
        let Self { file, on_disk, roster_files, .. } = Self::open(path)?;
        self.roster_files.extend(roster_files);
        self.push(Version::of(&file, self.next_number()), file);
        (self.on_disk, self.saved) = (on_disk, Some(self.revision()));
        Ok(())
    }
}
