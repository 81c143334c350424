//! A place in a dry run to come back to. It holds only what a unit's command can change, so it is far cheaper than a snapshot.
//!
//! What the sides know is left out: it follows the units, and changes no roll of the command in hand.

use std::hash::{DefaultHasher, Hash, Hasher};

use bevy::ecs::prelude::*;

use super::{DryRun, Reads};
use crate::{
    content::{Mechanisms, Thing, Velocity, Whereabouts},
    rules::{powers::casting::Casts, state::*, steps::table::Steps},
};

pub struct Checkpoint {
    units: Vec<OwnState>,
    common: CommonState,
}

/// What matters only to the steps that [`Reads`] a unit.
type OwnState = (Health, PsiPool, Afflictions, Readiness, Stamina, Exertion);

#[derive(PartialEq)]
struct CommonState {
    positions: Vec<Position>,
    steps: Steps,
    casts: Casts,
    turn: Turn,
    things: Vec<(Whereabouts, Option<Velocity>)>,
    lasting: Vec<LastingParts>,
    next_effect: EffectId,
    board: Board,
    mechanisms: Mechanisms,
}

pub(super) type UnitQuery = QueryState<(
    &'static UnitId,
    &'static mut Position,
    (
        &'static mut Health,
        &'static mut PsiPool,
        &'static mut Afflictions,
        &'static mut Readiness,
        &'static mut Stamina,
        &'static mut Exertion,
    ),
)>;

impl Checkpoint {
    /// Whether it has the same future as `other`, given what that future `reads`.
    pub fn has_same_future(&self, other: &Self, reads: Reads) -> bool {
        let is_alike = |(unit, (own, theirs)): (usize, (&OwnState, &OwnState))| {
            if reads.includes(UnitId(unit)) {
                own == theirs
            } else {
                !reads.who_stands || own.0.down == theirs.0.down
            }
        };
        self.units.iter().zip(&other.units).enumerate().all(is_alike) && self.common == other.common
    }

    /// Equal for any two checkpoints that may share a future.
    pub fn bucket(&self) -> u64 {
        let (common, mut hasher) = (&self.common, DefaultHasher::new());
        common.steps.count().hash(&mut hasher);
        for damage in common.casts.last().iter().flat_map(|cast| &cast.shared_damage) {
            damage.amount.hash(&mut hasher);
        }
        hasher.finish()
    }
}

impl DryRun {
    pub fn checkpoint(&mut self) -> Checkpoint {
        let world = &self.battle.world;
        let entities = world.resource::<EntityIndex>();
        let (positions, units) = self
            .units
            .iter_many(world, &entities.units)
            .map(|(_, position, own)| {
                (*position, (*own.0, *own.1, own.2.clone(), *own.3, own.4.clone(), own.5.clone()))
            })
            .unzip();
        let things = entities.things.iter().filter_map(|&thing| world.get::<Thing>(thing));
        let common = CommonState {
            positions,
            steps: self.battle.referee.steps.clone(),
            casts: world.resource::<Casts>().clone(),
            turn: world.resource::<Turn>().clone(),
            things: things.map(|thing| (thing.place, thing.velocity)).collect(),
            lasting: LastingParts::read_all(world),
            next_effect: entities.next_effect,
            board: world.resource::<Board>().clone(),
            mechanisms: world.resource::<Mechanisms>().clone(),
        };
        Checkpoint { units, common }
    }

    pub fn rewind(&mut self, Checkpoint { units, common }: &Checkpoint) {
        let (world, referee) = (&mut self.battle.world, &mut self.battle.referee);
        for (id, mut position, mut own) in self.units.iter_mut(world) {
            *position = common.positions[id.0];
            (*own.0, *own.1, *own.2, *own.3, *own.4, *own.5) = units[id.0].clone();
        }
        for (place, &state) in common.things.iter().enumerate() {
            if let Some(mut thing) =
                world.get_mut::<Thing>(world.resource::<EntityIndex>().things[place])
            {
                (thing.place, thing.velocity) = state;
            }
        }
        if LastingParts::read_all(world) != common.lasting {
            for (_, power) in std::mem::take(&mut world.resource_mut::<EntityIndex>().lasting) {
                world.despawn(power);
            }
            for power in &common.lasting {
                power.clone().spawn(world);
            }
        }
        world.resource_mut::<EntityIndex>().next_effect = common.next_effect;
        world.resource_mut::<Casts>().clone_from(&common.casts);
        world.resource_mut::<Turn>().clone_from(&common.turn);
        world.resource_mut::<Board>().clone_from(&common.board);
        world.resource_mut::<Mechanisms>().clone_from(&common.mechanisms);
        (referee.steps, referee.is_waiting) = (common.steps.clone(), common.turn.offer.is_some());
        self.battle.resolver.derive(world, referee);
    }
}
