//! A second window for the players, which is told only what the party knows.

mod feed;
mod menu;
mod pointing;
mod window;

use bevy::prelude::*;

use super::{areas::pins::Pinboard, board};
use crate::{
    client::{
        board::{LabelSystems, SecondWindowPass},
        states::{Phase, Screen},
    },
    grid::CellSet,
};

pub fn plugin(app: &mut App) {
    let steps = (
        window::open_or_close,
        window::keep_settings,
        feed::feed_board,
        pointing::mark_board,
        pointing::spread_pings,
    );
    app.add_systems(
        Update,
        steps.chain().in_set(Phase::Feed).after(board::feed_board).run_if(in_state(Screen::Table)),
    )
    .add_systems(
        SecondWindowPass,
        window::draw.before(LabelSystems).run_if(in_state(Screen::Table)),
    );
}

/// What the GM has chosen for it, and what it has been shown.
pub(in crate::client) struct PlayersScreen {
    pub is_open: bool,
    is_full_screen: bool,
    has_panel: bool,
    /// A cell is an inch, and the map moves only by hand.
    pub is_for_miniatures: bool,
    /// Of the screen that it is on, in inches.
    diagonal: f32,
    pub shows_aim: bool,
    /// Where on the map the GM has just pointed, in cells.
    pub ping: Option<Vec2>,
    /// The camera is to go back to the party.
    finds_party: bool,
    /// What is out of sight is to be hidden again.
    forgets: bool,
    pub window: Option<Entity>,
    /// All that it has shown of this scene.
    explored: CellSet,
    pins: Pinboard,
}

impl Default for PlayersScreen {
    fn default() -> Self {
        Self {
            is_open: false,
            is_full_screen: false,
            has_panel: true,
            is_for_miniatures: false,
            diagonal: 43.0,
            shows_aim: false,
            ping: None,
            finds_party: false,
            forgets: false,
            window: None,
            explored: CellSet::default(),
            pins: Pinboard::default(),
        }
    }
}
