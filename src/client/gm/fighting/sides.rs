//! Who runs each side, and whose dice are real.

use bevy_egui::egui::{self, Align2, Ui, vec2};

use crate::{
    client::{
        forms::{list, note},
        gm::{TableContents, requests::Request},
        theme,
        widgets::{ButtonStyle, button, line_in},
    },
    content::SideId,
    rules::View,
    session::{Commander, Seat},
};

/// The seats that the next fight will start with.
#[derive(Default)]
pub struct Lineup(Vec<Seat>);

impl Lineup {
    pub fn seats(&self, sides: usize) -> Vec<Seat> {
        (0..sides).map(|side| self.0.get(side).copied().unwrap_or(Seat::usual(side))).collect()
    }

    pub fn show(&mut self, ui: &mut Ui, contents: &TableContents, requests: &mut Vec<Request>) {
        let level = contents.draft.level();
        if level.units.is_empty() {
            ui.label("Place some units first, on the Units tab.");
            return;
        }
        self.0 = self.seats(level.sides.len());
        show_seats(ui, &contents.view, &mut self.0);
        ui.add_space(6.0);
        let size = vec2(ui.available_width(), 36.0);
        if button(ui, size, "Start the fight", "", ButtonStyle::Lit(theme::GOLD)).clicked() {
            requests.push(Request::StartFight(None, self.0.clone()));
        }
        note(ui, "The scene stays as it is, and comes back when you end the fight.");
    }
}

pub(super) fn show_seats(ui: &mut Ui, view: &View, seats: &mut [Seat]) {
    for (place, (seat, side)) in seats.iter_mut().zip(&view.scenario.sides).enumerate() {
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(96.0, 22.0), egui::Sense::hover());
            let name = format!("{side}{}", if place == 0 { " (party)" } else { "" });
            line_in(ui, rect, Align2::LEFT_CENTER, &name, theme::BODY, theme::side(SideId(place)));
            let all = Commander::ALL.map(|commander| (commander, commander.to_string()));
            seat.commander =
                list(ui, place, seat.commander.to_string(), all).unwrap_or(seat.commander);
            ui.checkbox(&mut seat.real_dice, "Real dice")
                .on_hover_text("Each die that this side rolls is asked for.");
        });
    }
}
