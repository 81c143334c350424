//! The log: every event, with every roll and modifier.

use bevy_egui::egui::{ScrollArea, Ui};

use super::widgets::{heading, text};
use crate::{
    client::{fight::Fight, theme},
    rules::Event,
};

/// Laying out more than this on every frame would slow a long fight.
const LINES_KEPT: usize = 400;

pub fn show(ui: &mut Ui, fight: &Fight) {
    let (view, log) = (fight.view(), &fight.playback.log);
    heading(ui, "Log");
    ScrollArea::vertical().id_salt("log").auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for line in &log[log.len().saturating_sub(LINES_KEPT)..] {
            let (size, colour) = match line.event {
                Event::RoundBegan { .. } | Event::FightEnded { .. } => (theme::BODY, theme::GOLD),
                Event::TurnBegan { unit } => (
                    theme::BODY,
                    view.units.get(unit.0).map_or(theme::MUTED, |unit| theme::side(unit.side())),
                ),
                Event::Damaged { kind, amount: 1.., .. } => (theme::SMALL, theme::damage(kind)),
                Event::Downed { .. } | Event::Countered { .. } | Event::Afflicted { .. } => {
                    (theme::SMALL, theme::GOLD)
                }
                Event::Used { .. }
                | Event::Attacked { .. }
                | Event::Contest { .. }
                | Event::Check { .. } => (theme::SMALL, theme::TEXT),
                _ => (theme::SMALL, theme::MUTED),
            };
            ui.label(text(&line.text, size, colour));
        }
    });
}
