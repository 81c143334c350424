//! The screens, and the panels around the board.

mod details;
mod log;
mod menu;
mod order;
mod power_bar;
mod script_bar;
mod sheet;
mod status;
pub mod widgets;

use bevy::{prelude::*, window::PrimaryWindow};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{CentralPanel, Frame, Margin, Panel, Ui},
};
pub use menu::{Choice, Menu};

use super::{Launch, board, fight::Fight, intents::Intents, theme};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw_screen);
}

fn draw_screen(
    mut contexts: EguiContexts,
    window: Single<&Window, With<PrimaryWindow>>,
    mut fight: Option<ResMut<Fight>>,
    (menu, options): (Res<Menu>, Res<Launch>),
    mut intents: ResMut<Intents>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let root = &mut theme::root(context, &window);
    match fight.as_deref_mut() {
        Some(fight) => {
            draw_fight(root, fight, &mut intents);
            menu.show_overlay(context, fight, &mut intents);
        }
        None => menu.show_levels(root, options.difficulty, &mut intents),
    }
    Ok(())
}

pub fn draw_fight(root: &mut Ui, fight: &mut Fight, intents: &mut Intents) {
    let fixed = |panel: Panel, size: f32| {
        panel
            .resizable(false)
            .exact_size(size)
            .frame(Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(10, 6)))
    };
    fixed(Panel::top("order"), 46.0).show(root, |ui| order::show(ui, fight, intents));
    let side = root.available_height();
    fixed(Panel::right("side"), 320.0).frame(Frame::NONE).show(root, |ui| {
        fixed(Panel::top("sheet"), 206.0).show(ui, |ui| sheet::show(ui, fight, intents));
        fixed(Panel::top("details"), (side - 206.0) * 0.42).show(ui, |ui| details::show(ui, fight));
        let frame = Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(10, 6));
        CentralPanel::default().frame(frame).show(ui, |ui| log::show(ui, fight));
    });
    fixed(Panel::bottom("bar"), 132.0).show(root, |ui| {
        if fight.script.is_some() {
            return script_bar::show(ui, fight, intents);
        }
        status::show(ui, fight);
        power_bar::show(ui, fight, intents);
    });
    CentralPanel::no_frame().show(root, |ui| board::show(ui, fight, intents));
}
