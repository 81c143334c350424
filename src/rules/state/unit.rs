//! The components of a unit.

use std::sync::Arc;

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    content::{
        Career, Condition, House, Phase, Pool, PowerId, Powers, Psi, Rounds, Sheet, SideId, Stats,
        UnitId, Weapon, Weight,
    },
    grid::{Cell, Length, Size},
    rules::{
        Means, Usage,
        state::{Affliction, Afflictions, Concentration, Traits},
    },
};

#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// What scripts call it.
    pub id: String,
    /// What players see.
    pub name: String,
    pub side: SideId,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    /// The top left one that it fills. `None` is off the map.
    pub cell: Option<Cell>,
    /// In yards.
    pub height: i32,
}

/// From this many yards up a unit is past what is on the ground, and out of a hand's reach.
pub const ALOFT: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Fate {
    Unconscious,
    Dead,
    /// Into a pit.
    Fallen,
    /// Out of the fight, but not down.
    Escaped,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Health {
    pub hp: i32,
    pub full: i32,
    pub down: Option<Fate>,
}

impl Health {
    pub fn is_wounded(self) -> bool {
        self.hp * 2 <= self.full
    }
}

/// Base values, which only a new phase or a GM changes.
#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body {
    pub stats: Stats,
    pub armor: i32,
    pub armor_penalty: i32,
    pub psi_def: i32,
    pub speed: Length,
    pub weight: Weight,
    #[serde(default)]
    pub size: Size,
    /// What would kill it knocks it out.
    #[serde(default)]
    pub never_dies: bool,
    /// Those still to come, in their order.
    #[serde(default)]
    pub phases: Vec<Phase>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub portrait: Option<String>,
}

#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arms {
    pub weapon: Option<Arc<Weapon>>,
    pub fists: Arc<Weapon>,
}

impl Arms {
    pub fn wielded(&self, means: Means) -> &Weapon {
        self.weapon.as_ref().filter(|_| means == Means::Weapon).unwrap_or(&self.fists)
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PsiPool {
    pub left: Psi,
    pub full: Psi,
}

/// What other sides know of a unit's powers: its talents, and the skills that it has shown.
#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShownPowers(pub Powers);

/// What wears on a unit over longer than a turn.
#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamina {
    /// How long it has held C1 powers today.
    pub focus_used: Rounds,
    /// Each power that has healed it or given it temporary HP, and in which round.
    pub boons: Vec<(PowerId, u32)>,
}

impl Stamina {
    pub fn can_benefit(&self, power: PowerId, round: u32) -> bool {
        !self.boons.iter().any(|&(known, when)| known == power && round < when + Rounds::MINUTE.0)
    }

    /// A power does so at most once a minute. Returns whether it may now.
    pub fn take_boon(&mut self, power: PowerId, round: u32) -> bool {
        let may = self.can_benefit(power, round);
        if may {
            self.boons.retain(|&(known, _)| known != power);
            self.boons.push((power, round));
        }
        may
    }

    /// C1 powers can be held for half an hour a day for each point of WIL.
    pub fn is_spent(&self, will: i32) -> bool {
        self.focus_used.0 * 2 >= will.unsigned_abs() * Rounds::HOUR.0
    }
}

/// How far a long manifestation has got, which anyone who looks can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ManifestProgress {
    pub power: PowerId,
    pub done: u32,
    pub turns: u32,
}

impl ManifestProgress {
    pub fn is_on_its_last_turn(self) -> bool {
        self.done + 1 == self.turns
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LongManifestation {
    pub usage: Usage,
    pub progress: ManifestProgress,
}

/// What manifesting has taken out of a unit since its last full rest, and what it is in the middle of.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exertion {
    /// One for each use.
    pub innate_used: Vec<PowerId>,
    pub over_manifests: i32,
    pub working: Option<LongManifestation>,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Readiness {
    /// The d20, without REF, which may change.
    pub initiative: i32,
    pub reaction: bool,
    /// It has spent its action on overwatch, and has yet to fire.
    #[serde(default)]
    pub overwatch: bool,
}

/// All of a unit that is saved.
#[derive(Bundle, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitBundle {
    pub identity: Identity,
    pub position: Position,
    pub health: Health,
    pub body: Body,
    pub arms: Arms,
    pub pool: PsiPool,
    pub powers: Powers,
    pub afflictions: Afflictions,
    pub readiness: Readiness,
    pub reputation: ShownPowers,
    pub career: Career,
    pub stamina: Stamina,
    pub exertion: Exertion,
}

impl UnitBundle {
    /// A pool that is rolled is empty, and its initiative unrolled, until the fight starts.
    pub fn new(id: UnitId, sheet: &Sheet, house: &House) -> Self {
        let afflict = |&condition: &Condition| Affliction::imposed(id, condition);
        let pool = match sheet.pool {
            Pool::Fixed(full) => PsiPool { left: full - sheet.psi_spent, full },
            Pool::Rolled(_) => PsiPool { left: Psi::ZERO, full: Psi::ZERO },
        };
        Self {
            identity: Identity { id: sheet.id.clone(), name: sheet.name.clone(), side: sheet.side },
            position: Position { cell: Some(sheet.at), height: 0 },
            health: Health { hp: sheet.hp - sheet.hurt, full: sheet.hp, down: None },
            body: Body {
                stats: sheet.stats,
                armor: sheet.armor,
                armor_penalty: sheet.armor_penalty,
                psi_def: sheet.psi_def,
                speed: sheet.speed,
                weight: sheet.weight,
                size: sheet.size,
                never_dies: sheet.never_dies,
                phases: sheet.phases.clone(),
                portrait: sheet.portrait.clone(),
            },
            arms: Arms {
                weapon: sheet.weapon.clone().map(Arc::new),
                fists: Weapon::fists(house).into(),
            },
            pool,
            powers: sheet.powers.clone(),
            reputation: ShownPowers(sheet.powers.talents_only()),
            career: sheet.career.clone(),
            stamina: Stamina { focus_used: sheet.focus_used, boons: Vec::new() },
            exertion: Exertion::default(),
            afflictions: Afflictions {
                list: sheet.conditions.iter().map(afflict).collect(),
                ..Afflictions::default()
            },
            readiness: Readiness { initiative: 0, reaction: true, overwatch: sheet.overwatch },
        }
    }

    /// An ordinary person of this unit's side, with nothing of the unit itself.
    pub fn stranger(&self, house: &House) -> Self {
        Self {
            identity: Identity { id: "?".into(), name: "Someone".into(), side: self.identity.side },
            position: Position { cell: None, height: 0 },
            health: Health { hp: house.hp, full: house.hp, down: None },
            body: Body {
                stats: Stats::all(house.stat),
                armor: 0,
                armor_penalty: 0,
                psi_def: 0,
                speed: house.speed,
                weight: house.weight,
                size: Size::ONE,
                never_dies: false,
                phases: Vec::new(),
                portrait: None,
            },
            arms: Arms { weapon: None, fists: Weapon::fists(house).into() },
            pool: PsiPool { left: Psi::ZERO, full: Psi::ZERO },
            powers: Powers::default(),
            afflictions: Afflictions::default(),
            readiness: Readiness { initiative: 0, reaction: true, overwatch: false },
            reputation: ShownPowers(Powers::default()),
            career: Career::default(),
            stamina: Stamina { focus_used: Rounds(0), boons: Vec::new() },
            exertion: Exertion::default(),
        }
    }

    pub fn read(unit: EntityRef) -> Option<Self> {
        Some(Self {
            identity: unit.get().cloned()?,
            position: unit.get().copied()?,
            health: unit.get().copied()?,
            body: unit.get().cloned()?,
            arms: unit.get().cloned()?,
            pool: unit.get().copied()?,
            powers: unit.get().cloned()?,
            afflictions: unit.get().cloned()?,
            readiness: unit.get().copied()?,
            reputation: unit.get().cloned()?,
            career: unit.get().cloned()?,
            stamina: unit.get().cloned()?,
            exertion: unit.get().cloned()?,
        })
    }

    pub fn spawn(self, id: UnitId, world: &mut World) -> Entity {
        world.spawn((id, self, Traits::default(), Concentration::default())).id()
    }
}
