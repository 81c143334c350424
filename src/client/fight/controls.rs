//! Each system takes from the queue the inputs that are its own. What none takes is dropped.

use bevy::prelude::*;

use super::{Fight, commands::command_unit};
use crate::{
    art::cell_under,
    client::{
        board::{Framing, MainBoard},
        input::{InputQueue, PlayerInput, placing::handle_of, tool::Tool},
        keys::Action,
        playback::Playback,
        preferences::Preferences,
        states::Overlay,
    },
    grid::Cell,
    rules::{Usage, Viewer},
};

pub(super) fn undo(
    mut fight: ResMut<Fight>,
    mut inputs: ResMut<InputQueue>,
    preferences: Res<Preferences>,
    overlay: Res<State<Overlay>>,
    mut next: ResMut<NextState<Overlay>>,
) {
    if !matches!(**overlay, Overlay::None | Overlay::Outcome)
        || fight.script.is_some()
        || !inputs.take_key(Action::Undo)
    {
        return;
    }
    if fight.can_undo(preferences.rewind) {
        let viewer = fight.viewer;
        fight.session.undo();
        fight.look_as(viewer);
        next.set(Overlay::None);
    } else if fight.session.can_undo() && !fight.is_guided() && !fight.has_gm() {
        fight.selection.complaint = Some(
            "dice were rolled or something was revealed; Rewind, in the settings, goes further"
                .into(),
        );
    } else {
        fight.selection.complaint = Some("there is nothing to take back".into());
    }
}

pub(super) fn close_overlay(
    mut fight: ResMut<Fight>,
    mut inputs: ResMut<InputQueue>,
    overlay: Res<State<Overlay>>,
    mut next: ResMut<NextState<Overlay>>,
) {
    let is_asked = inputs.take_input(&PlayerInput::Uncover);
    match **overlay {
        Overlay::Curtain(side) if is_asked => {
            fight.look_as(Viewer::Side(side));
            // Where the last player left the cursor and the camera could give a unit away.
            let (view, selection) = fight.split();
            if let Some(place) = view.turn.decider().and_then(|unit| view.unit(unit).footprint()) {
                selection.point_at(handle_of(place));
            }
            next.set(Overlay::None);
        }
        Overlay::Menu | Overlay::Help | Overlay::Outcome
            if is_asked || inputs.take_key(Action::Cancel) || inputs.take_key(Action::Help) =>
        {
            next.set(Overlay::None)
        }
        _ => {}
    }
}

pub(super) fn move_board(
    mut inputs: ResMut<InputQueue>,
    mut framing: Single<&mut Framing, With<MainBoard>>,
) {
    inputs.retain(|input| {
        match *input {
            PlayerInput::Pan(by) => framing.pan(by),
            PlayerInput::Zoom(factor) => framing.zoom(factor, None),
            PlayerInput::Key(Action::Fit) => framing.fit(),
            _ => return true,
        }
        false
    });
}

pub(super) fn move_cursor(
    mut fight: ResMut<Fight>,
    mut inputs: ResMut<InputQueue>,
    mut framing: Single<&mut Framing, With<MainBoard>>,
    mut followed: Local<Option<Vec2>>,
) {
    let (view, selection) = fight.split();
    inputs.retain(|input| {
        match *input {
            PlayerInput::Key(Action::Corners) => selection.at_corners ^= true,
            PlayerInput::Key(Action::Cursor(dx, dy)) => {
                let unit = view.turn.decider().and_then(|unit| view.unit(unit).footprint());
                let from = selection.cell().or(unit.map(handle_of)).unwrap_or(Cell::new(0, 0));
                selection.point_at(Cell::new(
                    (from.x + i32::from(dx)).clamp(0, view.map.width() - 1),
                    (from.y + i32::from(dy)).clamp(0, view.map.height() - 1),
                ));
                selection.clear_complaints();
            }
            PlayerInput::Point(None) if selection.by_keys => {}
            PlayerInput::Point(cursor) => {
                if cursor.map(cell_under) != selection.cell() {
                    selection.clear_complaints();
                }
                (selection.cursor, selection.by_keys) = (cursor, false);
            }
            _ => return true,
        }
        false
    });
    let by_keys = selection.cursor.filter(|_| selection.by_keys);
    if let Some(cursor) = by_keys.filter(|_| *followed != by_keys) {
        framing.keep_in_sight(cursor);
    }
    *followed = by_keys;
}

/// Puts down what is in hand, or else opens the menu.
pub(super) fn go_back(
    mut fight: ResMut<Fight>,
    mut inputs: ResMut<InputQueue>,
    mut overlay: ResMut<NextState<Overlay>>,
) {
    if inputs.take_key(Action::Help) {
        overlay.set(Overlay::Help);
    }
    let is_cancelled = inputs.take_key(Action::Cancel);
    if inputs.take_input(&PlayerInput::OpenMenu)
        || (is_cancelled && fight.selection.tool == Tool::Walk && !fight.has_gm())
    {
        overlay.set(Overlay::Menu);
    } else if inputs.take_input(&PlayerInput::Back) || is_cancelled {
        fight.selection.clear_complaints();
        fight.selection.tool = match fight.selection.usage() {
            Some(usage) if usage.at.is_some() => Tool::Aim(Usage { at: None, ..usage.clone() }),
            _ => Tool::Walk,
        };
    }
}

pub(super) fn command_units(
    mut fight: ResMut<Fight>,
    mut inputs: ResMut<InputQueue>,
    preferences: Res<Preferences>,
    mut playback: Single<&mut Playback, With<MainBoard>>,
) {
    for input in inputs.drain(..) {
        match fight.in_hand() {
            Some(unit) => {
                fight.selection.complaint =
                    command_unit(&mut fight, &preferences.bindings, unit, input).err()
            }
            None if input == PlayerInput::Key(Action::Confirm) => playback.hurry(),
            None => {
                if let PlayerInput::Key(action) = input
                    && is_worth_keeping(&fight, action)
                {
                    fight.selection.early_keys.push_back(action);
                }
            }
        }
    }
}

/// A key that would spend something is kept only in the middle of the turn that it was meant for.
fn is_worth_keeping(fight: &Fight, action: Action) -> bool {
    let turn = fight.view().turn;
    let is_own_turn = (turn.budget.begun || turn.budget.has_moved())
        && turn.decider().is_some_and(|unit| fight.is_played(unit));
    let is_ending = fight.selection.early_keys.contains(&Action::EndTurn);
    let only_chooses = matches!(action, Action::NextTarget | Action::Page)
        || (matches!(action, Action::Slot(_)) && fight.selection.early_keys.is_empty());
    fight.script.is_none() && fight.replay.is_none() && !is_ending && (is_own_turn || only_chooses)
}

pub(super) fn drop_inputs(mut inputs: ResMut<InputQueue>) {
    inputs.clear();
}
