//! Powers that rearrange the field: swaps, and walls that do no harm.

use super::{Mind, Worth, forecast::Forecast};
use crate::{
    content::Effect,
    dice::Chance,
    grid::{Cell, Direction, Segment, Spot},
    rules::Usage,
};

impl Mind<'_> {
    /// Changing places: a foe is brought among friends, and a hurt friend is taken out of danger.
    pub(super) fn swap_worth(&self, forecast: &Forecast, from: Cell) -> Worth {
        let (view, other) = (self.view, self.view.unit(forecast.unit));
        let Some(there) = other.at.filter(|_| forecast.swaps > Chance::NEVER) else { return 0 };
        let danger = self.danger();
        let relief = danger.at(there) - danger.at(from);
        if !other.opposes(self.me) {
            return relief * i64::from(self.me.health.hp - other.health.hp).max(0)
                / i64::from(self.me.health.hp);
        }
        let friends =
            view.units.iter().filter(|unit| unit.id != self.me.id && !unit.opposes(self.me));
        let exposure: Worth = friends
            .map(|friend| self.threat_at(friend, from) - self.threat_at(friend, there))
            .sum();
        forecast.swaps.of(exposure * 2 - relief)
    }

    /// Walls across the way from each enemy, a little ahead of this unit.
    pub(super) fn wall_usages(&self, plain: &Usage) -> Vec<Usage> {
        let across = |enemy: Cell| {
            let way = Direction::nearest(Spot::from(self.here).offset_to(enemy.into()))?;
            let (middle, side) = (self.here.step(way).step(way), way.quarter_turn());
            let ends = [side, side.quarter_turn().quarter_turn()].map(|side| {
                (0..2).fold(middle, |cell, _| {
                    Some(cell.step(side))
                        .filter(|&next| self.view.map.has_room(next))
                        .unwrap_or(cell)
                })
            });
            Some(Usage { at: Some(ends[0].into()), to: Some(ends[1].into()), ..plain.clone() })
        };
        self.enemies.iter().filter_map(|enemy| across(enemy.at?)).collect()
    }

    /// The shots that a wall would stop. One that is solid stops this unit's own as well, until it has walked round.
    pub(super) fn wall_worth(&self, zone: &Effect, cells: &[Cell]) -> Worth {
        let is_beyond = |at: Cell| {
            Segment::between(self.here, at).crossed_cells().any(|cell| cells.contains(&cell))
        };
        let shooters = self
            .enemies
            .iter()
            .filter(|enemy| self.menace(enemy).reach > 1 && enemy.at.is_some_and(is_beyond));
        let spared: Worth = shooters.map(|enemy| self.threat_at(enemy, self.here)).sum();
        match zone {
            Effect::Zone { solid: Some(_), .. } => {
                spared * 2 / 3
                    - self.menace(self.me).per_turn
                        / if self.view.turn.budget.action_spent { 3 } else { 1 }
            }
            _ => spared,
        }
    }
}
