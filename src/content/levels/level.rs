//! A level: one file that serves as a battle, a GM's scene or a scripted fight.

use std::{collections::BTreeSet, path::Path, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    limits::{LONGEST_WALLS, MOST_FIXTURES, MOST_SCRIPT_STEPS, MOST_SIDES, MOST_WALL_SEGMENTS},
    map::{WrittenDoor, WrittenMap, crates_in, locked_doors},
    objective::WrittenObjective,
    pin::WrittenPin,
    places::check_places,
    things::{
        WrittenGear, WrittenItem, WrittenLever, WrittenLock, WrittenProp, check_mechanisms,
        check_things,
    },
};
use crate::{
    content::{
        Condition, ConditionRules, Entries, Faults, Goal, Library, MOST_UNITS, MapPicture,
        Mechanisms, Objective, Pin, Place, ScriptStep, Sheet, Source, Theme, Thing,
        house::HouseChanges, library::Additions, parse::fault::find_among,
        powers::written::WrittenPower, units::sheet::WrittenUnit,
    },
    grid::{Cell, GridRules, Length, Map},
};

const FORMAT: u32 = 1;

const USUAL_CEILING: Length = Length::yards(4);
const USUAL_MAX_ROUNDS: i32 = 100;

/// It is serialised only for a worker. A level's file is a [`WrittenLevel`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Level {
    pub name: String,
    pub briefing: String,
    pub theme: Theme,
    pub map: Arc<Map>,
    pub placement: Option<MapPicture>,
    pub pins: Vec<Pin>,
    pub library: Arc<Library>,
    pub sides: Vec<String>,
    pub units: Vec<Sheet>,
    pub things: Vec<Thing>,
    pub mechanisms: Mechanisms,
    pub objectives: Vec<Objective>,
    /// In whole yards.
    pub ceiling: i32,
    pub seed: Option<u64>,
    /// Places in `units`, where the level fixes the turn order.
    pub order: Option<Vec<usize>>,
    pub max_rounds: u32,
    #[serde(skip)]
    pub script: Vec<ScriptStep>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenLevel {
    /// Read beforehand, by [`LevelHeader`].
    #[serde(default, rename = "format")]
    _format: Option<u32>,
    #[serde(default)]
    name: Option<String>,
    #[serde(default)]
    briefing: String,
    #[serde(default)]
    theme: Theme,
    #[serde(default)]
    grid: GridRules,
    map: Vec<String>,
    #[serde(default)]
    picture: Option<MapPicture>,
    #[serde(default)]
    areas: Vec<WrittenPin>,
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
    /// Read beforehand, by [`LevelHeader`].
    #[serde(default, rename = "include")]
    _include: Vec<String>,
    #[serde(default)]
    gear: Entries<String, WrittenGear>,
    #[serde(default)]
    conditions: Entries<Condition, ConditionRules>,
    #[serde(default)]
    props: Vec<WrittenProp>,
    #[serde(default)]
    items: Vec<WrittenItem>,
    #[serde(default)]
    locks: Vec<WrittenLock>,
    #[serde(default)]
    levers: Vec<WrittenLever>,
    #[serde(default)]
    objectives: Vec<WrittenObjective>,
    #[serde(default)]
    ceiling: Option<Length>,
    #[serde(default)]
    seed: Option<u64>,
    #[serde(default)]
    order: Option<Vec<String>>,
    #[serde(default)]
    max_rounds: Option<i32>,
    #[serde(default)]
    script: Option<Vec<ScriptStep>>,
}

impl WrittenLevel {
    /// Runs first, since the other checks would be slow on a level that is too large.
    fn check_limits(&self) -> Result<(), Faults> {
        let mut faults = Faults::default();
        faults.limit("units", "units", self.units.len(), MOST_UNITS);
        faults.limit(
            "units",
            "sides",
            self.units.iter().map(|unit| &unit.side).collect::<BTreeSet<_>>().len(),
            MOST_SIDES,
        );
        let held: usize = self
            .units
            .iter()
            .map(|unit| unit.items.iter().flatten().count() + unit.stored.len())
            .sum();
        for (field, count) in [
            ("props", self.props.len() + crates_in(&self.map).count()),
            ("items", self.items.len() + held),
            ("locks", self.locks.len()),
            ("levers", self.levers.len()),
            ("objectives", self.objectives.len()),
            ("areas", self.areas.len()),
        ] {
            faults.limit(field, field, count, MOST_FIXTURES);
        }
        faults.limit(
            "script",
            "steps of script",
            self.script.iter().flatten().count(),
            MOST_SCRIPT_STEPS,
        );
        let segments = || {
            self.walls
                .iter()
                .chain(&self.windows)
                .flat_map(|run| run.windows(2))
                .map(|ends| (ends[0], ends[1]))
                .chain(self.doors.iter().map(|door| (door.from, door.to)))
        };
        faults.limit("walls", "segments of thin wall", segments().count(), MOST_WALL_SEGMENTS);
        // What lies off the map is a fault of its own.
        let length: f64 = segments()
            .map(|(from, to)| (from.0 - to.0).hypot(from.1 - to.1).min(2.0 * Map::LARGEST as f64))
            .sum();
        faults.limit("walls", "cells' length of thin wall", length as usize, LONGEST_WALLS);
        faults.or(())
    }
}

/// Read first, so that a newer file is called newer rather than misspelt.
#[derive(Deserialize)]
struct LevelHeader {
    #[serde(default)]
    format: Option<u32>,
    #[serde(default)]
    include: Vec<String>,
}

impl Level {
    /// The files that a level includes, by their paths from its own folder.
    pub fn includes(source: &Source) -> Vec<String> {
        source.parse().map(|header: LevelHeader| header.include).unwrap_or_default()
    }

    /// Reads a level that includes no files.
    pub fn read(source: &Source) -> Result<Self, Faults> {
        Self::read_with(source, Library::shipped())
    }

    /// `library` holds what the level includes.
    pub fn read_with(source: &Source, library: Arc<Library>) -> Result<Self, Faults> {
        let mut faults = Faults::default();
        if let Ok(LevelHeader { format: Some(format), .. }) = source.parse()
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
        written.check_limits()?;
        let library = library.with(
            Additions {
                house: written.house,
                powers: written.powers,
                gear: written.gear,
                conditions: written.conditions,
                ..Additions::default()
            },
            &mut faults,
        );
        let mut sides = Vec::new();
        let check = |(index, unit): (usize, WrittenUnit)| {
            unit.check(&library, &mut sides, &Place::top("units").index(index), &mut faults)
        };
        let units: Vec<Sheet> = written.units.into_iter().enumerate().map(check).collect();
        check_ids(&units, &mut faults);
        let order = written.order.map(|order| check_order(&order, &units, &mut faults));
        let max_rounds = written.max_rounds.unwrap_or(USUAL_MAX_ROUNDS);
        let max_rounds =
            faults.bounded(Place::top("max_rounds"), "`max_rounds`", max_rounds, 1..=10_000);
        let WrittenLevel { grid, map: rows, walls, windows, doors, .. } = written;
        let crates: Vec<Cell> = crates_in(&rows).collect();
        let map = match (WrittenMap { grid, rows, walls, windows, doors: &doors }).check() {
            Ok(map) => map,
            Err(Faults(first)) => return Err(Faults(first.into_iter().chain(faults.0).collect())),
        };
        if let Some(picture) = &written.picture {
            picture.check(&map, &mut faults);
        }
        let mut things = check_things(written.props, written.items, &units, &library, &mut faults);
        check_places(&units, &things, &crates, &map, &mut faults);
        things.extend(crates.into_iter().map(Thing::loose_crate));
        let ceiling =
            written.ceiling.unwrap_or(USUAL_CEILING).count_of(Length::yards(1)).min(1001) as i32;
        if written.script.as_ref().is_some_and(Vec::is_empty) {
            let help = "give it steps, or leave `script` out to have the AI fight".into();
            faults.add_with_help(
                Place::top("script"),
                "this script is empty, so it would pass whatever happened",
                Some(help),
            );
        }
        let mut level = Self {
            name: written.name.unwrap_or_else(|| {
                // The name goes on handouts and into saves, which must not show the user's folders.
                Path::new(&source.name).file_name().unwrap_or_default().to_string_lossy().into()
            }),
            briefing: written.briefing,
            theme: written.theme,
            mechanisms: check_mechanisms(
                written.locks,
                locked_doors(&doors, &map),
                written.levers,
                &map,
                &things,
                &mut faults,
            ),
            ceiling: faults.bounded(
                Place::top("ceiling"),
                "the ceiling, in yards,",
                ceiling,
                2..=1000,
            ),
            objectives: Vec::new(),
            map: Arc::new(map),
            placement: written.picture,
            pins: Vec::new(),
            library,
            sides,
            units,
            things,
            seed: written.seed,
            order,
            max_rounds: max_rounds as u32,
            script: written.script.unwrap_or_default(),
        };
        let check = |(index, objective): (usize, WrittenObjective)| {
            objective.check(&level, &Place::top("objectives").index(index), &mut faults)
        };
        level.objectives = written.objectives.into_iter().enumerate().filter_map(check).collect();
        let check = |(index, pin): (usize, WrittenPin)| {
            pin.check(&level, &Place::top("areas").index(index), &mut faults)
        };
        level.pins = written.areas.into_iter().enumerate().filter_map(check).collect();
        level.check_script(&mut faults);
        faults.or(level)
    }

    /// What is allowed, but is more likely a slip than meant.
    pub fn doubts(&self) -> Vec<String> {
        // Names that differ only in their last letter, such as "team 1" and "team 2", are no slip.
        let is_slip = |one: &str, other: &str| {
            one.len().max(other.len()) > 3
                && strsim::damerau_levenshtein(one, other) == 1
                && (one.len() != other.len() || one.chars().last() == other.chars().last())
        };
        let pairs = self
            .sides
            .iter()
            .enumerate()
            .flat_map(|(place, one)| self.sides[..place].iter().map(move |other| (one, other)));
        let sides = pairs.filter(|(one, other)| is_slip(one, other)).map(|(one, other)| format!("`{one}` and `{other}` are two sides, and fight each other; spell them alike if they are one"));
        let is_endless = |objective: &Objective| matches!(objective.goal, Goal::Survive { rounds } if rounds > self.max_rounds);
        let endless = self.objectives.iter().any(is_endless).then(|| format!("a fight between AIs is a draw after round {}, before `Survive` can be met; raise `max_rounds`", self.max_rounds));
        sides.chain(endless).collect()
    }

    /// Whether any side could win it.
    pub fn has_an_end(&self) -> bool {
        self.sides.len() > 1 || !self.objectives.is_empty()
    }

    pub(crate) fn find_unit(&self, id: &str, place: &Place, faults: &mut Faults) -> Option<usize> {
        find_among(self.units.iter().map(|unit| unit.id.as_str()), "unit", id, place, faults)
    }

    pub(crate) fn find_side(
        &self,
        name: &str,
        place: &Place,
        faults: &mut Faults,
    ) -> Option<usize> {
        find_among(self.sides.iter().map(String::as_str), "side", name, place, faults)
    }

    pub(crate) fn find_thing(&self, id: &str, place: &Place, faults: &mut Faults) -> Option<usize> {
        find_among(
            self.things.iter().map(|thing| thing.id.as_str()),
            "item or prop",
            id,
            place,
            faults,
        )
    }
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

fn check_order(order: &[String], units: &[Sheet], faults: &mut Faults) -> Vec<usize> {
    let mut places = Vec::new();
    let known_before = faults.0.len();
    for (index, id) in order.iter().enumerate() {
        let place = Place::top("order").index(index);
        match find_among(units.iter().map(|unit| unit.id.as_str()), "unit", id, &place, faults) {
            None => {}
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
