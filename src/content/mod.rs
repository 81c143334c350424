//! Powers, units and levels: their written form, checked into the form that the rules use.

mod career;
mod conditions;
mod describe;
mod describe_effects;
mod discipline;
mod effect;
mod effect_tags;
mod effects;
mod fault;
mod formula;
mod gift;
mod glyph;
mod house;
mod level;
mod level_map;
mod library;
mod limits;
mod objective;
mod pin;
mod power;
mod power_rules;
mod quantity;
mod rewrite;
mod scaled;
mod scenery;
mod script;
mod source;
mod template;
mod underlay;
mod unit;
mod vocabulary;
mod written_power;
mod written_psi;

pub use career::{Calling, Career, Growth, Powers, Untrainable};
pub use conditions::{Ability, Condition, ConditionRules, Conditions, Number, UnitKind, WearsOff};
pub use describe::Summary;
pub use describe_effects::{capitalised, describe_effects, describe_gift, sentence};
pub use discipline::{Discipline, Manifest, Training};
pub use effect::{Effect, Order, Resistance, Sense};
pub use effect_tags::Tag;
pub use effects::{Effects, Listed, Nature};
pub use fault::{Fault, Faults, Place, nearest_name};
pub use gift::{Attribute, Gift};
pub use glyph::Glyph;
pub use house::House;
pub use level::Level;
pub use library::{
    Library, PowerId, shipped, shipped_house_text, shipped_level, shipped_levels, shipped_props,
    shipped_units,
};
pub use limits::{LONGEST_MOVE, MOST_UNITS, MOST_WALL_SEGMENTS};
pub use objective::{Goal, Objective};
pub use pin::{Pin, Tint};
pub use power::{AreaSpec, Called, Focus, Mode, Period, Power, Reaction, Targeting, Time};
pub use quantity::{Psi, Rounds, Weight};
pub use rewrite::written_as;
pub use scaled::{Scaled, Score};
pub use scenery::{Gear, Lever, Lock, Mechanisms, Thing, Velocity, Whereabouts};
pub use script::{Awareness, Reason, ScriptStep, ScriptTarget};
pub use source::{Entries, Source};
pub use template::Template;
pub use underlay::Underlay;
pub use unit::{Pool, Sheet, SideId, UnitId, Weapon, WrittenUnit, WrittenWeapon, free_name};
pub use vocabulary::{DamageKind, Location, Stat, Stats, Talent};
pub use written_psi::WrittenPsi;
