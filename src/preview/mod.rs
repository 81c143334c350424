//! What a command would do, found by running the rules on what the viewer knows.

mod best_aims;
mod exposure;
mod odds;
mod offers;
mod probe;
mod upkeep;
mod victim;
mod warnings;

pub use exposure::{EnemyThreat, ThreatLevel, overwatch_warning};
pub use odds::{Landing, Odds, Query, Stop, UnitOdds, UnitResult, percent};
pub use offers::{CounterTerms, item_choices, may_be_magnified};
pub use probe::{Probe, Reading};
pub use upkeep::{MOST_ROUNDS, rounds_paid_for};
pub use victim::Victim;
pub use warnings::warnings;
