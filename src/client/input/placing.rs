//! Where a body of several cells goes, when one point is picked for it.

use bevy::math::Vec2;

use crate::{
    art::{cell_under, middle_of},
    grid::{Cell, Footprint, Size},
};

/// The top left cell of each place that would cover the cursor, the best centred first.
fn places_over(size: Size, cursor: Vec2) -> Vec<Cell> {
    let last = cell_under(cursor);
    let first = Cell::new(last.x + 1 - i32::from(size.across), last.y + 1 - i32::from(size.down));
    let mut places: Vec<Cell> = Footprint { first, last }.cells().collect();
    let distance = |&cell: &Cell| middle_of(size.at(cell)).distance(cursor);
    places.sort_by(|one, other| distance(one).total_cmp(&distance(other)));
    places
}

/// The best centred place over the cursor that `suits`, or else the best centred of all, which can be refused with its cause.
pub fn place_over(size: Size, cursor: Vec2, suits: impl Fn(Cell) -> bool) -> Cell {
    let places = places_over(size, cursor);
    places.iter().copied().find(|&cell| size.is_large() && suits(cell)).unwrap_or(places[0])
}

/// All the cells that a body covers from any of some top left cells.
pub fn covered(size: Size, places: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    let mut cells: Vec<Cell> = places.into_iter().flat_map(|cell| size.at(cell).cells()).collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// Where the keys put the cursor on a body, so that it asks for no move.
pub fn handle_of(place: Footprint) -> Cell {
    cell_under(middle_of(place))
}

#[cfg(test)]
mod tests {
    use bevy::math::vec2;

    use super::*;

    #[test]
    fn a_body_is_centred_on_the_cursor_unless_only_another_place_suits() {
        let (size, cursor) = (Size::square(3), vec2(5.5, 5.5));
        assert_eq!(place_over(size, cursor, |_| true), Cell::new(4, 4));
        assert_eq!(place_over(size, cursor, |cell| cell.x < 4), Cell::new(3, 4));
        assert_eq!(place_over(size, cursor, |cell| cell.x < 3), Cell::new(4, 4));
    }
}
