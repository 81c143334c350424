//! Choosing a lesson.

use bevy_egui::egui::{Align, Align2, Layout, Ui, UiBuilder, vec2};

use super::{
    MenuAction, Shell,
    layout::{column, title},
    preview,
};
use crate::{
    campaign::Course,
    client::{
        theme,
        widgets::{ButtonStyle, first, line_in, text, tile},
    },
};

pub fn show(ui: &mut Ui, shell: &mut Shell) -> Option<MenuAction> {
    let (mut choice, lessons) = (title(ui, "Lessons", None), &Course::shipped().lessons);
    let next =
        lessons.iter().position(|name| !shell.profile.records.lessons.contains(name)).unwrap_or(0);
    for (row, names) in lessons.chunks(5).enumerate() {
        ui.horizontal(|ui| {
            for (place, name) in (5 * row..).zip(names) {
                if column(ui, 232.0, |ui| show_card(ui, shell, place, name, place == next)) {
                    choice = Some(MenuAction::Lesson(place));
                }
            }
        });
        ui.add_space(8.0);
    }
    choice
}

/// Returns whether it was pressed.
fn show_card(
    ui: &mut Ui,
    shell: &mut Shell,
    place: usize,
    name: &'static str,
    is_next: bool,
) -> bool {
    let is_done = shell.profile.records.lessons.contains(name);
    let (file, subject) = shell.shown(name);
    let picture = preview::show(ui, subject, vec2(232.0, 150.0));
    let card = tile(ui, vec2(232.0, 104.0), ButtonStyle::lit_if(is_next));
    let inside = card.rect.shrink2(vec2(12.0, 8.0));
    let face =
        &mut ui.new_child(UiBuilder::new().max_rect(inside).layout(Layout::top_down(Align::Min)));
    face.label(text(format!("{}  {}", place + 1, file.level.name), theme::LARGE, theme::TEXT));
    if is_done {
        line_in(face, inside, Align2::RIGHT_BOTTOM, "Done", theme::BODY, theme::GOOD);
    }
    face.label(text(&file.level.briefing, 14.0, theme::MUTED));
    if is_next { first(card) } else { card }.clicked() || picture.clicked()
}
