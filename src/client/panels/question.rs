//! A dialog with a question and a row of answers.

use bevy_egui::egui::{Context, Modal, ScrollArea, vec2};

use crate::client::{
    theme,
    widgets::{ButtonStyle, as_menu, button, first, text},
};

/// Gives the answer whose button is pressed. The first is the safe one, which has the keyboard.
pub fn ask<T: Clone>(
    context: &Context,
    (title, words): (&str, &str),
    answers: &[(&str, T)],
    escape: T,
) -> Option<T> {
    let dialog = Modal::new(title.to_owned().into()).frame(theme::dialog()).show(context, |ui| {
        ui.set_width(620.0);
        ui.label(text(title, theme::LARGE, theme::TEXT));
        ScrollArea::vertical()
            .max_height(360.0)
            .show(ui, |ui| ui.label(text(words, theme::BODY, theme::MUTED)));
        ui.add_space(10.0);
        let mut chosen = None;
        ui.horizontal(|ui| {
            as_menu(ui, |ui| {
                for (place, (label, answer)) in answers.iter().enumerate() {
                    let look =
                        if place == 0 { ButtonStyle::Lit(theme::GOLD) } else { ButtonStyle::Plain };
                    if first(button(ui, vec2(150.0, 32.0), label, "", look)).clicked() {
                        chosen = Some(answer.clone());
                    }
                }
            })
        });
        chosen
    });
    if dialog.should_close() { Some(escape) } else { dialog.inner }
}
