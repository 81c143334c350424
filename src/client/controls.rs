//! The keyboard.

use std::hash::Hash;

use bevy::{input::InputSystems, prelude::*};
use leafwing_input_manager::{plugin::InputManagerSystem, prelude::*};

use super::intents::{Intent, Intents};

pub fn plugin(app: &mut App) {
    app.add_plugins(InputManagerPlugin::<Action>::default())
        .add_systems(Startup, bind_keys)
        .add_systems(
            PreUpdate,
            hold_quick_taps.after(InputSystems).before(InputManagerSystem::Unify),
        )
        .add_systems(PreUpdate, read_keys.after(InputManagerSystem::ManualControl));
}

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
    Habit,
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
    Help,
}

/// What the help screen and the manual say of the controls.
pub const CONTROLS: [(&str, &str); 17] = [
    ("Click, Enter or Space", "Walk to the cell, or use what is chosen"),
    ("Mouse or arrow keys", "Move the cursor"),
    ("1 to 7, 0", "Choose a weapon or power; show more"),
    ("M V T I P", "Change a setting of the power in hand"),
    ("Tab", "Cursor to the next target"),
    ("Right click or Esc", "Go back; Esc again opens the menu"),
    ("E", "End the turn, or decline a reaction"),
    ("R", "Dash: spend the action on a second move"),
    ("F, G, B", "Work a door or lever; take an item; bind a wound"),
    ("Q, U, J", "Steer a sustained power; climb; descend"),
    ("O, K, N", "Over-manifest; dissipate; go on with a long power"),
    ("Y", "Reactions: ask, always or never"),
    ("Z, X", "Drop the first or second sustained power"),
    ("L", "Let sustained powers lapse, or keep them up"),
    ("C", "Aim areas at corners, or at cells"),
    ("Drag or W A S D", "Pan; Home fits the whole map"),
    ("Wheel or + and -", "Zoom"),
];

fn bind_keys(mut commands: Commands) {
    use KeyCode::*;
    let mut keys = InputMap::new([
        (Action::Cursor(-1, 0), ArrowLeft),
        (Action::Cursor(1, 0), ArrowRight),
        (Action::Cursor(0, -1), ArrowUp),
        (Action::Cursor(0, 1), ArrowDown),
        (Action::Pan(-1, 0), KeyA),
        (Action::Pan(1, 0), KeyD),
        (Action::Pan(0, -1), KeyW),
        (Action::Pan(0, 1), KeyS),
        (Action::Zoom(1), Equal),
        (Action::Zoom(1), NumpadAdd),
        (Action::Zoom(-1), Minus),
        (Action::Zoom(-1), NumpadSubtract),
        (Action::Fit, Home),
        (Action::Confirm, Enter),
        (Action::Confirm, NumpadEnter),
        (Action::Confirm, Space),
        (Action::Cancel, Escape),
        (Action::NextTarget, Tab),
        (Action::Corners, KeyC),
        (Action::Dash, KeyR),
        (Action::Work, KeyF),
        (Action::Take, KeyG),
        (Action::Climb(1), KeyU),
        (Action::Climb(-1), KeyJ),
        (Action::Steer, KeyQ),
        (Action::OverManifest, KeyO),
        (Action::Continue, KeyN),
        (Action::Dissipate, KeyK),
        (Action::Habit, KeyY),
        (Action::Mode, KeyM),
        (Action::Extra, KeyV),
        (Action::Called, KeyT),
        (Action::Item, KeyI),
        (Action::Party, KeyP),
        (Action::Page, Digit0),
        (Action::Bind, KeyB),
        (Action::Drop(0), KeyZ),
        (Action::Drop(1), KeyX),
        (Action::Lapse, KeyL),
        (Action::EndTurn, KeyE),
        (Action::Help, KeyH),
        (Action::Help, F1),
    ]);
    for (slot, key) in
        (0..).zip([Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9])
    {
        keys.insert(Action::Slot(slot), key);
    }
    commands.spawn(keys);
}

/// Keeps a key that went down and up within one slow frame down for that frame, or it is missed.
fn hold_quick_taps(mut keys: ResMut<ButtonInput<KeyCode>>, mut held: Local<Vec<KeyCode>>) {
    held.drain(..).for_each(|key| keys.release(key));
    held.extend(keys.get_just_pressed().filter(|&&key| !keys.pressed(key)));
    for &key in held.iter() {
        keys.press(key);
        keys.clear_just_released(key);
    }
}

fn read_keys(
    actions: Single<&ActionState<Action>>,
    time: Res<Time<Real>>,
    mut intents: ResMut<Intents>,
    mut repeat_in: Local<f32>,
) {
    const FIRST_REPEAT: f32 = 0.4;
    const NEXT_REPEAT: f32 = 0.07;
    *repeat_in -= time.delta_secs();
    let repeats = *repeat_in <= 0.0;
    for action in actions.get_pressed() {
        let fresh = actions.just_pressed(&action);
        let seconds = time.delta_secs().min(0.1);
        match action {
            Action::Pan(x, y) => intents
                .push(Intent::Pan(bevy_egui::egui::vec2(x.into(), y.into()) * -600.0 * seconds)),
            Action::Zoom(way) => {
                intents.push(Intent::Zoom((f32::from(way) * 1.5 * seconds).exp(), None))
            }
            Action::Cursor(..) if fresh || repeats => {
                *repeat_in = if fresh { FIRST_REPEAT } else { NEXT_REPEAT };
                intents.push(Intent::Key(action));
            }
            _ if fresh => intents.push(Intent::Key(action)),
            _ => {}
        }
    }
}
