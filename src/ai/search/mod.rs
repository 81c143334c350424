//! The deep AI: what turns out best in many imagined fights.

pub mod deep;
pub mod guesses;
