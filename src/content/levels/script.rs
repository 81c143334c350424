//! The steps of a scripted fight, as they are written.

use serde::{Deserialize, Serialize};

use crate::{
    content::{
        Condition, Entries, Location, Psi, Rounds, SheetValue, Talent, WrittenUnit,
        parse::rewrite::is_usual,
    },
    dice::Bias,
    grid::{Cell, Cover, Length},
};

/// Why a command is refused, in the words that a script uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    OutOfRange,
    NoClearPath,
    Occupied,
    Unreachable,
    NotEnoughPsi,
    OverLimit,
    FocusFull,
    NoAction,
    PraxisOnly,
    NotKnown,
    TooLate,
    Prevented,
    BadTarget,
    /// A reaction is waiting for its answer, or none is on offer.
    OutOfTurn,
    TooHeavy,
    Locked,
    /// The character rules forbid it.
    Untrainable,
}

/// How much a side knows of a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Awareness {
    #[default]
    Unknown,
    /// It has been seen, but its place is not known now.
    Remembered,
    /// Its place is known, but not who it is.
    Sensed,
    Seen,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ScriptTarget {
    Unit(String),
    Cell(i32, i32),
    Corner(i32, i32),
    #[serde(alias = "Item")]
    Prop(String),
    /// Of several props or items with this id, this one, from 1.
    Which(usize, String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum ScriptStep {
    Move(i32, i32),
    MoveVia(Vec<Cell>),
    Attack(String),
    /// With the weapon, at whatever is in a cell.
    AttackCell(i32, i32),
    Punch(String),
    PunchCell(i32, i32),
    Use {
        power: String,
        #[serde(default, skip_serializing_if = "is_usual")]
        at: Option<ScriptTarget>,
        #[serde(default, skip_serializing_if = "is_usual")]
        to: Option<ScriptTarget>,
        #[serde(default, skip_serializing_if = "is_usual")]
        mode: Option<String>,
        #[serde(default, skip_serializing_if = "is_usual")]
        extra: u32,
        #[serde(default, skip_serializing_if = "is_usual")]
        called: Option<Location>,
        #[serde(default, skip_serializing_if = "is_usual")]
        item: Option<String>,
        #[serde(default, skip_serializing_if = "is_usual")]
        with: Option<Vec<String>>,
    },
    UseItem {
        item: String,
        #[serde(default, skip_serializing_if = "is_usual")]
        at: Option<ScriptTarget>,
    },
    Take(String),
    Steer {
        power: String,
        to: ScriptTarget,
    },
    Climb(i32),
    Lever(i32, i32),
    /// Gives the command with only the knowledge of the unit's side.
    AsPlayer(Box<ScriptStep>),
    Wait(Rounds),
    Rest(Rounds),
    Meditate(String),
    LevelUp {
        unit: String,
        #[serde(default, skip_serializing_if = "is_usual")]
        talent: Option<Talent>,
    },
    Raise {
        unit: String,
        talent: Talent,
    },
    Learn {
        unit: String,
        power: String,
    },
    Teach {
        mentor: String,
        unit: String,
        power: String,
    },
    Dash,
    /// At the unit or the prop in a cell.
    Shove(i32, i32),
    Overwatch,
    /// Takes the attack that overwatch offers.
    ReactAttack {
        unit: String,
    },
    Drop(String),
    Lapse(String),
    /// Takes a `Lapse` back.
    KeepUp(String),
    /// Where several doors, items or uses of a power fit the command, this one of them, from 1.
    Which(usize, Box<ScriptStep>),
    Door(i32, i32),
    Bind(String),
    EndTurn,
    React {
        unit: String,
        power: String,
        #[serde(default, skip_serializing_if = "is_usual")]
        at: Option<ScriptTarget>,
        #[serde(default, skip_serializing_if = "is_usual")]
        extra: u32,
    },
    Counter {
        unit: String,
        spend: u32,
    },
    Pass(String),
    OverManifest,
    Continue,
    Dissipate {
        power: String,
        at: ScriptTarget,
        spend: u32,
    },
    SetHp(String, i32),
    SetPsi(String, Psi),
    Afflict(String, Condition),
    Cure(String, Condition),
    Place(String, Cell),
    /// The oldest use of it that the unit has cast.
    EndPower {
        unit: String,
        power: String,
    },
    BreakFocus(String),
    Order(Vec<String>),
    GiveTurn(String),
    RefundTurn,
    SetDoor {
        at: Cell,
        open: bool,
    },
    Reinforce(Box<WrittenUnit>),
    NewSide(Box<WrittenUnit>),
    SetInitiative(String, i32),
    RollInitiative(Vec<String>),
    MoveInOrder(String, usize),
    SetSheet(String, SheetValue),
    Kill(String),
    Remove(String),
    Mark(String, String),
    Unmark(String, String),
    PlaceProp(ScriptTarget, Cell),
    CallDraw,
    Dice(Entries<String, Bias>),
    Rolls(String, Vec<i32>),
    Refused(Reason, Box<ScriptStep>),
    Expect {
        unit: String,
        #[serde(default, skip_serializing_if = "is_usual")]
        hp: Option<i32>,
        #[serde(default, skip_serializing_if = "is_usual")]
        psi: Option<Psi>,
        #[serde(default, skip_serializing_if = "is_usual")]
        at: Option<Cell>,
        #[serde(default, skip_serializing_if = "is_usual")]
        is: Vec<Condition>,
        #[serde(default, skip_serializing_if = "is_usual")]
        not: Vec<Condition>,
        #[serde(default, skip_serializing_if = "is_usual")]
        sustains: Option<Vec<String>>,
        #[serde(default, skip_serializing_if = "is_usual")]
        height: Option<i32>,
        #[serde(default, skip_serializing_if = "is_usual")]
        temp_hp: Option<i32>,
        #[serde(default, skip_serializing_if = "is_usual")]
        disabled: Option<Vec<Location>>,
        #[serde(default, skip_serializing_if = "is_usual")]
        holds: Option<Vec<String>>,
        #[serde(default, skip_serializing_if = "is_usual")]
        stores: Option<Vec<String>>,
        #[serde(default, skip_serializing_if = "is_usual")]
        scores: Entries<String, i32>,
        #[serde(default, skip_serializing_if = "is_usual")]
        markers: Option<Vec<String>>,
    },
    ExpectProp {
        prop: String,
        #[serde(default, skip_serializing_if = "is_usual")]
        at: Option<Cell>,
        #[serde(default, skip_serializing_if = "is_usual")]
        speed: Option<Length>,
        #[serde(default, skip_serializing_if = "is_usual")]
        gone: Option<bool>,
    },
    ExpectDoor {
        at: Cell,
        open: bool,
    },
    ExpectKnown {
        side: String,
        unit: String,
        is: Awareness,
    },
    /// What a side reads in a mind.
    ExpectIntent {
        side: String,
        unit: String,
        #[serde(default, skip_serializing_if = "is_usual")]
        mood: Option<String>,
        #[serde(default, skip_serializing_if = "is_usual")]
        target: Option<String>,
        #[serde(default, skip_serializing_if = "is_usual")]
        plan: Option<String>,
    },
    ExpectTurn {
        #[serde(default, skip_serializing_if = "is_usual")]
        unit: Option<String>,
        #[serde(default, skip_serializing_if = "is_usual")]
        round: Option<u32>,
    },
    ExpectCover {
        from: String,
        to: String,
        is: Cover,
    },
    /// The chance that a command would leave a unit as all of these say. The command is not given.
    ExpectChance {
        of: Box<ScriptStep>,
        unit: String,
        #[serde(default, skip_serializing_if = "is_usual")]
        is: Vec<Condition>,
        #[serde(default, skip_serializing_if = "is_usual")]
        not: Vec<Condition>,
        #[serde(default, skip_serializing_if = "is_usual")]
        hp: Option<i32>,
        #[serde(default, skip_serializing_if = "is_usual")]
        at: Option<Cell>,
        percent: u8,
    },
    ExpectWinner(String),
    ExpectDraw,
    /// Makes the level a lesson: the player is told this, and makes the first side's commands as they are written.
    Say(String),
    /// As `Say`, pointing at a cell.
    Show(Cell, String),
    /// From here on the player of a lesson is on their own.
    PlayOn,
}

impl ScriptStep {
    /// Whether it is something that a unit does, rather than a check or a loading of dice.
    pub fn is_command(&self) -> bool {
        !self.is_expectation()
            && !matches!(
                self,
                Self::Dice(_) | Self::Rolls(..) | Self::Say(_) | Self::Show(..) | Self::PlayOn
            )
    }

    pub fn is_expectation(&self) -> bool {
        matches!(
            self,
            Self::Refused(..)
                | Self::Expect { .. }
                | Self::ExpectTurn { .. }
                | Self::ExpectCover { .. }
                | Self::ExpectChance { .. }
                | Self::ExpectWinner(_)
                | Self::ExpectDraw
                | Self::ExpectProp { .. }
                | Self::ExpectDoor { .. }
                | Self::ExpectKnown { .. }
                | Self::ExpectIntent { .. }
        )
    }
}
