//! Placing, copying and removing units, props and items.

use crate::{
    content::{Level, Place, Source, Thing, Weight, WrittenUnit, free_name, written_as},
    grid::Cell,
};

/// By its place in its own list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    Unit(usize),
    Prop(usize),
    Item(usize),
}

/// Something from the library.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LibraryPiece {
    /// A shipped unit, or with none an ordinary person.
    Unit(Option<String>),
    Prop(String, Weight),
    Item(String),
}

impl LibraryPiece {
    /// The unit that it stands for, if it does, under an id that is not taken.
    pub fn unit(
        &self,
        side: String,
        at: Cell,
        is_taken: impl Fn(&str) -> bool,
    ) -> Option<WrittenUnit> {
        let Self::Unit(like) = self else { return None };
        let unit = WrittenUnit {
            like: like.clone(),
            side: Some(side),
            at: Some(at),
            ..WrittenUnit::default()
        };
        Some(unit.numbered(like.as_deref().unwrap_or("person"), is_taken))
    }
}

impl Piece {
    fn list(self) -> (&'static str, usize) {
        match self {
            Self::Unit(index) => ("units", index),
            Self::Prop(index) => ("props", index),
            Self::Item(index) => ("items", index),
        }
    }

    pub fn place(self) -> Place {
        Place::top(self.list().0).index(self.list().1)
    }

    /// Each piece of a level with its cell, the one on top first.
    pub fn all(level: &Level) -> impl Iterator<Item = (Self, Cell)> {
        let loose = |bulky: bool| {
            level
                .things
                .iter()
                .filter(move |thing| thing.bulky == bulky)
                .filter_map(Thing::at)
                .enumerate()
        };
        let units =
            level.units.iter().enumerate().map(|(index, unit)| (Self::Unit(index), unit.at));
        units
            .chain(loose(true).map(|(index, at)| (Self::Prop(index), at)))
            .chain(loose(false).map(|(index, at)| (Self::Item(index), at)))
    }

    /// What it is in the level, unless it is a unit.
    pub fn thing(self, level: &Level) -> Option<&Thing> {
        let bulky = match self {
            Self::Unit(_) => return None,
            Self::Prop(_) => true,
            Self::Item(_) => false,
        };
        level.things.iter().filter(|thing| thing.bulky == bulky).nth(self.list().1)
    }
}

fn is_taken(level: &Level, id: &str) -> bool {
    let things = level
        .things
        .iter()
        .map(|thing| &thing.id)
        .chain(level.library.gear.iter().map(|gear| &gear.id));
    level.units.iter().map(|unit| &unit.id).chain(things).any(|other| other == id)
}

/// Keeps a fixed turn order in step with the units.
fn amend_order(source: &mut Source, level: &Level, (gone, new): (Option<usize>, Option<&str>)) {
    let Some(order) = &level.order else { return };
    let kept =
        order.iter().filter(|&&unit| Some(unit) != gone).map(|&unit| level.units[unit].id.as_str());
    source.set(&Place::default(), "order", Some(&written_as(&kept.chain(new).collect::<Vec<_>>())));
}

pub fn add(source: &mut Source, level: &Level, stock: &LibraryPiece, side: String, at: Cell) {
    if let Some(unit) = stock.unit(side, at, |id| is_taken(level, id)) {
        source.push("units", &written_as(&unit));
        amend_order(source, level, (None, unit.id.as_deref()));
    }
    match stock {
        LibraryPiece::Prop(kind, weight) => {
            let (id, name) = free_name(kind, None, |id| is_taken(level, id));
            source.push(
                "props",
                &format!(
                    "(id: {}, name: {}, at: {at}, weight: {})",
                    written_as(&id),
                    written_as(&name),
                    written_as(weight)
                ),
            );
        }
        LibraryPiece::Item(kind) => {
            source.push("items", &format!("(item: {}, at: {at})", written_as(kind)))
        }
        LibraryPiece::Unit(_) => {}
    }
}

pub fn copy(source: &mut Source, level: &Level, piece: Piece, to: Cell) {
    let Some(text) = source.get(&piece.place()) else { return };
    let (mut copy, top) = (Source::new("", text), &Place::default());
    copy.set(top, "at", Some(&written_as(&to)));
    let named = match piece {
        Piece::Unit(index) => level.units.get(index).map(|unit| (&unit.id, &unit.name)),
        Piece::Prop(_) => piece.thing(level).map(|thing| (&thing.id, &thing.name)),
        Piece::Item(_) => None,
    };
    if let Some((id, name)) =
        named.map(|(id, name)| free_name(id, Some(name), |id| is_taken(level, id)))
    {
        copy.set(top, "id", Some(&written_as(&id)));
        copy.set(top, "name", Some(&written_as(&name)));
        if matches!(piece, Piece::Unit(_)) {
            amend_order(source, level, (None, Some(&id)));
        }
    }
    source.push(piece.list().0, copy.text.trim_end());
}

pub fn remove(source: &mut Source, level: &Level, piece: Piece) {
    let (list, gone) = piece.list();
    source.splice(list, |index| (index == gone).then(Vec::new));
    let Piece::Unit(unit) = piece else { return };
    amend_order(source, level, (Some(unit), None));
    // The first unit's side is the players', and stays so while it has any.
    if let Some(heir) =
        level.units.iter().skip(1).position(|other| unit == 0 && other.side == level.units[0].side)
    {
        lead(source, heir);
    }
}

pub fn lead(source: &mut Source, unit: usize) {
    let text = |index: usize| source.get(&Piece::Unit(index).place()).map(str::to_owned);
    let Some((first, leader)) = text(0).zip(text(unit)).filter(|_| unit > 0) else { return };
    source.splice("units", |index| match index {
        0 => Some(vec![leader.clone(), first.clone()]),
        _ => (index == unit).then(Vec::new),
    });
}
