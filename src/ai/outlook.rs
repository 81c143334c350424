//! How the next round looks for a unit, with and without a power on it.

use super::{Mind, Worth, menace::reach};
use crate::{
    content::{Condition, Focus, Gift},
    preview::Forecast,
    rules::{ALOFT, Afflictions, Aim, Means, UnitId, Usage, View},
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

    fn best_blow(&self, view: &View, attacker: UnitId, target: UnitId) -> Worth {
        let (unit, victim) = (view.unit(attacker), view.unit(target));
        let Some((from, to)) = unit.at.zip(victim.at).filter(|_| unit.can_act()) else { return 0 };
        let blow = |means: Means| {
            let (mode, score) = view.mode(attacker, means).filter(|(mode, _)| mode.is_hostile())?;
            let free = unit.concentration.slots + mode.focus.slots() <= Focus::SLOTS
                && unit.concentration.binding < Focus::C2;
            let level = mode.range.is_some()
                || mode.sight
                || (unit.height - victim.height).abs() < ALOFT
                || unit.traits.gift(|gift, _| matches!(gift, Gift::Fly(_)).then_some(())).is_some();
            // Someone invisible has to be found first, which about halves the blows that come.
            let found = !victim.traits.has(&Gift::Invisible) || from.touches(to);
            let near = self.cells_apart(from, to) <= reach(view, mode, score) + self.stride(unit);
            let able = means.power().is_some() || !unit.is(Condition::Held);
            (free
                && level
                && near
                && able
                && view.cost(unit, &Usage::new(means, None)) <= unit.pool.left)
                .then(|| {
                    let aim = Aim::upon(mode.effects.clone(), score, from, [target]);
                    // Judged as it is now, since a power that may be lost leaves it no worse off than none.
                    self.harm(
                        self.view.unit(target),
                        &Forecast::of(view, unit, &aim, &aim.caught[0]),
                    ) / if found { 1 } else { 2 }
                })
        };
        view.means_of(attacker).filter_map(blow).max().unwrap_or(0)
    }
}
