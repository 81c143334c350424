//! The odds for one unit, and the questions that are asked of them.

use std::{collections::BTreeMap, ops::RangeInclusive};

use super::{Stop, UnitResult};
use crate::{
    content::Condition,
    grid::Cell,
    rules::{Event, UnitId, Why},
};

#[derive(Clone, Debug)]
pub struct UnitOdds {
    pub unit: UnitId,
    /// The result if nothing happened to it.
    pub before: UnitResult,
    /// The event of the roll that decides what happens to it, for its dice and modifiers.
    pub test: Option<Event>,
    /// Each way that things can end for it, with its chance.
    pub results: Vec<(UnitResult, f64)>,
}

/// Where a unit that is forced to move ends up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Landing {
    /// `None` for a unit that is already against what stops it.
    pub at: Option<Cell>,
    pub stop: Option<Stop>,
}

impl UnitOdds {
    pub fn chance(&self, holds: impl Fn(&UnitResult) -> bool) -> f64 {
        let holding = self.results.iter().filter(|(result, _)| holds(result));
        holding.fold(0.0, |sum, (_, chance)| sum + chance)
    }

    /// Each value that `of` can have, from the least, with its chance.
    pub fn spread<T: Ord>(&self, of: impl Fn(&UnitResult) -> T) -> Vec<(T, f64)> {
        self.tally(|result| [of(result)])
    }

    /// As [`Self::spread`], where one result may give several values or none.
    pub fn tally<T: Ord, I: IntoIterator<Item = T>>(
        &self,
        of: impl Fn(&UnitResult) -> I,
    ) -> Vec<(T, f64)> {
        let mut chances = BTreeMap::new();
        for (result, chance) in &self.results {
            for value in of(result) {
                *chances.entry(value).or_default() += chance;
            }
        }
        chances.into_iter().collect()
    }

    /// The least and the most that `of` can be, where it is anything.
    pub fn range(&self, of: impl Fn(&UnitResult) -> Option<i32>) -> Option<RangeInclusive<i32>> {
        let values = || self.results.iter().filter_map(|(result, _)| of(result));
        Some(values().min()?..=values().max()?)
    }

    pub fn chance_of(&self, condition: Condition) -> f64 {
        self.chance(|result| result.is(condition))
    }

    /// That its test goes the actor's way, if it comes to one.
    pub fn test_chance(&self) -> Option<f64> {
        let made = self.chance(|result| result.test.is_some());
        (made > 0.0).then(|| self.chance(|result| result.test == Some(true)) / made)
    }

    pub fn heeds_cover(&self) -> bool {
        let (Some(Event::Contest { against: roll, .. }) | Some(Event::Check { roll, .. })) =
            &self.test
        else {
            return false;
        };
        roll.modifiers.iter().any(|modifier| modifier.why == Why::Cover)
    }

    /// From the action itself, if the test goes the actor's way, or else if it does not.
    pub fn damage(&self, is_won: bool) -> Option<RangeInclusive<i32>> {
        self.range(|result| {
            let is_lost = result.damage_follows_test && result.test == Some(false);
            result.damage.filter(|_| is_lost != is_won)
        })
    }

    /// Each amount of HP that it can lose, from the least.
    pub fn hp_losses(&self) -> Vec<(i32, f64)> {
        self.spread(|result| self.before.status.hp - result.status.hp)
    }

    /// The likeliest first.
    pub fn landings(&self) -> Vec<(Landing, f64)> {
        let mut landings = self.tally(|result| {
            let landing = Landing { at: result.moved_to, stop: result.stop };
            (landing.at.is_some() || landing.stop.is_some()).then_some(landing)
        });
        landings.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        landings
    }
}
