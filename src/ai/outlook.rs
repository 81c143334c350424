//! How the next round looks for a unit, with and without a power on it.

use super::{
    Mind, Worth,
    cache::{Blow, Tool},
};
use crate::{
    content::{Ability, Focus, Gift},
    rules::{ALOFT, Afflictions, UnitId, View},
};

impl Mind<'_> {
    /// How much better off some friends, and this unit, are in `with` than now.
    pub(super) fn gain(&self, with: &View, bearers: &[UnitId]) -> Worth {
        // Being proof against a stun ends with this turn, before any enemy acts.
        let open = Afflictions { stun_proof: false, ..self.me.afflictions.clone() };
        let [mut with, mut now]: [View; 2] = [with.clone(), self.view.clone()];
        (with.units[self.me.id.0].afflictions, now.units[self.me.id.0].afflictions) =
            (&open, &open);
        let others = bearers
            .iter()
            .copied()
            .filter(|&bearer| bearer != self.me.id && !self.view.unit(bearer).opposes(self.me));
        others
            .chain([self.me.id])
            .map(|unit| self.outlook(&with, unit) - self.outlook(&now, unit))
            .sum()
    }

    /// The harm that a unit can expect to do in a round, less what it can expect to suffer.
    fn outlook(&self, view: &View, unit: UnitId) -> Worth {
        let dealt = self.enemies.iter().map(|enemy| self.best_blow(view, unit, enemy.id)).max();
        let taken =
            self.enemies.iter().map(|enemy| self.best_blow(view, enemy.id, unit)).sum::<Worth>()
                * 2
                / 3;
        dealt.unwrap_or(0) - (taken - i64::from(view.unit(unit).traits.temp_hp) * 50).max(0)
    }

    pub(super) fn best_blow(&self, view: &View, attacker: UnitId, target: UnitId) -> Worth {
        let (unit, victim) = (view.unit(attacker), view.unit(target));
        let Some((from, to)) = unit.at.zip(victim.at).filter(|_| unit.can_act()) else { return 0 };
        // Someone invisible has to be found first, which about halves the blows that come.
        let (is_found, stride) =
            (!victim.traits.has(&Gift::Invisible) || from.touches(to), self.stride(unit));
        let can_close = (unit.height - victim.height).abs() < ALOFT
            || unit.traits.gift(|gift, _| matches!(gift, Gift::Fly(_)).then_some(())).is_some();
        let is_open = |Tool { mode, means, cost, reach, .. }: &&Tool| {
            let is_free = unit.concentration.slots + mode.focus.slots() <= Focus::SLOTS
                && unit.concentration.binding < Focus::C2;
            let is_able = means.power().is_some() || !unit.lacks(Ability::Hands);
            mode.is_hostile()
                && is_free
                && is_able
                && *cost <= unit.pool.left
                && (mode.range.is_some() || mode.sight || can_close)
                && self.is_within(reach + stride, from, to)
        };
        // Judged as it is now, since a power that may be lost leaves it no worse off than none.
        let harm = |tool: &Tool| {
            self.harm(
                self.view.unit(target),
                &self.forecast(
                    view,
                    unit,
                    victim,
                    Blow::plain(&tool.mode.effects, tool.score, from),
                ),
            )
        };
        self.cache.kit(view, unit).offensive.iter().filter(is_open).map(harm).max().unwrap_or(0)
            / if is_found { 1 } else { 2 }
    }
}
