//! From keys and clicks to commands, with a preview of each.

pub mod bindings;
pub mod click_preview;
pub mod controls;
pub mod handling;
pub mod keyboard_layout;
pub mod odds_finder;
pub mod options;
pub mod placing;
pub mod reaction_settings;
pub mod selection;
