//! Choosing commands from a side's view. Powers are judged by their effects, never their names.
//!
//! The AI plans no further than a move and what it is made for. It is then asked again, and sees what came of them.
//!
//! Each part uses only those listed before it: `forecast`, `cache`, `plan`, `situation`, `estimate`, `movement`,
//! `tactics`, `search`, `random`, `intention`, `player`.

mod cache;
mod estimate;
mod forecast;
mod intention;
mod movement;
mod plan;
mod player;
mod random;
mod search;
mod situation;
mod tactics;

pub use forecast::Forecast;
pub use intention::{Intention, intent};
pub use plan::Plan;
pub use player::{AiPlayer, AiSeed, Skill, best_reaction, choose};
pub use random::random_command;
