//! The components of a power that is being sustained.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{AreaOfEffect, ThingId, Traits, UnitId};
use crate::{
    content::{
        Attribute, Condition, Effect, Effects, Focus, Gift, Library, Location, PowerId, Psi,
        Resistance, Score, Sense,
    },
    grid::{Cell, Length, Travel},
    rules::{command::Means, view::unit::UnitView},
};

/// Counts up as powers start, so it also orders them by age.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct EffectId(pub u32);

/// What keeps a lasting power going.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum KeptBy {
    Focus,
    Concentration,
    /// It outlasts whatever happens to its caster.
    Itself,
}

#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sustained {
    pub id: EffectId,
    pub caster: UnitId,
    pub power: PowerId,
    pub mode: usize,
    pub score: Score,
    /// The Score that its formulas take, which falls as it fades.
    pub rank: Score,
    pub points: Psi,
    /// Its caster's, as it started.
    pub force: i32,
    #[serde(rename = "keeping")]
    pub kept_by: KeptBy,
    /// In rounds.
    pub duration: Option<u32>,
    /// Its area does nothing to its caster.
    pub spares_caster: bool,
    pub focus: Focus,
    /// How many of its caster's turns have started since it began.
    pub age: u32,
    /// It ends rather than being paid for again.
    pub lapsing: bool,
    /// Dice that were paid for, and that its first damage roll has yet to use.
    pub extra_dice: i32,
}

impl Sustained {
    pub(crate) fn means(&self) -> Means {
        Means::Power { power: self.power, mode: self.mode }
    }

    /// Whether it is a stronger use of the same power.
    pub fn outdoes(&self, other: &Self) -> bool {
        self.power == other.power && self.strength() > other.strength()
    }

    /// Decides between two uses of one power. Of equals, the older is the stronger.
    pub fn strength(&self) -> impl Ord + use<> {
        (self.points, self.score, std::cmp::Reverse(self.id))
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Upkeep {
    pub cost: Psi,
    pub every_rounds: u32,
}

/// The units that it is on, and what it does to them.
#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attached {
    pub bearers: Vec<UnitId>,
    pub modifiers: Vec<(Attribute, i32)>,
    pub conditions: Vec<Condition>,
    pub gifts: Vec<Gift>,
    /// What is left of it. Several bearers share it.
    pub temp_hp: i32,
    pub decoys: i32,
    pub escape: Option<Resistance>,
    /// It made its bearer harm an ally, since the last attempt to escape.
    pub outraged: bool,
    pub longest: Option<u32>,
    pub after: Effects,
}

impl Attached {
    /// What an `Attach` effect puts on its first bearer.
    pub fn new(effect: &Effect, rank: Score, bearer: UnitId) -> Option<Self> {
        let Effect::Attach {
            modifiers,
            conditions,
            gifts,
            temp_hp,
            decoys,
            escape,
            rounds,
            after,
            ..
        } = effect
        else {
            return None;
        };
        Some(Self {
            bearers: vec![bearer],
            modifiers: modifiers
                .0
                .iter()
                .map(|(attribute, amount)| (*attribute, *amount.at(rank)))
                .collect(),
            conditions: conditions.clone(),
            gifts: gifts.clone(),
            temp_hp: temp_hp.as_ref().map_or(0, |hp| (*hp.at(rank)).max(0)),
            decoys: decoys.as_ref().map_or(0, |count| (*count.at(rank)).max(0)),
            escape: escape.clone(),
            outraged: false,
            longest: rounds.as_ref().map(|rounds| (*rounds.at(rank)).max(1).unsigned_abs()),
            after: after.clone(),
        })
    }

    pub fn apply(&self, library: &Library, power: PowerId, rank: Score, traits: &mut Traits) {
        for &(attribute, amount) in &self.modifiers {
            traits.boost(power, attribute, amount);
        }
        for &condition in &self.conditions {
            traits.conditions.add(condition, library);
        }
        traits.gifts.extend(self.gifts.iter().map(|gift| (power, gift.clone(), rank)));
        traits.temp_hp += self.temp_hp;
        traits.decoys += self.decoys;
    }
}

/// What happens again each time that it is paid for.
#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticking {
    pub effects: Effects,
    pub fades: bool,
    /// The hit locations that it has hold of, which it keeps from tick to tick.
    pub locations: Vec<Location>,
    /// Those on whom they are disabled until the next tick, each with whether it is disarmed too.
    pub maimed: Vec<(UnitId, bool)>,
    /// Added to its rolls.
    pub grip: i32,
}

/// Makes an area a barrier.
#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Soak {
    pub left: i32,
    /// The hostile units that it closed over, which may walk out.
    pub enclosed: Vec<UnitId>,
}

/// A wall: the cells that still stand, each with its HP.
#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Solid(pub Vec<(Cell, i32)>);

impl Solid {
    pub fn hp_at(&self, cell: Cell) -> Option<i32> {
        self.0.iter().find(|&&(at, _)| at == cell).map(|&(_, hp)| hp)
    }
}

/// Makes an area hide units from its caster's enemies.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Concealment;

/// What happens in an area if it lasts its time.
#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DelayedEffects(pub Effects);

/// Makes an area harmful to touch.
#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hazard {
    pub contact: Effects,
    /// Those that it has already acted on this turn.
    pub touched: Vec<UnitId>,
}

#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sensor {
    pub what: Sense,
    pub range: Length,
    pub against: Option<Resistance>,
    pub link: i32,
    /// The one unit that it is open to, if it is not open to all in range.
    pub only: Option<UnitId>,
    /// The hostile minds that have been tried, each with whether it was read.
    pub tried: Vec<(UnitId, bool)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum UnitOrThing {
    Unit(UnitId),
    Thing(ThingId),
}

impl UnitOrThing {
    pub fn unit(self) -> Option<UnitId> {
        if let Self::Unit(unit) = self { Some(unit) } else { None }
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Carrying {
    pub load: UnitOrThing,
    pub speed: Length,
    pub range: Length,
    /// How far it has been steered this round.
    pub moved: Travel,
    /// It has run into someone this round, which ends its steering.
    pub has_struck: bool,
    pub brake: Length,
    pub hampers: i32,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Astral {
    pub at: Cell,
    pub range: Length,
    pub moved: bool,
}

/// Lists a lasting power's optional parts in one place, for saving it and for viewing it.
macro_rules! lasting_parts {
    ($($(#[$stored:meta])? $source:ident: $part:ty,)*) => {
        /// All of a lasting power, to spawn or to save.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub struct LastingParts {
            pub sustained: Sustained,
            $($(#[$stored])? pub $source: Option<$part>,)*
        }

        #[derive(Clone, Copy, Debug)]
        pub struct LastingView<'a> {
            pub sustained: &'a Sustained,
            $(pub $source: Option<&'a $part>,)*
        }

        pub type LastingRow = (&'static Sustained, $(Option<&'static $part>,)*);

        impl<'a> LastingView<'a> {
            pub(in crate::rules) fn new((sustained, $($source,)*): (&'a Sustained, $(Option<&'a $part>,)*)) -> Self {
                Self { sustained, $($source,)* }
            }
        }

        impl From<&LastingView<'_>> for LastingParts {
            fn from(power: &LastingView) -> Self {
                Self { sustained: power.sustained.clone(), $($source: power.$source.cloned(),)* }
            }
        }

        impl LastingParts {
            pub fn bare(sustained: Sustained) -> Self {
                Self { sustained, $($source: None,)* }
            }

            pub fn view(&self) -> LastingView<'_> {
                LastingView { sustained: &self.sustained, $($source: self.$source.as_ref(),)* }
            }

            pub fn read(power: EntityRef) -> Option<Self> {
                Some(Self { sustained: power.get().cloned()?, $($source: power.get().cloned(),)* })
            }

            pub fn spawn(self, world: &mut World) {
                let id = self.sustained.id;
                let mut entity = world.spawn(self.sustained);
                $(if let Some(part) = self.$source {
                    entity.insert(part);
                })*
                let entity = entity.id();
                world.resource_mut::<super::EntityIndex>().lasting.push((id, entity));
            }
        }
    };
}

lasting_parts! {
    upkeep: Upkeep,
    attached: Attached,
    ticking: Ticking,
    area: AreaOfEffect,
    soak: Soak,
    solid: Solid,
    hazard: Hazard,
    #[serde(rename = "screen")]
    concealment: Concealment,
    #[serde(rename = "omen")]
    delayed: DelayedEffects,
    sensor: Sensor,
    carrying: Carrying,
    astral: Astral,
}

impl LastingParts {
    /// Every lasting power in a world, oldest first.
    pub fn read_all(world: &World) -> Vec<Self> {
        let powers = world.resource::<super::EntityIndex>().lasting.iter();
        powers.filter_map(|&(_, power)| Self::read(world.entity(power))).collect()
    }
}

impl LastingView<'_> {
    pub fn id(&self) -> EffectId {
        self.sustained.id
    }

    /// Whether it is a stronger use of the same power.
    pub fn outdoes(&self, other: &LastingView) -> bool {
        self.sustained.outdoes(other.sustained)
    }

    pub fn is_on(&self, unit: UnitId) -> bool {
        self.attached.is_some_and(|attached| attached.bearers.contains(&unit))
    }

    pub fn imposes(&self, unit: UnitId, condition: Condition) -> bool {
        self.is_on(unit)
            && self.attached.is_some_and(|attached| attached.conditions.contains(&condition))
    }

    pub fn gives(&self, gift: &Gift) -> bool {
        self.attached.is_some_and(|attached| attached.gifts.contains(gift))
    }

    /// Whether it is on a unit, or the unit is in its area.
    pub fn acts_on(&self, unit: &UnitView) -> bool {
        let is_inside = || {
            self.area.zip(unit.filled()).is_some_and(|(area, body)| area.reaches(body, unit.height))
        };
        self.is_on(unit.id) || (is_inside() && !self.spares(unit.id))
    }

    pub fn spares(&self, unit: UnitId) -> bool {
        self.sustained.spares_caster && self.sustained.caster == unit
    }

    pub fn carries(&self, load: UnitOrThing) -> bool {
        self.carrying.is_some_and(|carrying| carrying.load == load)
    }

    /// The units that it is on, holds up or is linked to.
    pub fn subjects(&self) -> impl Iterator<Item = UnitId> {
        let carried = self.carrying.and_then(|carrying| carrying.load.unit());
        let bearers =
            self.attached.into_iter().flat_map(|attached| attached.bearers.iter().copied());
        bearers.chain(carried).chain(self.sensor.and_then(|sensor| sensor.only))
    }

    pub fn covers(&self, cell: Cell) -> bool {
        self.holds(cell, 0)
    }

    pub fn holds(&self, cell: Cell, height: i32) -> bool {
        self.area.is_some_and(|area| area.holds(cell, height))
    }

    /// Whether it is paid for, and ticks, in its caster's turn at its present age.
    pub fn is_due(&self) -> bool {
        self.upkeep.is_none_or(|upkeep| self.sustained.age.is_multiple_of(upkeep.every_rounds))
    }
}
