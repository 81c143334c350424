//! Changing a fight by hand.

use bevy_egui::egui::{Button, Ui};

use super::{
    TableContents, Tools,
    pieces_tab::PieceLibrary,
    requests::{Request, asked},
    sides::show_seats,
};
use crate::{
    client::{
        forms::{chips, decimal, list, note, number, row, stepper},
        theme,
        widgets::{heading, text},
    },
    content::{Condition, Psi},
    editor::Piece,
    rules::{Overrule, UnitView, View},
};

pub(super) fn show(
    ui: &mut Ui,
    contents: &TableContents,
    Tools { shelf, requests, .. }: &mut Tools,
) {
    let (view, Some(session)) = (&contents.view, contents.session) else { return };
    let chosen =
        if let Some(Piece::Unit(unit)) = shelf.chosen { view.units.get(unit) } else { None };
    if let Some(unit) = chosen.or(view.active()) {
        ui.push_id(unit.id.0, |ui| show_unit(ui, view, unit, requests));
        shelf.offer_copy(ui, contents, Piece::Unit(unit.id.0));
    }
    ui.separator();
    heading(ui, &format!("Round {}: the order of turns", view.turn.round));
    show_order(ui, view, shelf, requests);
    ui.separator();
    heading(ui, "Reinforcements");
    shelf.show_units(ui, contents);
    ui.separator();
    heading(ui, "Sides");
    let mut seats = session.seats.clone();
    show_seats(ui, view, &mut seats);
    requests.extend((seats != session.seats).then_some(Request::Seats(seats)));
}

fn show_unit(ui: &mut Ui, view: &View, unit: &UnitView, requests: &mut Vec<Request>) {
    let (id, health, pool) = (unit.id, unit.health, unit.pool);
    ui.label(text(unit.name(), theme::LARGE, theme::side(unit.side())));
    if unit.at.is_none() {
        note(ui, "It is off the map. Click a free cell to put it back.");
    }
    row(ui, "HP", |ui| {
        let stepped = stepper(ui).map(|step| Ok(health.hp + step));
        requests.extend(asked(number(ui, "hp", health.hp).or(stepped), |hp| Overrule::Hp(id, hp)));
        note(ui, &format!("of {}", health.full));
    });
    (pool.full > Psi::ZERO).then(|| {
        row(ui, "Psi", |ui| {
            let left = f64::from(pool.left) as f32;
            let stepped = stepper(ui).map(|step| Ok(left + step as f32));
            let psi =
                decimal(ui, "psi", left).or(stepped).map(|psi| Ok(Psi::try_from(f64::from(psi?))?));
            requests.extend(asked(psi, |psi| Overrule::Psi(id, psi)));
            note(ui, &format!("of {}", pool.full));
        })
    });
    ui.horizontal_wrapped(|ui| {
        let open = view
            .library()
            .conditions()
            .filter(|&condition| condition.can_be_inflicted() && !unit.is(condition));
        requests.extend(
            list(
                ui,
                "afflict",
                "Add a condition",
                open.map(|condition| (condition, condition.to_string())),
            )
            .map(|condition| Overrule::Afflict(id, condition).into()),
        );
        let had = unit.traits.conditions.iter().filter(|condition| {
            !condition.follows_from_health()
                && !matches!(*condition, Condition::AIRBORNE | Condition::ESCAPED)
        });
        requests.extend(
            chips(ui, had.map(|condition| (condition, condition.to_string())))
                .map(|condition| Overrule::Cure(id, condition).into()),
        );
    });
    let mut distracted = unit.is(Condition::DISTRACTED);
    if ui
        .checkbox(&mut distracted, "Difficult conditions")
        .on_hover_text("It is Distracted, so a discipline's power takes a check.")
        .changed()
    {
        requests.push(
            if distracted {
                Overrule::Afflict(id, Condition::DISTRACTED)
            } else {
                Overrule::Cure(id, Condition::DISTRACTED)
            }
            .into(),
        );
    }
    ui.horizontal_wrapped(|ui| {
        let powers = view
            .lasting
            .iter()
            .filter(|lasting| lasting.sustained.caster == id || lasting.is_on(id));
        requests.extend(
            chips(
                ui,
                powers.map(|lasting| {
                    (lasting.id(), view.library().power(lasting.sustained.power).name.clone())
                }),
            )
            .map(|effect| Overrule::End(effect).into()),
        );
        let is_busy = unit.concentrates() || view.sustained_by(id).next().is_some();
        requests.extend(
            (is_busy && ui.button("Break concentration").clicked())
                .then(|| Overrule::BreakFocus(id).into()),
        );
    });
    let (label, overrule) = if view.turn.active() == Some(id) {
        ("Give back its move and actions", Overrule::RefundTurn)
    } else {
        ("Give it the turn", Overrule::GiveTurn(id))
    };
    requests.extend(ui.button(label).clicked().then(|| overrule.into()));
}

fn show_order(ui: &mut Ui, view: &View, shelf: &mut PieceLibrary, requests: &mut Vec<Request>) {
    let order = &view.turn.order;
    for (place, unit) in order.iter().map(|&unit| view.unit(unit)).enumerate() {
        ui.horizontal(|ui| {
            for (label, other) in [
                ("Sooner", place.checked_sub(1)),
                ("Later", Some(place + 1).filter(|&next| next < order.len())),
            ] {
                if let Some(other) = ui
                    .add_enabled(other.is_some(), Button::new(label).small())
                    .clicked()
                    .then_some(other)
                    .flatten()
                {
                    let mut changed = order.clone();
                    changed.swap(place, other);
                    requests.push(Overrule::Order(changed).into());
                }
            }
            let state = if !unit.stands() {
                ", down".into()
            } else {
                format!(
                    ", {} HP{}",
                    unit.health.hp,
                    match view.turn.still_to_act().contains(&unit.id) {
                        _ if place == view.turn.place => ", acting",
                        true => "",
                        false => ", has acted",
                    }
                )
            };
            let piece = Some(Piece::Unit(unit.id.0));
            if ui
                .selectable_label(
                    shelf.chosen == piece,
                    text(
                        format!("{}{state}", unit.name()),
                        14.0,
                        if shelf.chosen == piece { theme::TEXT } else { theme::side(unit.side()) },
                    ),
                )
                .clicked()
            {
                shelf.chosen = piece;
            }
        });
    }
}
