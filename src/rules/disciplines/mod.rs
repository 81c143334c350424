//! What only Adepts do.

pub mod counters;
pub mod manifesting;
