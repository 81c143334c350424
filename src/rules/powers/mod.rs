//! Using a power of either tradition, keeping it up and ending it.

pub mod casting;
pub mod effects;
pub mod endings;
pub mod focus;
pub mod psi;
pub mod sustaining;
pub mod ticks;
pub mod upkeep;
pub mod usage;
pub mod zones;
