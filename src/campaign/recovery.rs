//! What a unit takes away from a fight, and what a rest gives back. The campaign and a GM's roster share it.

use std::sync::Arc;

use super::line_up;
use crate::{
    content::{Condition, Library, Rounds, WrittenUnit},
    rules::{Battle, Command, Edit, UnitView, Viewer},
};

/// Gives `own` the wounds and the spent psi of its unit. One that is down comes round with 1 HP.
pub fn take_wounds(own: &mut WrittenUnit, unit: &UnitView) {
    let health = unit.health;
    let lost = if unit.is(Condition::DOWN) { health.full } else { health.full - health.hp };
    own.hurt = lost.min(health.full - 1);
    own.psi_spent = unit.pool.full - unit.pool.left;
}

/// The units in their order after a rest. They are put on a map of their own, so that the rules do the resting.
pub fn after_resting<'u>(
    units: impl Iterator<Item = &'u WrittenUnit>,
    library: Arc<Library>,
    time: Rounds,
    seed: u64,
) -> Option<Battle> {
    let mut battle = Battle::start(&line_up(units, library)?, seed).0;
    let rest = Command::Edit(Edit::PassTime { rounds: time, resting: true });
    battle.submit(Viewer::All, rest).is_ok().then_some(battle)
}
