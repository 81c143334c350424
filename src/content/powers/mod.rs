//! Powers, and the effects that they are written in.

pub mod area_spec;
pub mod checks;
pub mod descriptions;
pub mod discipline;
pub mod effect;
pub mod effect_list;
pub mod gift;
pub mod power;
pub mod summary;
pub mod tags;
pub mod written;
