//! Where a unit can go, and where it wants to.

pub mod goals;
pub mod reachable;
pub mod resting;
