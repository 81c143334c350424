//! The quick AI: what looks best now.

pub mod moving;
pub mod striking;
pub mod support;
pub mod turn;
