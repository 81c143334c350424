//! The worth of what rearranges the field: swaps, and walls that do no harm.

use super::danger;
use crate::{
    ai::{
        forecast::{Forecast, Worth},
        situation::Situation,
    },
    content::Effect,
    dice::Chance,
    grid::{Cell, Segment},
};

/// Changing places: a foe is brought among friends, and a hurt friend is taken out of danger.
pub(crate) fn swap_worth(situation: &Situation, forecast: &Forecast, from: Cell) -> Worth {
    let (view, other) = (situation.view, situation.view.unit(forecast.unit));
    let Some(there) = other.at.filter(|_| forecast.swaps > Chance::NEVER) else { return 0 };
    let danger = danger::of_cells(situation);
    let relief = danger.at(there) - danger.at(from);
    if !other.opposes(situation.me) {
        return relief * i64::from(situation.me.health.hp - other.health.hp).max(0)
            / i64::from(situation.me.health.hp);
    }
    let friends =
        view.units.iter().filter(|unit| unit.id != situation.me.id && !unit.opposes(situation.me));
    let exposure: Worth = friends
        .map(|friend| {
            danger::threat_at(situation, friend, from) - danger::threat_at(situation, friend, there)
        })
        .sum();
    forecast.swaps.of(exposure * 2 - relief)
}

/// The shots that a wall would stop. One that is solid stops this unit's own as well, until it has walked round.
pub(crate) fn wall_worth(situation: &Situation, zone: &Effect, cells: &[Cell]) -> Worth {
    let is_beyond = |at: Cell| {
        Segment::between(situation.here, at).crossed_cells().any(|cell| cells.contains(&cell))
    };
    let shooters = situation
        .enemies
        .iter()
        .filter(|enemy| situation.firepower(enemy).reach > 1 && enemy.at.is_some_and(is_beyond));
    let spared: Worth =
        shooters.map(|enemy| danger::threat_at(situation, enemy, situation.here)).sum();
    match zone {
        Effect::Zone { solid: Some(_), .. } => {
            spared * 2 / 3
                - situation.firepower(situation.me).per_turn
                    / if situation.view.turn.budget.action_spent { 3 } else { 1 }
        }
        _ => spared,
    }
}
