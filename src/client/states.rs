//! Which screen is up, what kind of fight is on it, and what covers that.

use bevy::prelude::*;

use crate::content::SideId;

pub fn plugin(app: &mut App) {
    app.init_state::<Screen>().init_state::<FightMode>().init_state::<Overlay>().configure_sets(
        Update,
        (Phase::Table, Phase::Input, Phase::Fight, Phase::Feed, Phase::Playback, Phase::Board)
            .chain(),
    );
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Home,
    Fight,
    /// The GM's.
    Table,
    Lessons,
    Camp,
    /// Of a member of the campaign's squad.
    Training,
    Skirmish,
    /// One of the player's own.
    Squad,
    Saves,
    Settings,
}

/// Where a fight's next command comes from.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum FightMode {
    /// No fight is on the screen.
    #[default]
    Off,
    /// From whoever has each side: a person or the AI.
    Play,
    /// From a lesson, or from the player as it directs.
    Lesson,
    Script,
    Replay,
}

/// What covers the board.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Overlay {
    #[default]
    None,
    Menu,
    Help,
    Outcome,
    /// Hides the board while the seat is given up to this side's player.
    Curtain(SideId),
}

/// A run condition. The summary of a finished fight stops nothing.
pub fn is_unpaused(overlay: Res<State<Overlay>>) -> bool {
    matches!(**overlay, Overlay::None | Overlay::Outcome)
}

/// The order of a frame's work in `Update`. Egui lays the panels out after it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// The GM's table carries out what was asked of it.
    Table,
    /// Keys and clicks become commands.
    Input,
    /// The AI, a lesson, a script or a replay gives the next command.
    Fight,
    /// Boards are told what has changed.
    Feed,
    /// Events are begun, one after another.
    Playback,
    /// Entities follow.
    Board,
}
