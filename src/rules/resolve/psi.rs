//! Filling psi pools, and paying from them.

use bevy::ecs::prelude::*;

use super::{Step, rolls::Referee};
use crate::{
    content::{PowerId, Psi},
    dice::Dice,
    rules::{Bonus, Ending, Event, Purpose, Why, state::*},
};

/// Rolls the pool of a Latent whose level does not give it.
pub fn fill_pool(
    In((unit, dice)): In<(UnitId, Dice)>,
    roster: Res<Roster>,
    mut pools: Query<&mut PsiPool>,
    mut referee: Referee,
) {
    let full = Psi::points(referee.amount(
        Purpose::Pool,
        unit,
        &dice,
        Bonus::default().with(Why::Base, dice.bonus),
    ));
    if let Ok(mut pool) = pools.get_mut(roster[unit]) {
        *pool = PsiPool { left: full, full };
    }
}

/// Charges what falls due this turn, oldest power first. One that cannot be paid for ends.
pub fn pay_upkeep(
    In(unit): In<UnitId>,
    roster: Res<Roster>,
    pools: Query<&PsiPool>,
    powers: Query<(&Sustained, Option<&Upkeep>)>,
    mut referee: Referee,
) {
    let Ok(&PsiPool { mut left, .. }) = pools.get(roster[unit]) else { return };
    let own = roster.lasting.iter().filter_map(|&(_, entity)| powers.get(entity).ok());
    referee.next(own.filter(|(power, _)| power.caster == unit).filter_map(|(power, upkeep)| {
        if upkeep.is_some_and(|upkeep| power.age % upkeep.every_rounds != 0) {
            return None;
        }
        if power.lapsing {
            return Some(Step::End(power.id, Ending::Lapsed));
        }
        let cost = upkeep?.cost;
        if cost > left {
            return Some(Step::End(power.id, Ending::Unpaid));
        }
        left = left - cost;
        Some(Step::Pay(unit, power.power, cost))
    }));
}

pub fn pay(
    In((unit, power, psi)): In<(UnitId, PowerId, Psi)>,
    roster: Res<Roster>,
    mut pools: Query<&mut PsiPool>,
    mut referee: Referee,
) {
    if let Ok(mut pool) = pools.get_mut(roster[unit])
        && psi > Psi::ZERO
    {
        pool.left = pool.left - psi;
        referee.log(Event::Paid { unit, power, psi, left: pool.left });
    }
}
