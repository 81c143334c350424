//! The few widgets that the panels are made of.
//!
//! They take the keyboard only in menus. In a fight, Tab, Space and Enter belong to the game.

use std::ops::RangeInclusive;

use bevy_egui::egui::{
    Align2, Color32, CursorIcon, Id, Painter, Pos2, Rect, Response, RichText, Sense, Stroke,
    StrokeKind, Ui, Vec2, text::LayoutJob, vec2,
};

use super::theme;
pub use crate::content::sentence;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ButtonStyle {
    Plain,
    /// Chosen, or the thing to press next.
    Lit(Color32),
    /// It would be refused. It can still be pressed, to learn why.
    Dim,
}

impl ButtonStyle {
    pub fn lit_if(is_lit: bool) -> Self {
        if is_lit { Self::Lit(theme::GOLD) } else { Self::Plain }
    }

    pub fn ink(self, colour: Color32) -> Color32 {
        if self == Self::Dim { theme::faded(colour, 0.45) } else { colour }
    }
}

pub fn text(words: impl Into<String>, size: f32, colour: Color32) -> RichText {
    RichText::new(words).font(theme::font(size)).color(colour)
}

pub fn text_width(ui: &Ui, words: String, size: f32) -> f32 {
    ui.painter().layout_no_wrap(words, theme::font(size), theme::TEXT).size().x
}

/// The words and the colour for what came of a request.
pub fn notice_line(notice: &Result<String, String>) -> (String, Color32) {
    match notice {
        Ok(words) => (words.clone(), theme::GOOD),
        Err(why) => (format!("Not done: {}.", why.trim_end_matches('.')), theme::HARM),
    }
}

pub fn heading(ui: &mut Ui, words: &str) {
    ui.label(text(words.to_uppercase(), 12.0, theme::MUTED).extra_letter_spacing(1.5));
}

/// Makes the buttons that `show` adds ones that the keyboard moves between.
pub fn as_menu<T>(ui: &mut Ui, show: impl FnOnce(&mut Ui) -> T) -> T {
    ui.data_mut(|data| data.insert_temp(Id::new(MENU), ()));
    let shown = show(ui);
    ui.data_mut(|data| data.remove::<()>(Id::new(MENU)));
    shown
}

const MENU: &str = "menu";

/// The button of a menu that has the keyboard while no other does.
pub fn first(response: Response) -> Response {
    if response
        .ctx
        .memory(|memory| memory.focused().is_none() && memory.allows_interaction(response.layer_id))
    {
        response.request_focus();
        response.ctx.request_repaint();
    }
    response
}

/// A blank button, for the caller to paint on.
pub fn tile(ui: &mut Ui, size: Vec2, look: ButtonStyle) -> Response {
    let in_menu = ui.data(|data| data.get_temp::<()>(Id::new(MENU)).is_some());
    let (rect, response) =
        ui.allocate_exact_size(size, if in_menu { Sense::click() } else { Sense::CLICK });
    if response.has_focus() {
        ui.painter().rect_stroke(rect, 5.0, Stroke::new(2.0, theme::TEXT), StrokeKind::Outside);
    }
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    let (fill, edge) = match look {
        ButtonStyle::Plain => (theme::RAISED, theme::EDGE),
        ButtonStyle::Lit(colour) => {
            (theme::RAISED.lerp_to_gamma(theme::EDGE, 0.5).lerp_to_gamma(colour, 0.06), colour)
        }
        ButtonStyle::Dim => (theme::PANEL, theme::RAISED),
    };
    let fill = if response.hovered() { fill.lerp_to_gamma(theme::TEXT, 0.08) } else { fill };
    ui.painter().rect(
        rect,
        5.0,
        fill,
        Stroke::new(if matches!(look, ButtonStyle::Lit(_)) { 2.5 } else { 1.5 }, edge),
        StrokeKind::Inside,
    );
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// One line of words in `rect`, cut short with an ellipsis if it must be.
pub fn line_in(ui: &Ui, rect: Rect, anchor: Align2, words: &str, size: f32, colour: Color32) {
    let mut job = LayoutJob::simple(words.into(), theme::font(size), colour, rect.width());
    (job.wrap.max_rows, job.wrap.break_anywhere) = (1, true);
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(anchor.align_size_within_rect(galley.size(), rect).min, galley, colour);
}

/// A button that shows the key that does the same.
pub fn button(ui: &mut Ui, size: Vec2, label: &str, key: &str, look: ButtonStyle) -> Response {
    let response = tile(ui, size, look);
    let inside = response.rect.shrink2(vec2(8.0, 0.0));
    let type_size = if size.y < 26.0 { theme::SMALL } else { theme::BODY };
    let anchor = if key.is_empty() { Align2::CENTER_CENTER } else { Align2::LEFT_CENTER };
    line_in(ui, inside, anchor, label, type_size, look.ink(theme::TEXT));
    line_in(ui, inside, Align2::RIGHT_CENTER, key, theme::SMALL, look.ink(theme::GOLD));
    response
}

/// Words over a bar, of which `filled` is lit, from 0 to 1.
pub fn paint_progress(painter: &Painter, middle: Pos2, words: &str, filled: RangeInclusive<f32>) {
    painter.text(middle, Align2::CENTER_BOTTOM, words, theme::font(theme::BODY), theme::TEXT);
    let width = (painter.clip_rect().width() * 0.7).min(280.0);
    let bar = Rect::from_center_size(middle + vec2(0.0, 14.0), vec2(width, 6.0));
    let [left, right] = [filled.start(), filled.end()]
        .map(|share| bar.left() + bar.width() * share.clamp(0.0, 1.0));
    painter.rect_filled(bar, 3.0, theme::RAISED);
    painter.rect_filled(bar.with_min_x(left).with_max_x(right), 3.0, theme::PSI);
}

pub fn gauge(ui: &mut Ui, width: f32, words: &str, share: f32, colour: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, 20.0), Sense::hover());
    ui.painter().rect_filled(rect, 3.0, theme::NIGHT);
    let filled = rect.with_max_x(rect.left() + rect.width() * share.clamp(0.0, 1.0));
    ui.painter().rect_filled(filled, 3.0, colour.lerp_to_gamma(theme::NIGHT, 0.55));
    line_in(
        ui,
        rect.shrink2(vec2(6.0, 0.0)),
        Align2::LEFT_CENTER,
        words,
        theme::SMALL,
        theme::TEXT,
    );
    response
}
