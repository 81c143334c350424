//! The numbers of a sheet that a GM can change in a fight.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::sheet::{MOST_ARMOR, MOST_HP};
use crate::{content::Stat, grid::Length};

/// A base value, before powers and conditions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SheetValue {
    Stat(Stat, i32),
    FullHp(i32),
    Armor(i32),
    PsiDef(i32),
    Speed(Length),
}

impl SheetValue {
    /// Holds it to what a level may write.
    pub fn check(self) -> Result<(), &'static str> {
        let (value, bounds, cause) = match self {
            Self::Stat(_, value) | Self::PsiDef(value) => {
                (value, 0..=Stat::HIGHEST, "a stat or Psi Def runs from 0 to 30")
            }
            Self::FullHp(hp) => (hp, 1..=MOST_HP, "full HP runs from 1 to 100,000"),
            Self::Armor(armor) => (armor, 0..=MOST_ARMOR, "armor runs from 0 to 1,000"),
            Self::Speed(_) => return Ok(()),
        };
        if bounds.contains(&value) { Ok(()) } else { Err(cause) }
    }
}

impl fmt::Display for SheetValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stat(stat, value) => write!(f, "{stat} {value}"),
            Self::FullHp(hp) => write!(f, "full HP {hp}"),
            Self::Armor(armor) => write!(f, "armor {armor}"),
            Self::PsiDef(value) => write!(f, "Psi Def {value}"),
            Self::Speed(speed) => write!(f, "speed {speed}"),
        }
    }
}
