//! What each side sees, senses and remembers.

use std::sync::Arc;

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{EffectId, Health, UnitId};
use crate::{
    content::{Awareness, Sense, Thing},
    grid::{Cell, Map},
};

/// What one side knows of one unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sighting {
    pub awareness: Awareness,
    /// Where it is, or was last known to be.
    pub place: Option<Cell>,
    /// As it was when last seen; `None` if it never has been.
    pub health: Option<Health>,
    /// What is being read of its mind.
    pub insight: Option<Sense>,
    /// It is only sensed, but in a way that tells who it is.
    #[serde(default)]
    pub is_named: bool,
}

impl Sighting {
    pub const WHOLE: Self = Self {
        awareness: Awareness::Seen,
        place: None,
        health: None,
        insight: Some(Sense::Thoughts),
        is_named: false,
    };

    pub fn is_located(&self) -> bool {
        self.awareness >= Awareness::Sensed
    }
}

/// A unit that a check has found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    pub unit: UnitId,
    pub finder: UnitId,
    /// It lapses when this many of the finder's turns have ended.
    pub turns: u8,
    /// The finder can tell who it is.
    #[serde(default)]
    pub is_named: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SideKnowledge {
    /// For each unit.
    #[serde(rename = "traces")]
    pub sightings: Vec<Sighting>,
    /// The layout is known to all. Doors and ice are as they were last seen, and so are things.
    pub map: Arc<Map>,
    pub things: Vec<Thing>,
    /// The lasting powers that it has noticed, and the astral forms that it senses now.
    pub effects: Vec<EffectId>,
    pub forms: Vec<EffectId>,
    pub findings: Vec<Finding>,
    /// Where its eyes have been, under each state of the doors. Kept only if a power needs it.
    pub vantages: Vec<(Arc<Map>, Vec<Cell>)>,
    /// Where its units have stood to look for the enemy, each with the round. The latest is last.
    pub searched: Vec<(Cell, u32)>,
    /// Where it started.
    pub home: Cell,
}

/// For each side.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Knowledge(pub Vec<SideKnowledge>);
