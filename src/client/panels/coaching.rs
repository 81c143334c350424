//! What a lesson has to say, over the board.

use bevy_egui::egui::{Align, Layout, Ui, vec2};

use crate::client::{
    fight::Fight,
    input::{
        controls::Action,
        handling::{InputQueue, PlayerInput},
    },
    theme,
    widgets::{ButtonStyle, button, text},
};

pub fn show(ui: &mut Ui, fight: &Fight, inputs: &mut InputQueue) {
    let Some((words, _)) = fight
        .coach
        .as_ref()
        .and_then(|coach| coach.words.as_ref())
        .filter(|_| fight.playback.is_idle() || !fight.is_guided())
    else {
        return;
    };
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if fight.is_being_told() {
            let next = button(
                ui,
                vec2(120.0, 40.0),
                "Go on",
                &fight.key(Action::Confirm),
                ButtonStyle::Lit(theme::GOLD),
            );
            inputs.extend(next.clicked().then_some(PlayerInput::Key(Action::Confirm)));
        }
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            ui.label(text(words, 18.0, theme::TEXT));
            let advice = if fight.is_guided() {
                fight.prompt().unwrap_or_default().words
            } else {
                "You are on your own now.".into()
            };
            ui.label(text(advice, theme::BODY, theme::GOLD));
        });
    });
}
