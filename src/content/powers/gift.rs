//! What a unit can have about it, from a skill that it knows or a power that is on it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    content::{DamageKind, Scaled, Stat},
    grid::Length,
};

/// A number that can be raised or lowered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Attribute {
    Stat(Stat),
    EveryStat,
    Armor,
    Defence,
    PsiDef,
    Attack,
    /// Every attack, contest, save and check, and defence.
    Checks,
    /// The roll of every power that the unit uses.
    PowerRoll,
    /// The FIT roll after a great blow.
    StunRoll,
    /// Every save against a psionic force.
    Save,
    /// Taken off physical damage, even that which ignores armor.
    Toughness,
}

impl Attribute {
    /// Such as "+2 armor".
    pub fn changed_by(self, amount: i32) -> String {
        match self {
            Self::Toughness => format!("{amount} {self}"),
            _ => format!("{amount:+} {self}"),
        }
    }
}

impl fmt::Display for Attribute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Stat(stat) => return stat.fmt(f),
            Self::EveryStat => "to every stat",
            Self::Checks => "on all checks",
            Self::Armor => "armor",
            Self::Defence => "defence",
            Self::PsiDef => "Psi Def",
            Self::Attack => "on attacks",
            Self::PowerRoll => "on the rolls of powers",
            Self::Save => "on saves",
            Self::StunRoll => "on rolls against being stunned",
            Self::Toughness => "off each physical hit",
        })
    }
}

/// An ability that is not a number.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gift {
    /// Halves damage of this kind.
    Resist(DamageKind),
    IgnoreStun,
    IgnoreWounds,
    HalveFalls,
    /// The focus of the power that gives this does not hinder moving or acting.
    Unfettered,
    /// Airborne, with this speed in any direction.
    Fly(Scaled<Length>),
    /// Airborne, with this speed up and down only.
    Hover(Scaled<Length>),
    /// Extra points add dice to powers that deal this kind of damage.
    Magnify(DamageKind),
    /// Within this range, powers that are not attacks need no line to a unit whose place is known.
    Unsighted(Scaled<Length>),
    /// A PER check finds whoever uses a power within this range.
    FeelPsionics(Scaled<Length>),
    /// Score + WIL is taken from rolls to find this unit.
    Veil,
    /// Pairs of the least Score + INT, and the d20 face from which a payment is then waived.
    Thrift(Vec<(i32, i32)>),
    Meditate,
    /// Only neighbours see it. The power that gives this ends when it does anyone harm.
    Invisible,
    /// Reacting does not use its reaction up.
    Forewarned,
    /// A C2 focus does not stop its weapon attacks.
    KeepsFighting,
}

impl Gift {
    /// Whether it holds its bearer in the air.
    pub fn lifts(&self) -> bool {
        matches!(self, Self::Fly(_) | Self::Hover(_))
    }

    pub(crate) fn set_element(&mut self, element: DamageKind) {
        if let Self::Resist(kind) | Self::Magnify(kind) = self {
            *kind = element;
        }
    }
}
