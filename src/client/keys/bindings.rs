//! Which key does what, and how that is written in the settings.

use std::collections::BTreeMap;

use bevy::input::keyboard::{KeyCode, KeyCode::*};

use super::Action;
use crate::content::nearest_name;

/// Each action, its name in the settings, and its usual key.
pub const ACTIONS: [(Action, &str, KeyCode); 50] = [
    (Action::Cursor(0, -1), "cursor up", ArrowUp),
    (Action::Cursor(0, 1), "cursor down", ArrowDown),
    (Action::Cursor(-1, 0), "cursor left", ArrowLeft),
    (Action::Cursor(1, 0), "cursor right", ArrowRight),
    (Action::Confirm, "confirm", Enter),
    (Action::Cancel, "back", Escape),
    (Action::NextTarget, "next target", Tab),
    (Action::EndTurn, "end turn", KeyE),
    (Action::Undo, "undo", Backspace),
    (Action::Help, "help", KeyH),
    (Action::Corners, "aim at corners", KeyC),
    (Action::Reactions, "reactions", KeyY),
    (Action::Slot(0), "power 1", Digit1),
    (Action::Slot(1), "power 2", Digit2),
    (Action::Slot(2), "power 3", Digit3),
    (Action::Slot(3), "power 4", Digit4),
    (Action::Slot(4), "power 5", Digit5),
    (Action::Slot(5), "power 6", Digit6),
    (Action::Slot(6), "power 7", Digit7),
    (Action::Slot(7), "power 8", Digit8),
    (Action::Slot(8), "power 9", Digit9),
    (Action::Page, "more powers", Digit0),
    (Action::Mode, "mode", KeyM),
    (Action::Extra, "extra psi", KeyV),
    (Action::Called, "called shot", KeyT),
    (Action::Item, "item", KeyI),
    (Action::Party, "passengers", KeyP),
    (Action::Dash, "dash", KeyR),
    (Action::Shove, "shove", F2),
    (Action::Overwatch, "overwatch", F3),
    (Action::Work, "door or lever", KeyF),
    (Action::Take, "take", KeyG),
    (Action::Bind, "bind wound", KeyB),
    (Action::Steer, "steer", KeyQ),
    (Action::Climb(1), "climb", KeyU),
    (Action::Climb(-1), "descend", KeyJ),
    (Action::OverManifest, "over-manifest", KeyO),
    (Action::Dissipate, "dissipate", KeyK),
    (Action::Continue, "continue", KeyN),
    (Action::Drop(0), "drop first", KeyZ),
    (Action::Drop(1), "drop second", KeyX),
    (Action::Drop(2), "drop third", Comma),
    (Action::Lapse, "lapse", KeyL),
    (Action::Pan(0, -1), "pan up", KeyW),
    (Action::Pan(-1, 0), "pan left", KeyA),
    (Action::Pan(0, 1), "pan down", KeyS),
    (Action::Pan(1, 0), "pan right", KeyD),
    (Action::Zoom(1), "zoom in", PageUp),
    (Action::Zoom(-1), "zoom out", PageDown),
    (Action::Fit, "fit the map", Home),
];

/// These work too, unless they have been given to something else.
const SECOND_KEYS: [(Action, KeyCode); 7] = [
    (Action::Confirm, Space),
    (Action::Confirm, NumpadEnter),
    (Action::Zoom(1), Equal),
    (Action::Zoom(-1), Minus),
    (Action::Zoom(1), NumpadAdd),
    (Action::Zoom(-1), NumpadSubtract),
    (Action::Help, F1),
];

const SPARE_KEYS: [KeyCode; 34] = [
    F4,
    F5,
    F6,
    F7,
    F8,
    F9,
    F10,
    F11,
    F12,
    Numpad0,
    Numpad1,
    Numpad2,
    Numpad3,
    Numpad4,
    Numpad5,
    Numpad6,
    Numpad7,
    Numpad8,
    Numpad9,
    NumpadDecimal,
    NumpadMultiply,
    NumpadDivide,
    Insert,
    Delete,
    End,
    Period,
    Slash,
    Backslash,
    Semicolon,
    Quote,
    Backquote,
    BracketLeft,
    BracketRight,
    IntlBackslash,
];

pub fn bindable_keys() -> impl Iterator<Item = KeyCode> {
    ACTIONS
        .into_iter()
        .map(|(.., key)| key)
        .chain(SECOND_KEYS.map(|(_, key)| key))
        .chain(SPARE_KEYS)
}

fn key_name(key: KeyCode) -> String {
    match key {
        Escape => "Esc".into(),
        Backspace => "Bksp".into(),
        _ => ["Key", "Digit", "Arrow"]
            .iter()
            .fold(format!("{key:?}"), |name, prefix| name.replace(prefix, "")),
    }
}

/// A key for each of [`ACTIONS`], no two the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings([KeyCode; ACTIONS.len()]);

impl Default for Bindings {
    fn default() -> Self {
        Self(ACTIONS.map(|(.., key)| key))
    }
}

impl Bindings {
    /// With a complaint for each line that names no action or no key.
    pub fn read(written: &BTreeMap<String, String>) -> (Self, Vec<String>) {
        let (mut bindings, keys) =
            (Self::default(), Vec::from_iter(bindable_keys().map(|key| (key, key_name(key)))));
        let unknown = |name: &str, known: &mut dyn Iterator<Item = &str>| {
            format!(
                "`{name}` in the settings is not an action or a key; {}",
                nearest_name(name, known).unwrap_or_default()
            )
        };
        let mut complaints = Vec::new();
        for (action, key) in written {
            match (
                ACTIONS.iter().find(|(_, name, _)| name.eq_ignore_ascii_case(action)),
                keys.iter().find(|(_, name)| name.eq_ignore_ascii_case(key)),
            ) {
                (None, _) => complaints.push(unknown(action, &mut ACTIONS.iter().map(|own| own.1))),
                (_, None) => complaints.push(unknown(key, &mut keys.iter().map(|own| &*own.1))),
                (Some(&(action, ..)), Some(&(key, _))) => bindings.bind(action, key),
            }
        }
        (bindings, complaints)
    }

    pub fn written(&self) -> BTreeMap<String, String> {
        ACTIONS
            .into_iter()
            .zip(self.0)
            .filter(|&((.., usual), key)| key != usual)
            .map(|((_, name, _), key)| (name.into(), key_name(key)))
            .collect()
    }

    /// Whatever had that key gets this action's old one.
    pub fn bind(&mut self, action: Action, key: KeyCode) {
        let Some(place) = ACTIONS.iter().position(|&(own, ..)| own == action) else { return };
        match self.0.iter().position(|&own| own == key) {
            Some(other) => self.0.swap(place, other),
            None => self.0[place] = key,
        }
    }

    pub fn all(&self) -> impl Iterator<Item = (Action, KeyCode)> {
        ACTIONS
            .into_iter()
            .map(|(action, ..)| action)
            .zip(self.0)
            .chain(SECOND_KEYS.into_iter().filter(|(_, key)| !self.0.contains(key)))
    }

    /// Empty for an action that has no key.
    pub fn name(&self, action: Action) -> String {
        self.all().find(|&(own, _)| own == action).map(|(_, key)| key_name(key)).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_taken_key_is_swapped_and_the_choice_is_read_back() {
        let mut bindings = Bindings::default();
        bindings.bind(Action::EndTurn, KeyR);
        bindings.bind(Action::Undo, Space);
        assert_eq!([Action::EndTurn, Action::Dash].map(|action| bindings.name(action)), ["R", "E"]);
        assert_eq!(bindings.all().filter(|&(_, key)| key == Space).count(), 1);
        assert_eq!(Bindings::read(&bindings.written()), (bindings, Vec::new()));
    }

    #[test]
    fn a_misspelt_action_is_named() {
        let (bindings, complaints) = Bindings::read(&[("end trun".into(), "F5".into())].into());
        assert_eq!(bindings, Bindings::default());
        assert!(complaints[0].contains("end turn"), "{complaints:?}");
    }
}
