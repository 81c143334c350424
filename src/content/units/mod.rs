//! A unit's sheet, and the character rules.

pub mod career;
pub mod phase;
pub mod roster;
pub mod sheet;
pub mod sheet_value;
pub mod stats;
pub mod written_psi;
