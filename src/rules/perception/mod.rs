//! What each side sees, senses, remembers and is told.

pub mod detection;
pub mod looking;
pub mod memory;
pub mod news;
pub mod senses;
pub mod sightlines;
