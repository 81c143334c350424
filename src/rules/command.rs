//! Everything that can be asked of a fight.

use serde::{Deserialize, Serialize};

use super::{EffectId, UnitId};
use crate::{
    content::PowerId,
    dice::Bias,
    grid::{Cell, Door, Spot},
};

/// What a unit acts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Means {
    Weapon,
    Fists,
    Power { power: PowerId, mode: usize },
}

impl Means {
    pub fn power(self) -> Option<PowerId> {
        match self {
            Self::Power { power, .. } => Some(power),
            Self::Weapon | Self::Fists => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    Unit(UnitId),
    Spot(Spot),
}

impl From<Cell> for Target {
    fn from(cell: Cell) -> Self {
        Self::Spot(cell.into())
    }
}

/// One use of a weapon or a power.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    pub means: Means,
    pub at: Option<Target>,
    /// A second point, such as a wall's far end.
    pub to: Option<Target>,
    pub extra: u32,
}

impl Usage {
    pub fn new(means: Means, at: Option<Target>) -> Self {
        Self { means, at, to: None, extra: 0 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// Every cell walked into, so that a recording does not depend on the path-finder.
    Move(Vec<Cell>),
    Use(Usage),
    Dash,
    Drop(EffectId),
    Lapse {
        effect: EffectId,
        lapsing: bool,
    },
    Door(Door),
    /// Stops a unit's bleeding.
    Bind(UnitId),
    EndTurn,
    React(UnitId, Usage),
    Pass(UnitId),
    Edit(Edit),
}

/// What only someone who runs the whole fight may do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edit {
    LoadDice(UnitId, Bias),
    SupplyRolls(UnitId, Vec<i32>),
    CallDraw,
}
