//! Choosing where to go, and clearing the way.

pub mod advance;
pub mod making_way;
pub mod obstacles;
pub mod shelter;
