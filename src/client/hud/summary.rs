//! How a fight ended, and what each unit did in it.

use bevy_egui::egui::{Align2, Rect, Sense, Ui, vec2};

use crate::{
    client::{
        fight::PLAYER,
        hud::ShownFight,
        portraits::paint_portrait,
        theme,
        widgets::{line_in, text},
    },
    content::capitalised,
    rules::{Outcome, Viewer},
    session::{Commander, Line, Tone},
};

pub fn show(ui: &mut Ui, fight: &ShownFight) {
    let (session, view) = (&fight.session, fight.session.view(Viewer::All));
    let seen = fight.view();
    let is_solo = session
        .seats
        .iter()
        .map(|seat| seat.commander == Commander::Person)
        .eq((0..session.seats.len()).map(|side| side == PLAYER.0));
    let (word, colour) = match fight.outcome() {
        Some(Outcome::Victory(side)) if !is_solo => {
            (format!("{} wins", capitalised(&view.scenario.sides[side.0])), theme::side(side))
        }
        Some(Outcome::Victory(PLAYER)) => ("Victory".into(), theme::GOOD),
        Some(Outcome::Victory(_)) => ("Defeat".into(), theme::HARM),
        _ => ("Draw".into(), theme::GOLD),
    };
    ui.label(text(word, 40.0, colour));
    ui.label(format!("{}, round {}.", session.extras.name, view.turn.round));
    for Line(_, words) in fight.log().iter().filter(|line| line.0 == Tone::Decisive).rev().take(2) {
        ui.label(text(words, 14.0, theme::MUTED));
    }
    row(
        ui,
        ["", "HP left", "Dealt", "Taken", "Psi spent", "Downed"].map(String::from),
        theme::MUTED,
    );
    for (unit, record) in view.units.iter().zip(session.unit_records()) {
        let left = if unit.stands() {
            format!("{} / {}", unit.health.hp, unit.health.full)
        } else {
            "out".into()
        };
        let cells = [
            unit.name().into(),
            left,
            record.dealt.to_string(),
            record.taken.to_string(),
            record.psi.to_string(),
            record.downs.to_string(),
        ];
        let rect = row(ui, cells, if unit.stands() { theme::TEXT } else { theme::MUTED });
        let face = Rect::from_center_size(rect.left_center() + vec2(12.0, 0.0), vec2(21.0, 21.0));
        // Each looks as it did in the fight.
        let known = if seen.unit(unit.id).has_been_met() { &seen } else { &view };
        paint_portrait(
            ui.painter(),
            face,
            known,
            known.unit(unit.id),
            &session.extras.portraits,
            1.0,
        );
    }
}

fn row(ui: &mut Ui, [name, figures @ ..]: [String; 6], colour: bevy_egui::egui::Color32) -> Rect {
    const COLUMN: f32 = 76.0;
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width() - 10.0, 18.0), Sense::hover());
    let first = rect.right() - COLUMN * figures.len() as f32;
    line_in(
        ui,
        rect.with_min_x(rect.left() + 30.0).with_max_x(first),
        Align2::LEFT_CENTER,
        &name,
        theme::BODY,
        colour,
    );
    for (place, figure) in (1_u8..).zip(figures) {
        line_in(
            ui,
            rect.with_max_x(first + COLUMN * f32::from(place)),
            Align2::RIGHT_CENTER,
            &figure,
            14.0,
            colour,
        );
    }
    rect
}
