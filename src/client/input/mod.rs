//! What the player has in hand, and what a click would do with it.

pub mod aim_marks;
pub mod click_preview;
pub mod hints;
pub mod keyboard;
pub mod odds_finder;
pub mod options;
pub mod placing;
mod queue;
pub mod reaction_settings;
pub mod route;
pub mod selection;
pub mod tool;

pub use queue::{InputQueue, PlayerInput};
