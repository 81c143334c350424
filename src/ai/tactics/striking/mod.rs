//! Choosing a blow, and where to make it from.

pub mod aims;
pub mod candidate;
pub mod shoves;
pub mod special_aims;
pub mod strike;
