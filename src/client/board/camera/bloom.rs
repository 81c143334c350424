//! A glow around bright powers, where there is a graphics card. The board is whole without it.

use bevy::{
    post_process::bloom::{Bloom, BloomCompositeMode, BloomPrefilter},
    prelude::*,
};

use crate::client::{board::MainBoard, host::HasGraphicsCard};

pub fn plugin(app: &mut App) {
    app.add_observer(add_bloom);
}

fn add_bloom(
    added: On<Add, MainBoard>,
    card: Option<Res<HasGraphicsCard>>,
    mut commands: Commands,
) {
    if card.is_some() {
        commands.entity(added.entity).insert(Bloom {
            intensity: 0.12,
            prefilter: BloomPrefilter { threshold: 0.8, threshold_softness: 0.3 },
            composite_mode: BloomCompositeMode::Additive,
            ..Bloom::NATURAL
        });
    }
}
