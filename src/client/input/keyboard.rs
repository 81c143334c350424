//! Reading the keyboard.

use bevy::{
    input::{InputSystems, keyboard::KeyCode},
    prelude::*,
};
use leafwing_input_manager::{plugin::InputManagerSystem, prelude::*};

use super::{InputQueue, PlayerInput};
use crate::client::{
    keys::{Action, Bindings},
    preferences::Preferences,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<InputQueue>()
        .add_plugins(InputManagerPlugin::<Action>::default())
        .configure_sets(PreUpdate, InputManagerSystem::Update.run_if(is_any_key_down))
        .add_systems(Startup, |mut commands: Commands| {
            _ = commands.spawn(InputMap::<Action>::default())
        })
        .add_systems(
            PreUpdate,
            (bind_keys, hold_quick_taps).after(InputSystems).before(InputManagerSystem::Unify),
        )
        .add_systems(
            PreUpdate,
            read_keys.in_set(KeySystems).after(InputManagerSystem::ManualControl),
        );
}

/// Once these have run, the keys are in the queue.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KeySystems;

/// An update compares every binding with every other, which is not worth doing in a frame with no key in it.
fn is_any_key_down(keys: Res<ButtonInput<KeyCode>>, actions: Query<&ActionState<Action>>) -> bool {
    keys.get_pressed().len() > 0 || actions.iter().any(|state| !state.get_pressed().is_empty())
}

fn bind_keys(
    preferences: Res<Preferences>,
    mut map: Single<&mut InputMap<Action>>,
    mut bound: Local<Option<Bindings>>,
) {
    if bound.as_ref() != Some(&preferences.bindings) {
        **map = InputMap::new(bound.insert(preferences.bindings.clone()).all());
    }
}

/// Keeps a key that went down and up within one slow frame down for that frame, or it is missed.
fn hold_quick_taps(mut keys: ResMut<ButtonInput<KeyCode>>, mut held: Local<Vec<KeyCode>>) {
    for key in held.drain(..) {
        keys.release(key);
    }
    held.extend(keys.get_just_pressed().filter(|&&key| !keys.pressed(key)));
    for &key in held.iter() {
        keys.press(key);
        keys.clear_just_released(key);
    }
}

fn read_keys(
    actions: Single<&ActionState<Action>>,
    time: Res<Time<Real>>,
    mut inputs: ResMut<InputQueue>,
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
            Action::Pan(x, y) => inputs.push(PlayerInput::Pan(
                bevy_egui::egui::vec2(x.into(), y.into()) * -600.0 * seconds,
            )),
            Action::Zoom(way) => {
                inputs.push(PlayerInput::Zoom((f32::from(way) * 1.5 * seconds).exp()))
            }
            Action::Cursor(..) if fresh || repeats => {
                *repeat_in = if fresh { FIRST_REPEAT } else { NEXT_REPEAT };
                inputs.push(PlayerInput::Key(action));
            }
            _ if fresh => inputs.push(PlayerInput::Key(action)),
            _ => {}
        }
    }
}
