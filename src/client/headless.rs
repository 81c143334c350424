//! The whole game with no window or graphics card, for tests and benchmarks.

use std::time::Duration;

use bevy::{
    input::{ButtonState, InputPlugin, mouse::MouseButtonInput, touch::TouchPhase},
    prelude::*,
    state::app::StatesPlugin,
    time::TimeUpdateStrategy,
    window::{PrimaryWindow, WindowEvent, WindowResolution},
};
use bevy_egui::EguiPlugin;

use super::{
    board::Busy,
    fight::Fight,
    game::add_game,
    input::{InputQueue, PlayerInput},
    keys::Action,
    playback::Loading,
};
use crate::{launch::Opening, profile::Profile};

#[derive(Deref, DerefMut)]
pub struct Headless(App);

impl Headless {
    /// Each frame takes a sixtieth of a second of the game's time.
    pub fn open(opening: Opening, profile: Profile, (width, height): (u32, u32)) -> Self {
        let window = Window { resolution: WindowResolution::new(width, height), ..default() };
        let window =
            WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() };
        let mut app = App::new();
        app.add_plugins((
            MinimalPlugins,
            StatesPlugin,
            InputPlugin,
            window,
            AssetPlugin::default(),
        ))
        .init_asset::<Image>()
        .init_asset::<Mesh>()
        .init_asset::<Shader>()
        .add_plugins((EguiPlugin::default(), size_cameras))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
        add_game(&mut app, opening, profile);
        app.finish();
        app.cleanup();
        Self(app)
    }

    /// Runs frames until every board has been drawn.
    pub fn wait_for_boards(&mut self) {
        let mut waiting = self.world_mut().query_filtered::<(), Or<(With<Loading>, With<Busy>)>>();
        let mut frames_done = 0;
        while frames_done < 4 {
            self.update();
            frames_done =
                if waiting.iter(self.world()).next().is_some() { 0 } else { frames_done + 1 };
        }
    }

    fn window(&mut self) -> Entity {
        let world = self.world_mut();
        world
            .query_filtered::<Entity, With<PrimaryWindow>>()
            .single(world)
            .expect("there is one window")
    }

    /// In pixels.
    pub fn point_at(&mut self, position: Vec2) {
        let moved = CursorMoved { window: self.window(), position, delta: None };
        self.world_mut().write_message(moved.clone());
        self.world_mut().write_message(WindowEvent::CursorMoved(moved));
    }

    pub fn set_button(&mut self, state: ButtonState) {
        let input = MouseButtonInput { button: MouseButton::Left, state, window: self.window() };
        self.world_mut().write_message(input);
        self.world_mut().write_message(WindowEvent::MouseButtonInput(input));
    }

    pub fn touch(&mut self, finger: u64, phase: TouchPhase, position: Vec2) {
        let input = TouchInput { phase, position, window: self.window(), force: None, id: finger };
        self.world_mut().write_message(input);
        self.world_mut().write_message(WindowEvent::TouchInput(input));
    }

    pub fn is_waiting_for_player(&self) -> bool {
        self.world().resource::<Fight>().in_hand().is_some()
    }

    pub fn is_over(&self) -> bool {
        self.world().resource::<Fight>().outcome().is_some()
    }

    /// Takes up a weapon or power of the bar.
    pub fn choose(&mut self, slot: u8) {
        self.world_mut().resource_mut::<InputQueue>().push(PlayerInput::Key(Action::Slot(slot)));
    }

    /// Has the AI play the rest of the player's turn.
    pub fn delegate(&mut self) {
        self.world_mut().resource_mut::<Fight>().delegate();
    }
}

/// The renderer would do this, and egui takes the size of the screen from it.
fn size_cameras(app: &mut App) {
    app.add_systems(
        First,
        |window: Single<&Window, With<PrimaryWindow>>, mut cameras: Query<&mut Camera>| {
            for mut camera in &mut cameras {
                camera.computed.target_info = Some(bevy::camera::RenderTargetInfo {
                    physical_size: window.physical_size(),
                    scale_factor: 1.0,
                });
            }
        },
    );
}
