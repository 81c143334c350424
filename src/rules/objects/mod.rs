//! Props, items, doors and levers.

pub mod carrying;
pub mod doors;
pub mod object_aims;
pub mod things;
