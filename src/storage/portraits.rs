//! The pictures of units: reading those that a file names, and copying them beside another.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::Cursor,
    path::Path,
};

use image::{DynamicImage, ImageFormat};
use serde::{Deserialize, Serialize};

use super::{
    Bitmap, LoadError, WriteError, read_bytes, reading::file_beside, writing::write_under_free_name,
};
use crate::content::{Faults, Place, Source, name_through, written_as};

const LARGEST_PORTRAIT_MIB: u64 = 32;
/// In pixels. Every save and autosave holds the portraits, so they are kept small.
const SIDE: u32 = 256;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Portrait {
    /// A small square of the picture.
    pub face: Bitmap,
    /// Of the file that it was made from.
    pub checksum: u32,
}

impl Portrait {
    pub fn read(path: &Path) -> Result<Self, LoadError> {
        let bytes = read_bytes(path, LARGEST_PORTRAIT_MIB)?;
        let checksum = crc32fast::hash(&bytes);
        let face = Bitmap::new(bytes).and_then(|whole| face_of(&whole.decode()?));
        Ok(Self { face: face.map_err(|cause| LoadError::unreadable(path, cause))?, checksum })
    }

    /// Sees that it lies beside `file`, and gives its name there: `name`, if that is it already.
    pub(crate) fn write_beside(&self, file: &Path, name: &str) -> Result<String, WriteError> {
        let is_it =
            |found: &[u8]| crc32fast::hash(found) == self.checksum || *found == *self.face.bytes;
        let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
        write_under_free_name(file, name, (&stem, self.face.kind), &self.face.bytes, is_it)
    }
}

/// The middle of a wide picture, or the top of a tall one, where a face is.
fn face_of(whole: &DynamicImage) -> Result<Bitmap, String> {
    let side = whole.width().min(whole.height());
    let square = whole.crop_imm((whole.width() - side) / 2, 0, side, side);
    let small = square.thumbnail_exact(side.min(SIDE), side.min(SIDE)).into_rgba8();
    let is_opaque = small.pixels().all(|pixel| pixel[3] == u8::MAX);
    let (small, mut bytes) = (DynamicImage::from(small), Cursor::new(Vec::new()));
    let written = if is_opaque {
        small.into_rgb8().write_to(&mut bytes, ImageFormat::Jpeg)
    } else {
        small.write_to(&mut bytes, ImageFormat::Png)
    };
    written.map_err(|error| error.to_string())?;
    Bitmap::new(bytes.into_inner())
}

/// By their names from a level's folder.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Portraits(pub BTreeMap<String, Portrait>);

impl Portraits {
    pub fn get(&self, name: Option<&str>) -> Option<&Portrait> {
        self.0.get(name?)
    }

    /// Reads those that the file at `path` names. A level has no `include`; a roster has the one that names it.
    pub(crate) fn read_for(
        &mut self,
        source: &Source,
        path: &Path,
        include: &str,
    ) -> Result<(), LoadError> {
        let (mut faults, mut seen) = (Faults::default(), BTreeSet::new());
        for (unit, name) in named_in(source).filter(|(_, name)| seen.insert(name.clone())) {
            let read = file_beside(path, &name)
                .map(|found| Portrait::read(&found).map_err(|error| error.to_string()))
                .unwrap_or_else(|| {
                    Err(format!(
                        "there is no portrait {name:?} in this file's folder or under it, and a file reads nothing elsewhere"
                    ))
                });
            match read {
                Ok(portrait) => _ = self.0.insert(name_through(include, &name), portrait),
                Err(cause) => faults.add(unit.field("portrait"), cause),
            }
        }
        faults.or(()).map_err(|faults| LoadError::Faulty { text: source.clone(), faults })
    }

    /// Those that a file names, each with its unit's place and its name in that file.
    pub(super) fn of<'a>(
        &'a self,
        source: &Source,
        include: &str,
    ) -> Vec<(Place, String, &'a Portrait)> {
        let found = |(unit, name): (Place, String)| {
            let portrait = self.0.get(&name_through(include, &name))?;
            Some((unit, name, portrait))
        };
        named_in(source).filter_map(found).collect()
    }

    /// Puts those that a file names beside `level`, changes its text to name the copies, and gives them by those names.
    pub(super) fn copy_for(
        &self,
        source: &mut Source,
        include: &str,
        level: &Path,
    ) -> Result<BTreeMap<String, Portrait>, WriteError> {
        let mut copies = BTreeMap::new();
        for (unit, name, portrait) in self.of(source, include) {
            let copy = portrait.write_beside(level, &name)?;
            if copy != name {
                source.set(&unit, "portrait", Some(&written_as(&copy)));
            }
            copies.insert(copy, portrait.clone());
        }
        Ok(copies)
    }
}

/// The place of each unit that has a portrait in a level or a roster, and the portrait's name.
pub(super) fn named_in(source: &Source) -> impl Iterator<Item = (Place, String)> + use<> {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Unit {
        portrait: Option<String>,
    }

    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Lists {
        units: Vec<Unit>,
        characters: Vec<Unit>,
        monsters: Vec<Unit>,
    }

    // Most levels have none, and a large one is slow to parse again.
    let lists = source.text.contains("portrait").then(|| source.parse().ok());
    let Lists { units, characters, monsters } = lists.flatten().unwrap_or_default();
    let lists = [("units", units), ("characters", characters), ("monsters", monsters)];
    lists.into_iter().flat_map(|(list, units)| {
        let units = units.into_iter().enumerate();
        units.filter_map(move |(index, unit)| Some((Place::top(list).index(index), unit.portrait?)))
    })
}
