//! Powers, units and levels: their written form, checked into the form that the rules use.

mod describe;
mod effect;
mod fault;
mod formula;
mod house;
mod level;
mod level_map;
mod library;
mod power;
mod quantity;
mod scaled;
mod script;
mod source;
mod unit;
mod vocabulary;

pub use describe::{Summary, describe_effects};
pub use effect::{Attribute, Effect, Effects, Resistance};
pub use fault::{Fault, Faults, Place, nearest_name};
pub use house::House;
pub use level::Level;
pub use library::{Library, PowerId, shipped_level, shipped_levels};
pub use power::{AreaSpec, Focus, Mode, Period, Power, Reaction, Targeting, Time};
pub use quantity::{Psi, Weight};
pub use scaled::{Scaled, Score};
pub use script::{Reason, ScriptStep, ScriptTarget};
pub use source::{Entries, Source};
pub use unit::{Pool, Sheet, SideId, Weapon};
pub use vocabulary::{Condition, Conditions, DamageKind, Stat, Stats, Talent};
