//! An Adept's own choices: countering, dissipating and over-manifesting.

use super::{Mind, Worth, cache::Tool};
use crate::{
    content::{Mode, Psi, Score},
    grid::Cell,
    rules::{ActiveEffect, Anchorage, Command, LastingView, Offer, UnitView, Usage},
};

/// What stopping a power that harms nobody is taken to be worth, for each point in it.
const BOON_POINT: Worth = 130;

impl Mind<'_> {
    /// The best spend, with its worth. The points are hidden, so it is taken that the caster has put in
    /// the least or the most that it could have, the most being twice as likely.
    pub(super) fn best_counter(&self, offer: Offer) -> Option<(Worth, Command)> {
        let (view, caster) = (self.view, self.view.unit(offer.attacker));
        let power = offer.means.power()?;
        // It is told the power, but not the mode, nor a Score that has not been shown.
        let known = view.library().power(power);
        let score = view.apparent_score(caster, power).unwrap_or(Score::LOWEST);
        let mode = known.modes.first()?;
        let least = view.library().least_points(power, score);
        let room = view
            .limit(caster)
            .min(caster.pool.left.halves().unsigned_abs() / 2)
            .saturating_sub(least);
        let most_extra =
            if mode.manifest.is_some_and(|manifest| manifest.increments) { room } else { 0 };
        let odds = view.odds_against(self.me, view.force(caster, known.discipline, score).total());
        let guesses = [(0, 1), (most_extra, 2)].map(|(extra, weight)| {
            (
                least + extra,
                self.stopping_worth(offer, mode, mode.rank(score, extra), least + extra) * weight
                    / 3,
            )
        });
        let spends = guesses.map(|(points, _)| {
            let stopped: Worth = guesses
                .iter()
                .filter(|&&(guess, _)| guess <= points)
                .map(|&(_, worth)| worth)
                .sum();
            (
                odds.of(stopped) - self.price(Psi::whole(points)) * 2,
                Command::Counter(self.me.id, points),
            )
        });
        spends
            .into_iter()
            .filter(|(_, command)| view.check(command).is_ok())
            .max_by_key(|&(worth, _)| worth)
    }

    fn stopping_worth(&self, offer: Offer, mode: &Mode, score: Score, points: u32) -> Worth {
        let caster = self.view.unit(offer.attacker);
        if !mode.is_hostile() {
            return BOON_POINT * i64::from(points + 1);
        }
        let harm = self.effects_harm(caster, &mode.effects, score, self.me);
        harm * if mode.area.is_some() { 3 } else { 2 } / 2
    }

    /// The best of the enemy's effects to dissipate, with its worth.
    pub(super) fn best_dissipation(&self, floor: Worth) -> Option<(Worth, Command)> {
        let view = self.view;
        let is_afflicted = |unit: &UnitView| !unit.afflictions.list.is_empty();
        if !self.me.is_adept()
            || (view
                .lasting
                .iter()
                .all(|lasting| !view.unit(lasting.sustained.caster).opposes(self.me))
                && !view.units.iter().any(is_afflicted))
        {
            return None;
        }
        let hostile = || {
            view.lasting
                .iter()
                .filter(|lasting| view.unit(lasting.sustained.caster).opposes(self.me))
        };
        let zones = hostile().filter_map(|lasting| {
            lasting.area?.cells().iter().copied().min_by_key(|cell| cell.steps_to(self.here))
        });
        let is_touched = |unit: &&UnitView| {
            is_afflicted(unit)
                || hostile().any(|lasting| {
                    (lasting.sustained.caster == unit.id
                        && lasting.attached.is_none()
                        && lasting.area.is_none())
                        || lasting.subjects().any(|subject| subject == unit.id)
                })
        };
        let cells =
            view.units.iter().filter(is_touched).filter_map(|unit| unit.stands_at()).chain(zones);
        let attempts = cells
            .flat_map(|at| view.active_effects(at).into_iter().map(move |effect| (at, effect)));
        let priced = attempts.filter_map(|(at, effect): (Cell, ActiveEffect)| {
            let (relief, price) = (self.relief(effect), self.price(Psi::whole(effect.points)));
            let command = (relief - price > floor).then(|| {
                self.legal(Command::Dissipate { at, power: effect.power, spend: effect.points })
            })??;
            Some((view.odds_against(self.me, effect.force).of(relief) - price, command))
        });
        priced.filter(|&(worth, _)| worth > 0).max_by_key(|&(worth, _)| worth)
    }

    /// What being rid of an effect is worth to this side.
    fn relief(&self, effect: ActiveEffect) -> Worth {
        let view = self.view;
        match effect.anchorage {
            Anchorage::Afflictions(unit) => {
                let unit = view.unit(unit);
                let caused = unit.afflictions.list.iter().filter(|affliction| {
                    affliction.cause.is_some_and(|cause| cause.power == effect.power)
                });
                -self.signed(
                    unit,
                    caused.map(|affliction| self.condition_harm(unit, affliction.condition)).sum(),
                )
            }
            Anchorage::Lasting(id) => view
                .effect(id)
                .filter(|lasting| view.unit(lasting.sustained.caster).opposes(self.me))
                .map_or(0, |lasting| self.burden(lasting)),
        }
    }

    /// What an enemy's power costs this side, over the two rounds or so that it will last.
    fn burden(&self, lasting: &LastingView) -> Worth {
        let (view, own) = (self.view, lasting.sustained);
        let on_subjects =
            lasting.subjects().map(|subject| view.unit(subject)).filter_map(|subject| {
                let attached = lasting.attached?;
                let held: Worth = attached
                    .conditions
                    .iter()
                    .map(|&condition| self.condition_harm(subject, condition))
                    .sum();
                let ticks = lasting.ticking.map_or(0, |ticking| {
                    self.effects_harm(view.unit(own.caster), &ticking.effects, own.rank, subject)
                });
                let numbers: Worth = attached
                    .modifiers
                    .iter()
                    .map(|&(_, amount)| 90 * i64::from(amount.abs()))
                    .sum();
                Some(
                    (held + ticks + numbers) * 2
                        + 300 * i64::from(attached.decoys)
                        + 100 * i64::from(attached.temp_hp),
                )
            });
        let inside =
            view.units.iter().filter(|unit| unit.stands_at().is_some_and(|at| lasting.covers(at)));
        let on_ground: Worth =
            inside.map(|unit| -self.signed(unit, self.contact_damage(lasting, unit))).sum();
        on_subjects.sum::<Worth>()
            + on_ground / 2
            + lasting.soak.map_or(0, |soak| (60 * i64::from(soak.left)).min(900))
    }

    /// Only where the higher limit gains more than the blood that it costs.
    pub(super) fn over_manifest(&self) -> Option<Command> {
        // One more point in a power that it has already is seldom worth the blood, unless that falls on many.
        let gains = |tool: &Tool| {
            tool.mode.manifest.is_some()
                && (tool.mode.listed_points() == self.me.powers.training.limit + 1
                    || (tool.mode.area.is_some()
                        && self
                            .enemies
                            .iter()
                            .filter(|enemy| {
                                enemy.at.is_some_and(|at| self.is_within(tool.reach, self.here, at))
                            })
                            .count()
                            > 2))
        };
        (self.me.is_adept()
            && !self.view.turn.budget.begun
            && self.kit.offensive.iter().any(gains))
        .then_some(())?;
        let (command, dice) = (self.legal(Command::OverManifest)?, self.me.overreach_dice());
        if dice.most() * 2 >= self.me.health.hp {
            return None;
        }
        let mut raised = self.view.clone();
        raised.turn.to_mut().budget.over_manifested = true;
        let worth = |mind: &Mind| mind.best_strike().map_or(0, |strike| strike.worth);
        let gain = worth(&Mind::new(&raised, raised.unit(self.me.id), self.cache)?) - worth(self);
        (gain > i64::from(dice.least() + dice.most()) * 50).then_some(command)
    }

    /// Whether a use would end what this unit concentrates on.
    pub(super) fn would_distract(&self, mode: &Mode) -> bool {
        mode.needs_concentration() && self.me.concentrates()
    }

    /// Whether a minor-action power would leave no room in the turn for `strike`.
    pub(super) fn crowds_out(&self, boost: &Command, strike: &Usage) -> bool {
        let manifest = |usage: &Usage| {
            self.view.mode(self.me.id, usage.means).and_then(|(mode, _)| mode.manifest)
        };
        matches!(boost, Command::Use(boost) if manifest(boost).is_some())
            && manifest(strike).is_some_and(|manifest| !manifest.praxis)
    }
}
