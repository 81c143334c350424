//! Writing files so that nothing is lost.

use std::path::{Path, PathBuf};

use super::reading::{file_beside, name_beside, read_level_text};
use crate::{
    content::{Level, Place, Source, name_through, written_as},
    storage::{LevelFile, Portraits, ROSTER_ENDING, store},
};

#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct WriteError {
    pub path: PathBuf,
    pub cause: String,
}

/// Refuses a folder or a read-only file. A long job asks first, so that it does not fail at its end.
pub fn check_writable(path: &Path) -> Result<(), WriteError> {
    let refuse = |cause: &str| Err(WriteError { path: path.into(), cause: cause.into() });
    if store::is_folder(path) {
        refuse("it is a folder")
    } else if store::is_read_only(path) {
        refuse("it is read-only")
    } else {
        Ok(())
    }
}

/// Writes a file whole or not at all, and never replaces a read-only one.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    check_writable(path)?;
    store::write(path, bytes)
        .map_err(|error| WriteError { path: path.into(), cause: error.to_string() })
}

/// Sees that a file with these bytes lies beside `level`, and gives its name. It is `name` where
/// that is such a file already, and otherwise the first free one after the level's own.
fn write_companion(
    level: &Path,
    name: &str,
    ending: &str,
    bytes: &[u8],
) -> Result<String, WriteError> {
    let stem = level.file_stem().unwrap_or_default().to_string_lossy();
    let is_same = |found: &[u8]| found.trim_ascii_end() == bytes.trim_ascii_end();
    write_under_free_name(level, name, (&stem, ending), bytes, is_same)
}

/// As [`write_companion`], where the copy has a stem of its own and `is_same` knows a file that will do.
pub(super) fn write_under_free_name(
    level: &Path,
    name: &str,
    (stem, ending): (&str, &str),
    bytes: &[u8],
    is_same: impl Fn(&[u8]) -> bool,
) -> Result<String, WriteError> {
    let is_it = |name: &str| {
        file_beside(level, name)
            .and_then(|path| store::read(&path, u64::MAX).ok())
            .is_some_and(|found| is_same(&found))
    };
    if is_it(name) {
        return Ok(name.into());
    }
    let mut names = [format!("{stem}.{ending}")]
        .into_iter()
        .chain((2_u32..).map(|number| format!("{stem}-{number}.{ending}")));
    let name = names
        .find(|name| is_it(name) || !store::exists(&level.with_file_name(name)))
        .unwrap_or_default();
    if !is_it(&name) {
        write_file(&level.with_file_name(&name), bytes)?;
    }
    Ok(name)
}

/// What `level` calls the file `kept_at`, if it can read that and finds this roster there.
fn shared_name(level: &Path, kept_at: &Path, roster: &Source) -> Option<String> {
    let name = name_beside(level, kept_at)?;
    let found = read_level_text(&file_beside(level, &name)?).ok()?;
    (found.file_text() == roster.file_text()).then_some(name)
}

impl LevelFile {
    /// Writes the level with all that it needs beside it. Its text is changed to name what was copied.
    /// It gets its own copy of each roster, so that later wounds cannot change how its script goes.
    pub fn write(&mut self, path: &Path) -> Result<(), WriteError> {
        self.write_sharing(path, &[])
    }

    /// As [`Self::write`], but a roster is shared where it is kept in the level's folder or under it.
    /// `kept_at` is in the order of `include`.
    pub fn write_sharing(
        &mut self,
        path: &Path,
        kept_at: &[Option<PathBuf>],
    ) -> Result<(), WriteError> {
        check_writable(path)?;
        // A failure halfway must not leave its texts naming portraits that it does not hold.
        let (mut source, mut included) = (self.source.clone(), self.included.clone());
        let mut portraits = Portraits(self.portraits.copy_for(&mut source, "", path)?);
        for (index, (name, text)) in Level::includes(&source).iter().zip(&mut included).enumerate()
        {
            let kept_at = kept_at.get(index).and_then(Option::as_ref);
            let copy = if !text.is_roster() {
                write_companion(path, name, "rules.ron", text.text.as_bytes())?
            } else if let Some(shared) = kept_at.and_then(|file| shared_name(path, file, text)) {
                for (_, own, portrait) in self.portraits.of(text, name) {
                    portraits.0.insert(name_through(&shared, &own), portrait.clone());
                }
                shared
            } else {
                portraits.0.extend(self.portraits.copy_for(text, name, path)?);
                write_companion(path, "", ROSTER_ENDING, text.file_text().as_bytes())?
            };
            source.splice("include", |place| {
                (place == index && copy != *name).then(|| vec![written_as(&copy)])
            });
        }
        if (&source, &included) != (&self.source, &self.included) {
            let renamed = Self::assemble(source, included)
                .map_err(|error| WriteError { path: path.into(), cause: error.summary() })?;
            (self.source, self.included, self.level) =
                (renamed.source, renamed.included, renamed.level);
        }
        self.portraits = portraits;
        if let Some((placement, bitmap)) = self.level.placement.as_mut().zip(self.picture.as_ref())
        {
            let copy = write_companion(path, &placement.file, bitmap.kind, &bitmap.bytes)?;
            if copy != placement.file {
                placement.file = copy;
                self.source.set(&Place::default(), "picture", Some(&written_as(placement)));
            }
        }
        write_file(path, self.source.file_text().as_bytes())?;
        store::hand_over(path);
        let picture = self.level.placement.iter().map(|placement| &placement.file);
        for name in
            Level::includes(&self.source).iter().chain(picture).chain(self.portraits.0.keys())
        {
            store::hand_over(&path.with_file_name(name));
        }
        Ok(())
    }
}
