//! What a fight is made of: units, lasting powers, and the turn.

mod lasting;
mod turn;
mod unit;

use std::{ops::Index, sync::Arc};

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

pub use lasting::*;
pub use turn::*;
pub use unit::*;

use crate::{content::Library, dice::Roller, grid::Map};

/// What stays the same through a fight.
#[derive(Resource, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setting {
    pub library: Arc<Library>,
    pub sides: Vec<String>,
    pub max_rounds: u32,
}

#[derive(Resource, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board(pub Arc<Map>);

#[derive(Resource, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chance(pub Roller);

impl Chance {
    pub fn roll(&mut self, unit: UnitId, sides: i32) -> i32 {
        self.0.roll(unit.0, sides)
    }
}

/// Finds entities by their stable ids, and gives them an order that queries lack.
#[derive(Resource, Debug, Default)]
pub struct Roster {
    pub units: Vec<Entity>,
    /// Oldest first.
    pub lasting: Vec<(EffectId, Entity)>,
    pub next_effect: EffectId,
}

impl Roster {
    pub fn unit_ids(&self) -> impl Iterator<Item = UnitId> + use<> {
        (0..self.units.len()).map(UnitId)
    }

    /// `None` once the power has ended.
    pub fn effect(&self, id: EffectId) -> Option<Entity> {
        self.lasting.iter().find(|&&(known, _)| known == id).map(|&(_, entity)| entity)
    }
}

impl Index<UnitId> for Roster {
    type Output = Entity;

    fn index(&self, unit: UnitId) -> &Entity {
        &self.units[unit.0]
    }
}
