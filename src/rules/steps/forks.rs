//! Deciding rolls without dice, so that a dry run can follow each way that they can come out.
//!
//! A test has two outcomes and an amount one for each total, however many faces the dice have.

use crate::{
    dice::{Chance, Dice},
    rules::events::roll::Roll,
};

/// Stands for the face of a die that is used once.
pub const UNROLLED: i32 = 0;

/// Stands for the face of the d20 that a caster rolls once for all its targets.
const SHARED: i32 = -1;

/// An amount with more totals than this is not followed.
const MOST_TOTALS: i32 = 500;

/// A chance, for each face that the shared d20 may have. Keeping them apart spares following twenty faces.
pub type ByFace = [f64; 20];

/// One roll: each outcome with its chance, and which is being followed.
struct Fork {
    outcomes: Vec<(i32, ByFace)>,
    followed: usize,
}

/// The rolls of one stretch of a dry run, which is run once for each combination of their outcomes.
#[derive(Default)]
pub struct Forks {
    forks: Vec<Fork>,
    /// How many of them this run has come to.
    met: usize,
    pub has_shared_d20: bool,
    /// An amount had too many totals, so what was followed is not all that can happen.
    pub is_incomplete: bool,
    /// Whether amounts are highest, and whether tests are met, where only one extreme is followed.
    extreme: Option<(bool, bool)>,
}

impl Forks {
    /// Follows one way alone: every amount is at its highest or its lowest, and every test that can be is met or missed.
    pub fn extreme(is_highest: bool, is_met: bool) -> Self {
        Self { extreme: Some((is_highest, is_met)), ..Self::default() }
    }

    /// The chance of the outcomes that are being followed.
    pub fn chance(&self) -> ByFace {
        let chances = self.forks.iter().map(|fork| &fork.outcomes[fork.followed].1);
        chances.fold([1.0; 20], |all, one| std::array::from_fn(|face| all[face] * one[face]))
    }

    /// Goes on to the next combination of outcomes, if there is one.
    pub fn advance(&mut self) -> bool {
        self.met = 0;
        while let Some(last) = self.forks.last_mut() {
            last.followed += 1;
            if last.followed < last.outcomes.len() {
                return true;
            }
            self.forks.pop();
        }
        false
    }

    fn fork(&mut self, outcomes: impl FnOnce() -> Vec<(i32, ByFace)>) -> i32 {
        if self.met == self.forks.len() {
            let mut outcomes = outcomes();
            outcomes.retain(|(_, chances)| chances.iter().any(|&chance| chance > 0.0));
            self.forks.push(Fork { outcomes, followed: 0 });
        }
        let fork = &self.forks[self.met];
        self.met += 1;
        fork.outcomes[fork.followed].0
    }

    /// The first such die of a command is left open. Any other is followed face by face.
    pub(crate) fn shared_d20(&mut self, disadvantage: bool) -> i32 {
        let chance = |face: i32| Chance::of_face(face, disadvantage).fraction();
        if std::mem::replace(&mut self.has_shared_d20, true) {
            self.fork(|| (1..=20).map(|face| (face, [chance(face); 20])).collect())
        } else {
            self.fork(|| vec![(SHARED, by_face(|face| chance(face) * 20.0))])
        }
    }

    /// What the dice of an amount come to, without its fixed part.
    pub(crate) fn total(&mut self, dice: &Dice) -> i32 {
        if let Some((is_highest, _)) = self.extreme {
            return if is_highest { dice.most() } else { dice.least() } - dice.bonus;
        }
        if dice.most() - dice.least() > MOST_TOTALS {
            self.is_incomplete = true;
            return 0;
        }
        self.fork(|| {
            dice.totals().map(|(total, chance)| (total - dice.bonus, [chance; 20])).collect()
        })
    }

    /// Only `roll` may have dice that are unrolled.
    pub(crate) fn meets(&mut self, roll: &Roll, other: &Roll) -> bool {
        let chance = |face: i32| {
            let total = |roll: &Roll| match roll.dice[..] {
                [(_, SHARED)] => roll.total - SHARED + face,
                _ => roll.total,
            };
            let needed = total(other) - total(roll);
            match roll.dice[..] {
                [(20, UNROLLED)] => Chance::of_check(needed),
                [(12, UNROLLED), _] => Chance::of_two_d12(needed, roll.dropped.is_some()),
                _ if needed <= 0 => Chance::CERTAIN,
                _ => Chance::NEVER,
            }
        };
        let is_met_first = self.extreme.is_some_and(|(_, is_met)| is_met);
        let outcomes = || {
            let passes = by_face(|face| chance(face).fraction());
            let mut outcomes = vec![(0, passes.map(|passes| 1.0 - passes)), (1, passes)];
            outcomes.rotate_left(usize::from(is_met_first));
            outcomes
        };
        self.fork(outcomes) == 1
    }
}

fn by_face(chance: impl Fn(i32) -> f64) -> ByFace {
    std::array::from_fn(|place| chance(place as i32 + 1))
}
