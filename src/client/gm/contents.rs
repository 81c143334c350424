//! Finding the pieces on the table, and where they have room.

use super::{TableContents, requests::Request};
use crate::{
    content::Role,
    editor::{Change, Piece},
    grid::{Cell, Footprint},
    rules::{Overrule, Placed, ThingId, UnitId, UnitOrThing, Viewer, ground},
};

impl TableContents<'_> {
    /// The pieces that can be taken hold of, units aside. In a fight, a prop or an item is numbered among all things.
    fn loose_pieces(&self) -> Vec<(Piece, Footprint)> {
        if self.session.is_none() {
            return self.draft.pieces().collect();
        }
        let things = self.view.things.iter().enumerate().filter_map(|(place, thing)| {
            let piece = if thing.bulky { Piece::Prop(place) } else { Piece::Item(place) };
            Some((piece, thing.footprint()?))
        });
        things.collect()
    }

    /// Players can point only at the units that they see.
    pub(super) fn piece_at(&self, cell: Cell) -> Option<Piece> {
        let unit = self.view.standing_at(cell).or_else(|| {
            self.view
                .units
                .iter()
                .find(|unit| unit.footprint().is_some_and(|place| place.holds(cell)))
        });
        let things = self.loose_pieces().into_iter().filter(|_| self.view.viewer == Viewer::All);
        unit.map(|unit| Piece::Unit(unit.id.0))
            .or(things.filter(|(_, place)| place.holds(cell)).map(|(piece, _)| piece).next())
    }

    pub(super) fn cells_of(&self, piece: Piece) -> Option<Footprint> {
        match piece {
            Piece::Unit(unit) => self.view.units.get(unit)?.footprint(),
            _ => self
                .loose_pieces()
                .into_iter()
                .find(|&(other, _)| other == piece)
                .map(|(_, place)| place),
        }
    }

    /// Whether a piece has room in other cells. With no piece, it is one that is not yet on the map.
    pub(super) fn has_room(&self, piece: Option<Piece>, place: Footprint) -> bool {
        let load = match piece {
            Some(Piece::Item(_)) => return self.view.map.bears(place),
            Some(Piece::Unit(unit)) => Some(UnitOrThing::Unit(UnitId(unit))),
            _ => piece
                .and_then(|prop| self.view.prop_at(self.cells_of(prop)?.first))
                .map(UnitOrThing::Thing),
        };
        let body = load.and_then(|load| Placed::of(&self.view, load));
        ground::check_room(
            &self.view,
            body.map_or(Placed::newcomer(place), |body| body.at(place.first)),
        )
        .is_ok()
    }

    /// Where a piece goes, when it is taken hold of in one cell and let go in another.
    pub(super) fn dragged(&self, piece: Piece, from: Cell, to: Cell) -> Option<Footprint> {
        let place = self.cells_of(piece)?;
        Some(
            place
                .size()
                .at(Cell::new(place.first.x + to.x - from.x, place.first.y + to.y - from.y)),
        )
    }

    pub(super) fn moving(&self, piece: Piece, to: Cell) -> Request {
        match (piece, self.session) {
            (Piece::Unit(unit), Some(_)) => Overrule::Place(UnitId(unit), to).into(),
            (Piece::Prop(thing) | Piece::Item(thing), Some(_)) => {
                Overrule::PlaceThing(ThingId(thing), to).into()
            }
            _ => Change::Move(piece, to).into(),
        }
    }

    /// The scene's sides, and one more that it could have.
    pub(super) fn sides(&self) -> Vec<String> {
        let mut sides = self.view.scenario.sides.clone();
        let spare = ["blue", "red", "gold", "green"].into_iter().filter(|name| {
            self.session.is_none() && sides.iter().all(|side| !side.eq_ignore_ascii_case(name))
        });
        sides.extend(
            spare
                .take(2_usize.saturating_sub(sides.len()).max(1))
                .map(String::from)
                .collect::<Vec<_>>(),
        );
        sides
    }

    /// There is only one of a character.
    pub(super) fn can_place(&self, role: Role, id: &str) -> bool {
        role == Role::Monster || self.view.unit_called(id).is_none()
    }
}
