//! Everything that can be asked of a fight.

use serde::{Deserialize, Serialize};

use super::state::{EffectId, ThingId};
use crate::{
    content::{Condition, Growth, Location, PowerId, Psi, Rounds, SheetValue, UnitId, WrittenUnit},
    dice::Bias,
    grid::{Cell, Door, Spot},
};

/// What a unit acts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Means {
    Weapon,
    Fists,
    Item(ThingId),
    Power { power: PowerId, mode: usize },
}

impl Means {
    pub fn power(self) -> Option<PowerId> {
        match self {
            Self::Power { power, .. } => Some(power),
            Self::Weapon | Self::Fists | Self::Item(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    Unit(UnitId),
    Thing(ThingId),
    Spot(Spot),
}

impl From<Cell> for Target {
    fn from(cell: Cell) -> Self {
        Self::Spot(cell.into())
    }
}

/// One use of a weapon, an item or a power.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    pub means: Means,
    pub at: Option<Target>,
    /// A second point, such as a wall's far end.
    pub to: Option<Target>,
    pub extra: u32,
    pub called: Option<Location>,
    /// What is sent, stored, fetched or hurled. With none, the first that would do.
    pub item: Option<ThingId>,
    /// Who comes along. With none, the friends who are near enough.
    /// A discipline's area catches its own caster only if the caster is named here.
    pub with: Option<Vec<UnitId>>,
    /// The props that come along.
    #[serde(default)]
    pub props: Vec<ThingId>,
}

impl Usage {
    pub fn new(means: Means, at: Option<Target>) -> Self {
        Self {
            means,
            at,
            to: None,
            extra: 0,
            called: None,
            item: None,
            with: None,
            props: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// Every cell walked into, so that a recording does not depend on the path-finder.
    Move(Vec<Cell>),
    Use(Usage),
    Dash,
    /// At the unit or the prop in a cell.
    Shove(Cell),
    Overwatch,
    Drop(EffectId),
    Lapse {
        effect: EffectId,
        lapsing: bool,
    },
    /// Moves what a sustained power holds, or uses it again.
    Steer(EffectId, Target),
    /// Up by this many yards, or down.
    Climb(i32),
    Take(ThingId),
    /// By its place among the level's levers.
    Lever(usize),
    Door(Door),
    /// Stops a unit's bleeding.
    Bind(UnitId),
    EndTurn,
    React(UnitId, Usage),
    /// With this many points.
    Counter(UnitId, u32),
    Pass(UnitId),
    OverManifest,
    /// Spends the action on a long manifestation.
    Continue,
    /// The strongest thing that the power has left in the cell.
    Dissipate {
        at: Cell,
        power: PowerId,
        spend: u32,
    },
    Edit(Edit),
}

/// What only someone who runs the whole fight may do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edit {
    LoadDice(UnitId, Bias),
    SupplyRolls(UnitId, Vec<i32>),
    CallDraw,
    Overrule(Overrule),
    PassTime { rounds: Rounds, resting: bool },
    Meditate(UnitId),
    Grow(UnitId, Growth),
    Teach { mentor: UnitId, pupil: UnitId, power: PowerId },
}

/// A GM's word, which needs no roll. It reopens a fight that it leaves undecided.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Overrule {
    /// 0 HP puts a unit down, and more revives it.
    Hp(UnitId, i32),
    Psi(UnitId, Psi),
    Afflict(UnitId, Condition),
    /// Also frees the unit from any power that imposes it.
    Cure(UnitId, Condition),
    Place(UnitId, Cell),
    End(EffectId),
    /// Ends all that the unit holds with focus or concentrates on.
    BreakFocus(UnitId),
    /// The turn stays with the unit that has it, and then goes to the first who has not acted this round.
    Order(Vec<UnitId>),
    GiveTurn(UnitId),
    /// The active unit has its movement and its actions again.
    RefundTurn,
    Door(Door, bool),
    Reinforce(Box<WrittenUnit>),
    /// A reinforcement that is the first of its side.
    NewSide(Box<WrittenUnit>),
    /// The unit moves ahead of the first whose initiative is lower. Until anyone has acted, this
    /// and the next two also give the turn to whoever is then first.
    Initiative(UnitId, i32),
    RollInitiative(Vec<UnitId>),
    /// To this place, from 1. The order is fixed from then on.
    MoveInOrder(UnitId, usize),
    Sheet(UnitId, SheetValue),
    Kill(UnitId),
    /// Takes a unit or its body off the map. One that stood counts as having escaped, until it is placed again.
    Remove(UnitId),
    /// Words with no effect, put on a unit or taken off it. Whoever sees the unit sees them.
    Marker(UnitId, String, bool),
    PlaceThing(ThingId, Cell),
}
