//! The game's fixed words: stats, talents, kinds of damage and hit locations.

use std::{
    fmt,
    ops::{Index, IndexMut},
};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Stat {
    Str,
    Agi,
    Ref,
    Fit,
    Int,
    Wil,
    Per,
}

impl Stat {
    /// What it is mostly for.
    pub fn purpose(self) -> &'static str {
        match self {
            Self::Str => "melee",
            Self::Agi => "defence",
            Self::Ref => "aim, first turn",
            Self::Fit => "HP, stuns",
            Self::Int => "disciplines",
            Self::Wil => "talents, psi",
            Self::Per => "noticing",
        }
    }

    pub const ALL: [Self; 7] =
        [Self::Str, Self::Agi, Self::Ref, Self::Fit, Self::Int, Self::Wil, Self::Per];
    pub const HIGHEST: i32 = 30;
}

impl fmt::Display for Stat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_uppercase())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stats([i32; 7]);

impl Stats {
    pub fn all(value: i32) -> Self {
        Self([value; 7])
    }
}

impl Index<Stat> for Stats {
    type Output = i32;

    fn index(&self, stat: Stat) -> &i32 {
        &self.0[stat as usize]
    }
}

impl IndexMut<Stat> for Stats {
    fn index_mut(&mut self, stat: Stat) -> &mut i32 {
        &mut self.0[stat as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Talent {
    Telek,
    Telepath,
    Port,
    Soma,
    Pyro,
    Cryo,
    Electro,
}

impl Talent {
    pub const ALL: [Self; 7] = [
        Self::Telek,
        Self::Telepath,
        Self::Port,
        Self::Soma,
        Self::Pyro,
        Self::Cryo,
        Self::Electro,
    ];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum DamageKind {
    #[default]
    Physical,
    Fire,
    Cold,
    Shock,
    Psychic,
}

impl fmt::Display for DamageKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// In the order of the d10 table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Location {
    LeftLeg,
    RightLeg,
    LeftArm,
    RightArm,
    Torso,
    Head,
}

impl Location {
    pub const ALL: [Self; 6] =
        [Self::LeftLeg, Self::RightLeg, Self::LeftArm, Self::RightArm, Self::Torso, Self::Head];

    pub fn from_d10(face: i32) -> Self {
        match face {
            ..=4 => Self::ALL[face.max(1) as usize - 1],
            5..=9 => Self::Torso,
            _ => Self::Head,
        }
    }

    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    pub fn is_leg(self) -> bool {
        matches!(self, Self::LeftLeg | Self::RightLeg)
    }

    pub fn is_arm(self) -> bool {
        matches!(self, Self::LeftArm | Self::RightArm)
    }

    pub fn multiply(self, damage: i32) -> i32 {
        match self {
            Self::Head => damage * 2,
            Self::Torso => damage,
            _ => damage / 2,
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            ["left leg", "right leg", "left arm", "right arm", "torso", "head"][*self as usize],
        )
    }
}
