//! The components of a unit.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    content::{
        Attribute, Career, Condition, Conditions, Focus, Gift, House, Location, Number, Order,
        Pool, PowerId, Powers, Psi, Rounds, Score, Sheet, SideId, Stat, Stats, UnitId, Weapon,
        Weight,
    },
    grid::{Cell, Length},
    rules::{Means, Usage},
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
    /// `None` is off the map.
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
        Self {
            timer: Some(Timer { source, rounds, term: TimerPhase::Owed }),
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
    /// The deepest that hinders moving and acting.
    pub binding: Focus,
    /// It concentrates on a discipline's power.
    pub on_a_power: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    pub gifts: Vec<(PowerId, Gift, Score)>,
    pub temp_hp: i32,
    pub decoys: i32,
    pub disabled: Vec<Location>,
    pub disarmed: bool,
    /// The side that has taken command of it.
    pub master: Option<SideId>,
}

impl Traits {
    pub fn of(body: &Body) -> Self {
        Self { stats: body.stats, armor: body.armor, psi_def: body.psi_def, ..Self::default() }
    }

    /// As [`Self::of`], in place.
    pub fn reset(&mut self, body: &Body) {
        let Self {
            stats,
            armor,
            psi_def,
            conditions,
            boosts,
            gifts,
            temp_hp,
            decoys,
            disabled,
            disarmed,
            master,
        } = self;
        (*stats, *armor, *psi_def) = (body.stats, body.armor, body.psi_def);
        conditions.clear();
        (*temp_hp, *decoys, *disarmed, *master) = (0, 0, false, None);
        boosts.clear();
        gifts.clear();
        disabled.clear();
    }

    /// The first gift that `read` makes something of.
    pub fn gift<T>(&self, read: impl Fn(&Gift, Score) -> Option<T>) -> Option<T> {
        self.gifts.iter().find_map(|(_, gift, score)| read(gift, *score))
    }

    /// The power or skill that gives `gift`, and its Score.
    pub fn giver(&self, gift: &Gift) -> Option<(PowerId, Score)> {
        self.gifts.iter().find(|(_, own, _)| own == gift).map(|&(power, _, score)| (power, score))
    }

    pub fn is_unsighted(&self) -> bool {
        self.gifts.iter().any(|(_, gift, _)| matches!(gift, Gift::Unsighted(_)))
    }

    pub fn has(&self, gift: &Gift) -> bool {
        self.giver(gift).is_some()
    }

    pub fn can_float(&self) -> bool {
        self.gifts.iter().any(|(_, gift, _)| matches!(gift, Gift::Fly(_) | Gift::Hover(_)))
    }

    /// Takes out what a power adds to its numbers.
    pub fn overlook(&mut self, power: PowerId) {
        for boost in self.boosts.clone().into_iter().filter(|boost| boost.power == power) {
            self.boost(power, boost.attribute, -boost.amount);
        }
        self.boosts.retain(|boost| boost.power != power);
    }

    pub fn boost(&mut self, power: PowerId, attribute: Attribute, amount: i32) {
        self.adjust(attribute, amount);
        self.boosts.push(Boost { power, attribute, amount });
    }

    /// Changes a number on the unit's sheet. Any other attribute is added as its roll is made.
    pub fn adjust(&mut self, attribute: Attribute, amount: i32) {
        match attribute {
            Attribute::Stat(stat) => {
                self.stats[stat] = (self.stats[stat] + amount).clamp(0, Stat::HIGHEST)
            }
            Attribute::EveryStat => {
                for stat in Stat::ALL {
                    self.adjust(Attribute::Stat(stat), amount);
                }
            }
            Attribute::Armor => self.armor = (self.armor + amount).max(0),
            Attribute::PsiDef => self.psi_def += amount,
            Attribute::Defence
            | Attribute::Attack
            | Attribute::Checks
            | Attribute::PowerRoll
            | Attribute::StunRoll
            | Attribute::Save
            | Attribute::Toughness => {}
        }
    }

    /// What its conditions add to its numbers.
    pub fn condition_modifiers(&self) -> impl Iterator<Item = (Condition, Attribute, Number)> {
        let felt = self
            .conditions
            .with_rules()
            .filter(|(_, rules)| !rules.unless.as_ref().is_some_and(|gift| self.has(gift)));
        felt.flat_map(|(condition, rules)| {
            rules.modifiers.0.iter().map(move |&(attribute, amount)| (condition, attribute, amount))
        })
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
            },
            arms: Arms { weapon: sheet.weapon.clone(), fists: Weapon::fists(house) },
            pool,
            powers: sheet.powers.clone(),
            reputation: ShownPowers(sheet.powers.talents_only()),
            career: sheet.career.clone(),
            stamina: Stamina { focus_used: sheet.focus_used, boons: Vec::new() },
            exertion: Exertion::default(),
            afflictions: Afflictions {
                list: sheet.conditions.iter().map(afflict).collect(),
                stun_proof: false,
            },
            readiness: Readiness { initiative: 0, reaction: true },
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
            },
            arms: Arms { weapon: None, fists: Weapon::fists(house) },
            pool: PsiPool { left: Psi::ZERO, full: Psi::ZERO },
            powers: Powers::default(),
            afflictions: Afflictions::default(),
            readiness: Readiness { initiative: 0, reaction: true },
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
