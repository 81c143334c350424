//! Whose turn it is, what takes a turn over, and how a fight ends.

pub mod arrivals;
pub mod compulsions;
pub mod downtime;
pub mod order;
pub mod overrules;
pub mod overwatch;
pub mod phases;
pub mod reactions;
pub mod victory;
