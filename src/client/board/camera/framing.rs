//! Which part of the map a board shows, and where on the screen.

use bevy::prelude::*;
use bevy_egui::egui::{self, MouseWheelUnit, Pos2, Response, Sense, Ui};

/// The sizes of a cell on the screen, in points.
const SMALLEST_CELL: f32 = 7.0;
const SMALLEST_PLAYABLE_CELL: f32 = 28.0;
const LARGEST_FITTED_CELL: f32 = 84.0;
const LARGEST_CELL: f32 = 140.0;
/// Around a fitted map, in cells.
const MARGIN: f32 = 0.15;

#[derive(Component, Clone, Debug)]
pub struct Framing {
    /// In egui's points.
    screen: egui::Rect,
    /// How much of its top a banner covers, which a fitted map keeps clear of.
    pub banner: f32,
    pixels_per_point: f32,
    /// The part that is worth showing, in cells, as is `middle`.
    map: Rect,
    middle: Vec2,
    /// What it is gliding to.
    goal: Option<Vec2>,
    /// Points to a cell.
    scale: f32,
    /// The least that a cell may shrink to while the map is fitted to the screen; `None` once the player has taken over.
    fitted: Option<f32>,
    /// Pixels to a cell, while real miniatures stand on it. It then moves only by hand.
    fixed: Option<f32>,
}

impl Framing {
    fn new(smallest: f32) -> Self {
        Self {
            screen: egui::Rect::ZERO,
            banner: 0.0,
            pixels_per_point: 1.0,
            map: Rect::new(0.0, 0.0, 1.0, 1.0),
            middle: Vec2::ZERO,
            goal: None,
            scale: smallest,
            fitted: Some(smallest),
            fixed: None,
        }
    }

    /// The whole map if its cells are then large enough to play on, and otherwise the part around `middle`.
    pub fn for_playing(middle: Vec2) -> Self {
        Self { middle, ..Self::new(SMALLEST_PLAYABLE_CELL) }
    }

    pub fn whole_map() -> Self {
        Self::new(SMALLEST_CELL)
    }

    pub fn screen(&self) -> egui::Rect {
        self.screen
    }

    /// Whether it has been given a place on the screen.
    pub fn is_placed(&self) -> bool {
        self.screen.is_positive()
    }

    /// Points to a cell.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// How many times thicker than usual lines are drawn, so that they still show when it is zoomed out.
    pub fn boldness(&self) -> f32 {
        (32.0 / self.scale).max(1.0).round()
    }

    pub fn pixels_per_point(&self) -> f32 {
        self.pixels_per_point
    }

    /// `screen` is the room that egui has left for it.
    pub fn place(&mut self, screen: egui::Rect, pixels_per_point: f32) {
        (self.screen, self.pixels_per_point) = (screen, pixels_per_point);
        self.settle();
    }

    pub(super) fn set_map(&mut self, map: Rect) {
        self.map = map;
        self.settle();
    }

    fn settle(&mut self) {
        if !self.is_placed() {
            return;
        }
        let (mut least, mut most) = (self.map.min, self.map.max);
        if let Some(pixels) = self.fixed {
            (self.scale, self.goal) = (pixels / self.pixels_per_point, None);
        } else if let Some(smallest) = self.fitted {
            let room = vec2(self.screen.width(), self.screen.height() - self.banner);
            let scale = (room / (self.map.size() + 2.0 * MARGIN))
                .min_element()
                .clamp(smallest, LARGEST_FITTED_CELL);
            // Whole pixels keep the art sharp.
            self.scale = (scale * self.pixels_per_point).floor().max(1.0) / self.pixels_per_point;
            let half = (room / self.scale / 2.0 - MARGIN).min(self.map.half_size());
            let lift = vec2(0.0, self.banner / self.scale / 2.0);
            (least, most) = (self.map.min + half - lift, self.map.max - half - lift);
        }
        let within = |point: Vec2| point.max(least).min(most);
        (self.middle, self.goal) = (within(self.middle), self.goal.map(within));
    }

    /// Returns whether it has farther to go.
    pub(super) fn glide(&mut self, seconds: f32) -> bool {
        if let Some(goal) = self.goal {
            self.middle = self.middle.lerp(goal, (seconds * 8.0).min(1.0));
            self.goal.take_if(|_| self.middle.distance(goal) < 0.02);
        }
        self.goal.is_some()
    }

    pub fn to_screen(&self, point: Vec2) -> Pos2 {
        let origin =
            vec2(self.screen.center().x, self.screen.center().y) - self.middle * self.scale;
        let origin = (origin * self.pixels_per_point).round() / self.pixels_per_point;
        (origin + point * self.scale).to_array().into()
    }

    pub fn to_board(&self, point: Pos2) -> Vec2 {
        let offset = point - self.to_screen(Vec2::ZERO);
        vec2(offset.x, offset.y) / self.scale
    }

    /// The part of the map that is on the screen, in cells.
    pub fn visible(&self) -> Rect {
        Rect::from_corners(self.to_board(self.screen.min), self.to_board(self.screen.max))
    }

    /// By so many points.
    pub fn pan(&mut self, by: egui::Vec2) {
        (self.fitted, self.goal) = (None, None);
        self.middle -= vec2(by.x, by.y) / self.scale;
        self.settle();
    }

    pub fn zoom(&mut self, factor: f32, around: Option<Pos2>) {
        if self.is_fixed() {
            return;
        }
        let offset = around.map_or(egui::Vec2::ZERO, |around| around - self.screen.center());
        let offset = vec2(offset.x, offset.y);
        let fixed = self.middle + offset / self.scale;
        self.scale = (self.scale * factor).clamp(SMALLEST_CELL, LARGEST_CELL);
        (self.middle, self.fitted, self.goal) = (fixed - offset / self.scale, None, None);
        self.settle();
    }

    pub fn fix_scale(&mut self, pixels: Option<f32>) {
        self.fixed = pixels;
        self.settle();
    }

    pub(super) fn is_fixed(&self) -> bool {
        self.fixed.is_some()
    }

    pub fn fit(&mut self) {
        self.fitted = Some(SMALLEST_CELL);
        self.settle();
    }

    pub fn jump_to(&mut self, point: Vec2) {
        (self.middle, self.goal) = (point, None);
        self.settle();
    }

    pub fn keep_in_sight(&mut self, point: Vec2) {
        if !self.visible().inflate(-1.0).contains(point) {
            self.goal = Some(point);
            self.settle();
        }
    }
}

/// Gives a board the rest of `ui`. It is a widget like the panels, so egui gives each click to one of them alone.
pub fn widget(ui: &mut Ui, framing: &mut Framing) -> Response {
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
    framing.place(rect, ui.pixels_per_point());
    response
}

/// How far the wheel was turned in this frame. Egui's smoothed figure would carry a turn over a panel on to the board.
pub fn wheel_notches(board: &Response) -> f32 {
    /// How far a touchpad scrolls for one notch, in points.
    const NOTCH: f32 = 40.0;
    let turned = |event: &egui::Event| match event {
        egui::Event::MouseWheel { delta, unit, modifiers, .. } if !modifiers.command => {
            // A browser gives a wheel's notch as many points.
            if *unit == MouseWheelUnit::Point {
                (delta.y / NOTCH).clamp(-1.0, 1.0)
            } else {
                delta.y
            }
        }
        _ => 0.0,
    };
    board.ctx.input(|input| input.events.iter().map(turned).sum())
}

/// By so many notches, and by Ctrl with the wheel, around the pointer if that is on the board.
pub fn zoom_by_wheel(board: &Response, notches: f32, framing: &mut Framing) {
    let factor = board.ctx.input(|input| input.zoom_delta()) * 1.12_f32.powf(notches);
    if board.hovered() && board.ctx.multi_touch().is_none() && factor != 1.0 {
        framing.zoom(factor, board.hover_pos());
    }
}
