//! What a level holds besides its units: props, items, locks and levers.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::limits::MOST_FIXTURES;
use crate::{
    content::{
        Faults, Library, Mode, Place, Sheet, UnitId, Weight, parse::fault::find_among,
        powers::written::WrittenPower,
    },
    grid::{Cell, Direction, Door, Footprint, Length, Map, Size, Spot},
};

/// A kind of item.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gear {
    pub id: String,
    pub name: String,
    pub weight: Weight,
    /// Using it uses it up.
    pub usage: Option<Mode>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WrittenGear {
    #[serde(default)]
    name: Option<String>,
    weight: Weight,
    #[serde(default, rename = "use")]
    usage: Option<WrittenPower>,
}

impl WrittenGear {
    pub fn check(self, id: &str, place: &Place, faults: &mut Faults) -> Gear {
        let usage = self.usage.map(|usage| usage.item_use(&place.field("use"), faults));
        Gear {
            id: id.into(),
            name: self.name.unwrap_or_else(|| id.into()),
            weight: self.weight,
            usage,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Whereabouts {
    Ground(Cell),
    Held(UnitId),
    /// In a unit's pocket dimension.
    Stored(UnitId),
    Gone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Velocity {
    pub direction: Direction,
    /// How far it moves each second.
    pub speed: Length,
}

/// A prop or an item.
#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thing {
    /// Items of one kind share theirs.
    pub id: String,
    pub name: String,
    pub weight: Weight,
    /// A prop fills its cells and gives cover, and nobody can pick it up.
    pub bulky: bool,
    #[serde(default)]
    pub size: Size,
    /// Its place in the library's gear.
    pub gear: Option<usize>,
    pub place: Whereabouts,
    pub velocity: Option<Velocity>,
}

impl Thing {
    /// The cells that it lies in, if it is loose.
    #[inline]
    pub fn footprint(&self) -> Option<Footprint> {
        self.at().map(|at| self.size.at(at))
    }

    /// The cells that it takes up, if it is a prop that is on the map.
    #[inline]
    pub fn filled(&self) -> Option<Footprint> {
        self.footprint().filter(|_| self.bulky)
    }

    /// What the map letter `@` stands for.
    pub(crate) fn loose_crate(at: Cell) -> Self {
        Self {
            id: "crate".into(),
            name: "crate".into(),
            weight: Weight::pounds(100),
            bulky: true,
            size: Size::ONE,
            gear: None,
            place: Whereabouts::Ground(at),
            velocity: None,
        }
    }

    /// Its top left cell, if it is loose.
    pub fn at(&self) -> Option<Cell> {
        if let Whereabouts::Ground(cell) = self.place { Some(cell) } else { None }
    }

    fn item(library: &Library, gear: usize, place: Whereabouts) -> Self {
        let Gear { id, name, weight, .. } = library.gear[gear].clone();
        Self {
            id,
            name,
            weight,
            bulky: false,
            size: Size::ONE,
            gear: Some(gear),
            place,
            velocity: None,
        }
    }
}

impl Sheet {
    /// The items that it holds and stores, once it is the unit `id`.
    pub fn belongings(&self, id: UnitId, library: &Library) -> Vec<Thing> {
        let held = self.items.iter().map(|kind| (kind, Whereabouts::Held(id)));
        let all = held.chain(self.stored.iter().map(|kind| (kind, Whereabouts::Stored(id))));
        all.filter_map(|(kind, place)| {
            Some(Thing::item(
                library,
                library.gear.iter().position(|gear| gear.id == *kind)?,
                place,
            ))
        })
        .collect()
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WrittenProp {
    id: String,
    #[serde(default)]
    name: Option<String>,
    at: Cell,
    weight: Weight,
    #[serde(default)]
    size: Option<WrittenSize>,
    #[serde(default)]
    speed: Option<Length>,
    #[serde(default)]
    towards: Option<Cell>,
}

/// In cells a side.
const LARGEST_PROP: i32 = 16;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged, expecting = "a size in cells, such as 2, or across and down, such as (4, 2)")]
enum WrittenSize {
    Square(i32),
    Oblong(i32, i32),
}

impl WrittenSize {
    fn check(self, place: &Place, faults: &mut Faults) -> Size {
        let mut side = |cells: i32| {
            faults.bounded(place.field("size"), "`size`", cells, 1..=LARGEST_PROP) as u8
        };
        match self {
            Self::Square(cells) => Size::square(side(cells)),
            Self::Oblong(across, down) => Size { across: side(across), down: side(down) },
        }
    }
}

/// An entry of `props.ron`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShippedProp {
    pub weight: Weight,
    #[serde(default)]
    size: Option<(Length, Length)>,
}

impl ShippedProp {
    /// To the nearest whole cells of a map.
    pub fn size_on(&self, map: &Map) -> Size {
        let cells = |length: Length| {
            ((map.grid.millicells_in(length) + 500) / 1000).clamp(1, LARGEST_PROP.into()) as u8
        };
        self.size
            .map_or(Size::ONE, |(across, down)| Size { across: cells(across), down: cells(down) })
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WrittenItem {
    item: String,
    at: Cell,
}

/// Props first, then loose items, then what each unit has.
pub(crate) fn check_things(
    props: Vec<WrittenProp>,
    items: Vec<WrittenItem>,
    units: &[Sheet],
    library: &Library,
    faults: &mut Faults,
) -> Vec<Thing> {
    let mut things: Vec<Thing> = Vec::new();
    for (index, WrittenProp { id, name, at, weight, size, speed, towards }) in
        props.into_iter().enumerate()
    {
        let place = Place::top("props").index(index);
        let aim = towards
            .map(Spot::Cell)
            .filter(|towards| towards.is_near_a_map() && Spot::Cell(at).is_near_a_map());
        let direction =
            aim.and_then(|towards| Direction::nearest(Spot::Cell(at).offset_to(towards)));
        if speed.is_some() != direction.is_some() {
            faults.add(
                place.clone(),
                "a moving prop needs both a `speed` and another cell that it goes `towards`",
            );
        }
        if things.iter().any(|thing| thing.id == id)
            || library.gear.iter().any(|gear| gear.id == id)
        {
            faults.add(place.field("id"), format!("another prop or an item has the id `{id}`"));
        }
        let velocity = direction
            .zip(speed.filter(|&speed| speed > Length::ZERO))
            .map(|(direction, speed)| Velocity { direction, speed });
        things.push(Thing {
            name: name.unwrap_or_else(|| id.clone()),
            id,
            weight,
            bulky: true,
            size: size.map_or(Size::ONE, |size| size.check(&place, faults)),
            gear: None,
            place: Whereabouts::Ground(at),
            velocity,
        });
    }
    let mut add = |kind: &str, place: Place, whereabouts: Whereabouts| {
        let gear = library.find_gear(kind, &place, faults);
        things.extend(gear.map(|gear| Thing::item(library, gear, whereabouts)));
    };
    for (index, item) in items.iter().enumerate() {
        add(&item.item, Place::top("items").index(index), Whereabouts::Ground(item.at));
    }
    for (index, unit) in units.iter().enumerate() {
        let place = Place::top("units").index(index);
        for kind in &unit.items {
            add(kind, place.field("items"), Whereabouts::Held(UnitId(index)));
        }
        for kind in &unit.stored {
            add(kind, place.field("stored"), Whereabouts::Stored(UnitId(index)));
        }
    }
    things
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lock {
    pub door: Door,
    /// The item that opens it.
    pub key: Option<String>,
}

/// Opens or closes its doors, locked or not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lever {
    pub at: Cell,
    pub doors: Vec<Door>,
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mechanisms {
    pub locks: Vec<Lock>,
    pub levers: Vec<Lever>,
}

impl Mechanisms {
    pub fn lock_on(&self, door: Door) -> Option<&Lock> {
        self.locks.iter().find(|lock| lock.door == door)
    }

    pub fn lever_at(&self, cell: Cell) -> Option<usize> {
        self.levers.iter().position(|lever| lever.at == cell)
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WrittenLock {
    door: Cell,
    #[serde(default)]
    key: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WrittenLever {
    at: Cell,
    doors: Vec<Cell>,
}

pub(crate) fn check_mechanisms(
    locks: Vec<WrittenLock>,
    keyless: Vec<Door>,
    levers: Vec<WrittenLever>,
    map: &Map,
    things: &[Thing],
    faults: &mut Faults,
) -> Mechanisms {
    let door = |cell: Cell, place: Place, faults: &mut Faults| {
        let door = map.contains(cell).then(|| map.door_named_by(cell)).flatten();
        if door.is_none() {
            faults.add(place, format!("no door is in or beside the cell {cell}"));
        }
        door
    };
    let mut mechanisms = Mechanisms::default();
    for (index, WrittenLock { door: cell, key }) in locks.into_iter().enumerate() {
        let place = Place::top("locks").index(index);
        if let Some(key) = &key {
            find_among(
                things.iter().map(|thing| thing.id.as_str()),
                "item in this level",
                key,
                &place.field("key"),
                faults,
            );
        }
        mechanisms.locks.extend(door(cell, place, faults).map(|door| Lock { door, key }));
    }
    let count = keyless.len() + mechanisms.locks.len();
    faults.limit("doors", "locks", count, MOST_FIXTURES);
    for door in keyless.into_iter().take(MOST_FIXTURES) {
        if mechanisms.lock_on(door).is_none() {
            mechanisms.locks.push(Lock { door, key: None });
        }
    }
    for (index, WrittenLever { at, doors }) in levers.into_iter().enumerate() {
        let place = Place::top("levers").index(index);
        if !map.has_footing(at) || mechanisms.lever_at(at).is_some() {
            faults.add(
                place.field("at"),
                format!("a lever needs a cell of open floor to itself, which {at} is not"),
            );
        }
        let doors =
            doors.into_iter().filter_map(|cell| door(cell, place.field("doors"), faults)).collect();
        mechanisms.levers.push(Lever { at, doors });
    }
    mechanisms
}
