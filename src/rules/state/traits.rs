//! A unit as it is now. These components are derived from the rest, and never saved.

use bevy::ecs::prelude::*;

use crate::{
    content::{
        Attribute, Condition, Conditions, Focus, Gift, Location, Number, PowerId, Score, SideId,
        Stat, Stats,
    },
    rules::state::Body,
};

/// The focus and concentration that a unit's sustained powers take.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Concentration {
    pub slots: u8,
    pub deepest: Focus,
    /// The deepest that hinders moving and acting.
    pub binding: Focus,
    /// It concentrates on a discipline's power.
    pub is_concentrating: bool,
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

    /// The side that commands a unit of `side`.
    #[inline]
    pub fn team(&self, side: SideId) -> SideId {
        self.master.unwrap_or(side)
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
        self.gifts.iter().any(|(_, gift, _)| gift.lifts())
    }

    /// Takes out what a power adds to its numbers.
    pub fn remove_boosts(&mut self, power: PowerId) {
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
