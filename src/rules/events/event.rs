//! What happened, with every die and modifier.
//!
//! Fields that hold a unit are named `unit`, `by` or `target`, and those that hold a power, a thing
//! or a side `power`, `thing` and `side`: JSON output puts names in place of their numbers by those keys.

use serde::{Deserialize, Serialize};

use super::roll::{Modifier, Purpose, Roll};
use crate::{
    content::{Condition, DamageKind, Location, PowerId, Psi, Rounds, SheetValue, SideId, UnitId},
    grid::{Cell, Door, Length, Spot},
    rules::state::{EffectId, Fate, Identity, ThingId},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Motion {
    Walk,
    Push,
    Teleport,
    Carry,
}

/// What has become of a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ItemMove {
    Taken,
    Dropped,
    Stored,
    Fetched,
    Sent,
    Hurled,
    Spent,
    Destroyed,
    /// Into a pit.
    Lost,
    /// By a GM.
    Placed,
}

/// What a unit that is not its own master does with its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Compulsion {
    Obeys,
    Balks,
    Flees,
    Idles,
    Wanders,
    LashesOut,
    Clears,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum GmChange {
    Hp(i32),
    Psi(Psi),
    Place(Cell),
    Arrives(Cell),
    /// Its place in the turn order, from 1.
    Order(usize),
    Refund,
    Initiative(i32),
    Sheet(SheetValue),
    Removed,
    Marker(String),
    MarkerOff(String),
}

/// Why a lasting power ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
    OutOfRange,
    Dissipated,
    /// Its caster has started to concentrate on something else.
    Replaced,
    Overruled,
    Spent,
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
        condition: Condition,
    },
    Rolled {
        purpose: Purpose,
        roll: Roll,
    },
    /// `won` says whether `roll` won. A force, or a defence against 2d12, has no dice.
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
    Shoved {
        unit: UnitId,
        target: UnitId,
    },
    ShovedProp {
        unit: UnitId,
        thing: ThingId,
    },
    KeepsWatch {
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
    UsedItem {
        unit: UnitId,
        thing: ThingId,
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
    /// It is told which power, and no more.
    MayCounter {
        unit: UnitId,
        by: UnitId,
        power: PowerId,
    },
    /// Points go into a counter or a dissipation.
    Opposed {
        unit: UnitId,
        power: PowerId,
        psi: Psi,
        left: Psi,
    },
    FellShort {
        unit: UnitId,
    },
    Countered {
        unit: UnitId,
        by: UnitId,
        power: PowerId,
    },
    OverManifested {
        unit: UnitId,
    },
    /// A turn goes into a long manifestation.
    Worked {
        unit: UnitId,
        power: PowerId,
        done: u32,
        turns: u32,
    },
    BrokeOff {
        unit: UnitId,
        power: PowerId,
    },
    DecoyHit {
        unit: UnitId,
        left: i32,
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
        /// The powers whose temporary HP were used, each with how many.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        absorbed: Vec<(PowerId, i32)>,
        hp: i32,
    },
    /// A condition takes HP as a turn starts.
    Bled {
        unit: UnitId,
        condition: Condition,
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
    /// What was tried is spent, and comes to nothing.
    Fizzled {
        unit: UnitId,
    },
    /// A walk stops because it has revealed an enemy.
    Halted {
        unit: UnitId,
    },
    Struck {
        unit: UnitId,
        location: Location,
    },
    Maimed {
        unit: UnitId,
        locations: Vec<Location>,
    },
    Healed {
        unit: UnitId,
        amount: i32,
        hp: i32,
    },
    /// A power cannot heal or give temporary HP twice in a minute.
    TooSoon {
        unit: UnitId,
        power: PowerId,
    },
    Climbed {
        unit: UnitId,
        height: i32,
    },
    Fell {
        unit: UnitId,
        yards: i32,
    },
    /// `at` is where it now lies, and `target` whose hand it is in.
    Handled {
        unit: UnitId,
        thing: ThingId,
        handling: ItemMove,
        at: Option<Cell>,
        target: Option<UnitId>,
    },
    ThingMoved {
        thing: ThingId,
        from: Cell,
        path: Vec<Cell>,
    },
    /// `speed` is what it has left, a second.
    Slowed {
        thing: ThingId,
        speed: Length,
    },
    Rammed {
        unit: UnitId,
        thing: ThingId,
    },
    Chipped {
        at: Cell,
        amount: i32,
        left: i32,
    },
    LeverPulled {
        unit: UnitId,
        at: Cell,
    },
    Unlocked {
        unit: UnitId,
        door: Door,
    },
    Drifted {
        unit: UnitId,
        to: Cell,
    },
    Found {
        unit: UnitId,
        target: UnitId,
    },
    Compelled {
        unit: UnitId,
        impulse: Compulsion,
    },
    Regained {
        unit: UnitId,
        psi: Psi,
        left: Psi,
    },
    Drained {
        unit: UnitId,
        psi: Psi,
        left: Psi,
    },
    Waived {
        unit: UnitId,
        power: PowerId,
    },
    Studied {
        unit: UnitId,
        power: PowerId,
    },
    Advanced {
        unit: UnitId,
        level: i32,
    },
    PhaseBegan {
        unit: UnitId,
        text: String,
        /// Who it was until now, since a phase may rename it.
        #[serde(skip)]
        was: Box<Identity>,
    },
    TimePassed {
        time: Rounds,
        resting: bool,
    },
    /// Whoever runs the fight has changed something by hand.
    Overruled {
        unit: UnitId,
        ruling: GmChange,
    },
    /// This and `LostSight` are told only to the side whose sight has changed.
    Spotted {
        unit: UnitId,
        at: Cell,
    },
    LostSight {
        unit: UnitId,
    },
    /// `objective` is its place in the level's list.
    ObjectiveDecided {
        objective: usize,
    },
    /// It can no longer be met.
    ObjectiveFailed {
        objective: usize,
    },
    /// No `side` is a draw.
    FightEnded {
        side: Option<SideId>,
    },
}

/// Joins the single steps of one movement into one event.
pub fn join_steps(events: Vec<Event>) -> Vec<Event> {
    let mut joined: Vec<Event> = Vec::with_capacity(events.len());
    for event in events {
        match (joined.last_mut(), event) {
            (
                Some(Event::Moved { unit, motion, path, .. }),
                Event::Moved { unit: next, motion: how, from, path: more },
            ) if (*unit, *motion, path.last()) == (next, how, Some(&from))
                && how != Motion::Teleport =>
            {
                path.extend(more)
            }
            (
                Some(Event::ThingMoved { thing, path, .. }),
                Event::ThingMoved { thing: next, path: more, .. },
            ) if *thing == next => path.extend(more),
            (_, event) => joined.push(event),
        }
    }
    joined
}
