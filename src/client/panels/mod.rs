//! The panels around the board.

mod coaching;
mod details;
pub mod dialogs;
mod help;
mod log;
mod odds;
mod order;
mod power_bar;
pub mod question;
mod replay_bar;
mod script_bar;
mod sheet;
mod status;
mod summary;

use bevy_egui::egui::{CentralPanel, Frame, Margin, Panel, Ui};

use super::{board, fight::Fight, input::handling::InputQueue, theme};

fn frame() -> Frame {
    Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(10, 6))
}

pub fn fixed(panel: Panel, size: f32) -> Panel {
    panel.resizable(false).exact_size(size).frame(frame())
}

pub fn draw_fight(root: &mut Ui, fight: &mut Fight, inputs: &mut InputQueue) {
    fixed(Panel::top("order"), 46.0).show(root, |ui| order::show(ui, fight, inputs));
    let side = root.available_height();
    fixed(Panel::right("side"), 320.0).frame(Frame::NONE).show(root, |ui| {
        fixed(Panel::top("sheet"), 206.0).show(ui, |ui| sheet::show(ui, fight, inputs));
        // The odds of an aim need the log's room.
        let share = if fight.selection.preview.victims.is_empty() { 0.52 } else { 1.0 };
        fixed(Panel::top("details"), (side - 206.0) * share)
            .show(ui, |ui| details::show(ui, fight));
        if share < 1.0 {
            CentralPanel::default().frame(frame()).show(ui, |ui| log::show(ui, fight));
        }
    });
    fixed(Panel::bottom("bar"), 132.0).show(root, |ui| match (&fight.replay, &fight.script) {
        (Some(replay), _) => replay_bar::show(ui, fight, replay, inputs),
        (_, Some(_)) => script_bar::show(ui, fight, inputs),
        _ => {
            status::show(ui, fight);
            power_bar::show(ui, fight, inputs);
        }
    });
    if fight.coach.is_some() && fight.replay.is_none() {
        fixed(Panel::top("coach"), 80.0)
            .frame(frame().fill(theme::RAISED))
            .show(root, |ui| coaching::show(ui, fight, inputs));
    }
    CentralPanel::no_frame().show(root, |ui| board::show(ui, fight, inputs));
}
