//! What a fight is made of: units, lasting powers, and the turn.

mod afflictions;
mod area;
mod knowledge;
mod lasting;
mod traits;
mod turn;
mod unit;

use std::{ops::Index, sync::Arc};

pub use afflictions::*;
pub use area::*;
use bevy::ecs::{component::Mutable, prelude::*};
pub use knowledge::*;
pub use lasting::*;
use serde::{Deserialize, Serialize};
pub use traits::*;
pub use turn::*;
pub use unit::*;

pub use crate::content::UnitId;
use crate::{
    content::{Library, Objective, SideId},
    dice::Roller,
    grid::Map,
};

/// A prop's or an item's place in its level's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ThingId(pub usize);

/// What stays the same through a fight, unless a GM brings on a new side.
#[derive(Resource, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scenario {
    pub library: Arc<Library>,
    pub sides: Vec<String>,
    pub max_rounds: u32,
    /// In yards.
    pub ceiling: i32,
    pub objectives: Vec<Objective>,
    /// For each side, what stands in for one of its units that a viewer has never seen.
    pub strangers: Arc<[UnitBundle]>,
}

#[derive(Resource, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board(pub Arc<Map>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitDice(pub Roller);

impl UnitDice {
    pub fn roll(&mut self, unit: UnitId, sides: i32) -> i32 {
        self.0.roll(unit.0, sides)
    }
}

/// Finds entities by their stable ids, and gives them an order that queries lack.
#[derive(Resource, Debug, Default)]
pub struct EntityIndex {
    pub units: Vec<Entity>,
    pub things: Vec<Entity>,
    /// Oldest first.
    pub lasting: Vec<(EffectId, Entity)>,
    pub next_effect: EffectId,
    /// The traits of a unit of which nothing is known.
    pub stranger_traits: Traits,
    /// What a side takes a unit's traits to be, where a subtle power is on it.
    pub apparent_traits: Vec<(SideId, UnitId, Traits)>,
}

impl EntityIndex {
    pub fn unit_ids(&self) -> impl Iterator<Item = UnitId> + use<> {
        (0..self.units.len()).map(UnitId)
    }

    /// `None` once the power has ended.
    pub fn effect(&self, id: EffectId) -> Option<Entity> {
        self.lasting.iter().find(|&&(known, _)| known == id).map(|&(_, entity)| entity)
    }

    /// One part of a lasting power, to change.
    pub fn part<'q, T: Component<Mutability = Mutable>>(
        &self,
        id: EffectId,
        parts: &'q mut Query<&mut T>,
    ) -> Option<Mut<'q, T>> {
        parts.get_mut(self.effect(id)?).ok()
    }
}

impl Index<UnitId> for EntityIndex {
    type Output = Entity;

    fn index(&self, unit: UnitId) -> &Entity {
        &self.units[unit.0]
    }
}

impl Index<ThingId> for EntityIndex {
    type Output = Entity;

    fn index(&self, thing: ThingId) -> &Entity {
        &self.things[thing.0]
    }
}
