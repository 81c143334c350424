//! What things are worth to the side that decides.

pub mod danger;
pub mod harm;
pub mod help;
pub mod objectives;
pub mod outlook;
pub mod placing;
pub mod uses;
