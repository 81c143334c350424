//! A board in a window of its own, with its own egui context for labels and panels.

use bevy::{camera::RenderTarget, ecs::schedule::ScheduleLabel, prelude::*, window::WindowRef};
use bevy_egui::EguiSchedule;

use crate::client::root::egui_camera;

/// On that window, on its board, and on the camera that egui draws it with.
#[derive(Component, Clone, Copy)]
pub struct SecondWindow;

/// Where that window's panels are laid out.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SecondWindowPass;

/// What a board or a camera needs to be in `window`.
pub fn in_second_window(window: Entity) -> impl Bundle {
    (SecondWindow, RenderTarget::Window(WindowRef::Entity(window)))
}

pub fn second_egui_camera(window: Entity) -> impl Bundle {
    (egui_camera(), EguiSchedule::new(SecondWindowPass), in_second_window(window))
}
