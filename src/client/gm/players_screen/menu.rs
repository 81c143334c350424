//! The GM's controls for the players' screen.

use bevy_egui::egui::{
    Button, DragValue, Key, Modifiers, PointerButton, PopupCloseBehavior, Ui,
    containers::menu::{MenuButton, MenuConfig},
};

use super::PlayersScreen;
use crate::client::{board::Framing, forms::note, host::HAS_WINDOWS};

impl PlayersScreen {
    pub fn show_menu(&mut self, ui: &mut Ui, enemy_numbers: &mut bool) {
        let stays = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        MenuButton::from_button(Button::new("Players' screen").selected(self.is_open))
            .config(stays)
            .ui(ui, |ui| {
                ui.set_width(300.0);
                ui.checkbox(enemy_numbers, "Enemy numbers: the players see HP, psi and stats");
                ui.separator();
                if !HAS_WINDOWS {
                    return note(ui, "The second window is only in the desktop program. To share this one, turn on Players' view.");
                }
                ui.checkbox(&mut self.is_open, "Show it, in a second window");
                ui.add_enabled_ui(self.is_open, |ui| self.show_settings(ui));
            });
    }

    fn show_settings(&mut self, ui: &mut Ui) {
        ui.checkbox(&mut self.is_full_screen, "Full screen (F11 in that window)");
        ui.checkbox(&mut self.has_panel, "Order of turns and log");
        ui.checkbox(&mut self.shows_aim, "What I am aiming (Ctrl+E)");
        ui.checkbox(&mut self.is_for_miniatures, "A cell is an inch, for miniatures");
        ui.horizontal(|ui| {
            ui.label("That screen's diagonal");
            ui.add(DragValue::new(&mut self.diagonal).range(7.0..=120.0).speed(0.1).suffix(" in"));
        });
        self.finds_party |= ui.button("Centre it on the party").clicked();
        self.forgets |= ui.button("Hide all that the party cannot see now").clicked();
        note(ui, "To ping a spot on your map, middle-click it, or point at it and press Ctrl+G.");
    }

    /// `framing` is that of the GM's own board.
    pub fn take_shortcuts(&mut self, ui: &Ui, framing: &Framing) {
        ui.input_mut(|input| {
            self.shows_aim ^= input.consume_key(Modifiers::COMMAND, Key::E);
            let pings = input.consume_key(Modifiers::COMMAND, Key::G)
                || input.pointer.button_clicked(PointerButton::Middle);
            let pointer = input.pointer.latest_pos().filter(|&at| framing.screen().contains(at));
            if let Some(pointer) = pointer.filter(|_| pings) {
                self.ping = Some(framing.to_board(pointer));
            }
        });
    }
}
