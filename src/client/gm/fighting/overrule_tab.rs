//! Changing a fight by hand.

use bevy_egui::egui::{Label, Ui};

use super::{order_list, sides::show_seats};
use crate::{
    client::{
        forms::{amount::amount_box, chips, entry, list, note, number, parsed, row},
        gm::{
            TableContents, Tools,
            requests::{Request, asked},
        },
        theme,
        widgets::{heading, text},
    },
    content::{Condition, Psi, SheetValue, Stat},
    editor::Piece,
    rules::{Overrule, UnitId, UnitView, View},
};

pub fn show(ui: &mut Ui, contents: &TableContents, Tools { pieces, requests, .. }: &mut Tools) {
    let (view, Some(session)) = (&contents.view, contents.session) else { return };
    let chosen =
        if let Some(Piece::Unit(unit)) = pieces.chosen { view.units.get(unit) } else { None };
    if let Some(unit) = chosen.or(view.active()) {
        ui.push_id(unit.id.0, |ui| show_unit(ui, view, unit, requests));
        ui.horizontal(|ui| {
            pieces.offer_copy(ui, contents, Piece::Unit(unit.id.0));
            if unit.at.is_some() && ui.button("Take it off the map").clicked() {
                requests.push(Overrule::Remove(unit.id).into());
                // Or the next click on the map would bring it back.
                pieces.chosen = None;
            }
        });
    }
    ui.separator();
    heading(ui, &format!("Round {}: the order of turns", view.turn.round));
    ui.push_id("order", |ui| {
        order_list::show(ui, session.battle(), view, &mut pieces.chosen, requests)
    });
    ui.separator();
    heading(ui, "Reinforcements");
    pieces.show_units(ui, contents);
    row(ui, "New side", |ui| {
        let new = pieces.side.clone().filter(|side| !view.scenario.sides.contains(side));
        if let Some(name) = entry(ui, "new side", new.as_deref().unwrap_or_default(), 110.0) {
            pieces.side = Some(name.trim().to_owned()).filter(|name| !name.is_empty());
        }
        note(ui, if new.is_some() { "Now place its first unit." } else { "Type its name." });
    });
    ui.separator();
    heading(ui, "Sides");
    let mut seats = session.seats.clone();
    show_seats(ui, view, &mut seats);
    if seats != session.seats {
        requests.push(Request::Seats(seats));
    }
}

fn show_unit(ui: &mut Ui, view: &View, unit: &UnitView, requests: &mut Vec<Request>) {
    let id = unit.id;
    ui.add(Label::new(text(unit.name(), theme::LARGE, theme::side(unit.side()))).truncate());
    if unit.at.is_none() {
        note(ui, "It is off the map. Click a free cell to put it back.");
    }
    show_amounts(ui, unit, requests);
    ui.collapsing("Stats", |ui| show_stats(ui, unit, requests));
    show_conditions(ui, view, unit, requests);
    let mut distracted = unit.is(Condition::DISTRACTED);
    if ui
        .checkbox(&mut distracted, "Difficult conditions")
        .on_hover_text("It is Distracted, so a discipline's power takes a check.")
        .changed()
    {
        let overrule = if distracted { Overrule::Afflict } else { Overrule::Cure };
        requests.push(overrule(id, Condition::DISTRACTED).into());
    }
    ui.horizontal_wrapped(|ui| {
        let powers = view
            .lasting
            .iter()
            .filter(|lasting| lasting.sustained.caster == id || lasting.is_on(id));
        let powers =
            powers.map(|own| (own.id(), view.library().power(own.sustained.power).name.clone()));
        requests.extend(chips(ui, powers).map(|effect| Overrule::End(effect).into()));
        let is_busy = unit.concentrates() || view.sustained_by(id).next().is_some();
        if is_busy && ui.button("Break concentration").clicked() {
            requests.push(Overrule::BreakFocus(id).into());
        }
    });
    let (label, overrule) = if view.turn.active() == Some(id) {
        ("Give back its move and actions", Overrule::RefundTurn)
    } else {
        ("Give it the turn", Overrule::GiveTurn(id))
    };
    if ui.button(label).clicked() {
        requests.push(overrule.into());
    }
}

fn show_amounts(ui: &mut Ui, unit: &UnitView, requests: &mut Vec<Request>) {
    let (id, health, pool) = (unit.id, unit.health, unit.pool);
    row(ui, "HP", |ui| {
        let whole =
            |hp: f64| (hp.fract() == 0.0).then_some(hp as i32).ok_or("HP is a whole number".into());
        let hp = amount_box(ui, "hp", health.hp.into(), health.full.into());
        requests.extend(asked(hp.map(|hp| hp.and_then(whole)), |hp| Overrule::Hp(id, hp)));
        note(ui, &format!("of {}.  Try +3 or -7.", health.full));
    });
    if pool.full > Psi::ZERO {
        row(ui, "Psi", |ui| {
            let psi = amount_box(ui, "psi", pool.left.into(), pool.full.into());
            let psi = psi.map(|psi| Ok(Psi::try_from(psi?)?));
            requests.extend(asked(psi, |psi| Overrule::Psi(id, psi)));
            note(ui, &format!("of {}", pool.full));
        });
    }
}

fn show_stats(ui: &mut Ui, unit: &UnitView, requests: &mut Vec<Request>) {
    let (body, mut typed) = (unit.body, Vec::new());
    let mut field = |ui: &mut Ui, name: &str, now: i32, value: &dyn Fn(i32) -> SheetValue| {
        note(ui, name);
        typed.push(number(ui, name, now).map(|typed| typed.map(value)));
    };
    for stats in Stat::ALL.chunks(3) {
        ui.horizontal(|ui| {
            for &stat in stats {
                field(ui, &stat.to_string(), body.stats[stat], &|value| {
                    SheetValue::Stat(stat, value)
                });
            }
            if stats.len() == 1 {
                field(ui, "Armor", body.armor, &SheetValue::Armor);
                field(ui, "Psi Def", body.psi_def, &SheetValue::PsiDef);
            }
        });
    }
    let speed = ui.horizontal(|ui| {
        field(ui, "Full HP", unit.health.full, &SheetValue::FullHp);
        note(ui, "Speed");
        parsed(ui, "speed", &body.speed, 54.0, str::parse)
    });
    typed.push(speed.inner.map(|speed| speed.map(SheetValue::Speed)));
    let sets = |typed| asked(typed, |value| Overrule::Sheet(unit.id, value));
    requests.extend(typed.into_iter().filter_map(sets));
}

/// What gives a unit a condition, with its line in the list. One that only a power can carry out becomes a marker.
fn giving(unit: UnitId, condition: Condition) -> Option<(Overrule, String)> {
    let name = condition.to_string();
    Some(match condition {
        _ if condition.can_be_inflicted() => (Overrule::Afflict(unit, condition), name),
        Condition::UNCONSCIOUS => (Overrule::Hp(unit, 0), name),
        Condition::DEAD => (Overrule::Kill(unit), name),
        Condition::ESCAPED => (Overrule::Remove(unit), name),
        _ if condition.follows_from_health() => return None,
        _ => (Overrule::Marker(unit, name.clone(), true), format!("{name} (as a marker)")),
    })
}

fn show_conditions(ui: &mut Ui, view: &View, unit: &UnitView, requests: &mut Vec<Request>) {
    let (id, mut overrules) = (unit.id, Vec::new());
    ui.horizontal(|ui| {
        let open = view.library().conditions().filter(|&condition| !unit.is(condition));
        let mut open: Vec<_> = open.filter_map(|condition| giving(id, condition)).collect();
        open.sort_by(|a, b| a.1.cmp(&b.1));
        overrules.extend(list(ui, "afflict", "Add a condition", open));
        ui.label(text("Marker", theme::SMALL, theme::MUTED))
            .on_hover_text("Any words, with no effect. Whoever sees the unit sees them.");
        let words = entry(ui, "marker", "", 110.0);
        overrules.extend(words.map(|words| Overrule::Marker(id, words.trim().into(), true)));
    });
    ui.horizontal_wrapped(|ui| {
        let had = unit.traits.conditions.iter().filter(|condition| {
            !condition.follows_from_health()
                && !matches!(*condition, Condition::AIRBORNE | Condition::ESCAPED)
        });
        let cures = had.map(|condition| (Overrule::Cure(id, condition), condition.to_string()));
        let markers = unit.afflictions.markers.iter();
        let markers =
            markers.map(|words| (Overrule::Marker(id, words.clone(), false), words.clone()));
        overrules.extend(chips(ui, cures.chain(markers)));
    });
    requests.extend(overrules.into_iter().map(Request::from));
}
