//! The files of data and the levels that are built into the program.

use std::{collections::HashMap, sync::LazyLock};

use include_dir::{Dir, File, include_dir};
use serde::de::DeserializeOwned;

use super::{Entries, ShippedProp, Source, WrittenUnit, powers::written::WrittenPower};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

fn source_of(file: &File) -> Source {
    let name = file.path().file_stem().unwrap_or_default().to_string_lossy();
    Source::new(name, String::from_utf8_lossy(file.contents()))
}

fn asset<T: DeserializeOwned>(file: &File) -> T {
    let source = source_of(file);
    source.parse().unwrap_or_else(|faults| {
        let (line, _) = source.line_and_column(source.span(&faults.0[0].place).start);
        panic!(
            "the asset {} is broken at line {line}: {}",
            file.path().display(),
            faults.0[0].cause
        )
    })
}

/// The powers of each shipped file.
pub(super) fn shipped_powers() -> impl Iterator<Item = Entries<String, WrittenPower>> {
    ASSETS.get_dir("powers").into_iter().flat_map(Dir::files).map(asset)
}

/// The units that `like:` can name in any level.
pub fn shipped_units() -> &'static [(String, WrittenUnit)] {
    static TEMPLATES: LazyLock<Entries<String, WrittenUnit>> =
        LazyLock::new(|| shipped("units.ron"));
    &TEMPLATES.0
}

/// The shipped levels that belong to no lesson or campaign, each under the name that stands in for a file.
pub fn shipped_levels() -> Vec<Source> {
    let mut levels: Vec<Source> = LEVELS.files().map(source_of).collect();
    levels.sort_by(|a, b| a.name.cmp(&b.name));
    levels
}

pub fn shipped_level(name: &str) -> Option<Source> {
    let file = format!("{}.ron", name.to_lowercase());
    [&LEVELS]
        .into_iter()
        .chain(LEVELS.dirs())
        .find_map(|folder| folder.get_file(folder.path().join(&file)))
        .filter(|_| !name.contains(['/', '\\']))
        .map(source_of)
}

/// The props that the GM's table offers.
pub fn shipped_props() -> &'static [(String, ShippedProp)] {
    static PROPS: LazyLock<Entries<String, ShippedProp>> = LazyLock::new(|| shipped("props.ron"));
    &PROPS.0
}

/// One of the shipped files, as it is written.
pub fn shipped_text(name: &str) -> Option<&'static str> {
    // A `Dir` finds a file by comparing every path, and the window asks for dozens in each frame.
    static FILES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
        let (mut files, mut folders) = (HashMap::new(), vec![&ASSETS]);
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            files.extend(
                folder.files().filter_map(|file| file.path().to_str().zip(file.contents_utf8())),
            );
        }
        files
    });
    FILES.get(name).copied()
}

/// One of the shipped files of data.
pub fn shipped<T: DeserializeOwned>(name: &str) -> T {
    asset(ASSETS.get_file(name).unwrap_or_else(|| panic!("{name} is shipped")))
}
