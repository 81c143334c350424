//! A level: one file that serves as a battle, a GM's scene or a scripted fight.

use std::{collections::BTreeMap, sync::Arc};

use serde::Deserialize;

use super::{
    Entries, Faults, Library, Place, ScriptStep, Sheet, Source,
    house::HouseChanges,
    level_map::{WrittenDoor, WrittenMap},
    power::WrittenPower,
    unit::WrittenUnit,
};
use crate::grid::{Cell, Map, Table};

const FORMAT: u32 = 1;
const MOST_UNITS: usize = 2000;
const USUAL_MAX_ROUNDS: i32 = 100;

#[derive(Clone, Debug)]
pub struct Level {
    pub name: String,
    pub briefing: String,
    pub map: Arc<Map>,
    pub library: Arc<Library>,
    pub sides: Vec<String>,
    pub units: Vec<Sheet>,
    pub seed: Option<u64>,
    /// Places in `units`, where the level fixes the turn order.
    pub order: Option<Vec<usize>>,
    pub max_rounds: u32,
    pub script: Vec<ScriptStep>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenLevel {
    /// Read beforehand, by [`Header`].
    #[serde(default, rename = "format")]
    _format: Option<u32>,
    #[serde(default)]
    name: Option<String>,
    #[serde(default)]
    briefing: String,
    #[serde(default)]
    grid: Table,
    map: Vec<String>,
    #[serde(default)]
    walls: Vec<Vec<(f64, f64)>>,
    #[serde(default)]
    windows: Vec<Vec<(f64, f64)>>,
    #[serde(default)]
    doors: Vec<WrittenDoor>,
    #[serde(default)]
    house: Option<HouseChanges>,
    #[serde(default)]
    powers: Entries<String, WrittenPower>,
    #[serde(default)]
    units: Vec<WrittenUnit>,
    #[serde(default)]
    seed: Option<u64>,
    #[serde(default)]
    order: Option<Vec<String>>,
    #[serde(default)]
    max_rounds: Option<i32>,
    #[serde(default)]
    script: Vec<ScriptStep>,
}

/// Read first, so that a newer file is called newer rather than misspelt.
#[derive(Deserialize)]
struct Header {
    #[serde(default)]
    format: Option<u32>,
}

impl Level {
    pub fn read(source: &Source) -> Result<Self, Faults> {
        let mut faults = Faults::default();
        if let Ok(Header { format: Some(format) }) = source.parse()
            && format != FORMAT
        {
            let help =
                (format > FORMAT).then(|| "a newer Mindfield wrote it; upgrade to open it".into());
            let cause = format!(
                "this file is in format {format}, and this Mindfield reads format {FORMAT}"
            );
            faults.add_with_help(Place::top("format"), cause, help);
            return Err(faults);
        }
        let written: WrittenLevel = source.parse()?;
        let library = library_with(written.house, written.powers, &mut faults);
        let mut sides = Vec::new();
        if written.units.len() > MOST_UNITS {
            faults.add(Place::top("units"), format!("a level holds at most {MOST_UNITS} units"));
            return Err(faults);
        }
        let check = |(index, unit): (usize, WrittenUnit)| {
            unit.check(&library, &mut sides, &Place::top("units").index(index), &mut faults)
        };
        let units: Vec<Sheet> = written.units.into_iter().enumerate().map(check).collect();
        check_ids(&units, &mut faults);
        let order = written.order.map(|order| check_order(&order, &units, &mut faults));
        let max_rounds = written.max_rounds.unwrap_or(USUAL_MAX_ROUNDS);
        let max_rounds =
            faults.bounded(Place::top("max_rounds"), "`max_rounds`", max_rounds, 1..=10_000);
        for (index, step) in written.script.iter().enumerate() {
            step.check_names(
                &units,
                &sides,
                &library,
                &Place::top("script").index(index),
                &mut faults,
            );
        }
        let WrittenLevel { grid: table, map: rows, walls, windows, doors, .. } = written;
        let map = match (WrittenMap { table, rows, walls, windows, doors }).check() {
            Ok(map) => map,
            Err(Faults(first)) => return Err(Faults(first.into_iter().chain(faults.0).collect())),
        };
        check_places(&units, &map, &mut faults);
        faults.or(Self {
            name: written.name.unwrap_or_else(|| source.name.clone()),
            briefing: written.briefing,
            map: Arc::new(map),
            library,
            sides,
            units,
            seed: written.seed,
            order,
            max_rounds: max_rounds as u32,
            script: written.script,
        })
    }
}

fn library_with(
    house: Option<HouseChanges>,
    powers: Entries<String, WrittenPower>,
    faults: &mut Faults,
) -> Arc<Library> {
    let mut library = Library::shipped();
    if let Some(changes) = house {
        changes.apply(&mut Arc::make_mut(&mut library).house, &Place::top("house"), faults);
    }
    if !powers.0.is_empty() {
        Arc::make_mut(&mut library).add_powers(powers, &Place::top("powers"), faults);
    }
    library
}

fn check_ids(units: &[Sheet], faults: &mut Faults) {
    for (index, unit) in units.iter().enumerate() {
        if !unit.id.is_empty() && units[..index].iter().any(|earlier| earlier.id == unit.id) {
            faults.add(
                Place::top("units").index(index).field("id"),
                format!("two units have the id `{}`", unit.id),
            );
        }
    }
}

fn check_places(units: &[Sheet], map: &Map, faults: &mut Faults) {
    let mut taken: BTreeMap<Cell, &str> = BTreeMap::new();
    for (index, Sheet { id, at, .. }) in units.iter().enumerate() {
        let place = Place::top("units").index(index);
        // A unit that is already at fault may have a stand-in for its cell.
        if faults.0.iter().any(|fault| fault.place == place) {
            continue;
        }
        let cause = match (map.terrain(*at), taken.insert(*at, id)) {
            (None, _) => format!(
                "off the map, which runs from (0, 0) to {}",
                Cell::new(map.width() - 1, map.height() - 1)
            ),
            (Some(terrain), _) if !terrain.has_footing() => format!("in a {}", terrain.name()),
            _ if !map.has_footing(*at) => {
                "where a thin wall runs through the middle of the cell".into()
            }
            (_, Some(other)) => format!("where `{other}` already stands"),
            _ => continue,
        };
        faults.add(place.field("at"), format!("`{id}` is at {at}, {cause}"));
    }
}

fn check_order(order: &[String], units: &[Sheet], faults: &mut Faults) -> Vec<usize> {
    let mut places = Vec::new();
    let known_before = faults.0.len();
    for (index, id) in order.iter().enumerate() {
        let place = Place::top("order").index(index);
        match units.iter().position(|unit| unit.id == *id) {
            None => faults.unknown(place, "unit", id, units.iter().map(|unit| unit.id.as_str())),
            Some(unit) if places.contains(&unit) => {
                faults.add(place, format!("`{id}` is in the order twice"))
            }
            Some(unit) => places.push(unit),
        }
    }
    let left_out = (0..units.len()).find(|unit| !places.contains(unit));
    if let Some(unit) = left_out.filter(|_| faults.0.len() == known_before) {
        let help = "list every unit once, or leave `order` out to roll initiative".into();
        faults.add_with_help(
            Place::top("order"),
            format!("the order leaves out `{}`", units[unit].id),
            Some(help),
        );
    }
    places
}
