//! What is added to each kind of roll, and what is taken from damage.

use super::{Caught, UnitView, View};
use crate::{
    content::{Attribute, Condition, DamageKind, Focus, Resistance, Score, Stat},
    dice::Dice,
    rules::{Modifier, Why},
};

/// A sum that remembers its terms, for the log.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bonus(pub Vec<Modifier>);

impl Bonus {
    pub fn with(mut self, why: Why, amount: i32) -> Self {
        if amount != 0 {
            self.0.push(Modifier { why, amount });
        }
        self
    }

    fn with_stat(self, unit: &UnitView, stat: Stat) -> Self {
        self.with(Why::Stat(stat), unit.stat(stat))
    }

    fn less_for(self, unit: &UnitView, condition: Condition, penalty: i32) -> Self {
        self.with(Why::Condition(condition), if unit.is(condition) { -penalty } else { 0 })
    }

    fn less_for_focus(self, unit: &UnitView) -> Self {
        self.with(Why::Focus, -i32::from(unit.concentration.deepest == Focus::C1))
    }

    pub fn total(&self) -> i32 {
        self.0.iter().map(|modifier| modifier.amount).sum()
    }
}

impl View<'_> {
    fn ailing(&self, unit: &UnitView, bonus: Bonus) -> Bonus {
        bonus.less_for(unit, Condition::Poisoned, self.house().poisoned_penalty)
    }

    pub fn check_bonus(&self, unit: &UnitView, stat: Stat) -> Bonus {
        self.ailing(unit, Bonus::default().with_stat(unit, stat))
    }

    /// A power's own roll.
    pub fn power_bonus(&self, caster: &UnitView, score: Score) -> Bonus {
        self.check_bonus(caster, Stat::Wil).with(Why::Score, score.get())
    }

    /// A weapon `adds` a stat, and a power makes its own roll.
    pub fn attack_bonus(&self, attacker: &UnitView, adds: Option<Stat>, score: Score) -> Bonus {
        adds.map_or_else(
            || self.power_bonus(attacker, score),
            |stat| self.check_bonus(attacker, stat),
        )
        .less_for_focus(attacker)
        .less_for(attacker, Condition::Wounded, self.house().wounded_penalty)
        .less_for(attacker, Condition::Staggered, self.house().staggered_penalty)
    }

    pub fn defence_bonus(&self, caught: &Caught) -> Bonus {
        let unit = self.unit(caught.unit);
        let mut bonus = Bonus::default()
            .with_stat(unit, Stat::Agi)
            .less_for(unit, Condition::Held, unit.stat(Stat::Agi))
            .with(Why::Cover, self.house().cover_bonus(caught.cover))
            .less_for_focus(unit);
        for boost in unit.traits.boosts.iter().filter(|boost| boost.attribute == Attribute::Defence)
        {
            bonus = bonus.with(Why::Power(boost.power), boost.amount);
        }
        bonus.0.extend(caught.guard);
        self.ailing(unit, bonus)
    }

    pub fn resistance_bonus(&self, caught: &Caught, resistance: &Resistance) -> Bonus {
        let unit = self.unit(caught.unit);
        let by_stat = resistance.stats.iter().map(|&stat| Bonus::default().with_stat(unit, stat));
        let by_talent = resistance.or_talent.and_then(|talent| {
            let score = unit.powers.talent(talent)?;
            Some(Bonus::default().with_stat(unit, Stat::Wil).with(Why::Talent(talent), score.get()))
        });
        let bonus = (by_stat.chain(by_talent).max_by_key(Bonus::total).unwrap_or_default())
            .with(Why::Cover, i32::from(resistance.cover) * self.house().cover_bonus(caught.cover))
            .with(Why::PsiDef, i32::from(resistance.psi_def) * unit.traits.psi_def);
        self.ailing(unit, bonus)
    }

    pub fn damage_bonus(&self, attacker: &UnitView, dice: &Dice, plus_half: Option<Stat>) -> Bonus {
        let bonus = Bonus::default().with(Why::Base, dice.bonus);
        plus_half
            .into_iter()
            .fold(bonus, |bonus, stat| bonus.with(Why::HalfOf(stat), attacker.stat(stat) / 2))
    }

    /// What a unit's body takes off damage that reaches it. Never more than the damage.
    pub fn reductions(&self, unit: &UnitView, amount: i32, kind: DamageKind) -> Bonus {
        let armor = if kind == DamageKind::Physical { unit.traits.armor } else { 0 };
        Bonus::default().with(Why::Armor, -armor.min(amount))
    }
}

impl DamageKind {
    pub fn is_stopped_by_barriers(self) -> bool {
        self != Self::Psychic
    }
}
