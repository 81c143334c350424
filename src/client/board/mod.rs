//! The board: a camera, and entities for all that it shows.
//!
//! Spawn [`new_board`] with a `Subject`, and give it a place on the screen with [`widget`]. Any number can exist at once.
//! Its owner replaces its `Subject`, queues events on its `Playback`, and lists what is being aimed in its [`Marks`].

mod animation;
mod backdrop;
mod bloom;
mod camera;
mod captions;
mod chunks;
mod effects;
mod faces;
mod fog;
mod framing;
mod gauges;
mod label;
mod label_layout;
mod loading;
mod mark_shapes;
mod marks;
mod material;
mod particles;
mod parts;
mod pointer;
mod props;
mod second_window;
mod terrain;
mod textures;
mod tokens;
mod zones;

use bevy::prelude::*;
pub use captions::Caption;
pub use fog::{OUT_OF_SIGHT, conceals};
pub use framing::{Framing, widget, zoom_by_wheel};
pub use gauges::Unlabelled;
pub use label::{Label, room_of};
pub use label_layout::LabelSystems;
pub use loading::Busy;
pub use marks::{Fill, Marks};
pub use parts::{Board, MainBoard, OnBoard};
pub use pointer::Pointer;
pub use second_window::{SecondWindow, SecondWindowPass, in_second_window, second_egui_camera};
pub use tokens::lift;

use super::playback::{Loading, Playback, Subject};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        parts::plugin,
        camera::plugin,
        bloom::plugin,
        material::plugin,
        textures::plugin,
        loading::plugin,
    ))
    .add_plugins((terrain::plugin, backdrop::plugin, fog::plugin, props::plugin, zones::plugin))
    .add_plugins((animation::plugin, tokens::plugin, effects::plugin, particles::plugin))
    .add_plugins((
        mark_shapes::plugin,
        captions::plugin,
        faces::plugin,
        gauges::plugin,
        label_layout::plugin,
    ));
}

pub fn new_board(subject: Subject, framing: Framing) -> impl Bundle {
    let playback = Playback::settled(&subject.view());
    (
        Board,
        subject,
        playback,
        framing,
        Marks::default(),
        textures::Textures::default(),
        Loading,
        camera::camera(),
    )
}

#[cfg(test)]
pub mod parts_for_tests {
    pub use super::{
        animation::Stance, camera::Shake, faces::Face, particles::Particle, terrain::TerrainChunk,
        tokens::Token, zones::Zone,
    };
}
