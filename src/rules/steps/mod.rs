//! How a command is carried out.
//!
//! It becomes steps on a stack. Each is run by a system, and may push more. Steps are data, so a fight can stop
//! for a reaction, be saved there, and go on.

pub mod commands;
pub mod features;
pub mod forks;
pub mod referee;
pub mod resolver;
pub mod table;
pub mod traits;
