//! A level file, and all that it holds besides its units and powers.

pub mod area_template;
pub mod level;
pub mod like;
pub mod limits;
pub mod map;
pub mod objective;
pub mod picture;
pub mod pin;
mod places;
pub mod script;
mod script_checks;
pub mod theme;
pub mod things;
