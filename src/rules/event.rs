//! What happened, with every die and modifier.
//!
//! Fields that hold a unit are named `unit`, `by` or `target`, and those that hold a power or a
//! side `power` and `side`: JSON output puts names in place of their numbers by those keys.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{EffectId, UnitId, state::Fate};
use crate::{
    content::{Condition, DamageKind, PowerId, Psi, SideId, Stat, Talent},
    grid::{Cell, Door, Spot},
};

/// Where a modifier comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Why {
    /// Part of the dice expression.
    Base,
    Stat(Stat),
    HalfOf(Stat),
    Score,
    Talent(Talent),
    Cover,
    PsiDef,
    Focus,
    Armor,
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
    Resist,
    Escape,
    Stun,
    Focus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Motion {
    Walk,
    Push,
    Teleport,
}

/// Why a lasting power ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Dropped,
    Lapsed,
    Unpaid,
    TimeUp,
    FocusLost,
    Broken,
    Escaped,
    TargetGone,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    RoundBegan {
        round: u32,
    },
    TurnBegan {
        unit: UnitId,
    },
    TurnLost {
        unit: UnitId,
    },
    Rolled {
        purpose: Purpose,
        roll: Roll,
    },
    /// `won` is from the side of whoever made `roll`.
    Contest {
        purpose: Purpose,
        roll: Roll,
        against: Roll,
        won: bool,
    },
    Check {
        purpose: Purpose,
        roll: Roll,
        dc: i32,
        passed: bool,
    },
    Moved {
        unit: UnitId,
        motion: Motion,
        from: Cell,
        path: Vec<Cell>,
    },
    Dashed {
        unit: UnitId,
    },
    DoorMoved {
        unit: UnitId,
        door: Door,
        open: bool,
    },
    Bound {
        unit: UnitId,
        target: UnitId,
    },
    Attacked {
        unit: UnitId,
        weapon: String,
        target: Option<UnitId>,
        at: Spot,
    },
    Used {
        unit: UnitId,
        power: PowerId,
        mode: usize,
        target: Option<UnitId>,
        at: Spot,
        cells: Vec<Cell>,
    },
    /// A lasting power acts on a unit: it ticks, or its zone is touched.
    Triggered {
        power: PowerId,
        target: UnitId,
    },
    Offered {
        unit: UnitId,
    },
    Passed {
        unit: UnitId,
    },
    Paid {
        unit: UnitId,
        power: PowerId,
        psi: Psi,
        left: Psi,
    },
    Soaked {
        effect: EffectId,
        power: PowerId,
        amount: i32,
        left: i32,
    },
    /// `amount` is what was taken, after the `reductions`.
    Damaged {
        unit: UnitId,
        by: UnitId,
        kind: DamageKind,
        amount: i32,
        reductions: Vec<Modifier>,
        hp: i32,
    },
    Bled {
        unit: UnitId,
        amount: i32,
        hp: i32,
    },
    Collided {
        unit: UnitId,
        target: Option<UnitId>,
    },
    Downed {
        unit: UnitId,
        fate: Fate,
    },
    Afflicted {
        unit: UnitId,
        condition: Condition,
    },
    ShruggedOff {
        unit: UnitId,
        condition: Condition,
    },
    Recovered {
        unit: UnitId,
        condition: Condition,
    },
    Sustained {
        effect: EffectId,
        unit: UnitId,
        power: PowerId,
        target: Option<UnitId>,
    },
    Marked {
        unit: UnitId,
        power: PowerId,
        lapsing: bool,
    },
    Ended {
        effect: EffectId,
        unit: UnitId,
        power: PowerId,
        ending: Ending,
    },
    /// No `side` is a draw.
    FightEnded {
        side: Option<SideId>,
    },
}

/// The events of the command in hand.
#[derive(Resource, Debug, Default)]
pub struct Log(pub Vec<Event>);
