//! Checking that each unit, prop and item of a level fits where it stands.

use std::collections::BTreeMap;

use crate::{
    content::{Faults, Place, Sheet, Thing},
    grid::{Cell, Footprint, Map},
};

pub(super) fn check_places(
    units: &[Sheet],
    things: &[Thing],
    crates: &[Cell],
    map: &Map,
    faults: &mut Faults,
) {
    let mut taken: BTreeMap<Cell, &str> = crates.iter().map(|&cell| (cell, "crate")).collect();
    for cell in crates.iter().filter(|&&cell| !map.has_footing(cell)) {
        faults.add(
            Place::top("map").index(cell.y as usize),
            format!("a thin wall runs through the crate at {cell}"),
        );
    }
    let units = units.iter().enumerate().map(|(index, unit)| {
        (Place::top("units").index(index), &unit.id, unit.size.at(unit.at), true)
    });
    let loose = |field: &'static str, bulky: bool| {
        let listed = things.iter().filter(move |thing| thing.bulky == bulky).enumerate();
        listed.filter_map(move |(index, thing)| {
            Some((Place::top(field).index(index), &thing.id, thing.footprint()?, bulky))
        })
    };
    for (place, id, body, takes_room) in
        units.chain(loose("props", true)).chain(loose("items", false))
    {
        // A unit that is already at fault may have a stand-in for its cell.
        if faults.0.iter().any(|fault| fault.place == place) {
            continue;
        }
        let shared = body
            .cells()
            .filter(|_| takes_room)
            .filter_map(|cell| Some((cell, taken.insert(cell, id)?)))
            .min();
        let shared = shared.map(|(cell, other)| (cell, format!("where `{other}` already stands")));
        let Some((cell, cause)) = misfit(map, body).or(shared) else { continue };
        let size = body.size();
        let whole = if size.is_large() {
            format!("and is {} by {} cells, which puts {cell} ", size.across, size.down)
        } else {
            String::new()
        };
        faults.add(place.field("at"), format!("`{id}` is at {}, {whole}{cause}", body.first));
    }
}

/// A cell of a body that cannot be where it is, and where that is.
fn misfit(map: &Map, body: Footprint) -> Option<(Cell, String)> {
    let cause = |cell: Cell| match map.terrain(cell) {
        None => Some(format!(
            "off the map, which runs from (0, 0) to {}",
            Cell::new(map.width() - 1, map.height() - 1)
        )),
        Some(_) if map.is_pit(cell) && !map.swallows(body) => None,
        Some(terrain) if !terrain.has_footing() => Some(format!("in a {}", terrain.name())),
        Some(_) => (!map.has_footing(cell))
            .then(|| "where a thin wall runs through the middle of the cell".into()),
    };
    let in_one_cell = body.cells().find_map(|cell| Some((cell, cause(cell)?)));
    in_one_cell.or_else(|| {
        (!map.fits(body)).then(|| (body.last, "across a thin wall from the rest of it".into()))
    })
}
