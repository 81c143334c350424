//! A roll as it is told: what it was for, its dice and its modifiers.

use serde::{Deserialize, Serialize};

use crate::content::{Condition, Location, PowerId, Stat, Talent, UnitId};

/// Where a modifier comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Why {
    /// Part of the dice expression.
    Base,
    Stat(Stat),
    HalfOf(Stat),
    Score,
    Psionics,
    Talent(Talent),
    Cover,
    PsiDef,
    Focus,
    Armor,
    Save,
    TemporaryHp,
    Surprise,
    CalledShot,
    Touching,
    Outrage,
    Disabled,
    Location(Location),
    Condition(Condition),
    Power(PowerId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Modifier {
    pub why: Why,
    pub amount: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roll {
    pub unit: UnitId,
    /// Each die kept, as its sides and its face.
    pub dice: Vec<(i32, i32)>,
    /// The face lost to disadvantage.
    pub dropped: Option<i32>,
    pub modifiers: Vec<Modifier>,
    pub total: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    Initiative,
    Pool,
    Damage,
    Collision,
    Attack,
    Defence,
    Resist,
    Escape,
    Stun,
    Focus,
    Skill,
    Location,
    Healing,
    Fall,
    Ledge,
    Thrift,
    Detect,
    Confusion,
    Recovery,
    /// A save that the one who makes it does not know of.
    Unnoticed,
    Counter,
    Dissipate,
    /// Under difficult conditions.
    Manifest,
    Concentration,
    Decoy,
}
