//! Dice: what to roll, the roller, and the exact odds of a contest.

mod amount;
mod chance;
mod roller;

pub use amount::{Dice, Group};
pub use chance::Chance;
pub use roller::{Bias, Misfit, Roller};
