//! Putting one number on what a use would do.

use super::{Mind, Worth};
use crate::{
    content::{Condition, Effect, Focus, Mode, Psi, Score},
    preview::{Forecast, Landing, preview},
    rules::{Aim, Caught, LastingView, ShoveEnd, UnitView, View},
};

/// Harm to a friend counts this much more than harm to an enemy, in per cent.
const FRIEND_WEIGHT: i64 = 160;
const PSI_POINT: Worth = 45;

impl Mind<'_> {
    /// Points are dearer as the pool runs low.
    pub(super) fn price(&self, cost: Psi) -> Worth {
        let pool = self.me.pool;
        let scarcity =
            200 - 100 * i64::from(pool.left.halves()) / i64::from(pool.full.halves().max(1));
        i64::from(cost.halves()) * PSI_POINT * scarcity / 200
    }

    /// Harm to `unit`, as a gain or a loss to this side.
    pub(super) fn signed(&self, unit: &UnitView, harm: Worth) -> Worth {
        if unit.opposes(self.me) { harm } else { -harm * FRIEND_WEIGHT / 100 }
    }

    /// The worth of a use that is aimed at enemies, less its price. `view` has the user in place.
    pub(super) fn use_worth(&self, view: &View, (mode, score): (&Mode, Score), aim: &Aim) -> Worth {
        // A zone acts again as its victim's turn starts.
        let times = if matches!(mode.lasting(), Some(Effect::Zone { .. })) { 2 } else { 1 };
        let forecasts = preview(view, view.unit(self.me.id), (mode, score), aim);
        let on_units = forecasts.iter().zip(&aim.caught).map(|(forecast, caught)| {
            let unit = view.unit(forecast.unit);
            let on_barrier = caught.barriers.first().and_then(|&barrier| view.effect(barrier));
            let soaked = on_barrier.map_or(0, |barrier| {
                self.signed(view.unit(barrier.sustained.caster), forecast.mean_soaked / 2)
            });
            self.signed(unit, self.harm(unit, forecast, score) * times)
                + soaked
                + self.knockback_worth(unit, forecast)
        });
        let battering =
            aim.struck.iter().filter(|_| aim.caught.is_empty()).filter_map(|&(barrier, _)| {
                Some(self.signed(
                    view.unit(view.effect(barrier)?.sustained.caster),
                    self.menace(self.me).per_turn / 3,
                ))
            });
        on_units.chain(battering).sum::<Worth>() - self.price(*mode.cost.at(score))
    }

    /// What taking a unit out of the fight is worth, beyond its hit points.
    fn bounty(&self, unit: &UnitView) -> Worth {
        200 + self.menace(unit).per_turn * 3 / 2
    }

    fn harm(&self, unit: &UnitView, forecast: &Forecast, score: Score) -> Worth {
        let hp = i64::from(unit.health.hp) * 100;
        let damage = forecast.mean_damage.min(hp);
        // Part of the bounty for part of what is left makes a side finish what it starts.
        let mut harm = damage + self.bounty(unit) * damage * damage / (hp * hp).max(1);
        if unit.concentration.deepest >= Focus::C2 {
            harm += damage / 2;
        }
        for &(condition, odds, rounds) in &forecast.conditions {
            let fresh = !unit.is(condition);
            harm += odds.of(self.condition_harm(unit, condition)
                * i64::from(fresh)
                * i64::from(rounds.clamp(1, 3)));
        }
        if let Some((Effect::Attach { conditions, tick, modifiers, .. }, odds)) = forecast.attach {
            let fresh = conditions.iter().filter(|&&condition| !unit.is(condition));
            let weakening: Worth =
                modifiers.0.iter().map(|(_, amount)| -40 * i64::from(*amount.at(score))).sum();
            let each_round =
                fresh.map(|&condition| self.condition_harm(unit, condition)).sum::<Worth>()
                    + self.effects_harm(self.me, tick, score, unit)
                    + weakening;
            harm += odds.of(each_round * 5 / 4);
        }
        harm
    }

    /// What one round of a condition costs its victim.
    pub(super) fn condition_harm(&self, unit: &UnitView, condition: Condition) -> Worth {
        let menace = self.menace(unit);
        let share = match condition {
            Condition::Stunned => 100 + 50 * i64::from(unit.concentration.slots),
            Condition::Held if menace.is_weapon => 115,
            Condition::Blinded if menace.is_attack => 45,
            Condition::Staggered => 30,
            Condition::Held | Condition::Blinded | Condition::Poisoned | Condition::Bleeding => 20,
            _ => 0,
        };
        menace.per_turn.max(200) * share / 100
    }

    /// The harm of a tick or a contact.
    pub(super) fn effects_harm(
        &self,
        source: &UnitView,
        effects: &[Effect],
        score: Score,
        unit: &UnitView,
    ) -> Worth {
        if effects.is_empty() {
            return 0;
        }
        let forecast =
            Forecast::of(self.view, source, (effects, score), &Caught::in_the_open(unit.id), false);
        self.harm(unit, &forecast, score)
    }

    pub(super) fn contact_damage(&self, zone: &LastingView, unit: &UnitView) -> Worth {
        let source = self.view.unit(zone.sustained.caster);
        zone.hazard.map_or(0, |hazard| {
            self.effects_harm(source, &hazard.contact, zone.sustained.score, unit)
        })
    }

    fn knockback_worth(&self, unit: &UnitView, forecast: &Forecast) -> Worth {
        let (Some(Landing { end, hazards, .. }), Some((_, odds))) =
            (&forecast.landing, forecast.push)
        else {
            return 0;
        };
        let dice = self.view.house().collision.at(Score::LOWEST);
        let collision = i64::from(dice.least() + dice.most()) * 50;
        let zones = hazards.iter().filter_map(|&zone| self.view.effect(zone));
        let burns: Worth = zones.map(|zone| self.contact_damage(zone, unit)).sum();
        let (own, other) = match *end {
            ShoveEnd::Clear => (0, 0),
            ShoveEnd::Wall => (collision, 0),
            ShoveEnd::Unit(other) => (collision, self.signed(self.view.unit(other), collision)),
            ShoveEnd::Pit => (
                (i64::from(unit.health.hp) * 100 - forecast.mean_damage).max(0) + self.bounty(unit),
                0,
            ),
        };
        odds.of(self.signed(unit, own + burns) + other)
    }
}
