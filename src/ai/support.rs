//! Powers that help: starting boosts and barriers, and letting go of those that no longer pay.

use super::{Mind, Worth, menace::reach};
use crate::{
    content::{Attribute, Effect, Focus, Mode, PowerId, Score, Targeting, Time},
    grid::Cell,
    preview::Forecast,
    rules::{Aim, Budget, Caught, Command, LastingView, Means, UnitId, UnitView, Usage, View},
};

impl Mind<'_> {
    /// The best boost or barrier that takes `time` or less, if one is worth its price.
    pub(super) fn best_support(&self, time: Time) -> Option<Command> {
        let view = self.view;
        // A minor power would take the action instead, once the minor action is spent.
        let quick = |mode: &Mode| {
            mode.time == Time::Free || (mode.time == Time::Minor && !view.turn.budget.minor_spent)
        };
        let friends = || {
            view.units.iter().filter(|unit| !unit.opposes(self.me)).filter_map(UnitView::stands_at)
        };
        let mut best: Option<(Worth, Command)> = None;
        for means in view.means_of(self.me.id) {
            let Ok((mode, score)) = view.check_means(self.me, means, false) else { continue };
            let Some(power) = means
                .power()
                .filter(|_| mode.lasting().is_some() && (time != Time::Minor || quick(mode)))
            else {
                continue;
            };
            for cell in
                friends().filter(|&cell| mode.target != Targeting::Caster || cell == self.here)
            {
                let command = Command::Use(Usage::new(means, Some(cell.into())));
                let Ok(Some(aim)) = view.check(&command) else { continue };
                let worth = self.support_worth(power, (mode, score), &aim)
                    - self.price(*mode.cost.at(score));
                if worth > best.as_ref().map_or(0, |&(highest, _)| highest) {
                    best = Some((worth, command));
                }
            }
        }
        best.map(|(_, command)| command)
    }

    fn support_worth(&self, power: PowerId, (mode, score): (&Mode, Score), aim: &Aim) -> Worth {
        match mode.lasting() {
            Some(Effect::Zone { soak: Some(soak), .. }) => {
                self.shelter_worth(&aim.cells, *soak.at(score))
            }
            Some(Effect::Attach { modifiers, .. }) => {
                let modifiers: Vec<_> = modifiers
                    .0
                    .iter()
                    .map(|(attribute, amount)| (*attribute, *amount.at(score)))
                    .collect();
                let has_it = |unit: UnitId| {
                    self.view
                        .lasting
                        .iter()
                        .any(|other| other.sustained.power == power && other.is_on(unit))
                };
                let bearers: Vec<UnitId> = aim
                    .caught
                    .iter()
                    .map(|caught| caught.unit)
                    .filter(|&unit| !has_it(unit))
                    .collect();
                let mut with = self.view.clone();
                let concentration = &mut with.units[self.me.id.0].concentration;
                concentration.slots += mode.focus.slots();
                concentration.deepest = concentration.deepest.max(mode.focus);
                self.boost_worth(with, power, &modifiers, &bearers)
            }
            _ => 0,
        }
    }

    /// One round behind a barrier, which also shuts in the friends who have yet to act.
    fn shelter_worth(&self, cells: &[Cell], soak: i32) -> Worth {
        let inside = |unit: &&UnitView| unit.stands_at().is_some_and(|at| cells.contains(&at));
        let outside = self
            .enemies
            .iter()
            .filter(|enemy| !inside(enemy) && self.menace(enemy).barriers_stop_it);
        let friends =
            || self.view.units.iter().filter(inside).filter(|unit| !unit.opposes(self.me));
        let threat = |enemy: &&UnitView| {
            friends().filter_map(|friend| Some(self.threat(self.view, enemy, friend.at?))).max()
        };
        let spared = outside.filter_map(threat).sum::<Worth>().min(i64::from(soak) * 100);
        let hindered = friends()
            .filter(|friend| friend.id != self.me.id)
            .map(|friend| self.menace(friend).per_turn);
        spared * 2 / 3 - hindered.sum::<Worth>()
    }

    /// How much better the next round looks with `modifiers` put on `bearers` in `with`.
    fn boost_worth(
        &self,
        mut with: View,
        power: PowerId,
        modifiers: &[(Attribute, i32)],
        bearers: &[UnitId],
    ) -> Worth {
        for &bearer in bearers {
            for &(attribute, amount) in modifiers {
                with.units[bearer.0].traits.to_mut().boost(power, attribute, amount);
            }
        }
        let others = bearers.iter().copied().filter(|&bearer| bearer != self.me.id);
        let friends =
            others.filter(|&bearer| !self.view.unit(bearer).opposes(self.me)).chain([self.me.id]);
        friends.map(|unit| self.outlook(&with, unit) - self.outlook(self.view, unit)).sum()
    }

    /// The damage that a unit can expect to deal in a round, less what it can expect to take.
    fn outlook(&self, view: &View, unit: UnitId) -> Worth {
        let dealt = self.enemies.iter().map(|enemy| self.best_blow(view, unit, enemy.id)).max();
        dealt.unwrap_or(0)
            - self.enemies.iter().map(|enemy| self.best_blow(view, enemy.id, unit)).sum::<Worth>()
                * 2
                / 3
    }

    fn best_blow(&self, view: &View, attacker: UnitId, target: UnitId) -> Worth {
        let unit = view.unit(attacker);
        let Some((from, to)) = unit.at.zip(view.unit(target).at).filter(|_| unit.can_act()) else {
            return 0;
        };
        let blow = |means: Means| {
            let (mode, score) = view.mode(attacker, means)?;
            let free = unit.concentration.slots + mode.focus.slots() <= Focus::SLOTS
                && unit.concentration.deepest < Focus::C2;
            let near = self.cells_apart(from, to) <= reach(view, mode, score) + self.stride(unit);
            (free && near && *mode.cost.at(score) <= unit.pool.left).then(|| {
                Forecast::of(
                    view,
                    unit,
                    (&mode.effects, score),
                    &Caught::in_the_open(target),
                    false,
                )
                .mean_damage
            })
        };
        view.means_of(attacker).filter_map(blow).max().unwrap_or(0)
    }

    /// Whether a sustained power is not worth another round of its upkeep and its focus.
    fn is_idle(&self, lasting: &LastingView) -> bool {
        let (view, own) = (self.view, lasting.sustained);
        let mut worth = 0;
        if let Some(attached) = lasting.attached {
            for bearer in attached.bearers.iter().map(|&bearer| view.unit(bearer)) {
                let held: Worth = attached
                    .conditions
                    .iter()
                    .map(|&condition| self.condition_harm(bearer, condition))
                    .sum();
                worth += self.signed(
                    bearer,
                    held + self.effects_harm(self.me, &attached.tick, own.score, bearer),
                );
            }
            let mut without = view.clone();
            let others = view.sustained_by(self.me.id).filter(|other| other.id() != own.id);
            let concentration = &mut without.units[self.me.id.0].concentration;
            concentration.slots -= own.focus.slots();
            concentration.deepest =
                others.map(|other| other.sustained.focus).max().unwrap_or_default();
            let undone: Vec<_> = attached
                .modifiers
                .iter()
                .map(|&(attribute, amount)| (attribute, -amount))
                .collect();
            // A hold that is already won is surer than the blow that it rules out.
            let sureness = if attached.modifiers.is_empty() { 2 } else { 1 };
            worth -= self.boost_worth(without, own.power, &undone, &attached.bearers) / sureness;
        }
        let upkeep = lasting
            .upkeep
            .map_or(0, |upkeep| self.price(upkeep.cost) / i64::from(upkeep.every_rounds));
        // Half the upkeep, so that a power at the margin is not dropped and started by turns.
        worth <= upkeep / 2
    }

    pub(super) fn drop_idle_power(&self) -> Option<Command> {
        let budget = &self.view.turn.budget;
        let fresh =
            Budget { ticked: budget.ticked.clone(), dropped: budget.dropped, ..Budget::default() };
        let mut older = self
            .view
            .sustained_by(self.me.id)
            .filter(|lasting| *budget == fresh && lasting.sustained.age > 0);
        older.find(|lasting| self.is_idle(lasting)).map(|lasting| Command::Drop(lasting.id()))
    }

    /// A zone has done its work by its caster's next turn, so it is not paid for again.
    pub(super) fn lapse_idle_power(&self) -> Option<Command> {
        let zone = self
            .view
            .sustained_by(self.me.id)
            .find(|lasting| lasting.area.is_some() && !lasting.sustained.lapsing)?;
        Some(Command::Lapse { effect: zone.id(), lapsing: true })
    }
}
