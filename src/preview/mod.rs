//! What a command would do, found by running the rules on what the viewer knows.

mod attack_plan;
mod best_aims;
mod best_walls;
mod danger;
mod forfeits;
mod lengths;
mod next_turn;
mod odds;
mod offers;
mod pins;
mod probe;
mod reach;
mod refusals;
mod upkeep;
mod victim;
mod warnings;
mod zones;

pub use attack_plan::{AttackPlan, after_walk};
pub use danger::{Danger, EnemyThreat, ThreatLevel, may_hide_powers};
pub use forfeits::forfeits;
pub use lengths::{LengthsIn, Ruler};
pub use next_turn::{ends_before_its_turn, traits_next_turn};
pub use odds::{Landing, Odds, Query, Stop, UnitOdds, UnitResult, percent};
pub use offers::{CounterTerms, item_choices, may_be_magnified};
pub use probe::{Probe, Reading};
pub use refusals::explain_refusal;
pub use upkeep::rounds_paid_for;
pub use victim::Victim;
pub use warnings::{overwatch_warning, warnings};
pub use zones::zone_harm;
