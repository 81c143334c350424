//! What the player has in hand, and what a click would do with it.

pub mod aim_marks;
pub mod click_preview;
pub mod finder;
pub mod hints;
pub mod keyboard;
pub mod options;
pub mod placing;
mod queue;
pub mod reaction_settings;
pub mod route;
pub mod selection;
mod threats;
pub mod tool;

pub use queue::{InputQueue, PlayerInput};
