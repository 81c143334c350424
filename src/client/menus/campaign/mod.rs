//! The campaign: its camp, and the strip over its battles.

pub mod banner;
pub mod camp;
pub mod camp_actions;
pub mod talk;
