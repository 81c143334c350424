//! Where it is good to end a turn.

use smallvec::SmallVec;

use crate::{
    ai::{
        estimate::{danger::DangerMap, objectives},
        forecast::Worth,
        situation::{ENEMIES_MINDED, Situation},
    },
    grid::Cell,
};

/// What a cell nearer the enemy is worth.
pub const PROGRESS: Worth = 45;

/// In cells.
const SAFE_DISTANCE: i64 = 30;
/// Below the worth of any destination.
pub const LOWEST_WORTH: Worth = -1 << 40;

/// What it costs to end the turn in a cell, if that is below a ceiling: its danger, and being so
/// far off that next turn's move cannot bring an enemy within reach. A unit that must keep safe wants to be far off.
pub(crate) fn resting_cost(
    ai: &Situation,
    danger: &DangerMap,
) -> impl Fn(Worth, Cell) -> Option<Worth> {
    let reach = ai.firepower(ai.me).reach;
    // Someone who fights hand to hand keeps close, to spoil the enemy's aim.
    let easy = reach + if reach > 1 { ai.stride(ai.me) / 2 } else { 0 };
    let places: SmallVec<[Cell; ENEMIES_MINDED]> =
        ai.enemies.iter().filter_map(|enemy| enemy.at).collect();
    let keeps_safe = objectives::must_keep_safe(ai);
    move |ceiling: Worth, cell: Cell| {
        let danger = danger.below(ceiling, cell)?;
        let nearest = places.iter().map(|at| at.distance_squared(cell)).min().map_or(0, i64::from);
        let aloofness = if keeps_safe {
            2 * danger + (SAFE_DISTANCE - nearest.isqrt()).max(0) * PROGRESS / 3
        } else if nearest > (easy * easy).max(2) {
            ((nearest - 1).isqrt() + 1 - easy) * PROGRESS * 2
        } else {
            0
        };
        Some(danger + aloofness)
    }
}
