//! A scene packed into the end of a link. It is a stranger's file like any other, and reads no file.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use miniz_oxide::{
    deflate::compress_to_vec_zlib,
    inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit},
};
use serde::Deserialize;

use super::{LevelFile, portraits::named_in, reading::LARGEST_LEVEL_MIB};
use crate::content::{Level, Place, Role, Source, WrittenRoster};

/// It stands first, so that a later format can be told apart.
const FORMAT: &str = "1.";
/// Between the level's text and each that it includes. No level holds this character.
const BETWEEN: &str = "\0";
/// In characters. Firefox takes no longer address.
const LONGEST: usize = 1_000_000;
const DAMAGED: &str = "it is cut short or damaged";

/// The ids that a level's units are `like`.
fn models_of(level: &Source) -> Vec<String> {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Unit {
        like: Option<String>,
    }

    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Units {
        units: Vec<Unit>,
    }

    level
        .parse::<Units>()
        .unwrap_or_default()
        .units
        .into_iter()
        .filter_map(|unit| unit.like)
        .collect()
}

/// Takes out each unit that the level does not use, itself or through another.
fn trim_rosters(level: &Source, included: &mut [Source]) {
    let units_of = |text: &Source| {
        let roster = text.is_roster().then(|| text.parse::<WrittenRoster>().ok()).flatten();
        Vec::from_iter(roster.unwrap_or_default().units())
    };
    let all = Vec::from_iter(included.iter().flat_map(units_of).map(|(.., unit)| unit));
    let (mut wanted, mut used) = (models_of(level), Vec::new());
    while let Some(id) = wanted.pop() {
        if !used.contains(&id) {
            let named = all.iter().filter(|unit| unit.id.as_ref() == Some(&id));
            wanted.extend(named.filter_map(|unit| unit.like.clone()));
            used.push(id);
        }
    }
    for text in included {
        let spare: Vec<(Role, usize)> = units_of(text)
            .into_iter()
            .filter(|(.., unit)| unit.id.as_ref().is_none_or(|id| !used.contains(id)))
            .map(|(role, index, _)| (role, index))
            .collect();
        for role in [Role::Character, Role::Monster] {
            text.splice(role.list(), |index| spare.contains(&(role, index)).then(Vec::new));
        }
    }
}

impl LevelFile {
    /// What follows `#scene=`. It leaves out pictures, and all that the table does not show:
    /// comments, the script, and the rest of each roster.
    pub fn to_link(&self) -> Result<String, String> {
        let (mut level, mut included) = (self.source.clone(), self.included.clone());
        for field in ["picture", "script"] {
            level.set(&Place::default(), field, None);
        }
        trim_rosters(&level, &mut included);
        let texts = [level].into_iter().chain(included).map(|mut text| {
            for (unit, _) in named_in(&text) {
                text.set(&unit, "portrait", None);
            }
            text.remove_comments();
            text.text
        });
        let packed = compress_to_vec_zlib(Vec::from_iter(texts).join(BETWEEN).as_bytes(), 9);
        let link = format!("{FORMAT}{}", BASE64_URL_SAFE_NO_PAD.encode(packed));
        if link.len() > LONGEST {
            return Err("the scene is too large for a link; send its file instead".into());
        }
        Ok(link)
    }

    pub fn from_link(link: &str) -> Result<Self, String> {
        let packed = match link.split_at_checked(FORMAT.len()) {
            Some((FORMAT, packed)) => packed,
            Some((format, _)) if format.ends_with('.') => {
                return Err("a newer Mindfield made it".into());
            }
            _ => return Err(DAMAGED.into()),
        };
        // A chat program may take in the full stop or the bracket after a link.
        let packed = packed.trim_end_matches(['.', ',', ')', '!', '?']);
        let packed = BASE64_URL_SAFE_NO_PAD.decode(packed).map_err(|_| DAMAGED)?;
        let bytes = decompress_to_vec_zlib_with_limit(&packed, (LARGEST_LEVEL_MIB << 20) as usize)
            .map_err(|error| match error.status {
                TINFLStatus::HasMoreOutput => format!("its scene is over {LARGEST_LEVEL_MIB} MiB"),
                _ => DAMAGED.into(),
            })?;
        let text = String::from_utf8(bytes).map_err(|_| DAMAGED)?;
        let mut texts = text.split(BETWEEN);
        let mut level = Source::new("the scene", texts.next().unwrap_or_default());
        level.set(&Place::default(), "picture", None);
        let names = Level::includes(&level);
        let included =
            Vec::from_iter(names.iter().zip(texts).map(|(name, text)| Source::new(name, text)));
        if included.len() < names.len() {
            return Err(DAMAGED.into());
        }
        Self::assemble(level, included).map_err(|error| error.summary())
    }
}
