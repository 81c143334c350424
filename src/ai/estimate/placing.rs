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
pub(crate) fn swap_worth(ai: &Situation, forecast: &Forecast, from: Cell) -> Worth {
    let (view, other) = (ai.view, ai.view.unit(forecast.unit));
    let Some(there) = other.at.filter(|_| forecast.swaps > Chance::NEVER) else { return 0 };
    let danger = danger::of_cells(ai);
    let relief = danger.at(there) - danger.at(from);
    if !other.opposes(ai.me) {
        return relief * i64::from(ai.me.health.hp - other.health.hp).max(0)
            / i64::from(ai.me.health.hp);
    }
    let friends = view.units.iter().filter(|unit| unit.id != ai.me.id && !unit.opposes(ai.me));
    let exposure: Worth = friends
        .map(|friend| danger::threat_at(ai, friend, from) - danger::threat_at(ai, friend, there))
        .sum();
    forecast.swaps.of(exposure * 80 / 100 - relief)
}

/// The shots at this unit that a wall on some cells would stop.
pub(crate) fn shots_stopped(ai: &Situation, cells: &[Cell]) -> Worth {
    let is_beyond =
        |at: Cell| Segment::between(ai.here, at).crossed_cells().any(|cell| cells.contains(&cell));
    let shooters = ai
        .enemies
        .iter()
        .filter(|enemy| ai.firepower(enemy).reach > 1 && enemy.at.is_some_and(is_beyond));
    shooters.map(|enemy| danger::threat_at(ai, enemy, ai.here)).sum()
}

/// Enemies walk round a wall, or shoot at someone else. One that is solid stops this unit's own shots as well.
pub(crate) fn wall_worth(ai: &Situation, zone: &Effect, cells: &[Cell]) -> Worth {
    let is_solid = matches!(zone, Effect::Zone { solid: Some(_), .. });
    let own = ai.firepower(ai.me).per_turn / if ai.view.turn.budget.action_spent { 6 } else { 1 };
    shots_stopped(ai, cells) / 2 - if is_solid { own } else { 0 }
}
