//! A player's choices, and what they have done and made.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize, de::Error as _};

use crate::preview::LengthsIn;
use crate::{ai::Skill, campaign::Squad};

/// The only format there is, so that a newer file is called newer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct Format;

impl TryFrom<u32> for Format {
    type Error = String;

    fn try_from(format: u32) -> Result<Self, String> {
        (format == 1)
            .then_some(Self)
            .ok_or(format!("this file is in format {format}, and this Mindfield reads format 1"))
    }
}

impl From<Format> for u32 {
    fn from(_: Format) -> Self {
        1
    }
}

/// How fast what happens is played back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pace {
    #[default]
    Normal,
    Fast,
    Instant,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    format: Format,
    /// Of the whole window's type and panels, in per cent.
    #[serde(deserialize_with = "scale")]
    pub scale: u32,
    pub pace: Pace,
    pub difficulty: Skill,
    /// Undo may go back past dice, which then fall the same way again.
    pub rewind: bool,
    /// A turn with nothing left to do ends by itself.
    pub ends_turns: bool,
    pub lengths: LengthsIn,
    /// Heavy blows shake the board.
    pub shake: bool,
    /// Powers light the floor, and whoever is hit flashes white.
    pub flashes: bool,
    /// In per cent.
    #[serde(deserialize_with = "volume")]
    pub effects_volume: u32,
    #[serde(deserialize_with = "volume")]
    pub ambience_volume: u32,
    /// The key of each action that has been given another.
    pub keys: BTreeMap<String, String>,
}

fn scale<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    Some(u32::deserialize(deserializer)?)
        .filter(|scale| (50..=200).contains(scale))
        .ok_or(D::Error::custom("`scale` is in per cent, from 50 to 200"))
}

fn volume<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    Some(u32::deserialize(deserializer)?)
        .filter(|&volume| volume <= 100)
        .ok_or(D::Error::custom("a volume is in per cent, from 0 to 100"))
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: Format,
            scale: 100,
            pace: Pace::Normal,
            difficulty: Skill::Quick,
            rewind: false,
            ends_turns: true,
            lengths: LengthsIn::Cells,
            shake: true,
            flashes: true,
            effects_volume: 75,
            ambience_volume: 75,
            keys: BTreeMap::new(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Records {
    format: Format,
    /// Those that have been won.
    pub lessons: BTreeSet<String>,
    pub squads: Vec<Squad>,
}
