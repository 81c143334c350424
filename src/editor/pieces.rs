//! Placing, copying and removing units, props and items.

use crate::{
    content::{
        Level, Library, Place, Role, RosterEntry, Source, Thing, Weight, WrittenUnit, free_name,
        written_as,
    },
    grid::{Cell, Footprint, Size},
};

/// By its place in its own list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    Unit(usize),
    Prop(usize),
    Item(usize),
    /// A loose crate, which is a letter of the map and is in no list.
    Crate(Cell),
}

/// Something from the library.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LibraryPiece {
    /// A shipped unit, or with none an ordinary person.
    Unit(Option<String>),
    /// One of a roster.
    Kept(Box<RosterEntry>),
    Prop(String, Weight, Size),
    Item(String),
}

impl LibraryPiece {
    pub fn size(&self) -> Size {
        let size_of = |unit: &WrittenUnit| Size::square(unit.size.unwrap_or(1) as u8);
        match self {
            Self::Kept(entry) => size_of(&entry.unit),
            Self::Unit(like) => {
                let unit = WrittenUnit { like: like.clone(), ..WrittenUnit::default() };
                size_of(&unit.filled_in(&Library::shipped()))
            }
            Self::Prop(.., size) => *size,
            Self::Item(_) => Size::ONE,
        }
    }

    /// The unit that it stands for, if it does, under an id that is not taken. A character has only its own.
    pub fn unit(
        &self,
        side: String,
        at: Cell,
        is_taken: impl Fn(&str) -> bool,
    ) -> Option<WrittenUnit> {
        let unit = WrittenUnit { side: Some(side), at: Some(at), ..WrittenUnit::default() };
        match self {
            Self::Unit(like) => {
                let unit = WrittenUnit { like: like.clone(), ..unit };
                Some(unit.numbered(like.as_deref().unwrap_or("person"), is_taken))
            }
            Self::Kept(entry) => {
                let unit = WrittenUnit { like: entry.unit.id.clone(), ..unit };
                Some(if entry.role == Role::Character || !is_taken(entry.id()) {
                    WrittenUnit { id: entry.unit.id.clone(), ..unit }
                } else {
                    WrittenUnit { name: entry.unit.name.clone(), ..unit }
                        .numbered(entry.id(), is_taken)
                })
            }
            Self::Prop(..) | Self::Item(_) => None,
        }
    }
}

impl Piece {
    fn list(self) -> Option<(&'static str, usize)> {
        match self {
            Self::Unit(index) => Some(("units", index)),
            Self::Prop(index) => Some(("props", index)),
            Self::Item(index) => Some(("items", index)),
            Self::Crate(_) => None,
        }
    }

    fn place(self) -> Option<Place> {
        self.list().map(|(list, index)| Place::top(list).index(index))
    }

    /// Its entry, as it is written.
    pub fn text(self, source: &Source) -> Option<&str> {
        source.get(&self.place()?)
    }

    /// A unit's entry, read.
    pub fn written(self, source: &Source) -> Option<WrittenUnit> {
        Source::new("", self.text(source)?).parse().ok()
    }

    pub(super) fn all(level: &Level, crates: &[Cell]) -> impl Iterator<Item = (Self, Footprint)> {
        // The loose crates come last among a level's things.
        let listed = &level.things[..level.things.len() - crates.len()];
        let loose = |bulky: bool| {
            listed
                .iter()
                .filter(move |thing| thing.bulky == bulky)
                .filter_map(Thing::footprint)
                .enumerate()
        };
        let units = level
            .units
            .iter()
            .enumerate()
            .map(|(index, unit)| (Self::Unit(index), unit.size.at(unit.at)));
        units
            .chain(loose(true).map(|(index, place)| (Self::Prop(index), place)))
            .chain(crates.iter().map(|&at| (Self::Crate(at), at.into())))
            .chain(loose(false).map(|(index, place)| (Self::Item(index), place)))
    }

    /// What it is in the level, unless it is a unit.
    pub fn thing(self, level: &Level) -> Option<&Thing> {
        let mut things = level.things.iter();
        match self {
            Self::Unit(_) => None,
            Self::Prop(index) => things.filter(|thing| thing.bulky).nth(index),
            Self::Item(index) => things.filter(|thing| !thing.bulky).nth(index),
            Self::Crate(at) => things.find(|thing| thing.bulky && thing.at() == Some(at)),
        }
    }
}

pub(super) fn is_taken(level: &Level, id: &str) -> bool {
    let things = level
        .things
        .iter()
        .map(|thing| &thing.id)
        .chain(level.library.gear.iter().map(|gear| &gear.id));
    level.units.iter().map(|unit| &unit.id).chain(things).any(|other| other == id)
        || level.library.is_character(id)
}

/// Keeps a fixed turn order in step with the units.
fn amend_order(source: &mut Source, level: &Level, gone: Option<usize>, new: Option<&str>) {
    let Some(order) = &level.order else { return };
    let kept =
        order.iter().filter(|&&unit| Some(unit) != gone).map(|&unit| level.units[unit].id.as_str());
    source.set(&Place::default(), "order", Some(&written_as(&kept.chain(new).collect::<Vec<_>>())));
}

pub fn add(source: &mut Source, level: &Level, piece: &LibraryPiece, side: String, at: Cell) {
    if let Some(unit) = piece.unit(side, at, |id| is_taken(level, id)) {
        source.push("units", &written_as(&unit));
        amend_order(source, level, None, unit.id.as_deref());
    }
    match piece {
        LibraryPiece::Prop(kind, weight, size) => {
            let size = if size.is_large() {
                format!(", size: ({}, {})", size.across, size.down)
            } else {
                String::new()
            };
            let (id, name) = free_name(kind, None, |id| is_taken(level, id));
            source.push(
                "props",
                &format!(
                    "(id: {}, name: {}, at: {at}, weight: {}{size})",
                    written_as(&id),
                    written_as(&name),
                    written_as(weight)
                ),
            );
        }
        LibraryPiece::Item(kind) => {
            source.push("items", &format!("(item: {}, at: {at})", written_as(kind)))
        }
        LibraryPiece::Unit(_) | LibraryPiece::Kept(_) => {}
    }
}

pub fn set(
    source: &mut Source,
    piece: Piece,
    field: &str,
    value: Option<&str>,
) -> Result<(), String> {
    let place = piece.place().ok_or("loose crates are all alike; place a prop to change one")?;
    source.set(&place, field, value);
    Ok(())
}

pub fn copy(source: &mut Source, level: &Level, piece: Piece, to: Cell) {
    let Some((text, (list, _))) = piece.text(source).zip(piece.list()) else { return };
    let (mut copy, top) = (Source::new("", text), &Place::default());
    copy.set(top, "at", Some(&written_as(&to)));
    let named = match piece {
        Piece::Unit(index) => level.units.get(index).map(|unit| (&unit.id, &unit.name)),
        Piece::Prop(_) => piece.thing(level).map(|thing| (&thing.id, &thing.name)),
        Piece::Item(_) | Piece::Crate(_) => None,
    };
    if let Some((id, name)) =
        named.map(|(id, name)| free_name(id, Some(name), |id| is_taken(level, id)))
    {
        copy.set(top, "id", Some(&written_as(&id)));
        copy.set(top, "name", Some(&written_as(&name)));
        if matches!(piece, Piece::Unit(_)) {
            amend_order(source, level, None, Some(&id));
        }
    }
    source.push(list, copy.text.trim_end());
}

pub fn remove(source: &mut Source, level: &Level, piece: Piece) {
    let Some((list, gone)) = piece.list() else { return };
    source.splice(list, |index| (index == gone).then(Vec::new));
    let Piece::Unit(unit) = piece else { return };
    amend_order(source, level, Some(unit), None);
    // The first unit's side is the players', and stays so while it has any.
    if let Some(heir) =
        level.units.iter().skip(1).position(|other| unit == 0 && other.side == level.units[0].side)
    {
        lead(source, heir);
    }
}

pub fn lead(source: &mut Source, unit: usize) {
    let text = |index: usize| Piece::Unit(index).text(source).map(str::to_owned);
    let Some((first, leader)) = text(0).zip(text(unit)).filter(|_| unit > 0) else { return };
    source.splice("units", |index| match index {
        0 => Some(vec![leader.clone(), first.clone()]),
        _ => (index == unit).then(Vec::new),
    });
}
