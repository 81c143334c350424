//! Fields to fill in. Each shows the value that it is given, and returns a new one once that is settled.

pub mod amount;
mod psi;
mod unit;

use std::{
    fmt::{self, Display},
    hash::Hash,
};

use bevy_egui::egui::{self, Align2, Button, ComboBox, TextEdit, TextWrapMode, Ui, vec2};
pub use unit::{SheetEdit, unit_form};

use super::{
    theme,
    widgets::{line_in, text},
};

/// A line of text, which is settled by Enter or by leaving it.
pub fn entry(ui: &mut Ui, id: impl Hash + fmt::Debug, current: &str, width: f32) -> Option<String> {
    let id = ui.id().with(id);
    let mut typed =
        ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| current.into());
    let mut field = TextEdit::singleline(&mut typed)
        .id(id)
        .desired_width(width)
        .font(theme::font(14.0))
        .show(ui);
    if field.response.gained_focus() {
        field
            .state
            .cursor
            .set_char_range(Some(egui::text::CCursorRange::select_all(&field.galley)));
        field.state.store(ui.ctx(), id);
    }
    if field.response.has_focus() {
        ui.data_mut(|data| _ = data.insert_temp(id, typed.clone()));
    }
    let cancelled = ui.input(|input| input.key_pressed(egui::Key::Escape));
    (field.response.lost_focus() && !cancelled && typed != current).then_some(typed)
}

/// As [`entry`], for what has to be read. The error says what was typed and why it will not do.
pub fn parsed<T: Display, E: Display>(
    ui: &mut Ui,
    id: impl Hash + fmt::Debug,
    current: &T,
    width: f32,
    read: impl Fn(&str) -> Result<T, E>,
) -> Option<Result<T, String>> {
    entry(ui, id, &current.to_string(), width)
        .map(|typed| read(typed.trim()).map_err(|why| format!("\"{typed}\" will not do: {why}")))
}

pub fn number(
    ui: &mut Ui,
    id: impl Hash + fmt::Debug,
    current: i32,
) -> Option<Result<i32, String>> {
    parsed(ui, id, &current, 34.0, |typed| typed.parse().map_err(|_| "it is not a whole number"))
}

pub fn decimal(
    ui: &mut Ui,
    id: impl Hash + fmt::Debug,
    current: f32,
) -> Option<Result<f32, String>> {
    parsed(ui, id, &current, 48.0, |typed| {
        typed
            .replace(',', ".")
            .parse()
            .ok()
            .filter(|number: &f32| number.is_finite())
            .ok_or("it is not a number")
    })
}

/// A pair of buttons that take one off or put one on.
pub fn stepper(ui: &mut Ui) -> Option<i32> {
    [("-", -1), ("+", 1)].into_iter().fold(None, |step, (sign, by)| {
        ui.add(Button::new(sign).min_size(vec2(22.0, 0.0))).clicked().then_some(by).or(step)
    })
}

/// A choice with the name of its variant.
pub fn named<T: fmt::Debug>(choice: T) -> (T, String) {
    let name = format!("{choice:?}");
    (choice, name)
}

pub fn list<T>(
    ui: &mut Ui,
    id: impl Hash + fmt::Debug,
    shown: impl Into<String>,
    choices: impl IntoIterator<Item = (T, String)>,
) -> Option<T> {
    let show = |ui: &mut Ui| {
        choices.into_iter().fold(None, |chosen, (choice, words)| {
            ui.selectable_label(false, words).clicked().then_some(choice).or(chosen)
        })
    };
    ComboBox::from_id_salt(id)
        .width(40.0)
        .height(420.0)
        .selected_text(shown.into())
        .show_ui(ui, show)
        .inner
        .flatten()
}

/// A line of a form, with its name in the margin. Words that are too long for it are cut short.
pub fn row<T>(ui: &mut Ui, name: &str, fields: impl FnOnce(&mut Ui) -> T) -> T {
    let line = |ui: &mut Ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(66.0, 22.0), egui::Sense::hover());
        line_in(ui, rect, Align2::LEFT_CENTER, name, theme::SMALL, theme::MUTED);
        ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
        fields(ui)
    };
    ui.horizontal(line).inner
}

/// Things that are listed, each of which can be taken off the list.
pub fn chips<T>(ui: &mut Ui, things: impl IntoIterator<Item = (T, String)>) -> Option<T> {
    things.into_iter().fold(None, |gone, (thing, words)| {
        ui.add(Button::new((words, "×")).truncate())
            .on_hover_text("Take it off")
            .clicked()
            .then_some(thing)
            .or(gone)
    })
}

pub fn note(ui: &mut Ui, words: &str) {
    ui.label(text(words, theme::SMALL, theme::MUTED));
}
