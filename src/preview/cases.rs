//! The ways in which things may stand for one unit, each with its chance.

use std::collections::BTreeMap;

use crate::{dice::Odds, rules::EffectId};

/// One way in which things may stand, part of the way through.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Case {
    pub hp: i32,
    pub temp_hp: i32,
    pub is_stunned: bool,
    pub is_broken: bool,
    pub is_pushed: bool,
    pub has_fallen: bool,
    /// What each barrier has left; below 0 it has dropped.
    pub soaks: Vec<(EffectId, i32)>,
    /// Of the cast in hand: its d20, whether it has rolled damage, and an area's totals with what was soaked of each.
    pub own_face: Option<i32>,
    pub has_dealt: bool,
    pub shared: Vec<(Key, (i32, i32))>,
}

/// Tells apart the damage of one cast.
pub type Key = (i32, i32, u8);

pub type Cases = BTreeMap<Case, f64>;

pub fn merged(cases: impl IntoIterator<Item = (Case, f64)>) -> Cases {
    let mut merged = Cases::new();
    cases
        .into_iter()
        .filter(|&(_, chance)| chance > 0.0)
        .for_each(|(case, chance)| *merged.entry(case).or_default() += chance);
    merged
}

pub fn changed(cases: Cases, change: impl Fn(&mut Case)) -> Cases {
    merged(cases.into_iter().map(|(mut case, chance)| {
        change(&mut case);
        (case, chance)
    }))
}

/// Each case as it is after `change`, at the `odds` that it has of that, and otherwise as it was.
pub fn risked(
    cases: Vec<(Case, f64)>,
    odds: impl Fn(&Case) -> Odds,
    change: impl Fn(&mut Case),
) -> Vec<(Case, f64)> {
    let fork = |(case, chance): (Case, f64)| {
        let (mut other, odds) = (case.clone(), odds(&case).fraction());
        change(&mut other);
        [(case, chance * (1.0 - odds)), (other, chance * odds)]
    };
    cases.into_iter().flat_map(fork).filter(|&(_, chance)| chance > 0.0).collect()
}

impl Case {
    pub fn stands(&self) -> bool {
        self.hp > 0 && !self.has_fallen
    }
}
