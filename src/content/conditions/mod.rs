//! Conditions: their names, what each does, and those that a unit has.
//!
//! What the shipped ones do is written in `assets/conditions.ron`.

mod active;
mod boons;
mod name;
mod number;
mod rules;

pub use active::Conditions;
pub use boons::{conditions_given, does_harm, inflicts_help, is_boon, may_help};
pub use name::Condition;
pub use number::Number;
pub use rules::{Ability, ConditionRules, UnitKind, WearsOff};
