//! Putting one number on what a use would do.

use super::{
    Mind, Worth,
    cache::{Blow, Exposure, Menace, Tool},
    forecast::{Forecast, Landing},
    strike::Idea,
};
use crate::{
    content::{
        Ability, Attribute, Condition, ConditionRules, Effect, Effects, Focus, House, Psi, Score,
        Targeting, UnitKind,
    },
    dice::Chance,
    grid::{Cell, Cover},
    rules::{Aim, EffectId, LastingView, Means, ShoveEnd, UnitView, View},
};

/// Harm to a friend counts this much more than harm to an enemy, in per cent.
const FRIEND_WEIGHT: i64 = 160;
/// How many steps from a pit or a hazard knockback is looked into.
const NEAR: u32 = 4;
const PSI_POINT: Worth = 45;

/// How much of its victim's turn a condition costs, in per cent, where its rules do not say.
fn guessed_share(rules: &ConditionRules, menace: Menace, house: &House) -> i64 {
    let forbidden = rules.forbids.iter().map(|ability| match ability {
        Ability::Turn => 100,
        Ability::Hands if menace.is_weapon => 100,
        Ability::Powers if !menace.is_weapon => 60,
        Ability::Movement if menace.reach == 1 => 80,
        Ability::Defence => 50,
        Ability::Movement | Ability::Sight | Ability::Dodging => 20,
        Ability::Hands | Ability::Powers | Ability::Reactions => 5,
    });
    let modifiers = rules.modifiers.0.iter().map(|(_, amount)| -10 * amount.value(house));
    let slowing = (100 - i32::from(rules.speed_percent.unwrap_or(100))) / 5;
    let bleeding = rules.hp_loss.map_or(0, |loss| 20 * loss.value(house));
    let hindrance = 25 * i32::from(rules.disadvantage) + 10 * i32::from(rules.distracts);
    (forbidden.chain(modifiers).sum::<i32>() + slowing + bleeding + hindrance).into()
}

/// The part of a turn, in per cent, that a disabled limb costs someone who relies on a weapon, and anyone else.
const MAIMED_SHARES: (i64, i64) = (115, 20);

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
        if unit.side() != self.me.team() { harm } else { -harm * FRIEND_WEIGHT / 100 }
    }

    /// Being rooted by C3 focus, and using an item up, are costs too.
    pub(super) fn drawbacks(&self, tool: &Tool) -> Worth {
        60 * i64::from(tool.mode.focus == Focus::C3)
            + 150 * i64::from(matches!(tool.means, Means::Item(_)))
    }

    /// The worth of a use that the rules have aimed. `view` has the user in place.
    pub(super) fn use_worth(&self, view: &View, aim: &Aim) -> Worth {
        let forecasts = Forecast::all(view, view.unit(self.me.id), aim);
        let on_units = forecasts.iter().zip(&aim.caught).map(|(forecast, caught)| {
            let unit = view.unit(forecast.unit);
            let knockback = forecast
                .landing
                .as_ref()
                .map_or(0, |landing| self.knockback_worth(unit, forecast, landing));
            self.forecast_worth(&aim.effects, unit, forecast, &caught.barriers)
                + knockback
                + self.swap_worth(forecast, aim.from)
        });
        let battering =
            aim.struck.iter().filter(|_| aim.caught.is_empty()).filter_map(|&(barrier, _)| {
                Some(self.signed(
                    view.unit(view.effect(barrier)?.sustained.caster),
                    self.menace(self.me).per_turn / 3,
                ))
            });
        let carried = aim
            .target
            .filter(|_| aim.object.is_some())
            .map(|unit| self.carry_worth(view.unit(unit), aim));
        on_units.chain(battering).chain(carried).sum()
    }

    fn forecast_worth(
        &self,
        effects: &Effects,
        unit: &UnitView,
        forecast: &Forecast,
        barriers: &[EffectId],
    ) -> Worth {
        // A hazard acts again as its victim's turn starts, and what ticks may get to do so.
        let percent =
            match effects.nature().lasts.then(|| Effect::find(effects, &Effect::lasts)).flatten() {
                // Most will walk out from under what is foretold.
                Some(Effect::Zone { at_end, .. }) if !at_end.is_empty() => 40,
                Some(Effect::Zone { solid: None, contact, .. }) if !contact.is_empty() => 200,
                Some(Effect::Zone { tick, .. } | Effect::Attach { tick, .. })
                    if !tick.is_empty() =>
                {
                    115
                }
                _ => 100,
            };
        let barrier = barriers.first().and_then(|&barrier| self.view.effect(barrier));
        let soaked = barrier.map_or(0, |barrier| {
            self.signed(self.view.unit(barrier.sustained.caster), forecast.mean_soaked / 3)
        });
        self.signed(unit, self.harm(unit, forecast) * percent / 100) + soaked + forecast.mean_fed
    }

    /// Whether knockback around a cell could end in a pit or a hazard.
    pub(super) fn is_perilous(&self, tool: &Tool, cell: Cell) -> bool {
        let is_near = |zone: &LastingView| {
            zone.hazard.is_some()
                && zone.area.is_some_and(|area| {
                    area.comes_within(NEAR, cell)
                        && area.cells().iter().any(|near| near.steps_to(cell) <= NEAR)
                })
        };
        tool.mode.effects.nature().pushes
            && (self.view.map.pits_around(cell, NEAR).next().is_some()
                || self.view.lasting.iter().any(is_near))
    }

    /// Of an idea's tool falling on one unit.
    pub(super) fn blow_worth(&self, idea: &Idea, unit: &UnitView, exposure: Exposure) -> Worth {
        let (view, effects, at) =
            (self.view, &idea.tool.mode.effects, unit.at.unwrap_or(self.here));
        let barriers = if effects.nature().damages {
            view.barriers_between((exposure.origin, 0), (at, 0))
        } else {
            Vec::new()
        };
        let is_plain = unit.id == idea.victim.id
            && barriers.is_empty()
            && exposure.cover == Cover::None
            && !exposure.is_hampered
            && exposure.is_primary == (idea.tool.mode.target == Targeting::Creature);
        if let Some(worth) = idea.plain.filter(|_| is_plain) {
            return worth;
        }
        let blow = Blow {
            effects,
            score: idea.tool.mode.rank(idea.tool.score, idea.extra),
            extra_dice: idea.tool.mode.manifest.map_or(idea.extra, |_| 0),
            barriers: &barriers,
            exposure,
        };
        let forecast = &self.forecast(view, self.me, unit, blow);
        let push = forecast.push.filter(|_| self.is_perilous(idea.tool, at));
        let shove = push.and_then(|(distance, _)| {
            view.shove(
                unit.id,
                distance,
                (exposure.origin.into(), exposure.from),
                effects.nature().pulls,
            )
        });
        let knockback = shove.map_or(0, |(_, shove)| {
            self.knockback_worth(unit, forecast, &Landing::of(view, shove))
        });
        self.forecast_worth(effects, unit, forecast, &barriers) + knockback
    }

    /// The most that an idea is likely to do to its own victim, with what it does in the open if that is all.
    pub(super) fn most_worth(&self, idea: &Idea) -> (Worth, Option<Worth>) {
        if idea.tool.mode.effects.nature().is_intricate
            || (idea.tool.reach == 1 && self.is_walled_off(idea.target))
        {
            return (self.ruin(idea.victim), None);
        }
        let exposure = Exposure {
            is_primary: idea.tool.mode.target == Targeting::Creature,
            ..Exposure::open(idea.target)
        };
        let plain = self.blow_worth(idea, idea.victim, exposure);
        // A called shot may do more than a plain one.
        let most =
            plain * if idea.tool.mode.called.is_some_and(|called| called.free) { 2 } else { 1 };
        if self.is_perilous(idea.tool, idea.target) {
            (
                most + if self.view.map.pits_around(idea.target, NEAR).next().is_some() {
                    self.ruin(idea.victim)
                } else {
                    most / 2
                },
                None,
            )
        } else {
            (most, Some(plain))
        }
    }

    /// What taking a unit out of the fight is worth, beyond its hit points.
    fn bounty(&self, unit: &UnitView) -> Worth {
        200 + self.menace(unit).per_turn * 3 / 2
    }

    /// What taking a unit out of the fight at a stroke is worth.
    fn ruin(&self, unit: &UnitView) -> Worth {
        i64::from(unit.health.hp) * 100 + self.bounty(unit)
    }

    pub(super) fn carry_worth(&self, unit: &UnitView, aim: &Aim) -> Worth {
        let over_pit = aim
            .haul
            .as_ref()
            .and_then(|haul| haul.path.last())
            .is_some_and(|&end| self.view.map.is_pit(end));
        self.signed(
            unit,
            if over_pit {
                self.ruin(unit) * 3 / 5
            } else {
                self.condition_harm(unit, Condition::CARRIED)
            },
        )
    }

    pub(super) fn harm(&self, unit: &UnitView, forecast: &Forecast) -> Worth {
        let hp = i64::from(unit.health.hp) * 100;
        let damage = forecast.mean_damage.min(hp);
        // Part of the bounty for part of what is left makes a side finish what it starts.
        let mut harm = damage + self.bounty(unit) * damage * damage / (hp * hp).max(1);
        if unit.concentration.deepest >= Focus::C2 || unit.concentrates() {
            harm += damage / 2;
        }
        if forecast.disrupts > Chance::NEVER {
            harm += forecast
                .disrupts
                .of(200 * (i64::from(unit.concentration.slots) + i64::from(unit.concentrates())));
        }
        // Psi that is taken is lost by one side and gained by the other.
        harm +=
            forecast.siphon.map_or(0, |(psi, odds)| odds.of(i64::from(psi.halves()) * PSI_POINT));
        for &(condition, odds, rounds) in &forecast.conditions {
            let fresh = !unit.is(condition);
            harm += odds.of(self.condition_harm(unit, condition)
                * i64::from(fresh)
                * i64::from(rounds.clamp(1, 3)));
        }
        if let Some((attached, odds)) = &forecast.attach {
            let fresh = attached.conditions.iter().filter(|&&condition| !unit.is(condition));
            let weakening: Worth = attached
                .modifiers
                .iter()
                .filter(|&&(attribute, _)| {
                    unit.traits
                        .boosts
                        .iter()
                        .all(|boost| boost.attribute != attribute || boost.amount > 0)
                })
                .map(|&(attribute, amount)| match attribute {
                    Attribute::Armor => 60 * i64::from(unit.traits.armor.min(-amount)),
                    Attribute::Attack => -i64::from(amount) * self.menace(unit).per_turn / 6,
                    _ => -40 * i64::from(amount),
                })
                .sum();
            harm += odds.of((fresh
                .map(|&condition| self.condition_harm(unit, condition))
                .sum::<Worth>()
                + weakening)
                * 5
                / 4);
        }
        if forecast.shock > Chance::NEVER {
            harm += forecast.shock.of(self.condition_harm(unit, Condition::STUNNED));
        }
        if forecast.maims > Chance::NEVER {
            let menace = self.menace(unit);
            let share = if menace.is_weapon { MAIMED_SHARES.0 } else { MAIMED_SHARES.1 };
            harm += forecast.maims.of(menace.per_turn.max(200) * share / 100) / 2;
        }
        harm
    }

    /// What one round of a condition costs its victim.
    pub(super) fn condition_harm(&self, unit: &UnitView, condition: Condition) -> Worth {
        let (menace, rules) = (self.menace(unit), self.view.library().condition(condition));
        let is_a =
            |kind: UnitKind| match kind {
                UnitKind::WeaponUser => menace.is_weapon,
                UnitKind::Attacker => menace.is_attack,
                UnitKind::Melee => menace.reach == 1,
                UnitKind::Adept => unit.is_adept(),
                UnitKind::Accompanied => self.view.units.iter().any(|other| {
                    other.id != unit.id && other.stands() && other.side() == unit.side()
                }),
            };
        let particular =
            rules.worth_against.0.iter().find(|&&(kind, _)| is_a(kind)).map(|&(_, share)| share);
        let share = particular
            .or(rules.worth)
            .map_or_else(|| guessed_share(rules, menace, self.view.house()), i64::from);
        let lost_focus =
            if rules.forbids.contains(&Ability::Turn) { unit.concentration.slots } else { 0 };
        menace.per_turn.max(200) * (share + 50 * i64::from(lost_focus)) / 100
    }

    /// The harm of a tick or a contact.
    pub(super) fn effects_harm(
        &self,
        source: &UnitView,
        effects: &Effects,
        score: Score,
        unit: &UnitView,
    ) -> Worth {
        self.harm(
            unit,
            &self.forecast(self.view, source, unit, Blow::plain(effects, score, self.here)),
        )
    }

    pub(super) fn contact_damage(&self, zone: &LastingView, unit: &UnitView) -> Worth {
        let source = self.view.unit(zone.sustained.caster);
        let effects = zone
            .hazard
            .map(|hazard| &hazard.contact)
            .filter(|_| zone.solid.is_none())
            .or(zone.ticking.map(|ticking| &ticking.effects))
            .or(zone.omen.map(|omen| &omen.0))
            .filter(|_| !zone.spares(unit.id));
        effects.map_or(0, |effects| self.effects_harm(source, effects, zone.sustained.rank, unit))
    }

    fn knockback_worth(
        &self,
        unit: &UnitView,
        forecast: &Forecast,
        Landing { end, hazards, .. }: &Landing,
    ) -> Worth {
        let Some((_, odds)) = forecast.push else { return 0 };
        let dice = self.view.house().collision.at(Score::LOWEST);
        let collision = i64::from(dice.least() + dice.most()) * 50;
        let zones = hazards.iter().filter_map(|&zone| self.view.effect(zone));
        let burns: Worth = zones.map(|zone| self.contact_damage(zone, unit)).sum();
        let (own, other) = match *end {
            ShoveEnd::Clear => (0, 0),
            ShoveEnd::Wall(_) => (collision, 0),
            ShoveEnd::Unit(other) => (collision, self.signed(self.view.unit(other), collision)),
            ShoveEnd::Pit => ((self.ruin(unit) - forecast.mean_damage).max(0), 0),
        };
        odds.of(self.signed(unit, own + burns) + other)
    }
}
