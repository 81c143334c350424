//! The quick AI: what looks best now.

pub mod advance;
pub mod aims;
pub mod answers;
pub mod candidate;
pub mod counters;
mod making_way;
pub mod obstacles;
mod preparations;
mod shelter;
mod shoves;
pub mod special_aims;
pub mod strike;
pub mod support;
pub mod turn;
pub mod upkeep;
