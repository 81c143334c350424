//! The components of a unit.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    content::{
        Attribute, Condition, Conditions, Focus, House, PowerId, Psi, Score, Sheet, SideId, Stat,
        Stats, Talent, Weapon, Weight,
    },
    grid::{Cell, Length},
};

/// A unit's place in its level's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct UnitId(pub usize);

#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// What scripts call it.
    pub id: String,
    /// What players see.
    pub name: String,
    pub side: SideId,
}

/// `None` is off the map.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position(pub Option<Cell>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    Unconscious,
    Dead,
    /// Into a pit.
    Fallen,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Health {
    pub hp: i32,
    pub full: i32,
    pub down: Option<Fate>,
}

/// Base values, which nothing in a fight changes.
#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body {
    pub stats: Stats,
    pub armor: i32,
    pub armor_penalty: i32,
    pub psi_def: i32,
    pub speed: Length,
    pub weight: Weight,
}

#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arms {
    pub weapon: Option<Weapon>,
    pub fists: Weapon,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PsiPool {
    pub left: Psi,
    pub full: Psi,
}

#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Powers {
    pub talents: Vec<(Talent, Score)>,
    pub skills: Vec<(PowerId, Score)>,
}

impl Powers {
    pub fn score(&self, power: PowerId) -> Option<Score> {
        self.skills.iter().find(|&&(known, _)| known == power).map(|&(_, score)| score)
    }

    pub fn talent(&self, talent: Talent) -> Option<Score> {
        self.talents.iter().find(|&&(own, _)| own == talent).map(|&(_, score)| score)
    }
}

/// How far a timed condition is through the one turn of its victim that it must last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Term {
    Owed,
    Serving,
    Served,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timer {
    /// Whose turns count it down.
    pub source: UnitId,
    pub rounds: i32,
    pub term: Term,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Affliction {
    pub condition: Condition,
    /// `None` lasts until it is cured.
    pub timer: Option<Timer>,
}

/// The conditions that no lasting power holds up.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Afflictions {
    pub list: Vec<Affliction>,
    /// It lost a turn to a stun, and has not taken one since.
    pub stun_proof: bool,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Readiness {
    /// The d20, without REF, which may change.
    pub initiative: i32,
    pub reaction: bool,
}

/// What a mind has in hand. Derived from the powers that it sustains.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Concentration {
    pub slots: u8,
    pub deepest: Focus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Boost {
    pub power: PowerId,
    pub attribute: Attribute,
    pub amount: i32,
}

/// A unit as it is now. Derived from its body, its health and the powers on it.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
pub struct Traits {
    pub stats: Stats,
    pub armor: i32,
    pub psi_def: i32,
    pub conditions: Conditions,
    pub boosts: Vec<Boost>,
}

impl Traits {
    pub fn of(body: &Body) -> Self {
        Self { stats: body.stats, armor: body.armor, psi_def: body.psi_def, ..Self::default() }
    }

    pub fn boost(&mut self, power: PowerId, attribute: Attribute, amount: i32) {
        match attribute {
            Attribute::Stat(stat) => {
                self.stats[stat] = (self.stats[stat] + amount).clamp(0, Stat::HIGHEST)
            }
            Attribute::Armor => self.armor = (self.armor + amount).max(0),
            Attribute::PsiDef => self.psi_def += amount,
            Attribute::Defence => {}
        }
        self.boosts.push(Boost { power, attribute, amount });
    }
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
}

impl UnitBundle {
    /// Its pool is empty and its initiative unrolled until the fight starts.
    pub fn new(id: UnitId, sheet: &Sheet, house: &House) -> Self {
        let afflict = |&condition: &Condition| {
            // A stun that never ended would never let the unit act.
            let one_turn = Timer { source: id, rounds: 0, term: Term::Owed };
            Affliction { condition, timer: (condition == Condition::Stunned).then_some(one_turn) }
        };
        Self {
            identity: Identity { id: sheet.id.clone(), name: sheet.name.clone(), side: sheet.side },
            position: Position(Some(sheet.at)),
            health: Health { hp: sheet.hp - sheet.hurt, full: sheet.hp, down: None },
            body: Body {
                stats: sheet.stats,
                armor: sheet.armor,
                armor_penalty: sheet.armor_penalty,
                psi_def: sheet.psi_def,
                speed: sheet.speed,
                weight: sheet.weight,
            },
            arms: Arms { weapon: sheet.weapon.clone(), fists: Weapon::fists(house) },
            pool: PsiPool { left: Psi::ZERO, full: Psi::ZERO },
            powers: Powers { talents: sheet.talents.clone(), skills: sheet.skills.clone() },
            afflictions: Afflictions {
                list: sheet.conditions.iter().map(afflict).collect(),
                stun_proof: false,
            },
            readiness: Readiness { initiative: 0, reaction: true },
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
        })
    }

    pub fn spawn(self, world: &mut World) -> Entity {
        world.spawn((self, Traits::default(), Concentration::default())).id()
    }
}
