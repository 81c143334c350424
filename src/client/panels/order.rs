//! The top bar: the round and the order of turns.

use bevy_egui::egui::{Align, Align2, Layout, Sense, Stroke, StrokeKind, Ui, vec2};

use super::theme;
use crate::client::{
    board::paint_badge,
    fight::{Fight, Overlay},
    input::{
        controls::Action,
        handling::{InputQueue, PlayerInput},
    },
    widgets::{ButtonStyle, button, line_in, text},
};

pub fn show(ui: &mut Ui, fight: &Fight, inputs: &mut InputQueue) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let undo = ("Undo", Action::Undo, PlayerInput::Key(Action::Undo));
        let all = [
            ("Menu", Action::Cancel, PlayerInput::Cover(Some(Overlay::Menu))),
            ("Help", Action::Help, PlayerInput::Cover(Some(Overlay::Help))),
            undo,
        ];
        for (label, action, intent) in
            all.into_iter().filter(|&(_, action, _)| !fight.is_refereed || action == Action::Help)
        {
            let look = if action == Action::Undo && !fight.can_undo() {
                ButtonStyle::Dim
            } else {
                ButtonStyle::Plain
            };
            inputs.extend(
                button(ui, vec2(90.0, 30.0), label, &fight.key(action), look)
                    .clicked()
                    .then_some(intent),
            );
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add_sized(
                [86.0, 30.0],
                bevy_egui::egui::Label::new(text(
                    format!("Round {}", fight.playback.round),
                    theme::LARGE,
                    theme::TEXT,
                )),
            );
            show_turns(ui, fight);
        });
    });
}

fn show_turns(ui: &mut Ui, fight: &Fight) {
    const NARROWEST: f32 = 38.0;
    let (view, playback) = (fight.view(), &fight.playback);
    let order: Vec<_> = view
        .turn
        .order
        .iter()
        .filter(|unit| !playback.tokens[unit.0].down && view.unit(**unit).has_been_met())
        .collect();
    let gap = ui.spacing().item_spacing.x;
    let width = (ui.available_width() / order.len().max(1) as f32 - gap).clamp(NARROWEST, 118.0);
    let room = ((ui.available_width() + 1.0) / (width + gap)) as usize;
    let active = order.iter().position(|&&unit| Some(unit) == playback.active);
    // A long order starts at the active unit, and shows as many as fit.
    let first = active.filter(|_| order.len() > room).unwrap_or(0);
    for place in (first..).take(room.min(order.len())).map(|place| place % order.len()) {
        let unit = view.unit(*order[place]);
        let (rect, response) = ui.allocate_exact_size(vec2(width, 34.0), Sense::hover());
        // While earlier turns are played back, the fight is ahead of what is shown.
        let has_acted = if playback.active == view.turn.active() {
            Some(place) != active && !view.turn.still_to_act().contains(&unit.id)
        } else {
            Some(place) < active
        };
        let opacity = if has_acted { 0.55 } else { 1.0 };
        let pointed = fight.selection.cell().is_some_and(|cell| unit.fills(cell));
        let edge = if Some(place) == active {
            theme::GOLD
        } else if pointed {
            theme::TEXT
        } else {
            theme::RAISED
        };
        ui.painter().rect(
            rect,
            5.0,
            theme::faded(theme::RAISED, opacity),
            Stroke::new(1.5, edge),
            StrokeKind::Inside,
        );
        paint_badge(ui.painter(), rect.left_center() + vec2(19.0, 0.0), 11.5, unit, opacity);
        if width > 64.0 {
            let words = rect.with_min_x(rect.left() + 38.0).shrink2(vec2(1.0, 0.0));
            line_in(
                ui,
                words,
                Align2::LEFT_CENTER,
                unit.name(),
                theme::BODY,
                theme::faded(theme::TEXT, opacity),
            );
        }
        let side = &view.scenario.sides[unit.side().0];
        let hp = if fight.hides_numbers_of(&view, unit.id) {
            String::new()
        } else {
            format!(": {} of {} HP", playback.tokens[unit.id.0].hp, unit.health.full)
        };
        response.on_hover_text(format!("{} ({side}){hp}", unit.name()));
    }
}
