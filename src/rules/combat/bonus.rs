//! What is added to each kind of roll, and what is taken from damage.

use serde::{Deserialize, Serialize};

use super::{
    aiming::{Aim, Caught},
    cover,
};
use crate::{
    content::{
        Ability, Attribute, Condition, DamageKind, Discipline, Effect, Focus, Gift, Resistance,
        Score, Stat,
    },
    dice::Dice,
    grid::Length,
    rules::{
        events::roll::{Modifier, Why},
        movement::space::Placed,
        state::Sustained,
        view::{fight::View, unit::UnitView},
    },
};

/// What a force, and a defence against a psionic attack, start from.
pub const BASE_FORCE: i32 = 12;

/// A sum that remembers its terms, for the log.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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

    fn less_for_focus(self, unit: &UnitView) -> Self {
        self.with(Why::Focus, -i32::from(unit.concentration.deepest == Focus::C1))
    }

    /// With all that the unit's conditions and the powers on it add to `attribute`.
    #[inline]
    fn with_changes(self, view: &View, unit: &UnitView, attribute: Attribute) -> Self {
        if unit.traits.boosts.is_empty() && unit.traits.conditions.is_empty() {
            self
        } else {
            self.with_each_change(view, unit, attribute)
        }
    }

    fn with_each_change(mut self, view: &View, unit: &UnitView, attribute: Attribute) -> Self {
        for (condition, _, amount) in
            unit.traits.condition_modifiers().filter(|&(_, own, _)| own == attribute)
        {
            self = self.with(Why::Condition(condition), amount.value(view.house()));
        }
        let boosts = unit.traits.boosts.iter().filter(|boost| boost.attribute == attribute);
        boosts.fold(self, |bonus, boost| bonus.with(Why::Power(boost.power), boost.amount))
    }

    fn with_all(mut self, modifiers: &[Modifier]) -> Self {
        self.0.extend(modifiers);
        self
    }

    pub fn total(&self) -> i32 {
        self.0.iter().map(|modifier| modifier.amount).sum()
    }
}

pub(crate) fn for_check(view: &View, unit: &UnitView, stat: Stat) -> Bonus {
    Bonus::default().with_stat(unit, stat).with_changes(view, unit, Attribute::Checks)
}

/// The FIT roll after a great blow.
pub fn for_stun(view: &View, unit: &UnitView) -> Bonus {
    for_check(view, unit, Stat::Fit).with_changes(view, unit, Attribute::StunRoll)
}

/// A power's own roll.
pub(crate) fn for_power(view: &View, caster: &UnitView, score: Score) -> Bonus {
    for_check(view, caster, Stat::Wil).with(Why::Score, score.get()).with_changes(
        view,
        caster,
        Attribute::PowerRoll,
    )
}

/// What is added to the 2d12 of a psionic attack or check.
pub(crate) fn for_psionics(view: &View, unit: &UnitView) -> Bonus {
    for_check(view, unit, Stat::Int)
        .with(Why::Psionics, unit.powers.training.psionics)
        .with_changes(view, unit, Attribute::PowerRoll)
}

/// The force of a discipline's power, or else of a Talent's at `score`.
pub fn force(caster: &UnitView, by: Option<Discipline>, score: Score) -> Bonus {
    let base = Bonus::default().with(Why::Base, BASE_FORCE);
    match by {
        Some(_) => {
            base.with_stat(caster, Stat::Int).with(Why::Psionics, caster.powers.training.psionics)
        }
        None => base.with_stat(caster, Stat::Wil).with(Why::Score, score.get()),
    }
}

/// What `finder` adds to a check to find `unit`.
pub(crate) fn for_search(
    view: &View,
    finder: &UnitView,
    stat: Stat,
    score: Score,
    unit: &UnitView,
) -> Bonus {
    let bonus = for_check(view, finder, stat).with(Why::Score, score.get());
    let Some((power, veil)) = unit.traits.giver(&Gift::Veil) else { return bonus };
    bonus.with(Why::Power(power), -veil.get() - unit.stat(Stat::Wil))
}

/// What each side adds to its dice, or has in their place. For a `Check`, only the actor adds.
pub fn for_test(
    view: &View,
    actor: &UnitView,
    effect: &Effect,
    aim: &Aim,
    caught: &Caught,
) -> (Bonus, Bonus) {
    let psi_def = |by: Option<Discipline>| {
        i32::from(by.is_some_and(Discipline::meets_psi_def)) * view.unit(caught.unit).traits.psi_def
    };
    let against_stun = |bonus: Bonus| {
        let is_stun = |effect: &Effect| {
            matches!(effect, Effect::Inflict { condition: Condition::STUNNED, .. })
        };
        let stuns = effect.branch(true).is_some_and(|won| won.iter().any(is_stun));
        if stuns {
            bonus.with_changes(view, view.unit(caught.unit), Attribute::StunRoll)
        } else {
            bonus
        }
    };
    match effect {
        Effect::Attack { adds, by, .. } => {
            let own = match (adds, by) {
                (Some(stat), _) => for_check(view, actor, *stat),
                (None, Some(_)) => for_psionics(view, actor),
                (None, None) => for_power(view, actor, aim.score),
            };
            let base = Bonus::default().with(Why::Base, by.map_or(0, |_| BASE_FORCE));
            (
                for_attack(view, actor, own, aim.own_slots)
                    .with_all(&aim.edge)
                    .with_all(&caught.openings),
                base.with_all(&for_defence(view, caught).0).with(Why::PsiDef, psi_def(*by)),
            )
        }
        Effect::Save { stat, by, .. } => {
            let unit = view.unit(caught.unit);
            let cover = i32::from(*stat == Stat::Agi) * cover::bonus(view, caught.cover);
            let save = for_check(view, unit, *stat)
                .with(Why::Cover, cover)
                .with(Why::PsiDef, psi_def(*by));
            (
                force(actor, *by, aim.score),
                against_stun(save.with_changes(view, unit, Attribute::Save)),
            )
        }
        Effect::Contest { against, .. } => (
            for_contest(view, actor, aim, view.unit(caught.unit).opposes(actor)),
            against_stun(for_resistance(view, caught, against)),
        ),
        Effect::Check { stat, skilled, touching, .. } => {
            let other = view.unit(caught.unit);
            let beside = other.id != actor.id
                && Placed::unit(other).is_some_and(|body| view.reaches(actor, body, Length::ZERO));
            let bonus = for_check(view, actor, *stat)
                .with(Why::Score, i32::from(*skilled) * aim.score.get());
            (bonus.with(Why::Touching, i32::from(beside) * i32::from(*touching)), Bonus::default())
        }
        _ => Default::default(),
    }
}

/// A power's roll in a contest. Against a hostile unit, penalties to attacks count too.
pub(crate) fn for_contest(view: &View, caster: &UnitView, aim: &Aim, is_hostile: bool) -> Bonus {
    let own = for_power(view, caster, aim.score).with_all(&aim.edge);
    if is_hostile { hindered(view, caster, own, aim.own_slots) } else { own }
}

/// The roll of a sustained power against a hostile unit.
pub(crate) fn for_sustained(view: &View, power: &Sustained) -> Bonus {
    let caster = view.unit(power.caster);
    hindered(view, caster, for_power(view, caster, power.score), power.focus.slots())
}

/// `own`, less whatever takes from the unit's attacks.
fn hindered(view: &View, unit: &UnitView, mut own: Bonus, own_slots: u8) -> Bonus {
    own.0.extend(
        for_attack(view, unit, Bonus::default(), own_slots)
            .0
            .into_iter()
            .filter(|modifier| modifier.amount < 0),
    );
    own
}

/// `own` is the roll of the weapon or the power, which is not hindered by the slots that it holds itself.
fn for_attack(view: &View, attacker: &UnitView, own: Bonus, own_slots: u8) -> Bonus {
    // A disabled head or torso hinders attacks. Limbs have rules of their own.
    let is_maimed =
        attacker.traits.disabled.iter().any(|location| !location.is_arm() && !location.is_leg());
    let own =
        if attacker.concentration.slots > own_slots { own.less_for_focus(attacker) } else { own };
    own.with(Why::Disabled, -i32::from(is_maimed) * view.house().maimed_penalty).with_changes(
        view,
        attacker,
        Attribute::Attack,
    )
}

pub fn for_defence(view: &View, caught: &Caught) -> Bonus {
    let unit = view.unit(caught.unit);
    let mut bonus = Bonus::default().with_stat(unit, Stat::Agi);
    if let Some(condition) = unit.traits.conditions.forbidding(Ability::Dodging) {
        bonus = bonus.with(Why::Condition(condition), -unit.stat(Stat::Agi));
    }
    let bonus = bonus
        .with(Why::Cover, cover::bonus(view, caught.cover))
        .less_for_focus(unit)
        .with_changes(view, unit, Attribute::Defence)
        .with_all(caught.guard.as_slice());
    bonus.with_changes(view, unit, Attribute::Checks)
}

pub(crate) fn for_resistance(view: &View, caught: &Caught, resistance: &Resistance) -> Bonus {
    if resistance.defence {
        return for_defence(view, caught);
    }
    let unit = view.unit(caught.unit);
    let by_stat = resistance.stats.iter().map(|&stat| Bonus::default().with_stat(unit, stat));
    let by_talent = resistance.or_talent.and_then(|talent| {
        let score = unit.powers.talent(talent)?;
        Some(Bonus::default().with_stat(unit, Stat::Wil).with(Why::Talent(talent), score.get()))
    });
    let bonus = (by_stat.chain(by_talent).max_by_key(Bonus::total).unwrap_or_default())
        .with(Why::Cover, i32::from(resistance.cover) * cover::bonus(view, caught.cover))
        .with(Why::PsiDef, i32::from(resistance.psi_def) * unit.traits.psi_def);
    bonus.with_changes(view, unit, Attribute::Checks)
}

pub fn for_damage(attacker: &UnitView, dice: &Dice, plus_half: Option<Stat>) -> Bonus {
    let bonus = Bonus::default().with(Why::Base, dice.bonus);
    let Some(stat) = plus_half else { return bonus };
    bonus.with(Why::HalfOf(stat), attacker.stat(stat) / 2)
}

/// What a unit's body takes off damage that reaches it. Never more than the damage.
pub fn reductions(
    view: &View,
    unit: &UnitView,
    amount: i32,
    kind: DamageKind,
    ignores_armor: bool,
) -> Bonus {
    let by_condition = || {
        let mut conditions = unit.traits.conditions.with_rules();
        conditions
            .find(|(_, rules)| rules.resists.contains(&kind))
            .map(|(own, _)| Why::Condition(own))
    };
    let by_power = unit.traits.giver(&Gift::Resist(kind)).map(|(power, _)| Why::Power(power));
    let resistance = by_power.or_else(by_condition).map(|why| (why, amount - amount / 2));
    // What is worn stops its share first, and then what each power adds to it.
    let added = || {
        unit.traits
            .boosts
            .iter()
            .filter(|boost| boost.attribute == Attribute::Armor && boost.amount > 0)
    };
    let mut left = unit.traits.armor;
    let worn = (Why::Armor, (left - added().map(|boost| boost.amount).sum::<i32>()).max(0));
    let armor = [worn]
        .into_iter()
        .chain(added().map(|boost| (Why::Power(boost.power), boost.amount)))
        .filter(|_| !ignores_armor)
        .map(|(why, amount)| {
            let amount = amount.min(left);
            left -= amount;
            (why, amount)
        });
    let toughness = Bonus::default().with_changes(view, unit, Attribute::Toughness).0;
    let physical = armor.chain(toughness.into_iter().map(|Modifier { why, amount }| (why, amount)));
    let all = resistance.into_iter().chain(physical.filter(|_| kind == DamageKind::Physical));
    all.fold(Bonus::default(), |bonus, (why, most)| {
        let left = amount + bonus.total();
        bonus.with(why, -most.min(left))
    })
}

impl DamageKind {
    pub fn is_stopped_by_barriers(self) -> bool {
        self != Self::Psychic
    }
}
