//! How long a pool of psi will pay for what is sustained.

use crate::{
    content::Psi,
    rules::{UnitView, Usage, View, usage},
};

/// Beyond this many rounds a pool is as good as endless.
const MOST_ROUNDS: u32 = 99;

/// For how many more rounds a unit's pool pays for all that it sustains, once `usage` is paid for and added to it.
/// `None` if nothing is to be paid again.
pub fn rounds_paid_for(view: &View, unit: &UnitView, usage: Option<&Usage>) -> Option<u32> {
    let held = view
        .sustained_by(unit.id)
        .filter(|own| !own.sustained.lapsing)
        .filter_map(|own| Some((own.upkeep?.cost, own.upkeep?.every_rounds, own.sustained.age)));
    let fresh = usage
        .and_then(|usage| view.mode(unit.id, usage.means))
        .and_then(|(mode, score)| Some((*mode.cost.at(score), mode.per.rounds()?, 0)));
    let upkeeps: Vec<(Psi, u32, u32)> =
        held.chain(fresh).filter(|&(cost, ..)| cost > Psi::ZERO).collect();
    let mut left = unit.pool.left - usage.map_or(Psi::ZERO, |usage| usage::cost(view, unit, usage));
    let is_paid = |round: &u32| {
        left = upkeeps
            .iter()
            .filter(|&&(_, every, age)| (age + round).is_multiple_of(every))
            .fold(left, |left, &(cost, ..)| left - cost);
        left >= Psi::ZERO
    };
    (!upkeeps.is_empty()).then(|| (1..=MOST_ROUNDS).take_while(is_paid).count() as u32)
}
