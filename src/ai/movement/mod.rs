//! Where a unit can go, and where it wants to.

pub mod abilities;
pub mod goals;
pub mod reachable;
pub mod resting;
mod searching;
