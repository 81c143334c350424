//! The panels around the board.

mod coaching;
mod details;
pub mod help;
pub mod log;
mod odds;
pub mod order;
mod power_bar;
mod replay_bar;
mod script_bar;
mod sheet;
mod shown_fight;
mod status;
pub mod summary;

use bevy_egui::egui::{self, CentralPanel, Frame, Margin, Panel, PointerButton, Ui};
pub use shown_fight::ShownFight;

use super::{
    board::{self, Framing, Pointer},
    input::{InputQueue, PlayerInput},
    keys::Action,
    theme,
};

/// With these, the board has over two thirds of a 1280x720 window.
const SIDE_WIDTH: f32 = 256.0;
const BAR_HEIGHT: f32 = 118.0;
const BANNER_HEIGHT: f32 = 76.0;

fn frame() -> Frame {
    Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(8, 4))
}

pub fn fixed(panel: Panel, size: f32) -> Panel {
    panel.resizable(false).exact_size(size).frame(frame())
}

pub fn draw_fight(
    root: &mut Ui,
    fight: &ShownFight,
    framing: &mut Framing,
    inputs: &mut InputQueue,
) {
    fixed(Panel::right("side"), SIDE_WIDTH)
        .frame(Frame::NONE)
        .show(root, |ui| show_side(ui, fight, inputs));
    fixed(Panel::bottom("bar"), BAR_HEIGHT).show(root, |ui| match (&fight.replay, &fight.script) {
        (Some(replay), _) => replay_bar::show(ui, fight, replay, inputs),
        (_, Some(_)) => script_bar::show(ui, fight, inputs),
        _ => {
            ui.spacing_mut().item_spacing.y = 3.0;
            status::show(ui, fight);
            power_bar::show(ui, fight, inputs);
        }
    });
    let has_banner = fight.coach.is_some() && fight.replay.is_none();
    if has_banner {
        framing.banner = BANNER_HEIGHT;
    }
    CentralPanel::no_frame().show(root, |ui| show_board(ui, fight, framing, inputs));
    if has_banner {
        coaching::show(
            root.ctx(),
            framing.screen().with_max_y(framing.screen().top() + BANNER_HEIGHT),
            fight,
            inputs,
        );
    }
}

fn show_side(ui: &mut Ui, fight: &ShownFight, inputs: &mut InputQueue) {
    let (view, table_view) = (fight.view(), fight.session.table_view);
    Panel::top("order").resizable(false).frame(frame()).show(ui, |ui| {
        let portraits = &fight.session.extras.portraits;
        order::show(ui, &view, fight.playback, table_view, portraits, fight.selection.cell())
    });
    fixed(Panel::bottom("buttons"), 34.0).show(ui, |ui| order::show_buttons(ui, fight, inputs));
    CentralPanel::default().frame(frame()).show(ui, |ui| {
        sheet::show(ui, fight, inputs);
        ui.separator();
        // The odds of an aim need the log's room.
        let has_log = fight.selection.preview.victims.is_empty();
        let height = ui.available_height() - if has_log { 110.0 } else { 0.0 };
        details::show(ui, fight, height.max(40.0));
        if has_log {
            ui.separator();
            log::show(
                ui,
                fight.session.log(view.viewer),
                fight.playback,
                fight.preferences.ruler(&view),
            );
        }
    });
}

fn show_board(ui: &mut Ui, fight: &ShownFight, framing: &mut Framing, inputs: &mut InputQueue) {
    let response = board::widget(ui, framing);
    let has_moved = ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO);
    let pointer = Pointer::on(&response, framing);
    if has_moved || response.clicked() || !fight.selection.by_keys {
        inputs.push(PlayerInput::Point(pointer.at));
    }
    if pointer.confirms && fight.script.is_none() && fight.replay.is_none() {
        inputs.push(PlayerInput::Key(Action::Confirm));
    } else if response.clicked_by(PointerButton::Secondary) {
        inputs.push(PlayerInput::Back);
    } else if response.dragged() && !pointer.is_pinching {
        framing.pan(response.drag_delta());
    }
    board::zoom_by_wheel(&response, board::wheel_notches(&response), framing);
}
