//! The head and foot of the side panel: the round with its order of turns, and the buttons that are always there.

use bevy_egui::egui::{Align2, Sense, Stroke, StrokeKind, Ui, vec2};

use super::ShownFight;
use crate::{
    client::{
        input::{InputQueue, PlayerInput},
        keys::Action,
        playback::Playback,
        portraits::paint_portrait,
        theme,
        widgets::{ButtonStyle, button, line_in},
    },
    grid::Cell,
    rules::{UnitView, View},
    session::TableView,
    storage::Portraits,
};

const IN_A_ROW: usize = 6;
const MOST_ROWS: usize = 2;

pub fn show_buttons(ui: &mut Ui, fight: &ShownFight, inputs: &mut InputQueue) {
    let all = [
        ("Undo", 86.0, Action::Undo, PlayerInput::Key(Action::Undo)),
        ("Help", 64.0, Action::Help, PlayerInput::Key(Action::Help)),
        ("Menu", 78.0, Action::Cancel, PlayerInput::OpenMenu),
    ];
    ui.horizontal(|ui| {
        for (label, width, action, input) in
            all.into_iter().filter(|&(_, _, action, _)| !fight.has_gm() || action == Action::Help)
        {
            let look = if action == Action::Undo && !fight.can_undo() {
                ButtonStyle::Dim
            } else {
                ButtonStyle::Plain
            };
            if button(ui, vec2(width, 25.0), label, &fight.key(action), look).clicked() {
                inputs.push(input);
            }
        }
    });
}

/// Those that are known to be standing.
pub fn units<'v>(view: &'v View, playback: &Playback) -> Vec<&'v UnitView<'v>> {
    let all = view.turn.order.iter().map(|&unit| view.unit(unit));
    all.filter(|unit| !playback.units[unit.id.0].is_down && unit.has_been_met()).collect()
}

pub fn show(
    ui: &mut Ui,
    view: &View,
    playback: &Playback,
    table_view: TableView,
    portraits: &Portraits,
    pointed: Option<Cell>,
) {
    let order = units(view, playback);
    let room = order.len().min(IN_A_ROW * MOST_ROWS);
    let (line, _) = ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::hover());
    let round = format!("Round {}", playback.round);
    line_in(ui, line, Align2::LEFT_CENTER, &round, theme::LARGE, theme::TEXT);
    let note = if room < order.len() {
        format!("next {room} of {}", order.len())
    } else {
        "order of turns".into()
    };
    line_in(ui, line, Align2::RIGHT_CENTER, &note, 12.0, theme::MUTED);

    let active = order.iter().position(|unit| Some(unit.id) == playback.active);
    // A gap in the order would tell the players that someone unseen acts there.
    let is_masked = active.is_none() && table_view.for_players && view.turn.outcome.is_none();
    let next = || order.iter().position(|unit| view.turn.still_to_act().contains(&unit.id));
    let active = if is_masked { next().or(order.len().checked_sub(1)) } else { active };
    // A long order starts at the active unit, and shows as many as fit.
    let first = active.filter(|_| order.len() > room).unwrap_or(0);
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    let side = ((ui.available_width() + 4.0) / IN_A_ROW as f32 - 4.0).floor();
    ui.horizontal_wrapped(|ui| {
        ui.set_min_height(side);
        for place in (first..).take(room).map(|place| place % order.len()) {
            let unit = order[place];
            let (rect, response) = ui.allocate_exact_size(vec2(side, side), Sense::hover());
            // While earlier turns are played back, the fight is ahead of what is shown.
            let has_acted = if playback.active == view.turn.active() || active.is_none() {
                Some(place) != active && !view.turn.still_to_act().contains(&unit.id)
            } else {
                Some(place) < active
            };
            let opacity = if has_acted { 0.4 } else { 1.0 };
            paint_portrait(ui.painter(), rect, view, unit, portraits, opacity);
            let outline = |width: f32, colour| {
                ui.painter().rect_stroke(rect, 4.0, Stroke::new(width, colour), StrokeKind::Middle);
            };
            if Some(place) == active {
                outline(2.5, theme::GOLD);
            } else if pointed.is_some_and(|cell| unit.fills(cell)) {
                outline(1.0, theme::TEXT);
            }
            let hp = if table_view.hides_numbers_of(view, unit.id) {
                String::new()
            } else {
                format!(": {} of {} HP", playback.units[unit.id.0].hp, unit.health.full)
            };
            response.on_hover_text(format!(
                "{} ({}){hp}",
                unit.name(),
                view.scenario.sides[unit.side().0]
            ));
        }
    });
    ui.add_space(2.0);
}
