//! Dice: what to roll, the roller, and the exact odds of a contest.

mod amount;
mod odds;
mod roller;

pub use amount::{Dice, Group};
pub use odds::Odds;
pub use roller::{Bias, Misfit, Roller};
