//! What a list of effects is likely to do to one unit.

use super::Landing;
use crate::{
    content::{Condition, Effect, Score},
    dice::Odds,
    grid::{Cover, Length},
    rules::{Bonus, Caught, UnitId, UnitView, View},
};

/// The least and the most that damage can come to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spread {
    pub least: i32,
    pub most: i32,
}

impl Spread {
    fn plus(self, other: Self) -> Self {
        Self { least: self.least + other.least, most: self.most + other.most }
    }
}

/// The roll that decides what happens to a unit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Test {
    pub is_attack: bool,
    /// The chance that it goes the actor's way, unless the unit reacts.
    pub odds: Odds,
    pub bonus: Bonus,
    pub against: Bonus,
    pub disadvantage: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forecast<'a> {
    pub unit: UnitId,
    pub cover: Cover,
    pub test: Option<Test>,
    /// Past barriers and armor, if any test goes the actor's way.
    pub damage: Option<Spread>,
    /// What is taken however the dice fall.
    pub sure_damage: i32,
    /// About how much is taken on average, in hundredths of HP.
    pub mean_damage: i64,
    /// About how much barriers stop on average, in hundredths of HP.
    pub mean_soaked: i64,
    /// Each with its chance and its rounds.
    pub conditions: Vec<(Condition, Odds, i32)>,
    pub attach: Option<(&'a Effect, Odds)>,
    pub push: Option<(Length, Odds)>,
    /// Where knockback leaves it, if it is still standing by then.
    pub landing: Option<Landing>,
}

struct Forecaster<'v, 'a> {
    view: &'v View<'v>,
    actor: &'v UnitView<'v>,
    score: Score,
    caught: &'v Caught,
    disadvantage: bool,
    forecast: Forecast<'a>,
}

impl<'a> Forecast<'a> {
    pub fn of(
        view: &View,
        actor: &UnitView,
        (effects, score): (&'a [Effect], Score),
        caught: &Caught,
        disadvantage: bool,
    ) -> Self {
        let forecast = Self {
            unit: caught.unit,
            cover: caught.cover,
            test: None,
            damage: None,
            sure_damage: 0,
            mean_damage: 0,
            mean_soaked: 0,
            conditions: Vec::new(),
            attach: None,
            push: None,
            landing: None,
        };
        let mut forecaster = Forecaster { view, actor, score, caught, disadvantage, forecast };
        forecaster.add_all(effects, Odds::CERTAIN, true);
        forecaster.forecast
    }
}

impl<'a> Forecaster<'_, 'a> {
    /// `favoured` says that no test has gone against the actor on the way to these effects.
    fn add_all(&mut self, effects: &'a [Effect], odds: Odds, favoured: bool) {
        for effect in effects.iter().filter(|_| odds > Odds::NEVER) {
            self.add(effect, odds, favoured);
        }
    }

    fn add(&mut self, effect: &'a Effect, odds: Odds, favoured: bool) {
        let (view, actor, score) = (self.view, self.actor, self.score);
        match effect {
            Effect::Attack { adds, .. } => {
                let bonuses =
                    (view.attack_bonus(actor, *adds, score), view.defence_bonus(self.caught));
                self.add_test(effect, bonuses, odds, favoured);
            }
            Effect::Contest { against, .. } => {
                let bonuses =
                    (view.power_bonus(actor, score), view.resistance_bonus(self.caught, against));
                self.add_test(effect, bonuses, odds, favoured);
            }
            Effect::Damage { .. } => self.add_damage(effect, odds, favoured),
            &Effect::Inflict { condition, ref rounds } => {
                if condition != Condition::Stunned
                    || !view.unit(self.caught.unit).afflictions.stun_proof
                {
                    self.forecast.conditions.push((condition, odds, *rounds.at(score)));
                }
            }
            Effect::Push(distance) => self.forecast.push = Some((*distance.at(score), odds)),
            Effect::Attach { .. } => self.forecast.attach = Some((effect, odds)),
            Effect::Zone { contact, .. } => self.add_all(contact, odds, favoured),
            Effect::Teleport => {}
        }
    }

    fn add_test(
        &mut self,
        effect: &'a Effect,
        (bonus, against): (Bonus, Bonus),
        odds: Odds,
        favoured: bool,
    ) {
        let disadvantage = self.disadvantage;
        let wins = Odds::of_contest(bonus.total() - against.total(), disadvantage);
        let is_attack = matches!(effect, Effect::Attack { .. });
        self.forecast.test.get_or_insert(Test {
            is_attack,
            odds: wins,
            bonus,
            against,
            disadvantage,
        });
        let [won, lost] = effect.branches();
        self.add_all(won, odds.and(wins), favoured);
        self.add_all(lost, odds.and(wins.opposite()), false);
    }

    fn add_damage(&mut self, effect: &Effect, odds: Odds, favoured: bool) {
        let Effect::Damage { amount, kind, plus_half, .. } = effect else { return };
        let (view, dice) = (self.view, amount.at(self.score));
        let extra = view.damage_bonus(self.actor, dice, *plus_half).total() - dice.bonus;
        let barriers =
            self.caught.barriers.iter().filter_map(|&barrier| view.effect(barrier)?.soak);
        let soak: i32 =
            barriers.filter(|_| kind.is_stopped_by_barriers()).map(|soak| soak.left).sum();
        let taken = |rolled: i32| {
            let reaching = (rolled - soak).max(0);
            reaching + view.reductions(view.unit(self.caught.unit), reaching, *kind).total()
        };
        let (least, most) = ((dice.least() + extra).max(0), (dice.most() + extra).max(0));
        let samples = [least, (least + most) / 2, (least + most + 1) / 2, most];
        let mean = |of: &dyn Fn(i32) -> i32| {
            odds.of(samples.iter().map(|&rolled| i64::from(of(rolled)) * 25).sum())
        };
        let forecast = &mut self.forecast;
        forecast.mean_damage += mean(&taken);
        forecast.mean_soaked += mean(&|rolled| rolled.min(soak));
        forecast.sure_damage += if odds == Odds::CERTAIN { taken(least) } else { 0 };
        if favoured {
            forecast.damage = Some(
                forecast
                    .damage
                    .unwrap_or_default()
                    .plus(Spread { least: taken(least), most: taken(most) }),
            );
        }
    }
}
