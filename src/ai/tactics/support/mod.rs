//! All that is neither a blow nor a move: help, upkeep, and answers out of turn.

pub mod answers;
pub mod counters;
pub mod helping;
pub mod preparations;
pub mod upkeep;
