//! The units: their figures, how those move, and their labels.

pub mod animation;
pub mod captions;
pub mod faces;
pub mod gauges;
pub mod tokens;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        animation::plugin,
        tokens::plugin,
        captions::plugin,
        faces::plugin,
        gauges::plugin,
    ));
}
