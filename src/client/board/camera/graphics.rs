//! Fits each board's camera to what draws it.

use bevy::{
    camera::Hdr,
    post_process::bloom::{Bloom, BloomCompositeMode, BloomPrefilter},
    prelude::*,
};

use super::Shake;
use crate::client::{board::MainBoard, host::Graphics};

pub fn plugin(app: &mut App) {
    app.add_observer(add_bloom).add_observer(suit_open_gl);
}

/// A glow around bright powers. The board is whole without it.
fn add_bloom(added: On<Add, MainBoard>, graphics: Option<Res<Graphics>>, mut commands: Commands) {
    if graphics.as_deref() == Some(&Graphics::Card) {
        commands.entity(added.entity).insert(Bloom {
            intensity: 0.12,
            prefilter: BloomPrefilter { threshold: 0.8, threshold_softness: 0.3 },
            composite_mode: BloomCompositeMode::Additive,
            ..Bloom::NATURAL
        });
    }
}

/// To blend in sRGB with 8 bits, Bevy wants two formats for one texture, which OpenGL cannot give.
fn suit_open_gl(added: On<Add, Shake>, graphics: Option<Res<Graphics>>, mut commands: Commands) {
    if graphics.as_deref() == Some(&Graphics::OpenGl) {
        commands.entity(added.entity).insert(Hdr);
    }
}
