//! Dialogs that wait for an answer.

use bevy_egui::egui::{Color32, Context, Modal, ScrollArea, Ui, vec2};

use crate::client::{
    theme,
    widgets::{ButtonStyle, as_menu, button, first, text},
};

/// Gives the answer whose button is pressed. The first is the safe one, which has the keyboard.
pub fn ask<T: Clone>(
    context: &Context,
    title: &str,
    words: &str,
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
                    let look = ButtonStyle::lit_if(place == 0);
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

/// A column of answers under a heading. `backdrop` is the colour of what is behind it.
pub fn menu<'a, T>(
    context: &Context,
    name: &'static str,
    width: f32,
    backdrop: Color32,
    heading: impl FnOnce(&mut Ui),
    answers: impl IntoIterator<Item = (&'a str, T)>,
) -> Option<T> {
    let mut chosen = None;
    let show = |ui: &mut Ui| {
        heading(ui);
        ui.add_space(12.0);
        for (place, (label, answer)) in answers.into_iter().enumerate() {
            let look = ButtonStyle::lit_if(place == 0);
            if first(button(ui, vec2(280.0, 34.0), label, "", look)).clicked() {
                chosen = Some(answer);
            }
        }
        ui.add_space(2.0);
    };
    Modal::new(name.into()).frame(theme::dialog()).backdrop_color(backdrop).show(context, |ui| {
        let screen = context.viewport_rect().size() - vec2(64.0, 64.0);
        ui.set_width(screen.x.min(width));
        ui.set_max_height(screen.y);
        ScrollArea::both().show(ui, |ui| ui.vertical_centered(|ui| as_menu(ui, show)))
    });
    chosen
}
