//! All that a key can ask for.

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;

#[derive(Actionlike, Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
pub enum Action {
    Cursor(i8, i8),
    Pan(i8, i8),
    Zoom(i8),
    Fit,
    Confirm,
    Cancel,
    /// A button of the power bar, or a line of a menu.
    Slot(u8),
    NextTarget,
    Corners,
    Dash,
    Shove,
    Overwatch,
    /// A door or a lever.
    Work,
    Take,
    Bind,
    Climb(i8),
    Steer,
    OverManifest,
    Continue,
    Dissipate,
    /// Whether to be asked about reactions.
    Reactions,
    /// The settings of the power in hand.
    Mode,
    Extra,
    Called,
    Item,
    Party,
    /// The next page of the power bar.
    Page,
    /// A sustained power, by its place in the unit's list.
    Drop(u8),
    Lapse,
    EndTurn,
    Undo,
    Help,
}
