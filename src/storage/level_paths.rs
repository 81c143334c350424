//! Finding the levels in a folder, for the command line.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{LoadError, reading::is_for_including};

/// `path` itself, or if it is a folder every `.ron` file under it but hidden ones and those made to be included.
pub fn level_paths(path: &Path) -> Result<Vec<PathBuf>, LoadError> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut paths = Vec::new();
    let is_hidden = |found: &Path| {
        found != path
            && found.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| !is_hidden(entry.path())) {
        // An editor's lock is a hidden link that leads nowhere.
        if entry.as_ref().is_err_and(|error| error.path().is_some_and(is_hidden)) {
            continue;
        }
        let entry = entry.map_err(|error| LoadError::unreadable(path, error))?;
        if !is_for_including(entry.path())
            && entry.file_type().is_file()
            && entry.path().extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"))
        {
            paths.push(entry.into_path());
        }
    }
    if paths.is_empty() {
        Err(LoadError::unreadable(path, "the folder holds no .ron files"))
    } else {
        Ok(paths)
    }
}
