//! The Areas tab: aiming an area or a power, and pinning it.

mod aim_answer;
pub mod aiming;
mod panel;
pub mod pins;
