//! What a lesson has to say, on a banner over the board.

use bevy_egui::egui::{Align, Area, Context, Frame, Layout, Margin, Rect, Stroke, Ui, vec2};

use super::ShownFight;
use crate::client::{
    input::InputQueue,
    keys::Action,
    theme,
    widgets::{ButtonStyle, text},
};

pub fn show(context: &Context, banner: Rect, fight: &ShownFight, inputs: &mut InputQueue) {
    let said = fight.coach.as_ref().and_then(|coach| coach.words.as_ref());
    let Some((words, _)) = said.filter(|_| fight.is_told() || !fight.is_guided()) else { return };
    let frame = Frame::new()
        .fill(theme::RAISED)
        .stroke(Stroke::new(1.0, theme::EDGE))
        .corner_radius(6.0)
        .inner_margin(Margin::symmetric(10, 3));
    Area::new("lesson".into()).fixed_pos(banner.min + vec2(6.0, 4.0)).fade_in(false).show(
        context,
        |ui| {
            frame.show(ui, |ui| {
                let size = banner.size() - vec2(34.0, 14.0);
                ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                    ui.set_min_size(size);
                    show_words(ui, words, fight, inputs);
                });
            });
        },
    );
}

fn show_words(ui: &mut Ui, words: &str, fight: &ShownFight, inputs: &mut InputQueue) {
    if fight.awaits_reading() {
        let look = ButtonStyle::Lit(theme::GOLD);
        fight.key_button(ui, vec2(120.0, 40.0), "Go on", Action::Confirm, look, inputs);
    }
    ui.with_layout(Layout::top_down(Align::Min), |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.label(text(words, 17.0, theme::TEXT));
        let advice = if fight.is_guided() {
            fight.prompt(&fight.preferences.bindings).unwrap_or_default().words
        } else {
            "You are on your own now.".into()
        };
        ui.label(text(advice, theme::BODY, theme::GOLD));
    });
}
