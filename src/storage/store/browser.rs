//! Files in a browser. `web/store.js` holds them all in memory, and copies each change to the
//! browser's database. If that fails, the page itself tells the user.

use std::{
    collections::BTreeSet,
    io::{self, ErrorKind},
    path::{Component, Path, PathBuf},
    time::Duration,
};

use web_time::UNIX_EPOCH;

use super::Stamp;

mod js {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(raw_module = "./store.js")]
    extern "C" {
        pub fn paths() -> Vec<String>;
        pub fn size(path: &str) -> Option<f64>;
        /// In milliseconds since 1970.
        #[wasm_bindgen(js_name = changedAt)]
        pub fn changed_at(path: &str) -> Option<f64>;
        pub fn read(path: &str, most: f64) -> Option<Vec<u8>>;
        pub fn write(path: &str, bytes: &[u8]);
        pub fn rename(from: &str, to: &str);
        pub fn remove(path: &str);
        #[wasm_bindgen(js_name = handOver)]
        pub fn hand_over(path: &str);
        pub fn lock(path: &str) -> bool;
        pub fn unlock(path: &str);
    }
}

fn key(path: &Path) -> String {
    absolute(path).to_string_lossy().into()
}

pub fn home() -> PathBuf {
    "/profile".into()
}

pub fn stamp(path: &Path) -> Option<Stamp> {
    let since = Duration::from_millis(js::changed_at(&key(path))? as u64);
    Some(Stamp { bytes: js::size(&key(path))? as u64, changed_at: Some(UNIX_EPOCH + since) })
}

pub fn is_file(path: &Path) -> bool {
    stamp(path).is_some()
}

/// A folder is only the start of its files' paths.
pub fn is_folder(path: &Path) -> bool {
    absolute(path) == Path::new("/files") || !list(path).is_empty()
}

pub fn is_read_only(_: &Path) -> bool {
    false
}

/// The user's own files lie in `/files`.
pub fn absolute(path: &Path) -> PathBuf {
    let mut whole = PathBuf::from("/files");
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => _ = whole.pop(),
            part => whole.push(part),
        }
    }
    whole
}

pub fn real_path(path: &Path) -> Option<PathBuf> {
    (is_file(path) || is_folder(path)).then(|| absolute(path))
}

pub fn list(folder: &Path) -> Vec<PathBuf> {
    let folder = absolute(folder);
    let entry = |path: String| {
        Some(folder.join(Path::new(&path).strip_prefix(&folder).ok()?.iter().next()?))
    };
    Vec::from_iter(BTreeSet::from_iter(js::paths().into_iter().filter_map(entry)))
}

pub fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    js::read(&key(path), most as f64).ok_or(ErrorKind::NotFound.into())
}

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    js::write(&key(path), bytes);
    Ok(())
}

pub fn create_dir_all(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    js::rename(&key(from), &key(to));
    Ok(())
}

pub fn remove_file(path: &Path) -> io::Result<()> {
    js::remove(&key(path));
    Ok(())
}

/// Downloads a file, unless the user has it as it is.
pub fn hand_over(path: &Path) {
    js::hand_over(&key(path));
}

/// Keeps other tabs from a folder.
pub struct Lock(String);

impl Lock {
    pub fn take(folder: &Path) -> io::Result<Option<Self>> {
        Ok(js::lock(&key(folder)).then(|| Self(key(folder))))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        js::unlock(&self.0);
    }
}
