//! What keys stand for, and which key stands for what.

mod action;
mod bindings;
pub mod keyboard_layout;

pub use action::Action;
pub use bindings::{ACTIONS, Bindings, bindable_keys};
