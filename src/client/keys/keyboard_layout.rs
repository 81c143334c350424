//! Names each key by what it types, so that the key shown as Y is the one marked Y on any layout.

use bevy::{
    input::{
        InputSystems,
        keyboard::{Key, KeyCode, KeyCode::*, KeyboardInput, NativeKeyCode},
    },
    platform::collections::HashMap,
    prelude::*,
};

const LETTERS: [KeyCode; 26] = [
    KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO, KeyP,
    KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
];
const DIGITS: [KeyCode; 10] =
    [Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9];
const SIGNS: [(char, KeyCode); 13] = [
    (',', Comma),
    ('.', Period),
    ('-', Minus),
    ('=', Equal),
    ('+', Equal),
    ('/', Slash),
    ('\\', Backslash),
    (';', Semicolon),
    ('\'', Quote),
    ('`', Backquote),
    ('[', BracketLeft),
    (']', BracketRight),
    ('<', IntlBackslash),
];
const NAMELESS: KeyCode = Unidentified(NativeKeyCode::Unidentified);

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, rename_keys.before(InputSystems));
}

fn rename_keys(
    mut inputs: MessageMutator<KeyboardInput>,
    mut held: Local<HashMap<KeyCode, KeyCode>>,
) {
    for input in inputs.read() {
        // A key keeps its name until it is let go, even if Shift changes what it types.
        if input.state.is_pressed() && !input.repeat {
            held.insert(input.key_code, marked(input.key_code, &input.logical_key));
        }
        input.key_code = held.get(&input.key_code).copied().unwrap_or(input.key_code);
    }
}

/// The key of a US keyboard that has the same mark as the one at `position`.
fn marked(position: KeyCode, typed: &Key) -> KeyCode {
    let character = match typed {
        Key::Character(text) => text.chars().next().unwrap_or_default().to_ascii_lowercase(),
        Key::Dead(_) => '\0',
        Key::Escape => return Escape,
        Key::Backspace => return Backspace,
        _ => return position,
    };
    match (position, character) {
        // French keyboards type the digits on their top row only with Shift.
        _ if DIGITS.contains(&position) || format!("{position:?}").starts_with("Numpad") => {
            position
        }
        (_, 'a'..='z') => LETTERS[character as usize - 'a' as usize],
        // Keyboards for Greek and later scripts also bear the US letters. Greek and Hebrew type signs on Q and W.
        (_, '\u{370}'..='\u{1cff}') | (KeyQ, ';' | '/') | (KeyW, '\'') => position,
        _ => SIGNS.iter().find(|(sign, _)| *sign == character).map_or(NAMELESS, |&(_, key)| key),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_named_by_its_mark_on_any_layout() {
        for (layout, position, typed, name) in [
            ("German", KeyZ, "y", KeyY),
            ("German", KeyY, "Z", KeyZ),
            ("German", Slash, "-", Minus),
            ("German", Minus, "ß", NAMELESS),
            ("French", KeyQ, "a", KeyA),
            ("French", Semicolon, "m", KeyM),
            ("French", KeyM, ",", Comma),
            ("French", Digit6, "-", Digit6),
            ("Dvorak", KeyE, ".", Period),
            ("Russian", KeyE, "у", KeyE),
            ("Greek", KeyQ, ";", KeyQ),
            ("US", NumpadSubtract, "-", NumpadSubtract),
        ] {
            assert_eq!(marked(position, &Key::Character(typed.into())), name, "{layout} {typed}");
        }
    }
}
