//! Other programs' maps, turned into levels: Universal VTT maps and Foundry scenes.

mod edge;
mod foundry;
mod foundry_module;
mod layout;
mod outlines;
mod universal_vtt;
mod warnings;

use std::path::{Path, PathBuf};

pub use edge::{DoorKind, Edge, Vertex, to_four_places};
pub use foundry_module::{SceneEntry, scenes_in};
use serde::{Deserialize, de::IgnoredAny};
pub use universal_vtt::PortalKind;
pub use warnings::impassable_doors;

use crate::storage::{LevelFile, LoadError, read_bytes};

/// The first three are Universal VTT's.
pub const MAP_ENDINGS: [&str; 5] = ["dd2vtt", "df2vtt", "uvtt", "json", "db"];
const LARGEST_FILE_MIB: u64 = 512;

pub(crate) fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|other| own.eq_ignore_ascii_case(other)))
}

/// Whether it is named as something to import.
pub fn is_map(path: &Path) -> bool {
    ends_in(path, &MAP_ENDINGS)
}

pub fn is_universal_vtt(path: &Path) -> bool {
    ends_in(path, &MAP_ENDINGS[..3])
}

/// Whether it is named as a Foundry module's scenes.
pub fn is_module(path: &Path) -> bool {
    ends_in(path, &["db"])
}

fn text_of(path: &Path) -> Result<String, LoadError> {
    Ok(encoding_rs::UTF_8.decode(&read_bytes(path, LARGEST_FILE_MIB)?).0.into_owned())
}

/// Reads a map as a level. `stem` is the name that the level gives its picture, without the ending.
pub fn import(path: &Path, stem: &str) -> Result<LevelFile, LoadError> {
    Ok(read(path, stem, None)?.0)
}

/// As [`import`], and checks that the picture can be drawn. `scene` picks one from a module, by name or number.
pub fn import_checked(
    path: &Path,
    stem: &str,
    scene: Option<&str>,
) -> Result<LevelFile, LoadError> {
    let (file, picture_path) = read(path, stem, scene)?;
    file.check_picture().map_err(|cause| LoadError::unreadable(&picture_path, cause))?;
    Ok(file)
}

/// Also gives the file that its picture came from.
fn read(path: &Path, stem: &str, scene: Option<&str>) -> Result<(LevelFile, PathBuf), LoadError> {
    #[derive(Deserialize)]
    struct Header {
        resolution: Option<IgnoredAny>,
    }
    let text = text_of(path)?;
    let has_resolution =
        || serde_json::from_str(&text).is_ok_and(|own: Header| own.resolution.is_some());
    let layout = if is_module(path) {
        foundry::read(path, foundry_module::choose(path, &text, scene)?)?
    } else if scene.is_some() {
        let cause = "it holds one scene; only a module's .db has several to choose from";
        return Err(LoadError::unreadable(path, cause));
    } else if ends_in(path, &["json"]) && !has_resolution() {
        foundry::read(path, &text)?
    } else {
        universal_vtt::read(path, &text)?
    };
    let picture_path = layout.picture.as_ref().map_or(path, |(path, _)| path).to_owned();
    Ok((layout.into_level(path, stem)?, picture_path))
}
