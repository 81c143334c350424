//! Whether a unit has the time, the focus and the psi for a use.

use super::{Aim, UnitView, View};
use crate::{
    content::{
        Ability, Condition, Effect, Focus, Gift, Manifest, Mode, Order, Psi, Score, Stat, Time,
    },
    rules::{Means, Refusal, Usage, refusal::require},
};

/// Whether the focus of `mode` leaves its user free to move and act.
pub fn is_unfettered(mode: &Mode) -> bool {
    matches!(mode.lasting(), Some(Effect::Attach { gifts, .. }) if gifts.contains(&Gift::Unfettered))
}

fn is_innate(unit: &UnitView, means: Means) -> bool {
    means.power().is_some_and(|power| unit.innate_uses(power).is_some())
}

impl<'a> View<'a> {
    pub(super) fn check_use(
        &self,
        unit: &UnitView,
        usage: &Usage,
        as_reaction: bool,
    ) -> Result<Aim, Refusal> {
        let (mode, _) = self.check_means(unit, usage.means, as_reaction)?;
        if usage.extra > 0 {
            let most = self.most_extra(unit, usage.means);
            let limit = self.limit(unit);
            let by_limit = mode.manifest.is_some_and(|manifest| manifest.increments)
                && mode.listed_points() + most == limit;
            require(
                usage.extra <= most,
                if by_limit { Refusal::OverPsionicLimit(limit) } else { Refusal::OverLimit(most) },
            )?;
            // Magnifying is a C1 power of its own, which a deeper focus has room for already.
            let slots = (mode.focus.slots() + 1).min(Focus::SLOTS);
            require(
                mode.manifest.is_some() || unit.concentration.slots + slots <= Focus::SLOTS,
                Refusal::FocusFull(slots),
            )?;
            let (cost, left) = (self.cost(unit, usage), unit.pool.left);
            require(cost <= left, Refusal::NotEnoughPsi { cost, left })?;
        }
        let aim = self.aim(unit, usage)?;
        let time = mode.time_on(aim.target == Some(unit.id));
        require(as_reaction || self.turn.budget.has(time), Refusal::NoTime(time))?;
        let hostile = aim.effects.nature().is_hostile;
        let harms_itself = hostile && aim.caught.iter().any(|caught| caught.unit == unit.id);
        require(
            !harms_itself || !unit.is(Condition::DOMINATED),
            Refusal::Hindered("even dominated, it will not harm itself"),
        )?;
        require(
            !hostile || !matches!(unit.order(), Some((Order::HoldFire, _))),
            Refusal::Condition(Condition::SUGGESTED),
        )?;
        Ok(aim)
    }

    /// What a use costs at once.
    pub fn cost(&self, unit: &UnitView, usage: &Usage) -> Psi {
        if is_innate(unit, usage.means) { Psi::ZERO } else { self.points(unit, usage) }
    }

    /// With no extra points.
    pub fn least_cost(&self, unit: &UnitView, means: Means, (mode, score): (&Mode, Score)) -> Psi {
        if is_innate(unit, means) { Psi::ZERO } else { *mode.cost.at(score) }
    }

    /// The points that a use has in it, paid or not.
    pub fn points(&self, unit: &UnitView, usage: &Usage) -> Psi {
        self.mode(unit.id, usage.means).map_or(Psi::ZERO, |(mode, score)| *mode.cost.at(score))
            + Psi::points(usage.extra as i32)
    }

    /// How many extra points a unit could put into `means`, whatever its pool.
    pub fn most_extra(&self, unit: &UnitView, means: Means) -> u32 {
        if let Some((mode @ Mode { manifest: Some(manifest), .. }, _)) = self.mode(unit.id, means) {
            let room =
                self.limit(unit).saturating_sub(mode.listed_points()).min(Manifest::MOST_EXTRA);
            return if manifest.increments && !is_innate(unit, means) { room } else { 0 };
        }
        let damage = self
            .mode(unit.id, means)
            .filter(|_| means.power().is_some() && !unit.traits.gifts.is_empty())
            .and_then(|(mode, score)| Effect::first_damage(&mode.effects, score));
        let magnify = damage
            .filter(|(dice, _)| !dice.groups.is_empty())
            .and_then(|(_, kind)| unit.traits.giver(&Gift::Magnify(kind)));
        magnify.map_or(0, |(_, score)| score.get().unsigned_abs())
    }

    /// Whether a unit could use `means` now, given something to aim it at.
    pub fn check_means(
        &self,
        unit: &UnitView,
        means: Means,
        as_reaction: bool,
    ) -> Result<(&'a Mode, Score), Refusal> {
        let (mode, score) = self.mode(unit.id, means).ok_or(match means {
            Means::Item(_) => Refusal::Lacks("it holds no such item that can be used"),
            Means::Power { power, .. } if unit.powers.score(power).is_some() => {
                Refusal::BadTarget("that skill is never used by itself")
            }
            _ => Refusal::NotKnown,
        })?;
        if means.power().is_some() {
            unit.require(Ability::Powers)?;
        }
        if as_reaction {
            require(mode.reaction.is_some(), Refusal::NotAReaction)?;
        } else {
            require(self.turn.budget.has(mode.time_on(true)), Refusal::NoTime(mode.time_on(true)))?;
        }
        if let Some((power, manifest)) = means.power().zip(mode.manifest) {
            self.check_manifest(unit, power, (mode, manifest), as_reaction)?;
        }
        let slots = mode.focus.slots();
        require(unit.concentration.slots + slots <= Focus::SLOTS, Refusal::FocusFull(slots))?;
        let worn_out = mode.focus == Focus::C1
            && unit.stamina.is_spent(unit.stat(Stat::Wil))
            && mode.lasting().is_some();
        require(
            !worn_out,
            Refusal::Hindered("it has sustained C1 powers for as long as it can today"),
        )?;
        if !as_reaction {
            self.check_turn_allows(unit, means, mode)?;
        }
        let (cost, left) = (self.least_cost(unit, means, (mode, score)), unit.pool.left);
        require(cost <= left, Refusal::NotEnoughPsi { cost, left }).map(|()| (mode, score))
    }

    fn check_turn_allows(&self, unit: &UnitView, means: Means, mode: &Mode) -> Result<(), Refusal> {
        let budget = &self.turn.budget;
        let focus = self.binding_focus(unit);
        let busy = unit.concentration.binding == Focus::C3 && mode.time != Time::Free;
        require(!busy && (focus < Focus::C2 || !mode.is_attack()), Refusal::Focused(focus))?;
        if let Some(power) = means.power() {
            require(!budget.ticked.contains(&power), Refusal::AlreadyTicked)?;
        } else {
            unit.require(Ability::Hands)?;
            require(
                !unit.is_disarmed() || !mode.is_attack(),
                Refusal::Hindered("its arms are disabled"),
            )?;
        }
        let moved_too_far = match mode.focus {
            Focus::C0 | Focus::C1 => false,
            Focus::C2 => self.has_used_half_its_speed(unit),
            Focus::C3 => budget.has_moved(),
        };
        require(!moved_too_far || is_unfettered(mode), Refusal::MovedTooFar(mode.focus))
    }

    /// The powers with which a unit could answer an attack on it.
    pub fn reactions(&self, unit: &UnitView) -> Vec<Means> {
        let Some(from) = unit.stands_at() else { return Vec::new() };
        if !unit.can_react() {
            return Vec::new();
        }
        let usable = |&means: &Means| {
            self.check_means(unit, means, true).is_ok_and(|(mode, score)| {
                let range = mode.range_at(score);
                let mut cells = from
                    .neighbours()
                    .chain(self.map.cells_around(from, self.map.table.cells_in(range)));
                !mode.target.is_landing()
                    || cells.any(|cell| {
                        self.is_in_range(unit, cell, unit.height, range)
                            && self.check_landing(unit, mode, cell).is_ok()
                    })
            })
        };
        let mut reactions = Vec::new();
        for &(power, _) in &unit.powers.skills {
            for (mode, _) in self
                .library()
                .power(power)
                .modes
                .iter()
                .enumerate()
                .filter(|(_, mode)| mode.reaction.is_some())
            {
                reactions.extend(Some(Means::Power { power, mode }).filter(usable));
            }
        }
        reactions
    }
}
