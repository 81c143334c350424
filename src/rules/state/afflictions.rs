//! The conditions that are on a unit by themselves, with what ends them.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    content::{Condition, Order, PowerId, UnitId},
    grid::Cell,
};

/// The power that caused a condition, and what it takes to dissipate that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cause {
    pub power: PowerId,
    pub points: u32,
    pub force: i32,
}

/// How far a timed condition is through the one turn of its victim that it must last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TimerPhase {
    Owed,
    Serving,
    Served,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timer {
    /// Whose turns count it down.
    pub source: UnitId,
    pub rounds: i32,
    pub term: TimerPhase,
    /// The turns that a stun has yet to cost, after the one that `term` is about.
    #[serde(default)]
    pub more_turns: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Affliction {
    pub condition: Condition,
    /// `None` lasts until it is cured.
    pub timer: Option<Timer>,
    pub cause: Option<Cause>,
    pub until_damaged: bool,
    /// What a Suggested unit has been told, and where.
    pub order: Option<(Order, Option<Cell>)>,
}

impl Affliction {
    pub fn lasting(condition: Condition) -> Self {
        Self { condition, timer: None, cause: None, until_damaged: false, order: None }
    }

    /// As a level or a GM puts it on `unit`. A stun that never ended would never let it act.
    pub fn imposed(unit: UnitId, condition: Condition) -> Self {
        if condition == Condition::STUNNED {
            Self::timed(condition, unit, 0)
        } else {
            Self::lasting(condition)
        }
    }

    pub fn timed(condition: Condition, source: UnitId, rounds: i32) -> Self {
        let more_turns = if condition == Condition::STUNNED { rounds.max(1) - 1 } else { 0 };
        Self {
            timer: Some(Timer { source, rounds, term: TimerPhase::Owed, more_turns }),
            ..Self::lasting(condition)
        }
    }
}

/// The conditions that no lasting power holds up.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Afflictions {
    pub list: Vec<Affliction>,
    /// It lost a turn to a stun, and has not taken one since.
    pub stun_proof: bool,
    /// A GM's words, which no rule reads.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub markers: Vec<String>,
}
