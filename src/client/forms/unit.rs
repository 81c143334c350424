//! A unit's sheet as a form.

use bevy_egui::egui::{Grid, Ui};
use serde::Serialize;

use super::{amount::whole_amount, chips, entry, list, note, number, parsed, psi::psi_form, row};
use crate::{
    content::{
        Entries, Library, Scaled, Sheet, Stat, Weight, WrittenUnit, WrittenWeapon, written_as,
    },
    grid::Length,
};

pub enum SheetEdit {
    /// One field, as it is written.
    Field(&'static str, Option<String>),
    /// No field can take away what a unit has from the one that it is like.
    Whole(Box<WrittenUnit>),
}

type FormAnswer = Option<Result<SheetEdit, String>>;

fn field<T: Serialize>(name: &'static str, value: Option<Result<T, String>>) -> FormAnswer {
    value.map(|value| value.map(|value| SheetEdit::Field(name, Some(written_as(&value)))))
}

/// Shows `sheet`, which `unit` is checked into.
pub fn unit_form(ui: &mut Ui, library: &Library, unit: &WrittenUnit, sheet: &Sheet) -> FormAnswer {
    let full = unit.filled_in(library);
    let name = field("name", row(ui, "Name", |ui| entry(ui, "name", &sheet.name, 220.0)).map(Ok));
    let numbers = [
        ("HP", [("hp", sheet.hp), ("hurt", sheet.hurt)], "Hurt by"),
        ("Armor", [("armor", sheet.armor), ("psi_def", sheet.psi_def)], "Psi Def"),
    ];
    let numbers = numbers.map(|(title, [first, second], between)| {
        row(ui, title, |ui| {
            let first = field(first.0, whole_amount(ui, first.0, first.1));
            note(ui, between);
            match (second.0, whole_amount(ui, second.0, second.1)) {
                ("hurt", Some(Ok(0))) => {
                    Some(Ok(without(library, unit, "hurt", |unit| unit.hurt = 0)))
                }
                (name, value) => field(name, value).or(first),
            }
        })
    });
    let build = row(ui, "Speed", |ui| {
        let speed = field("speed", parsed(ui, "speed", &sheet.speed, 54.0, str::parse::<Length>));
        note(ui, "Weight");
        field("weight", parsed(ui, "weight", &sheet.weight, 64.0, str::parse::<Weight>)).or(speed)
    });
    let size = row(ui, "Size", |ui| {
        let size = field("size", number(ui, "size", sheet.size.across.into()));
        note(ui, "Cells a side, from 1 to 4.");
        size
    });
    let stats = stats_form(ui, unit, sheet);
    let weapon = weapon_form(ui, library, unit, &full);
    let psi = psi_form(ui, library, full.psi.as_ref()).map(|psi| {
        Ok(match psi {
            Some(psi) => SheetEdit::Field("psi", Some(written_as(&psi))),
            None => without(library, unit, "psi", |unit| unit.psi = None),
        })
    });
    let level = row(ui, "Level", |ui| {
        let level = entry(
            ui,
            "level",
            &full.level.map(|level| level.to_string()).unwrap_or_default(),
            34.0,
        );
        note(ui, "If given, the character rules hold.");
        level.map(|typed| {
            Ok(if typed.trim().is_empty() {
                without(library, unit, "level", |unit| unit.level = None)
            } else {
                SheetEdit::Field("level", Some(typed))
            })
        })
    });
    let gear = || library.gear.iter().map(|gear| (gear.id.clone(), gear.name.clone()));
    let items = field("items", listed(ui, "Add an item", &sheet.items, gear).map(Ok));
    let conditions = || {
        library
            .conditions()
            .filter(|condition| condition.can_be_inflicted())
            .map(|condition| (condition, condition.to_string()))
    };
    let is = match listed(ui, "Add a condition", &sheet.conditions, conditions) {
        Some(none) if none.is_empty() => {
            Some(Ok(without(library, unit, "is", |unit| unit.is.clear())))
        }
        conditions => field("is", conditions.map(Ok)),
    };
    numbers
        .into_iter()
        .chain([name, build, size, stats, weapon, psi, level, items, is])
        .flatten()
        .next()
}

/// Takes a field out. Where the unit would only inherit it again, it stops being like another.
fn without(
    library: &Library,
    unit: &WrittenUnit,
    name: &'static str,
    clear: impl Fn(&mut WrittenUnit),
) -> SheetEdit {
    let (mut own, mut whole) = (unit.clone(), unit.filled_in(library));
    clear(&mut own);
    clear(&mut whole);
    if own.filled_in(library) == whole {
        SheetEdit::Field(name, None)
    } else {
        SheetEdit::Whole(Box::new(WrittenUnit { like: None, ..whole }))
    }
}

/// The list, once something is put on it or taken off.
fn listed<T: Clone + PartialEq, I: Iterator<Item = (T, String)>>(
    ui: &mut Ui,
    adder: &str,
    has: &[T],
    all: impl Fn() -> I,
) -> Option<Vec<T>> {
    let mut changed = has.to_vec();
    ui.horizontal_wrapped(|ui| {
        changed.extend(list(ui, adder, adder, all()));
        let named = has
            .iter()
            .filter_map(|own| all().find(|(other, _)| other == own))
            .map(|(_, name)| name);
        if let Some(place) = chips(ui, named.enumerate()) {
            changed.remove(place);
        }
    });
    (changed != has).then_some(changed)
}

fn stats_form(ui: &mut Ui, unit: &WrittenUnit, sheet: &Sheet) -> FormAnswer {
    let mut answer = None;
    Grid::new("stats").min_col_width(30.0).spacing([3.0, 0.0]).show(ui, |ui| {
        for stat in Stat::ALL.iter() {
            note(ui, &stat.to_string());
        }
        ui.end_row();
        for stat in Stat::ALL {
            let with = |value: i32| {
                let mut stats = unit.stats.0.clone();
                match stats.iter_mut().find(|(other, _)| *other == stat) {
                    Some((_, old)) => *old = value,
                    None => stats.push((stat, value)),
                }
                Entries(stats)
            };
            let stats = number(ui, stat as u8, sheet.stats[stat]).map(|value| value.map(with));
            answer = field("stats", stats).or(answer.take());
        }
    });
    answer
}

/// With no damage there is no weapon, and with no range it is for melee.
fn weapon_form(
    ui: &mut Ui,
    library: &Library,
    unit: &WrittenUnit,
    full: &WrittenUnit,
) -> FormAnswer {
    let weapon = full.weapon.as_ref();
    let mut parts = [
        weapon.and_then(|weapon| weapon.name.clone()),
        weapon.map(|weapon| written_as(&weapon.damage).replace('"', "")),
        weapon.and_then(|weapon| Some(weapon.range?.to_string())),
    ]
    .map(Option::unwrap_or_default);
    let before = parts.clone();
    row(ui, "Weapon", |ui| {
        for (part, (id, width)) in
            parts.iter_mut().zip([("weapon", 80.0), ("damage", 60.0), ("range", 54.0)])
        {
            *part = entry(ui, id, part, width).map_or(part.clone(), |typed| typed.trim().into());
        }
    });
    row(ui, "", |ui| note(ui, "Name, damage and range: Gun, 2d6, 9 yd."));
    if parts == before {
        return None;
    }
    let [name, damage, range] = parts;
    if damage.is_empty() && weapon.is_some() {
        return Some(Ok(without(library, unit, "weapon", |unit| unit.weapon = None)));
    }
    let read = || {
        Ok(WrittenWeapon {
            name: Some(name).filter(|name| !name.is_empty()),
            damage: Scaled::parse(if damage.is_empty() { "1d6" } else { &damage })?,
            range: (!range.is_empty())
                .then(|| range.parse::<Length>())
                .transpose()
                .map_err(|error| error.to_string())?,
            kind: weapon.map(|weapon| weapon.kind).unwrap_or_default(),
            subdual: weapon.is_some_and(|weapon| weapon.subdual),
        })
    };
    field("weapon", Some(read()))
}
