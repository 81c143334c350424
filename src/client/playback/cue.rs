//! An event as it begins to be told: how long it takes, and what it looks and sounds like.

use bevy::prelude::{Entity, Message};

use super::{Shown, ShownUnit};
use crate::{
    content::{DamageKind, Discipline, Power, Talent},
    rules::{Event, Motion, UnitId, View},
};

#[derive(Message, Clone, Debug)]
pub struct Cue {
    pub board: Entity,
    pub event: Event,
    /// 0 for one that is skipped, or takes no time.
    pub seconds: f32,
    /// A blow with weight: all holds still for a moment, the board shakes, and debris flies.
    pub is_heavy: bool,
    /// The unit that it is about, as it was until now.
    pub before: Option<ShownUnit>,
}

impl Cue {
    pub(super) fn of(board: Entity, view: &View, shown: &Shown, event: Event) -> Self {
        let is_heavy = match event {
            Event::Damaged { unit, amount, .. } => {
                amount >= (view.unit(unit).health.full / 3).clamp(6, 14)
            }
            Event::Collided { .. } | Event::Rammed { .. } => true,
            _ => false,
        };
        let before = Self::unit_of(&event).and_then(|unit| shown.units.get(unit.0)).cloned();
        Self { board, seconds: seconds_for(&event), event, is_heavy, before }
    }

    /// The unit whose body an event moves.
    pub fn unit_of(event: &Event) -> Option<UnitId> {
        match *event {
            Event::Moved { unit, .. }
            | Event::Attacked { unit, .. }
            | Event::Used { unit, .. }
            | Event::UsedItem { unit, .. }
            | Event::Shoved { unit, .. }
            | Event::ShovedProp { unit, .. }
            | Event::Damaged { unit, .. }
            | Event::Collided { unit, .. }
            | Event::Rammed { unit, .. }
            | Event::Downed { unit, .. }
            | Event::Climbed { unit, .. }
            | Event::Fell { unit, .. } => Some(unit),
            _ => None,
        }
    }
}

fn seconds_for(event: &Event) -> f32 {
    match event {
        Event::Moved { motion: Motion::Walk, path, .. } => (0.13 * path.len() as f32).min(1.2),
        Event::Moved { motion: Motion::Push, path, .. } => {
            (0.08 + 0.05 * path.len() as f32).min(0.6)
        }
        Event::ThingMoved { path, .. } | Event::Moved { motion: Motion::Carry, path, .. } => {
            (0.08 * path.len() as f32).min(0.9)
        }
        Event::Moved { .. }
        | Event::UsedItem { .. }
        | Event::Compelled { .. }
        | Event::Countered { .. }
        | Event::MayCounter { .. }
        | Event::Opposed { .. }
        | Event::Worked { .. }
        | Event::OverManifested { .. }
        | Event::Used { .. }
        | Event::Downed { .. }
        | Event::TurnLost { .. } => 0.45,
        Event::Attacked { .. }
        | Event::Climbed { .. }
        | Event::Shoved { .. }
        | Event::ShovedProp { .. }
        | Event::KeepsWatch { .. }
        | Event::PhaseBegan { .. }
        | Event::Healed { .. }
        | Event::Damaged { .. }
        | Event::Afflicted { .. }
        | Event::Soaked { .. } => 0.3,
        Event::TurnBegan { .. }
        | Event::Contest { .. }
        | Event::Collided { .. }
        | Event::Rammed { .. }
        | Event::Fell { .. }
        | Event::DoorMoved { .. }
        | Event::Ended { .. } => 0.2,
        _ => 0.0,
    }
}

/// Whether what comes after a wound is another victim's, or a push, and so belongs to the same moment.
pub(super) fn overlaps<'e>(event: &Event, mut after: impl Iterator<Item = &'e Event>) -> bool {
    let Event::Damaged { unit: hurt, .. } = *event else { return false };
    match after.find(|next| seconds_for(next) > 0.0) {
        Some(&Event::Damaged { unit, .. }) => unit != hurt,
        Some(next) => matches!(next, Event::Moved { motion: Motion::Push, .. }),
        None => false,
    }
}

pub(super) fn is_a_use(event: &Event) -> bool {
    matches!(event, Event::Used { .. } | Event::UsedItem { .. })
}

/// Each has its own particles, light and sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    /// Weapons and collisions.
    Plain,
    Fire,
    Ice,
    Lightning,
    Force,
    Mind,
    Teleport,
    Body,
}

impl Element {
    pub fn of_power(power: &Power) -> Self {
        match (power.talent, power.discipline) {
            (Some(Talent::Pyro), _) => Self::Fire,
            (Some(Talent::Cryo), _) => Self::Ice,
            (Some(Talent::Electro), _) => Self::Lightning,
            (Some(Talent::Telek), _) | (_, Some(Discipline::Telekinesis)) => Self::Force,
            (Some(Talent::Port), _) | (_, Some(Discipline::Metareality)) => Self::Teleport,
            (Some(Talent::Soma), _) | (_, Some(Discipline::Metabiosis)) => Self::Body,
            _ => Self::Mind,
        }
    }

    pub fn of_damage(kind: DamageKind) -> Self {
        match kind {
            DamageKind::Physical => Self::Plain,
            DamageKind::Fire => Self::Fire,
            DamageKind::Cold => Self::Ice,
            DamageKind::Shock => Self::Lightning,
            DamageKind::Psychic => Self::Mind,
        }
    }
}
