//! The replay's controls, in place of the power bar.

use bevy_egui::egui::{Sense, Ui, vec2};

use crate::client::{
    fight::Replay,
    hud::ShownFight,
    input::{InputQueue, PlayerInput},
    keys::Action,
    theme,
    widgets::{ButtonStyle, gauge},
};

pub fn show(ui: &mut Ui, fight: &ShownFight, replay: &Replay, inputs: &mut InputQueue) {
    let (place, count) = fight.session.place_in_history();
    let last = (count - 1).max(1) as f32;
    ui.add_space(12.0);
    let track = gauge(
        ui,
        ui.available_width(),
        &format!("Replay: step {place} of {}", count - 1),
        place as f32 / last,
        theme::GOLD,
    );
    let track = ui.interact(track.rect, "track".into(), Sense::CLICK | Sense::DRAG);
    let sought = track.interact_pointer_pos().map(|pointer| {
        ((pointer.x - track.rect.left()) / track.rect.width() * last).round() as usize
    });
    inputs.extend(sought.filter(|&sought| sought != place).map(PlayerInput::Seek));
    ui.add_space(12.0);
    let buttons = [
        ("Back a turn", Action::Cursor(0, -1)),
        ("Step back", Action::Cursor(-1, 0)),
        (if replay.running { "Pause" } else { "Play" }, Action::Confirm),
        ("Step forward", Action::Cursor(1, 0)),
        ("Forward a turn", Action::Cursor(0, 1)),
        ("Close", Action::Cancel),
    ];
    let width = ui.available_width() / buttons.len() as f32 - 6.0;
    ui.horizontal(|ui| {
        for (label, action) in buttons {
            fight.key_button(ui, vec2(width, 40.0), label, action, ButtonStyle::Plain, inputs);
        }
    });
}
