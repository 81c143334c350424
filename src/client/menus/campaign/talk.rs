//! Someone's face and words.

use bevy_egui::egui::{Context, Modal, Rect, Sense, Ui, Vec2, vec2};

use crate::{
    campaign::{Speech, Talk},
    client::{
        portraits::paint_portrait,
        theme,
        widgets::{ButtonStyle, as_menu, button, first, text},
    },
    rules::{Battle, Viewer},
};

/// Everyone who speaks in the campaign.
pub struct Speakers(Battle);

impl Speakers {
    pub fn new() -> Self {
        Self(Battle::unstarted(&Talk::cast()))
    }

    pub fn paint_face(&self, ui: &Ui, rect: Rect, id: &str, opacity: f32) {
        let view = self.0.view(Viewer::All);
        if let Some(unit) = view.unit_called(id) {
            paint_portrait(ui.painter(), rect, &view, unit, &Default::default(), opacity);
        }
    }

    /// Fills the width of `ui`.
    pub fn show_speech(
        &self,
        ui: &mut Ui,
        Speech(id, words): &Speech,
        face_size: f32,
        text_size: f32,
    ) {
        let view = self.0.view(Viewer::All);
        let Some(speaker) = view.unit_called(id) else { return };
        ui.horizontal_top(|ui| {
            let (face, _) = ui.allocate_exact_size(Vec2::splat(face_size), Sense::hover());
            self.paint_face(ui, face, id, 1.0);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(text(speaker.name(), text_size - 2.0, theme::side(speaker.side())));
                ui.label(text(words, text_size, theme::TEXT));
            });
        });
    }

    /// Shows the first of `lines` in a dialog. Returns how many of them the player is done with.
    pub fn show_dialog(&self, context: &Context, lines: &[&Speech]) -> usize {
        let Some(line) = lines.first() else { return 0 };
        let dialog = Modal::new("talk".into()).frame(theme::dialog()).backdrop_color(theme::DIMMED);
        let answer = dialog.show(context, |ui| {
            ui.set_width(680.0);
            self.show_speech(ui, line, 120.0, 21.0);
            ui.add_space(10.0);
            let buttons = |ui: &mut Ui| {
                let lit = ButtonStyle::Lit(theme::GOLD);
                let next = first(button(ui, vec2(140.0, 34.0), "Go on", "Enter", lit));
                let skip =
                    button(ui, vec2(160.0, 34.0), "Skip the talk", "Esc", ButtonStyle::Plain);
                if skip.clicked() { lines.len() } else { usize::from(next.clicked()) }
            };
            ui.horizontal(|ui| as_menu(ui, buttons)).inner
        });
        answer.inner
    }
}
