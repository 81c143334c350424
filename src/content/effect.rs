//! The vocabulary that powers and weapons are written in.

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Condition, DamageKind, Entries, Scaled, Stat, Talent};
use crate::{dice::Dice, grid::Length};

pub type Effects = Arc<[Effect]>;

/// One thing that happens to each unit caught.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Effect {
    /// An attack roll against defence. It adds a stat, or else is the power's own roll.
    Attack {
        #[serde(default)]
        adds: Option<Stat>,
        hit: Effects,
    },
    /// The power's own roll against the target's. `won` and `lost` are the caster's words.
    Contest {
        against: Resistance,
        #[serde(default)]
        won: Effects,
        #[serde(default)]
        lost: Effects,
    },
    Damage {
        amount: Scaled<Dice>,
        kind: DamageKind,
        #[serde(default)]
        subdual: bool,
        #[serde(default)]
        plus_half: Option<Stat>,
    },
    Inflict {
        condition: Condition,
        rounds: Scaled<i32>,
    },
    /// Knockback, away from the origin.
    Push(Scaled<Length>),
    /// The caster appears in the cell aimed at.
    Teleport,
    /// Stays on the target while the power is sustained.
    Attach {
        #[serde(default)]
        modifiers: Entries<Attribute, Scaled<i32>>,
        #[serde(default)]
        conditions: Vec<Condition>,
        /// The bearer contests this at the start of each of its turns, and is free if it wins.
        #[serde(default)]
        escape: Option<Resistance>,
        /// Happens to the bearer at the start of each of the caster's turns.
        #[serde(default)]
        tick: Effects,
    },
    /// The power's area stays while the power is sustained.
    Zone {
        /// Makes it a barrier that soaks this much damage.
        #[serde(default)]
        soak: Option<Scaled<i32>>,
        /// Whether it gives half cover.
        #[serde(default)]
        cover: bool,
        /// Happens to a unit that it appears on, that enters it or that starts a turn in it.
        #[serde(default)]
        contact: Effects,
    },
}

impl Effect {
    /// The effects that follow at once from this one's roll.
    pub fn branches(&self) -> [&[Self]; 2] {
        match self {
            Self::Attack { hit, .. } => [hit, &[]],
            Self::Contest { won, lost, .. } => [won, lost],
            _ => [&[], &[]],
        }
    }

    /// The effects that this one keeps for later turns.
    pub fn later(&self) -> &[Self] {
        match self {
            Self::Attach { tick, .. } => tick,
            Self::Zone { contact, .. } => contact,
            _ => &[],
        }
    }

    /// The first of `effects` or of their branches that passes `test`.
    pub fn find<'a>(effects: &'a [Self], test: &impl Fn(&Self) -> bool) -> Option<&'a Self> {
        effects.iter().find_map(|effect| {
            let in_branch =
                || effect.branches().into_iter().find_map(|branch| Self::find(branch, test));
            if test(effect) { Some(effect) } else { in_branch() }
        })
    }

    /// `effects` and all their branches, in the order written.
    pub fn flatten(effects: &[Self]) -> Vec<&Self> {
        let with_branches = |effect| {
            std::iter::once(effect)
                .chain(Self::branches(effect).into_iter().flat_map(Self::flatten))
        };
        effects.iter().flat_map(with_branches).collect()
    }

    pub fn lasts(&self) -> bool {
        matches!(self, Self::Attach { .. } | Self::Zone { .. })
    }
}

/// What a target adds to its d20 against a power.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Resistance {
    /// It uses the best of these.
    pub stats: Vec<Stat>,
    #[serde(default)]
    pub cover: bool,
    #[serde(default)]
    pub psi_def: bool,
    /// A target with this talent may use WIL and its Score in place of the stat.
    #[serde(default)]
    pub or_talent: Option<Talent>,
}

/// Something about a unit that a lasting power can raise or lower.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Attribute {
    Stat(Stat),
    Armor,
    Defence,
    PsiDef,
}

impl fmt::Display for Attribute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stat(stat) => stat.fmt(f),
            Self::Armor => f.write_str("armor"),
            Self::Defence => f.write_str("defence"),
            Self::PsiDef => f.write_str("Psi Def"),
        }
    }
}
