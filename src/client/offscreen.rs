//! The game's own share of a frame, with no window or graphics card, for benchmarks and tests.

use bevy_egui::egui::{Context, Event, RawInput, Rect, Vec2, pos2, vec2};

use super::{
    LaunchOptions,
    fight::Fight,
    input::{
        controls::Action,
        handling::{InputQueue, PlayerInput, heed},
    },
    panels::draw_fight,
    theme,
};
use crate::storage::LevelFile;

const SCREEN: Vec2 = vec2(1920.0, 1080.0);

pub struct Offscreen {
    context: Context,
    fight: Fight,
    inputs: InputQueue,
}

impl Offscreen {
    pub fn playing(file: &LevelFile) -> Self {
        let launch = LaunchOptions { seed: Some(0), ..LaunchOptions::default() };
        let commanders: Vec<_> =
            launch.seats(file.level.sides.len()).iter().map(|seat| seat.commander).collect();
        Self {
            context: Context::default(),
            fight: Fight::new(file, Some(&commanders), launch),
            inputs: InputQueue::default(),
        }
    }

    pub fn is_waiting_for_player(&self) -> bool {
        self.fight.in_hand().is_some()
    }

    pub fn is_over(&self) -> bool {
        self.fight.outcome().is_some()
    }

    /// Takes up a weapon or power of the bar.
    pub fn choose(&mut self, slot: u8) {
        self.inputs.push(PlayerInput::Key(Action::Slot(slot)));
    }

    /// Has the AI play the rest of the player's turn.
    pub fn delegate(&mut self) {
        self.fight.delegate();
    }

    /// Input, rules, layout and tessellation, with the mouse at these shares of the screen. Returns the meshes made.
    pub fn frame(&mut self, (x, y): (f32, f32)) -> usize {
        for intent in self.inputs.drain(..) {
            heed(&mut self.fight, intent);
        }
        self.fight.advance(1.0 / 60.0);
        let size = SCREEN / self.context.zoom_factor();
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(pos2(0.0, 0.0), size)),
            events: vec![Event::PointerMoved((size * vec2(x, y)).to_pos2())],
            ..RawInput::default()
        };
        let mut output = self.context.run_ui(input, |ui| {
            draw_fight(
                &mut theme::root(ui.ctx(), SCREEN, 0, theme::LEAST_ROOM),
                &mut self.fight,
                &mut self.inputs,
            )
        });
        output.textures_delta.clear();
        self.context.tessellate(output.shapes, output.pixels_per_point).len()
    }
}
