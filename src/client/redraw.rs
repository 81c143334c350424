//! Drawing frames only while something moves, so that a still board leaves the processor idle.

use std::time::Duration;

use bevy::{
    ecs::entity::EntityHashMap,
    prelude::*,
    time::{TimeReceiver, TimeSystems},
    window::WindowEvent,
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::{
    EguiInput, EguiPreUpdateSet,
    egui::{self, Modifiers},
};

/// What is asked for in one frame is carried out in the next, and laid out in the one after.
const FRAMES_TO_SETTLE: u32 = 4;
/// The first frames are spent on waiting for the graphics card's pipelines.
const SECONDS_TO_START: f32 = 5.0;
/// How long figures go on breathing, and flames flickering, after all else has stopped.
const AMBIENT_SECONDS: f32 = 3.0;
const AMBIENT_FRAME: Duration = Duration::from_millis(50);

pub fn plugin(app: &mut App) {
    // The renderer dates each frame by the end of the one before, which after a sleep is seconds ago.
    // Without its channel, Bevy reads the clock.
    app.world_mut().remove_resource::<TimeReceiver>();
    app.init_resource::<Redraw>()
        .init_resource::<WinitSettings>()
        .add_systems(First, time_frame.after(TimeSystems))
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
    /// Since the last frame, leaving out time spent asleep.
    pub seconds: f32,
    /// All of those together. It drives breathing and flicker.
    pub clock: f32,
    is_requested: bool,
    has_ambient_motion: bool,
    frames_still: u32,
    seconds_still: f32,
    is_asleep: bool,
}

impl Redraw {
    /// Says that the next frame will differ from this one, even if nobody touches anything.
    pub fn request(&mut self) {
        self.is_requested = true;
    }

    /// The same for motion that tells nothing, and so may stop.
    pub fn request_ambient(&mut self) {
        self.has_ambient_motion = true;
    }
}

fn time_frame(mut redraw: ResMut<Redraw>, time: Res<Time>) {
    redraw.seconds = if redraw.is_asleep { 0.0 } else { time.delta_secs() };
    redraw.clock += redraw.seconds;
}

/// Egui is told of the modifier keys on every frame, and asks for another frame after any news.
fn drop_idle_input(
    mut inputs: Query<(Entity, &mut EguiInput)>,
    mut held: Local<EntityHashMap<Modifiers>>,
) {
    for (context, mut input) in &mut inputs {
        input.events.retain(|event| match *event {
            egui::Event::ModifiersChanged(now) => {
                held.insert(context, now).unwrap_or_default() != now
            }
            _ => true,
        });
    }
}

fn set_pace(
    mut redraw: ResMut<Redraw>,
    mut settings: ResMut<WinitSettings>,
    mut events: MessageReader<WindowEvent>,
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time<Real>>,
) {
    let is_stirred = std::mem::take(&mut redraw.is_requested) | (events.read().count() > 0)
        || keys.get_pressed().len() > 0
        || time.elapsed_secs() < SECONDS_TO_START;
    (redraw.frames_still, redraw.seconds_still) = if is_stirred {
        (0, 0.0)
    } else {
        (redraw.frames_still.saturating_add(1), redraw.seconds_still + redraw.seconds)
    };
    let is_ambient =
        std::mem::take(&mut redraw.has_ambient_motion) && redraw.seconds_still < AMBIENT_SECONDS;
    let is_settled = redraw.frames_still >= FRAMES_TO_SETTLE;
    redraw.is_asleep = is_settled && !is_ambient;
    let mode = match (is_settled, is_ambient) {
        (false, _) => UpdateMode::Continuous,
        (true, true) => UpdateMode::reactive_low_power(AMBIENT_FRAME),
        (true, false) => UpdateMode::reactive_low_power(Duration::from_secs(5)),
    };
    (settings.focused_mode, settings.unfocused_mode) = (mode, mode);
}
