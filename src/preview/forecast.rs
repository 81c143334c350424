//! What a list of effects is likely to do to one unit.

use super::Landing;
use crate::{
    content::{Ability, Condition, Effect, Location, Psi},
    dice::Odds,
    grid::{Cover, Length},
    rules::{Aim, Attached, Bonus, Caught, UnitId, UnitView, View},
};

/// The least and the most that an amount can come to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spread {
    pub least: i32,
    pub most: i32,
}

impl Spread {
    fn add_to(self, sum: &mut Option<Self>) {
        let before = sum.unwrap_or_default();
        *sum = Some(Self { least: before.least + self.least, most: before.most + self.most });
    }
}

/// The roll that decides what happens to a unit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Test {
    pub is_attack: bool,
    /// The chance that it goes the actor's way, unless the unit reacts.
    pub odds: Odds,
    pub bonus: Bonus,
    /// What the unit adds to its own dice; `None` for a check against a DC.
    pub against: Option<Bonus>,
    /// What the actor and the unit roll. One of them may roll nothing.
    pub dice: [&'static str; 2],
    pub disadvantage: bool,
    /// The chance of the roll alone, and how many of the unit there seem to be.
    pub(super) wins: Odds,
    pub(super) guises: i32,
    /// How far ahead the actor is, where it rolls the one d20 that serves for the whole use.
    pub(super) lead: Option<i32>,
}

impl Test {
    pub(super) fn of(
        view: &View,
        actor: &UnitView,
        effect: &Effect,
        (aim, caught): (&Aim, &Caught),
    ) -> Self {
        let ((bonus, against), unit) =
            (view.test_bonuses(actor, effect, aim, caught), view.unit(caught.unit));
        let (is_attack, disadvantage) = (effect.is_attack(), aim.disadvantage);
        let against = (!matches!(effect, Effect::Check { .. })).then_some(against);
        let lead = bonus.total() - against.as_ref().map_or(view.house().skill_dc, Bonus::total);
        let (wins, dice) = match effect {
            Effect::Attack { by: Some(_), .. } => {
                (Odds::of_two_d12(-lead, disadvantage), ["2d12", ""])
            }
            Effect::Save { .. } => (Odds::of_two_d12(lead, false).opposite(), ["", "2d12"]),
            Effect::Check { .. } => (Odds::of_check(-lead), ["d20", ""]),
            _ => (Odds::of_contest(lead, disadvantage), ["d20", "d20"]),
        };
        let (is_sure, guises) = (
            is_attack && unit.lacks(Ability::Defence),
            if is_attack { unit.traits.decoys + 1 } else { 1 },
        );
        let wins = if is_sure { Odds::CERTAIN } else { wins };
        Self {
            is_attack,
            odds: wins.and(Odds::one_in(guises)),
            bonus,
            against,
            dice,
            disadvantage,
            wins,
            guises,
            lead: (!is_sure && dice == ["d20"; 2]).then_some(lead),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forecast {
    pub unit: UnitId,
    pub cover: Cover,
    pub test: Option<Test>,
    /// Past barriers and armor, if the test goes the actor's way, and if it does not.
    pub damage: Option<Spread>,
    pub damage_otherwise: Option<Spread>,
    /// What is taken however the dice fall.
    pub sure_damage: i32,
    /// About how much is taken on average, in hundredths of HP.
    pub mean_damage: i64,
    /// About how much barriers stop on average, in hundredths of HP.
    pub mean_soaked: i64,
    /// About how likely the damage is to stun by its size.
    pub shock: Odds,
    pub healing: Option<Spread>,
    /// Each with its chance and its rounds.
    pub conditions: Vec<(Condition, Odds, i32)>,
    /// The conditions that it has, and that may be ended.
    pub cures: Vec<Condition>,
    /// The chance that some of it is disabled.
    pub maims: Odds,
    pub attach: Option<(Attached, Odds)>,
    pub push: Option<(Length, Odds)>,
    /// The chances that it changes places with the actor, and that its concentration and focus break.
    pub swaps: Odds,
    pub disrupts: Odds,
    pub siphon: Option<(Psi, Odds)>,
    /// About how much the actor heals by it, in hundredths of HP.
    pub mean_fed: i64,
    /// Where knockback leaves it, if it is still standing by then.
    pub landing: Option<Landing>,
}

/// How the tests on the way to an effect have gone for the actor.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Luck {
    Untested,
    Won,
    Lost,
}

struct Forecaster<'v> {
    view: &'v View<'v>,
    actor: &'v UnitView<'v>,
    unit: &'v UnitView<'v>,
    aim: &'v Aim,
    caught: &'v Caught,
    /// Extra dice go to the first damage, on either side of a test.
    has_dealt: bool,
    forecast: Forecast,
}

impl Forecast {
    pub fn of(view: &View, actor: &UnitView, aim: &Aim, caught: &Caught) -> Self {
        let forecast = Self {
            unit: caught.unit,
            cover: caught.cover,
            test: None,
            damage: None,
            damage_otherwise: None,
            sure_damage: 0,
            mean_damage: 0,
            mean_soaked: 0,
            shock: Odds::NEVER,
            healing: None,
            conditions: Vec::new(),
            cures: Vec::new(),
            maims: Odds::NEVER,
            attach: None,
            push: None,
            swaps: Odds::NEVER,
            disrupts: Odds::NEVER,
            siphon: None,
            mean_fed: 0,
            landing: None,
        };
        let mut forecaster = Forecaster {
            view,
            actor,
            unit: view.unit(caught.unit),
            aim,
            caught,
            has_dealt: false,
            forecast,
        };
        forecaster.add_all(&aim.effects, Odds::CERTAIN, Luck::Untested);
        forecaster.forecast
    }
}

impl Forecaster<'_> {
    fn add_all(&mut self, effects: &[Effect], odds: Odds, luck: Luck) {
        for effect in effects.iter().filter(|_| odds > Odds::NEVER) {
            self.add(effect, odds, luck);
        }
    }

    fn add(&mut self, effect: &Effect, odds: Odds, luck: Luck) {
        let (unit, rank) = (self.unit, self.aim.rank);
        match effect {
            Effect::Attack { .. }
            | Effect::Contest { .. }
            | Effect::Save { .. }
            | Effect::Check { .. } => self.add_test(effect, odds, luck),
            Effect::Sense { against: Some(against), .. } if unit.opposes(self.actor) => {
                self.add_test(
                    &Effect::Contest { against: against.clone(), won: [].into(), lost: [].into() },
                    odds,
                    luck,
                );
            }
            Effect::Primary(effects) if self.aim.target == Some(unit.id) => {
                self.add_all(effects, odds, luck)
            }
            Effect::Damage { .. } => self.add_damage(effect, odds, luck),
            Effect::Heal(amount) => {
                let capped = |rolled: i32| rolled.clamp(0, unit.health.full - unit.health.hp);
                Spread {
                    least: capped(amount.at(rank).least()),
                    most: capped(amount.at(rank).most()),
                }
                .add_to(&mut self.forecast.healing);
                self.forecast
                    .cures
                    .extend(unit.is(Condition::BLEEDING).then_some(Condition::BLEEDING));
            }
            Effect::Inflict { condition, rounds, .. }
                if *condition != Condition::STUNNED || self.unit.can_be_stunned() =>
            {
                self.forecast.conditions.push((
                    *condition,
                    odds,
                    rounds.as_ref().map_or(i32::MAX, |rounds| *rounds.at(rank)),
                ));
            }
            Effect::Suggest(_) => self.forecast.conditions.push((Condition::SUGGESTED, odds, 1)),
            Effect::Cure(conditions) | Effect::Cleanse(conditions) => self
                .forecast
                .cures
                .extend(conditions.iter().filter(|&&condition| unit.is(condition))),
            Effect::Maim { .. } => self.forecast.maims = odds,
            Effect::Swap => self.forecast.swaps = odds,
            Effect::Disrupt => self.forecast.disrupts = odds,
            Effect::Siphon(most) => {
                self.forecast.siphon =
                    Some((Psi::points((*most.at(rank)).max(0)).min(unit.pool.left), odds))
            }
            Effect::Feed(amount) => {
                let (dice, health) = (amount.at(rank), self.actor.health);
                self.forecast.mean_fed += odds
                    .of(i64::from((dice.least() + dice.most()).min(2 * (health.full - health.hp)))
                        * 50);
            }
            Effect::Push(distance) | Effect::Pull(distance) => {
                self.forecast.push = Some((*distance.at(rank), odds))
            }
            Effect::Attach { tick, at_once, .. } => {
                self.forecast.attach =
                    Attached::new(effect, rank, unit.id).map(|attached| (attached, odds));
                self.add_all(if *at_once { tick } else { &[] }, odds, luck);
            }
            Effect::Zone { .. } => {
                effect.later().into_iter().for_each(|effects| self.add_all(effects, odds, luck))
            }
            _ => {}
        }
    }

    fn add_test(&mut self, effect: &Effect, odds: Odds, luck: Luck) {
        let test = Test::of(self.view, self.actor, effect, (self.aim, self.caught));
        let wins = test.odds;
        self.forecast.test.get_or_insert(test);
        let ([won, lost], had_dealt) = (effect.branches(), self.has_dealt);
        self.add_all(lost, odds.and(wins.opposite()), Luck::Lost);
        self.has_dealt = had_dealt;
        self.add_all(won, odds.and(wins), if luck == Luck::Lost { luck } else { Luck::Won });
    }

    fn add_damage(&mut self, effect: &Effect, odds: Odds, luck: Luck) {
        let &Effect::Damage { ref amount, kind, plus_half, halved, located, ignores_armor, .. } =
            effect
        else {
            return;
        };
        let (view, unit) = (self.view, self.unit);
        let dice =
            amount.at(self.aim.rank).magnified(if std::mem::replace(&mut self.has_dealt, true) {
                0
            } else {
                self.aim.extra_dice
            });
        let extra = view.damage_bonus(self.actor, &dice, plus_half).total() - dice.bonus;
        let barriers =
            self.caught.barriers.iter().filter_map(|&barrier| view.effect(barrier)?.soak);
        let soak: i32 =
            barriers.filter(|_| kind.is_stopped_by_barriers()).map(|soak| soak.left).sum();
        let dealt = |rolled: i32, usual: Location| {
            let rolled =
                if located { self.aim.location.unwrap_or(usual).multiply(rolled) } else { rolled };
            if halved { rolled / 2 } else { rolled }
        };
        let taken = |dealt: i32| {
            (dealt - soak).max(0)
                + view.reductions(unit, (dealt - soak).max(0), kind, ignores_armor).total()
        };
        let (least, most) = ((dice.least() + extra).max(0), (dice.most() + extra).max(0));
        let spread = Spread {
            least: taken(dealt(least, Location::LeftLeg)),
            most: taken(dealt(most, Location::Head)),
        };
        let samples = [least, (least + most) / 2, (least + most + 1) / 2, most]
            .map(|rolled| dealt(rolled, Location::Torso));
        let mean = |of: &dyn Fn(i32) -> i32| {
            odds.of(samples.iter().map(|&dealt| i64::from(of(dealt)) * 25).sum())
        };
        let great =
            samples.iter().filter(|&&dealt| taken(dealt) * 2 >= unit.health.full).count() as i32;
        if great > 0 && self.unit.can_be_stunned() {
            let fails =
                Odds::of_check(view.house().stun_dc - view.shock_bonus(unit).total()).opposite();
            self.forecast.shock =
                self.forecast.shock.max(odds.and(Odds::of_check(21 - 5 * great)).and(fails));
        }
        let forecast = &mut self.forecast;
        forecast.mean_damage += mean(&taken);
        forecast.mean_soaked += mean(&|dealt| dealt.min(soak));
        forecast.sure_damage += if odds == Odds::CERTAIN { spread.least } else { 0 };
        for (sum, applies) in [
            (&mut forecast.damage, luck != Luck::Lost),
            (&mut forecast.damage_otherwise, luck != Luck::Won),
        ] {
            if applies {
                spread.add_to(sum);
            }
        }
    }
}
