//! The ground, and all that lies on it.

mod backdrop;
pub mod chunks;
pub mod fog;
mod props;
pub mod terrain;
pub mod zones;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((terrain::plugin, backdrop::plugin, fog::plugin, props::plugin, zones::plugin));
}
