//! The log: every event, with every roll and modifier.

use std::mem::replace;

use bevy_egui::egui::{Align, ScrollArea, Ui};

use crate::{
    client::{
        playback::Playback,
        theme,
        widgets::{heading, text},
    },
    preview::Ruler,
    session::{Line, Tone},
};

/// Laying out more than this on every frame would slow a long fight.
const LINES_KEPT: usize = 200;
/// Enough to fill the tallest panel.
const LINES_IN_SIGHT: usize = 48;

pub fn show(ui: &mut Ui, log: &[Line], playback: &Playback, ruler: Ruler) {
    let log = playback.told(log);
    heading(ui, "Log");
    // It shows its end, unless the pointer is on it.
    let is_being_read = ui.rect_contains_pointer(ui.available_rect_before_wrap());
    let kept = if is_being_read { LINES_KEPT } else { LINES_IN_SIGHT };
    // Asking to scroll asks for another frame, so it is done only when something has changed.
    let (id, now) = (ui.id().with("log shown"), (log.len(), ui.available_height()));
    let has_changed = ui.data_mut(|data| replace(data.get_temp_mut_or_default(id), now)) != now;
    ScrollArea::vertical()
        .id_salt(("log", is_being_read))
        .auto_shrink(false)
        .stick_to_bottom(true)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for Line(tone, words) in &log[log.len().saturating_sub(kept)..] {
                let (size, colour) = match *tone {
                    Tone::Heading => (theme::BODY, theme::GOLD),
                    Tone::Turn(side) => (theme::BODY, side.map_or(theme::MUTED, theme::side)),
                    Tone::Harm(kind) => (theme::SMALL, theme::damage(kind)),
                    Tone::Notable | Tone::Decisive => (theme::SMALL, theme::GOLD),
                    Tone::Deed => (theme::SMALL, theme::TEXT),
                    Tone::Detail => (theme::SMALL, theme::MUTED),
                };
                ui.label(text(ruler.reword(words), size, colour));
            }
            if has_changed && !is_being_read {
                ui.scroll_to_cursor(Some(Align::BOTTOM));
            }
        });
}
