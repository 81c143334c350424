//! Filling psi pools, and paying from them.

use bevy::ecs::prelude::*;

use crate::{
    content::{Gift, Pool, PowerId, Powers, Psi, Sheet, Stat, UnitId},
    dice::Dice,
    rules::{
        combat::bonus::Bonus,
        events::{event::Event, roll::Purpose},
        state::{EntityIndex, PsiPool, Traits},
        steps::{referee::StepInput, table::Step},
    },
};

/// Makes a pool larger by a roll, of which `spent` is gone already.
pub(crate) fn fill_pool(
    StepInput((unit, dice, spent), referee): StepInput<(UnitId, Dice, Psi)>,
    entities: Res<EntityIndex>,
    mut pools: Query<&mut PsiPool>,
) {
    let more = Psi::points(if dice.groups.is_empty() {
        dice.bonus
    } else {
        referee.roll_dice(Purpose::Pool, unit, &dice)
    });
    if let Ok(mut pool) = pools.get_mut(entities[unit]) {
        *pool = PsiPool { left: pool.left + more - spent.min(more), full: pool.full + more };
    }
}

pub(crate) fn pay(
    StepInput((unit, power, psi), referee): StepInput<(UnitId, PowerId, Psi)>,
    entities: Res<EntityIndex>,
    mut units: Query<(&Traits, &mut PsiPool)>,
) {
    let Some((traits, mut pool)) = units.get_mut(entities[unit]).ok().filter(|_| psi > Psi::ZERO)
    else {
        return;
    };
    let waived_from = traits.gift(|gift, score| {
        let Gift::Thrift(table) = gift else { return None };
        table
            .iter()
            .rfind(|&&(least, _)| score.get() + traits.stats[Stat::Int] >= least)
            .map(|&(_, face)| face)
    });
    if waived_from.is_some_and(|face| referee.check(Purpose::Thrift, unit, Bonus::default(), face))
    {
        return referee.log(Event::Waived { unit, power });
    }
    pool.left = pool.left - psi;
    referee.log(Event::Paid { unit, power, psi, left: pool.left });
}

/// Moves as much psi as the higher of two units' talents, as far as both pools allow.
pub(crate) fn share(
    StepInput((giver, taker), referee): StepInput<(UnitId, UnitId)>,
    entities: Res<EntityIndex>,
    mut units: Query<(&Powers, &mut PsiPool)>,
) {
    let Ok([(own, mut from), (other, to)]) = units.get_many_mut([entities[giver], entities[taker]])
    else {
        return;
    };
    let psi = Psi::points(own.highest_talent().max(other.highest_talent()))
        .min(from.left)
        .min(to.full - to.left);
    from.left = from.left - psi;
    referee.log(Event::Drained { unit: giver, psi, left: from.left });
    referee.first(Step::Regain(taker, psi));
}

pub(crate) fn regain(
    StepInput((unit, psi), referee): StepInput<(UnitId, Psi)>,
    entities: Res<EntityIndex>,
    mut pools: Query<&mut PsiPool>,
) {
    if let Ok(mut pool) = pools.get_mut(entities[unit]) {
        let psi = psi.min(pool.full - pool.left);
        pool.left = pool.left + psi;
        referee.log(Event::Regained { unit, psi, left: pool.left });
    }
}

/// The victim loses its psi even where the taker has no room for it.
pub(crate) fn siphon(
    StepInput((victim, taker, most), referee): StepInput<(UnitId, UnitId, Psi)>,
    entities: Res<EntityIndex>,
    mut pools: Query<&mut PsiPool>,
) {
    let Ok(mut pool) = pools.get_mut(entities[victim]) else { return };
    let psi = most.min(pool.left);
    pool.left = pool.left - psi;
    referee.log(Event::Drained { unit: victim, psi, left: pool.left });
    referee.first(Step::Regain(taker, psi));
}

impl Step {
    /// Fills a unit's pool, where its sheet leaves that to the dice.
    pub fn rolled_pool(unit: UnitId, sheet: &Sheet) -> Option<Self> {
        let Pool::Rolled(dice) = &sheet.pool else { return None };
        Some(Self::FillPool(unit, dice.clone(), sheet.psi_spent))
    }
}
