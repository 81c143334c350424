//! Where files lie: on a disk, or in a browser's database under paths of the same form.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "disk.rs")]
mod host;

use std::path::Path;

pub use host::*;
use web_time::SystemTime;

/// Enough to tell that a file has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub bytes: u64,
    pub changed_at: Option<SystemTime>,
}

pub fn exists(path: &Path) -> bool {
    stamp(path).is_some()
}

pub fn changed_at(path: &Path) -> Option<SystemTime> {
    stamp(path)?.changed_at
}

/// False if either is not there.
pub fn is_same_file(path: &Path, other: &Path) -> bool {
    real_path(path).is_some_and(|path| real_path(other) == Some(path))
}
