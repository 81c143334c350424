//! Conditions: their names, what each does, and those that a unit has.
//!
//! What the shipped ones do is written in `assets/conditions.ron`.

mod active;
mod name;
mod number;
mod rules;

pub use active::Conditions;
pub use name::Condition;
pub use number::Number;
pub use rules::{Ability, ConditionRules, UnitKind, WearsOff};
