//! What the player has asked for, by key or by click, until a system takes it.

use bevy::prelude::*;
use bevy_egui::egui;

use crate::{client::keys::Action, rules::Command};

#[derive(Clone, Debug, PartialEq)]
pub enum PlayerInput {
    /// A key, or a button that stands for one.
    Key(Action),
    /// The mouse is over this point of the board, in cells, or has left it.
    Point(Option<Vec2>),
    /// A right click, which goes back but never opens the menu.
    Back,
    Pan(egui::Vec2),
    /// By a factor.
    Zoom(f32),
    Command(Command),
    /// A moment of the replay.
    Seek(usize),
    OpenMenu,
    /// A script, from its first step.
    Restart,
    /// Puts away whatever covers the board.
    Uncover,
}

/// Egui may lay a frame out twice, so panels only queue what they want done.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct InputQueue(Vec<PlayerInput>);

impl InputQueue {
    /// Removes an input, and says whether it was there.
    pub fn take_input(&mut self, wanted: &PlayerInput) -> bool {
        self.extract_if(.., |input| input == wanted).count() > 0
    }

    pub fn take_key(&mut self, action: Action) -> bool {
        self.take_input(&PlayerInput::Key(action))
    }
}
