//! The board: a camera, and entities for all that it shows.
//!
//! Spawn [`new_board`] with a `Subject`, and give it a place on the screen with [`widget`]. Any number can exist at once.
//! Its owner replaces its `Subject`, queues events on its `Playback`, and lists what is being aimed in its [`Marks`].

mod camera;
mod effects;
mod loading;
mod map;
mod marks;
mod material;
mod parts;
mod pointer;
mod second_window;
mod textures;
mod units;

use bevy::prelude::*;
pub use camera::framing::{Framing, wheel_notches, widget, zoom_by_wheel};
pub use loading::Busy;
pub use map::fog::{OUT_OF_SIGHT, conceals};
pub use marks::{
    Fill, Marks,
    label::{Label, room_of},
    label_layout::LabelSystems,
};
pub use parts::{Board, MainBoard, OnBoard};
pub use pointer::Pointer;
pub use second_window::{SecondWindow, SecondWindowPass, in_second_window, second_egui_camera};
pub use units::{captions::Caption, gauges::Unlabelled, tokens::lift};

use super::playback::{Loading, Playback, Subject};

pub fn plugin(app: &mut App) {
    app.add_plugins((parts::plugin, camera::plugin, material::plugin, textures::plugin))
        .add_plugins((loading::plugin, map::plugin, units::plugin, effects::plugin, marks::plugin));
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
        camera::Shake,
        effects::particles::Particle,
        map::{terrain::TerrainChunk, zones::Zone},
        units::{animation::Stance, faces::Face, tokens::Token},
    };
}
