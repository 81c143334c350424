//! Whose turn it is, and what is left of it.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::UnitId;
use crate::{
    content::{Focus, PowerId, Rounds, SideId, Time},
    grid::{Cell, Spot, Travel},
    rules::Means,
};

/// What the active unit has spent of its turn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Budget {
    pub walked: Travel,
    /// The cells that it has walked out of since it last did anything else.
    #[serde(default)]
    pub trail: Vec<Cell>,
    /// In yards, up or down.
    pub climbed: i32,
    pub dashed: bool,
    pub teleported: bool,
    pub action_spent: bool,
    pub minor_spent: bool,
    /// Something took the whole turn, movement too.
    pub movement_spent: bool,
    /// The deepest focus let go of this turn, whose limits last until it ends.
    pub dropped: Focus,
    /// The powers that have ticked and cannot start again: at all, or on one unit.
    pub ticked: Vec<PowerId>,
    #[serde(default)]
    pub ticked_on: Vec<(PowerId, UnitId)>,
    /// The powers that take no action, and have been used.
    #[serde(default)]
    pub free_uses: Vec<PowerId>,
    /// The sides that did not know the unit's place as the turn began, until it attacks.
    pub unaware: Vec<SideId>,
    /// A compulsion has used the turn up.
    pub forfeit: bool,
    /// Something has been done, even if it took no time.
    pub begun: bool,
    pub over_manifested: bool,
    /// A discipline's power has taken the minor action, or one that is no praxis the action.
    pub minor_power: bool,
    pub full_power: bool,
    /// The action has gone to a long manifestation.
    pub worked: bool,
}

impl Budget {
    pub fn has_moved(&self) -> bool {
        self.walked != Travel::default() || self.teleported || self.climbed > 0
    }

    pub fn has(&self, time: Time) -> bool {
        match time {
            Time::Free => true,
            Time::Minor => !self.minor_spent || !self.action_spent,
            Time::Action | Time::Rounds(_) => !self.action_spent,
            Time::Reaction => false,
            Time::WholeTurn => !self.action_spent && !self.minor_spent && !self.has_moved(),
        }
    }

    pub fn spend(&mut self, time: Time) {
        self.begun = true;
        self.trail.clear();
        match time {
            Time::Free | Time::Reaction => {}
            Time::Minor if !self.minor_spent => self.minor_spent = true,
            Time::Minor | Time::Action | Time::Rounds(_) => self.action_spent = true,
            Time::WholeTurn => {
                (self.action_spent, self.minor_spent, self.movement_spent) = (true, true, true)
            }
        }
    }
}

/// A reaction that waits for its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub unit: UnitId,
    pub attacker: UnitId,
    pub means: Means,
    /// It is to counter `means` as it starts, rather than to answer an attack made with it.
    pub is_counter: bool,
    /// It is to attack `attacker`, who has walked a step.
    #[serde(default)]
    pub is_overwatch: bool,
    /// Where the power that may be countered is aimed.
    #[serde(default)]
    pub aimed_at: Option<Spot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Victory(SideId),
    Draw,
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    /// Counted from 1.
    pub round: u32,
    pub order: Vec<UnitId>,
    /// The level set the order, so initiative does not sort it.
    pub order_is_fixed: bool,
    /// The active unit's place in `order`.
    pub place: usize,
    pub budget: Budget,
    pub offer: Option<Offer>,
    pub outcome: Option<Outcome>,
    /// How many turns in a row have passed by themselves.
    pub idle: u32,
    /// The time that has passed outside the fight.
    pub clock: Rounds,
    /// Once a GM has changed the order, those who have yet to act this round.
    #[serde(default)]
    pub waiting: Option<Vec<UnitId>>,
    /// The units that were last moved by force, and have not had a turn since.
    #[serde(default)]
    pub displaced: Vec<UnitId>,
    /// The objectives that can no longer be met, by their places in the level's list.
    #[serde(default)]
    pub failed: Vec<usize>,
}

impl Turn {
    /// `None` in a level without units.
    pub fn active(&self) -> Option<UnitId> {
        self.order.get(self.place).copied()
    }

    /// Those who act after the active unit this round, in their order.
    pub fn still_to_act(&self) -> &[UnitId] {
        self.waiting.as_deref().or(self.order.get(self.place + 1..)).unwrap_or_default()
    }

    pub(crate) fn hand_to(&mut self, unit: UnitId) {
        self.place = self.order.iter().position(|&other| other == unit).unwrap_or(self.place);
    }

    /// The unit that the fight is waiting for.
    pub fn decider(&self) -> Option<UnitId> {
        self.offer.map(|offer| offer.unit).or(self.active()).filter(|_| self.outcome.is_none())
    }
}
