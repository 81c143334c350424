//! Any two squads, on any map.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Character, restaged, unit_texts};
use crate::{
    content::{Level, Thing, WrittenUnit, shipped, written_as},
    grid::{Cell, Footing, Map, Search},
    storage::LevelFile,
};

pub const LARGEST_SQUAD: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Squad {
    pub name: String,
    pub members: Vec<Character>,
}

impl Squad {
    pub fn presets() -> &'static [Self] {
        static PRESETS: LazyLock<Vec<Squad>> = LazyLock::new(|| shipped("squads.ron"));
        &PRESETS
    }
}

/// Every cell that can be walked to from `start` through any doors, nearest first.
fn ground_from(map: &Map, start: Cell) -> Vec<Cell> {
    let is_open = |from: Cell, to: Cell| {
        map.terrain(to).is_some_and(|terrain| terrain.has_footing() || terrain.is_door())
            && map.lets_fly_through_doors(from, to)
    };
    let routes = map.routes(Search { starts: &[start], ..Search::default() }, |from, to| {
        if is_open(from, to) { Footing::Open { harm: 0 } } else { Footing::Barred }
    });
    routes.reached().iter().copied().filter(|&cell| map.has_footing(cell)).collect()
}

/// Where the two sides gather: where the map's own do, or else as far apart as a walk can be.
fn starting_cells(level: &Level) -> Option<[Cell; 2]> {
    let (map, own) = (&level.map, |side: usize| {
        level.units.iter().find(|unit| unit.side.0 == side).map(|unit| unit.at)
    });
    let middle = Cell::new(map.width() / 2, map.height() / 2);
    let farthest = |from: Cell| ground_from(map, from).pop();
    let first = own(0).or_else(|| {
        farthest(
            map.cells()
                .filter(|&cell| map.has_footing(cell))
                .min_by_key(|cell| cell.steps_to(middle))?,
        )
    })?;
    Some([first, own(1).or_else(|| farthest(first))?])
}

/// A side with no squad keeps the map's own units. Once either has a squad, the last side standing wins, and no door is locked.
pub fn skirmish(file: &LevelFile, squads: [Option<&Squad>; 2]) -> Result<LevelFile, String> {
    let level = &file.level;
    if squads == [None, None] && level.sides.len() > 1 {
        return restaged(file, &unit_texts(file).map(|(_, text)| text).collect::<Vec<_>>(), &[]);
    }
    let starts = starting_cells(level).ok_or("this map has nowhere to stand")?;
    let kept = || unit_texts(file).filter(|(sheet, _)| squads.get(sheet.side.0) == Some(&None));
    let mut taken: Vec<Cell> = kept()
        .map(|(sheet, _)| sheet.at)
        .chain(level.things.iter().filter(|thing| thing.bulky).filter_map(Thing::at))
        .collect();
    let (mut ids, mut units): (Vec<String>, Vec<String>) =
        (kept().map(|(sheet, _)| sheet.id.clone()).collect(), Vec::new());
    let mut spare_names = ["blue", "red", "gold"]
        .into_iter()
        .filter(|name| level.sides.iter().all(|side| !side.eq_ignore_ascii_case(name)));
    for (side, (squad, start)) in squads.into_iter().zip(starts).enumerate() {
        let Some(squad) = squad else {
            if side >= level.sides.len() {
                return Err(
                    "this map has no units of its own for a side; choose a squad for each".into()
                );
            }
            units.extend(kept().filter(|(sheet, _)| sheet.side.0 == side).map(|(_, text)| text));
            continue;
        };
        if squad.members.is_empty() {
            return Err(format!("{} has nobody in it", squad.name));
        }
        let name = level.sides.get(side).cloned().or_else(|| spare_names.next().map(String::from));
        let mut places = level
            .units
            .iter()
            .filter(|unit| unit.side.0 == side)
            .map(|unit| unit.at)
            .chain(ground_from(&level.map, start));
        for member in &squad.members {
            let at = places
                .find(|cell| !taken.contains(cell))
                .ok_or("this map has too little room for the squads")?;
            let unit = WrittenUnit { side: name.clone(), at: Some(at), ..member.0.clone() }
                .numbered(&member.name().to_lowercase(), |id| {
                    id.trim().is_empty() || ids.iter().any(|other| other == id)
                });
            taken.push(at);
            ids.extend(unit.id.clone());
            units.push(written_as(&unit));
        }
    }
    restaged(file, &units, &[("objectives", None), ("locks", None), ("briefing", None)])
}
