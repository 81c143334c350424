//! The AI's quick estimate of what a list of effects does to one unit. It is shown to nobody, and a test holds it near the true odds.

mod landing;

pub use landing::PushPath;

use crate::{
    content::{Ability, Condition, Effect, Location, Order, Psi},
    dice::Chance,
    grid::Length,
    rules::{Aim, Attached, Caught, UnitId, UnitView, View, bonus, great_blows},
};

/// Worth is counted in hundredths of a hit point.
pub type Worth = i64;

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

/// The chance that a test goes the actor's way.
fn chance_to_win(
    view: &View,
    actor: &UnitView,
    effect: &Effect,
    aim: &Aim,
    caught: &Caught,
) -> Chance {
    let ((bonus, against), unit) =
        (bonus::for_test(view, actor, effect, aim, caught), view.unit(caught.unit));
    let lead = bonus.total() - against.total();
    let wins = match effect {
        Effect::Attack { .. } if unit.lacks(Ability::Defence) => Chance::CERTAIN,
        Effect::Attack { by: Some(_), .. } => Chance::of_two_d12(-lead, aim.disadvantage),
        Effect::Save { .. } => Chance::of_two_d12(lead, false).opposite(),
        Effect::Check { .. } => Chance::of_check(view.house().skill_dc - lead),
        _ => Chance::of_contest(lead, aim.disadvantage),
    };
    wins.and(Chance::one_in(if effect.is_attack() { unit.traits.decoys + 1 } else { 1 }))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forecast {
    pub unit: UnitId,

    /// What is taken however the dice fall.
    pub sure_damage: i32,
    /// About how much is taken on average, in hundredths of HP.
    pub mean_damage: i64,
    /// About how much barriers stop on average, in hundredths of HP.
    pub mean_soaked: i64,
    /// About how likely the damage is to stun by its size.
    pub shock: Chance,
    pub healing: Option<Spread>,
    /// Each with its chance and its rounds.
    pub conditions: Vec<(Condition, Chance, i32)>,
    /// The conditions that it has, and that may be ended.
    pub cures: Vec<Condition>,
    /// The chance that some of it is disabled.
    pub maims: Chance,
    pub attach: Option<(Attached, Chance)>,
    /// About how much each later tick of that takes, in hundredths of HP.
    pub mean_tick: i64,
    pub push: Option<(Length, Chance)>,
    /// The chances that it changes places with the actor, and that its concentration and focus break.
    pub swaps: Chance,
    pub disrupts: Chance,
    pub siphon: Option<(Psi, Chance)>,
    /// About how much the actor heals by it, in hundredths of HP.
    pub mean_fed: i64,
    /// Where knockback leaves it, if it is still standing by then.
    pub landing: Option<PushPath>,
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
    /// One for each unit that `aim` catches, in the same order.
    pub fn all(view: &View, actor: &UnitView, aim: &Aim) -> Vec<Self> {
        let mut forecasts: Vec<Self> =
            aim.caught.iter().map(|caught| Self::of(view, actor, aim, caught)).collect();
        landing::predict(view, aim, &mut forecasts);
        forecasts
    }

    pub fn of(view: &View, actor: &UnitView, aim: &Aim, caught: &Caught) -> Self {
        let forecast = Self {
            unit: caught.unit,

            sure_damage: 0,
            mean_damage: 0,
            mean_soaked: 0,
            shock: Chance::NEVER,
            healing: None,
            conditions: Vec::new(),
            cures: Vec::new(),
            maims: Chance::NEVER,
            attach: None,
            mean_tick: 0,
            push: None,
            swaps: Chance::NEVER,
            disrupts: Chance::NEVER,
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
        forecaster.add_all(&aim.effects, Chance::CERTAIN);
        forecaster.forecast
    }
}

impl Forecaster<'_> {
    fn add_all(&mut self, effects: &[Effect], odds: Chance) {
        for effect in effects.iter().filter(|_| odds > Chance::NEVER) {
            self.add(effect, odds);
        }
    }

    fn add(&mut self, effect: &Effect, odds: Chance) {
        let (unit, rank) = (self.unit, self.aim.rank);
        match effect {
            Effect::Attack { .. }
            | Effect::Contest { .. }
            | Effect::Save { .. }
            | Effect::Check { .. } => self.add_test(effect, odds),

            Effect::Primary(effects) if self.aim.target == Some(unit.id) => {
                self.add_all(effects, odds)
            }
            Effect::Damage { .. } => self.add_damage(effect, odds),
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
            Effect::Suggest(Order::DropPower)
                if unit.concentration.slots == 0 && !unit.concentrates() => {}
            Effect::Suggest(Order::DropPower) => {
                self.forecast.disrupts = odds;
                self.forecast.conditions.push((Condition::SUGGESTED, odds, 1))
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
                let before = self.forecast.clone();
                self.add_all(tick, odds);
                let mean_tick = self.forecast.mean_damage - before.mean_damage;
                if !at_once {
                    self.forecast = before;
                }
                self.forecast.mean_tick = mean_tick;
            }
            Effect::Zone { .. } => {
                for effects in effect.later() {
                    self.add_all(effects, odds);
                }
            }
            Effect::Primary(_) | Effect::Inflict { .. } | Effect::Release => {}
            // These do nothing to the unit itself, and are weighed where their use is thought of.
            Effect::Share { .. }
            | Effect::Teleport
            | Effect::Ferry { .. }
            | Effect::Scan { .. }
            | Effect::Hurl
            | Effect::Send
            | Effect::Store
            | Effect::Fetch
            | Effect::Work
            | Effect::Unmake
            | Effect::Sense { .. }
            | Effect::Carry { .. }
            | Effect::Project
            | Effect::Channel => {}
        }
    }

    fn add_test(&mut self, effect: &Effect, odds: Chance) {
        let wins = chance_to_win(self.view, self.actor, effect, self.aim, self.caught);
        let ([won, lost], had_dealt) = (effect.branches(), self.has_dealt);
        self.add_all(lost, odds.and(wins.opposite()));
        self.has_dealt = had_dealt;
        self.add_all(won, odds.and(wins));
    }

    fn add_damage(&mut self, effect: &Effect, odds: Chance) {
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
        let extra = bonus::for_damage(self.actor, &dice, plus_half).total() - dice.bonus;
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
                + bonus::reductions(view, unit, (dealt - soak).max(0), kind, ignores_armor).total()
        };
        let (least, most) = ((dice.least() + extra).max(0), (dice.most() + extra).max(0));

        let samples = [least, (least + most) / 2, (least + most + 1) / 2, most]
            .map(|rolled| dealt(rolled, Location::Torso));
        let mean = |of: &dyn Fn(i32) -> i32| {
            odds.of(samples.iter().map(|&dealt| i64::from(of(dealt)) * 25).sum())
        };
        let great = samples
            .iter()
            .filter(|&&dealt| great_blows::is_great(taken(dealt), unit.health))
            .count() as i32;
        if great > 0 && self.unit.can_be_stunned() {
            let fails =
                Chance::of_check(view.house().stun_dc - bonus::for_stun(view, unit).total())
                    .opposite();
            self.forecast.shock =
                self.forecast.shock.max(odds.and(Chance::of_check(21 - 5 * great)).and(fails));
        }
        let forecast = &mut self.forecast;
        forecast.mean_damage += mean(&taken);
        forecast.mean_soaked += mean(&|dealt| dealt.min(soak));
        forecast.sure_damage +=
            if odds == Chance::CERTAIN { taken(dealt(least, Location::LeftLeg)) } else { 0 };
    }
}
