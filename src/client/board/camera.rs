//! Which part of the map is on the screen.

use bevy_egui::egui::{Pos2, Rect, Vec2, vec2};

use crate::grid::Map;

/// The sizes of a cell on the screen, in points.
const SMALLEST_CELL: f32 = 7.0;
const SMALLEST_PLAYABLE_CELL: f32 = 26.0;
const LARGEST_FITTED_CELL: f32 = 72.0;
const LARGEST_CELL: f32 = 140.0;

#[derive(Clone, Debug)]
pub struct Camera {
    screen: Rect,
    /// The point of the map in the middle of the screen, in cells.
    middle: Pos2,
    /// Where `middle` is gliding to.
    goal: Option<Pos2>,
    pub scale: f32,
    /// The least that a cell may shrink to while the map is fitted to the screen; `None` once
    /// the player has taken over.
    fitted: Option<f32>,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            screen: Rect::ZERO,
            middle: Pos2::ZERO,
            goal: None,
            scale: 1.0,
            fitted: Some(SMALLEST_PLAYABLE_CELL),
        }
    }
}

impl Camera {
    /// Settles what is shown in `screen` this frame.
    pub fn frame(&mut self, screen: Rect, map: &Map, seconds: f32) {
        self.screen = screen;
        let size = vec2(map.width() as f32, map.height() as f32);
        if let Some(goal) = self.goal {
            self.middle = self.middle.lerp(goal, (seconds * 8.0).min(1.0));
            self.goal = self.goal.filter(|_| self.middle.distance(goal) > 0.02);
        }
        let mut margin = Vec2::ZERO;
        if let Some(smallest) = self.fitted {
            self.scale = (screen.size() / (size + Vec2::splat(0.4)))
                .min_elem()
                .clamp(smallest, LARGEST_FITTED_CELL)
                .floor();
            margin = (screen.size() / self.scale / 2.0).min(size / 2.0);
        }
        let within = |point: Pos2| point.clamp(margin.to_pos2(), (size - margin).to_pos2());
        (self.middle, self.goal) = (within(self.middle), self.goal.map(within));
    }

    pub fn is_gliding(&self) -> bool {
        self.goal.is_some()
    }

    pub fn screen(&self) -> Rect {
        self.screen
    }

    pub fn to_screen(&self, point: Pos2) -> Pos2 {
        (self.screen.center() - self.middle.to_vec2() * self.scale).round()
            + point.to_vec2() * self.scale
    }

    pub fn to_board(&self, point: Pos2) -> Pos2 {
        ((point - self.to_screen(Pos2::ZERO)) / self.scale).to_pos2()
    }

    /// The part of the map that is on the screen, in cells.
    pub fn visible(&self) -> Rect {
        Rect::from_min_max(self.to_board(self.screen.min), self.to_board(self.screen.max))
    }

    pub fn pan(&mut self, by: Vec2) {
        (self.fitted, self.goal) = (None, None);
        self.middle -= by / self.scale;
    }

    pub fn zoom(&mut self, factor: f32, around: Option<Pos2>) {
        let offset = around.map_or(Vec2::ZERO, |around| around - self.screen.center());
        let fixed = self.middle + offset / self.scale;
        self.scale = (self.scale * factor).clamp(SMALLEST_CELL, LARGEST_CELL);
        (self.middle, self.fitted, self.goal) = (fixed - offset / self.scale, None, None);
    }

    pub fn fit(&mut self) {
        self.fitted = Some(SMALLEST_CELL);
    }

    pub fn jump_to(&mut self, point: Pos2) {
        (self.middle, self.goal) = (point, None);
    }

    pub fn keep_in_sight(&mut self, point: Pos2) {
        if !self.visible().shrink(1.0).contains(point) {
            self.goal = Some(point);
        }
    }
}
