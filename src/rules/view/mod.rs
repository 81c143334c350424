//! Reading a fight, as one side knows it or as it is.

pub mod fight;
pub mod maybe_changed;
pub mod unit;
