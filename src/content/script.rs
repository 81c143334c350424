//! The steps of a scripted fight, as they are written.

use serde::{Deserialize, Serialize};

use super::{Condition, Entries, Faults, Library, Place, Psi, Sheet};
use crate::{
    dice::Bias,
    grid::{Cell, Cover},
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
    NotKnown,
    TooLate,
    Prevented,
    BadTarget,
    /// A reaction is waiting for its answer, or none is on offer.
    OutOfTurn,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub enum ScriptTarget {
    Unit(String),
    Cell(i32, i32),
    Corner(i32, i32),
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum ScriptStep {
    Move(i32, i32),
    MoveVia(Vec<Cell>),
    Attack(String),
    /// With the weapon, at whatever is in a cell.
    AttackCell(i32, i32),
    Punch(String),
    Use {
        power: String,
        #[serde(default)]
        at: Option<ScriptTarget>,
        #[serde(default)]
        to: Option<ScriptTarget>,
        #[serde(default)]
        mode: Option<String>,
        #[serde(default)]
        extra: u32,
    },
    Dash,
    Drop(String),
    Lapse(String),
    Door(i32, i32),
    Bind(String),
    EndTurn,
    React {
        unit: String,
        power: String,
        #[serde(default)]
        at: Option<ScriptTarget>,
        #[serde(default)]
        extra: u32,
    },
    Pass(String),
    Dice(Entries<String, Bias>),
    Rolls(String, Vec<i32>),
    Refused(Reason, Box<ScriptStep>),
    Expect {
        unit: String,
        #[serde(default)]
        hp: Option<i32>,
        #[serde(default)]
        psi: Option<Psi>,
        #[serde(default)]
        at: Option<Cell>,
        #[serde(default)]
        is: Vec<Condition>,
        #[serde(default)]
        not: Vec<Condition>,
        #[serde(default)]
        sustains: Option<Vec<String>>,
    },
    ExpectTurn {
        #[serde(default)]
        unit: Option<String>,
        #[serde(default)]
        round: Option<u32>,
    },
    ExpectCover {
        from: String,
        to: String,
        is: Cover,
    },
    ExpectWinner(String),
    ExpectDraw,
}

impl ScriptStep {
    /// Whether it is something that a unit does, rather than a check or a loading of dice.
    pub fn is_command(&self) -> bool {
        !matches!(
            self,
            Self::Dice(_)
                | Self::Rolls(..)
                | Self::Refused(..)
                | Self::Expect { .. }
                | Self::ExpectTurn { .. }
                | Self::ExpectCover { .. }
                | Self::ExpectWinner(_)
                | Self::ExpectDraw
        )
    }

    fn units_named(&self) -> Vec<&String> {
        fn aimed_at(target: &Option<ScriptTarget>) -> Option<&String> {
            if let Some(ScriptTarget::Unit(id)) = target { Some(id) } else { None }
        }
        match self {
            Self::Attack(unit)
            | Self::Punch(unit)
            | Self::Bind(unit)
            | Self::Pass(unit)
            | Self::Rolls(unit, _)
            | Self::Expect { unit, .. } => vec![unit],
            Self::Use { at, to, .. } => aimed_at(at).into_iter().chain(aimed_at(to)).collect(),
            Self::React { unit, at, .. } => aimed_at(at).into_iter().chain([unit]).collect(),
            Self::Dice(biases) => biases.0.iter().map(|(unit, _)| unit).collect(),
            Self::ExpectTurn { unit, .. } => unit.iter().collect(),
            Self::ExpectCover { from, to, .. } => vec![from, to],
            _ => Vec::new(),
        }
    }

    fn powers_named(&self) -> &[String] {
        match self {
            Self::Use { power, .. }
            | Self::React { power, .. }
            | Self::Drop(power)
            | Self::Lapse(power) => std::slice::from_ref(power),
            Self::Expect { sustains: Some(powers), .. } => powers,
            _ => &[],
        }
    }

    /// Finds what is wrong with a step without running it.
    pub(super) fn check_names(
        &self,
        units: &[Sheet],
        sides: &[String],
        library: &Library,
        place: &Place,
        faults: &mut Faults,
    ) {
        let ids = || units.iter().map(|unit| unit.id.as_str());
        for id in self.units_named().into_iter().filter(|id| !ids().any(|known| known == *id)) {
            faults.unknown(place.clone(), "unit", id, ids());
        }
        for power in self.powers_named() {
            library.find_or_fault(power, place.clone(), faults);
        }
        match self {
            Self::Refused(_, step) if step.is_command() => {
                step.check_names(units, sides, library, place, faults)
            }
            Self::Refused(..) => faults.add(place.clone(), "only a command can be Refused"),
            Self::ExpectWinner(side) if !sides.contains(side) => {
                faults.unknown(place.clone(), "side", side, sides.iter().map(String::as_str));
            }
            Self::Use { power, mode: Some(mode), .. } => {
                let power = library.find(power).map(|id| library.power(id));
                if let Some(power) = power.filter(|power| power.find_mode(mode).is_none()) {
                    let names = power
                        .modes
                        .iter()
                        .map(|mode| mode.name.as_str())
                        .filter(|name| !name.is_empty());
                    faults.unknown(
                        place.field("mode"),
                        &format!("mode of {}", power.name),
                        mode,
                        names,
                    );
                }
            }
            Self::Rolls(_, faces) if faces.iter().any(|&face| face < 1) => {
                faults.add(place.clone(), "no die has a face below 1");
            }
            Self::ExpectTurn { unit: None, round: None } => {
                faults.add(place.clone(), "this step checks nothing: give a `unit` or a `round`");
            }
            Self::Expect { hp: None, psi: None, at: None, is, not, sustains: None, .. }
                if is.is_empty() && not.is_empty() =>
            {
                faults.add(
                    place.clone(),
                    "this step checks nothing: give `hp`, `psi`, `at`, `is`, `not` or `sustains`",
                );
            }
            _ => {}
        }
    }
}
