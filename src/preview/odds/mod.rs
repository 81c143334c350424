//! The odds of a command, found by running the real rules over each way that its rolls can come out.
//!
//! Where that is too much work, the command is played with random dice instead. Nobody reacts or counters in either.

mod result;
mod tree;
mod unit;

pub use result::{Stop, UnitResult};
use tree::Tree;
pub use unit::{Landing, UnitOdds};

use crate::rules::{Attempt, Battle, Command, DryRun, Refusal, Snapshot, UnitId, View, overwatch};

/// An action, and the fight to try it in. It owns both, so that another thread can answer it.
pub struct Query {
    pub fight: Snapshot,
    pub attempt: Attempt,
}

#[derive(Clone, Debug)]
pub struct Odds {
    /// False where the figures were sampled.
    pub is_exact: bool,
    /// Everyone whom the action could change, or makes roll.
    pub units: Vec<UnitOdds>,
}

impl Query {
    /// On what the viewer knows. `None` while a reaction waits.
    pub fn of_command(view: &View, command: &Command) -> Option<Self> {
        Some(Self { fight: Snapshot::as_known(view)?, attempt: Attempt::Command(command.clone()) })
    }

    /// The attack that overwatch is offering, apart from the walk that waits behind it.
    pub fn of_overwatch(view: &View) -> Option<Self> {
        let offer = view.turn.offer.filter(|offer| offer.is_overwatch)?;
        let shot = Command::React(offer.unit, overwatch::shot_at(offer.attacker));
        let aim = Box::new(view.check(&shot).ok()??);
        let (fight, caster) = Snapshot::with_caster(view, view.unit(offer.unit));
        Some(Self { fight, attempt: Attempt::Power { caster, means: offer.means, aim } })
    }

    /// For someone who sees everything, which includes what waits behind a reaction.
    pub fn knowing_all(battle: &Battle, command: &Command) -> Self {
        Self { fight: battle.snapshot(), attempt: Attempt::Command(command.clone()) }
    }

    pub fn odds(self) -> Result<Odds, Refusal> {
        let mut run = DryRun::new(self.fight, self.attempt)?;
        let start = run.checkpoint();
        let before: Vec<UnitResult> = run.view().units.iter().map(UnitResult::before).collect();
        let exact = Tree::of_every_roll(&mut run);
        let is_exact = exact.is_some();
        let tree = exact.unwrap_or_else(|| Tree::of_samples(&mut run, &start));
        let library = run.view().library();
        let of_unit = |(unit, before): (usize, UnitResult)| {
            let results = tree.results_for(UnitId(unit), &before, library);
            let is_touched = results.iter().any(|(result, _)| *result != before);
            is_touched.then(|| UnitOdds {
                unit: UnitId(unit),
                test: tree.first_test(UnitId(unit)),
                before,
                results,
            })
        };
        Ok(Odds { is_exact, units: before.into_iter().enumerate().filter_map(of_unit).collect() })
    }
}

impl Odds {
    /// Of an action that changes nobody.
    pub const NOTHING: Self = Self { is_exact: true, units: Vec::new() };

    pub fn of(query: Option<Query>) -> Self {
        query.and_then(|query| query.odds().ok()).unwrap_or(Self::NOTHING)
    }

    pub fn of_unit(&self, unit: UnitId) -> Option<&UnitOdds> {
        self.units.iter().find(|odds| odds.unit == unit)
    }
}

/// Rounded, but never to 0 or 100 from a chance that is neither.
pub fn percent(chance: f64) -> i32 {
    const ROUNDING: f64 = 1e-12;
    if chance < ROUNDING {
        0
    } else if chance > 1.0 - ROUNDING {
        100
    } else {
        // A sum that should end in a half may fall just short of it.
        (((chance + ROUNDING) * 100.0).round() as i32).clamp(1, 99)
    }
}
