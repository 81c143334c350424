//! Drawing frames only while something moves, so that a still board leaves the processor idle.

use std::time::Duration;

use bevy::{
    input::keyboard::KeyCode,
    prelude::*,
    time::TimeReceiver,
    window::WindowEvent,
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::{
    EguiInput, EguiPreUpdateSet,
    egui::{self, Modifiers},
};

use super::fight::Fight;

/// What is asked for in one frame is carried out in the next, and laid out in the one after.
const FRAMES_TO_SETTLE: u32 = 4;
/// The first frames are spent on waiting for the graphics card's pipelines.
const SECONDS_TO_START: f32 = 5.0;

pub fn plugin(app: &mut App) {
    // The renderer dates each frame by the end of the one before, which after a sleep is seconds ago.
    // Without its channel, Bevy reads the clock.
    app.world_mut().remove_resource::<TimeReceiver>();
    app.init_resource::<Redraw>()
        .add_systems(
            PreUpdate,
            drop_idle_input
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(Last, set_pace);
}

#[derive(Resource, Default)]
pub struct Redraw {
    frames_still: u32,
}

impl Redraw {
    /// Whether the time since the last frame was spent asleep, and so is no time to animate.
    pub fn has_slept(&self) -> bool {
        self.frames_still >= FRAMES_TO_SETTLE
    }
}

/// Egui is told of the modifier keys on every frame, and asks for another frame after any news.
fn drop_idle_input(mut input: Single<&mut EguiInput>, mut held: Local<Modifiers>) {
    input.events.retain(|event| !matches!(*event, egui::Event::ModifiersChanged(now) if std::mem::replace(&mut *held, now) == now));
}

fn set_pace(
    mut redraw: ResMut<Redraw>,
    mut settings: ResMut<WinitSettings>,
    mut events: MessageReader<WindowEvent>,
    (keys, time): (Res<ButtonInput<KeyCode>>, Res<Time<Real>>),
    fight: Option<Res<Fight>>,
) {
    let is_stirred = events.read().count() > 0
        || keys.get_pressed().len() > 0
        || time.elapsed_secs() < SECONDS_TO_START
        || fight.is_some_and(|fight| fight.is_moving());
    redraw.frames_still = if is_stirred { 0 } else { redraw.frames_still.saturating_add(1) };
    let mode = if redraw.has_slept() {
        UpdateMode::reactive_low_power(Duration::from_secs(5))
    } else {
        UpdateMode::Continuous
    };
    (settings.focused_mode, settings.unfocused_mode) = (mode, mode);
}
