//! What all the screens have in common.

use bevy_egui::egui::{
    Align, Align2, CentralPanel, Context, Layout, Modal, Rect, Response, ScrollArea, Ui, UiBuilder,
    Vec2, vec2,
};

use super::MenuAction;
use crate::client::{
    states::Screen,
    theme,
    widgets::{ButtonStyle, as_menu, button, line_in, notice_line, text, text_width, tile},
};

/// The room that a screen is laid out in.
pub const PAGE: Vec2 = vec2(1200.0, 672.0);

pub fn page(
    root: &mut Ui,
    screen: Screen,
    show: impl FnOnce(&mut Ui) -> Option<MenuAction>,
) -> Option<MenuAction> {
    // It has no fill, so that boards show through.
    CentralPanel::no_frame()
        .show(root, |ui| {
            let whole = ui.max_rect();
            ScrollArea::both()
                .id_salt(screen)
                .auto_shrink(false)
                .show(ui, |ui| {
                    let margin = ((whole.size() - PAGE) / 2.0).max(Vec2::splat(8.0));
                    let room = UiBuilder::new()
                        .id_salt(screen)
                        .max_rect(Rect::from_min_size(ui.cursor().min + margin, PAGE));
                    ui.scope_builder(room, |ui| {
                        ui.spacing_mut().item_spacing = vec2(8.0, 6.0);
                        as_menu(ui, show)
                    })
                    .inner
                })
                .inner
        })
        .inner
}

/// A screen's title, with the way back and the last notice.
pub fn title(
    ui: &mut Ui,
    words: &str,
    notice: Option<&Result<String, String>>,
) -> Option<MenuAction> {
    let back = ui.horizontal(|ui| {
        let back = button(ui, vec2(90.0, 34.0), "Back", "", ButtonStyle::Plain).clicked();
        ui.add_space(8.0);
        ui.label(text(words, theme::TITLE, theme::TEXT));
        let (words, colour) = notice.map_or((String::new(), theme::TEXT), notice_line);
        let rest = ui.available_rect_before_wrap();
        let galley =
            ui.painter().layout(words, theme::font(theme::BODY), colour, rest.width() - 16.0);
        ui.painter().galley(
            Align2::RIGHT_CENTER.align_size_within_rect(galley.size(), rest).min,
            galley,
            colour,
        );
        back
    });
    ui.add_space(8.0);
    back.inner.then_some(MenuAction::Back)
}

pub fn column<T>(ui: &mut Ui, width: f32, show: impl FnOnce(&mut Ui) -> T) -> T {
    ui.allocate_ui_with_layout(
        vec2(width, ui.available_height()),
        Layout::top_down(Align::Min),
        |ui| {
            ui.set_width(width);
            show(ui)
        },
    )
    .inner
}

/// A wide button, with a line of explanation under its name.
pub fn card(ui: &mut Ui, name: &str, words: &str, look: ButtonStyle) -> Response {
    let response = tile(ui, vec2(ui.available_width() - 4.0, 56.0), look);
    let (top, bottom) = response.rect.shrink2(vec2(14.0, 6.0)).split_top_bottom_at_fraction(0.56);
    line_in(ui, top, Align2::LEFT_CENTER, name, theme::LARGE, look.ink(theme::TEXT));
    line_in(ui, bottom, Align2::LEFT_CENTER, words, theme::SMALL, theme::MUTED);
    response
}

/// A row of buttons, of which one is chosen. Returns one that is pressed.
pub fn options<T: PartialEq>(
    ui: &mut Ui,
    now: &T,
    all: impl IntoIterator<Item = (T, String)>,
) -> Option<T> {
    ui.horizontal_wrapped(|ui| {
        all.into_iter().fold(None, |pressed, (option, label)| {
            let width = text_width(ui, label.clone(), theme::BODY).min(220.0) + 32.0;
            let response =
                button(ui, vec2(width, 30.0), &label, "", ButtonStyle::lit_if(option == *now));
            if option == *now {
                ui.painter().circle_filled(
                    response.rect.left_center() + vec2(8.0, 0.0),
                    2.5,
                    theme::GOLD,
                );
            }
            response.clicked().then_some(option).or(pressed)
        })
    })
    .inner
}

pub fn show_complaints(context: &Context, complaints: &mut Vec<String>) {
    let Some(complaint) = complaints.first() else { return };
    let dialog = Modal::new("complaint".into()).frame(theme::dialog()).show(context, |ui| {
        ui.set_width(560.0);
        ui.label(text("Trouble with a file", theme::LARGE, theme::HARM));
        ui.label(complaint);
        ui.add_space(10.0);
        let noted =
            as_menu(ui, |ui| button(ui, vec2(140.0, 34.0), "Go on", "", ButtonStyle::Plain));
        noted.request_focus();
        noted.clicked()
    });
    if dialog.inner {
        complaints.remove(0);
    }
}
