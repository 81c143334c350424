//! Where a unit can step and stand.

use crate::{
    content::Effect,
    grid::{Cell, Cover, Footing, Map},
    rules::{
        movement::space::Placed,
        powers::zones,
        refusal::{self, Refusal},
        state::LastingView,
        view::{fight::View, unit::UnitView},
    },
};

/// How a step looks to a unit that makes it.
pub(crate) fn footing(view: &View, unit: &UnitView, from: Cell, to: Cell) -> Footing {
    let (body, next) = (Placed::unit_at(unit, from), Placed::unit_at(unit, to));
    let closed_over_it =
        |barrier: &LastingView| barrier.soak.is_some_and(|soak| soak.enclosed.contains(&unit.id));
    if body.solid_met(view, to).is_some()
        || (!body.is_aloft() && next.is_over_a_pit(view))
        || next.units_over(view).any(|other| other.opposes(unit) && body.is_level_with(other))
        || body.is_fenced(view, next, closed_over_it)
    {
        return Footing::Barred;
    }
    // A hazard acts once a turn, so more steps inside one add nothing.
    let entered = zones::hazards_met(view, unit, Some(from), to)
        .filter(|zone| zone.area.is_none_or(|area| !area.reaches(body.place, body.height)));
    Footing::Open { harm: entered.map(harm_of).sum() }
}

/// Whether a body could be put where it is placed.
pub fn check_room(view: &View, body: Placed) -> Result<(), Refusal> {
    refusal::require(body.is_alone(view), Refusal::Occupied)?;
    refusal::require(has_room(view, body), Refusal::NoFooting)
}

/// As [`check_room`], whoever else is there.
pub(crate) fn has_room(view: &View, body: Placed) -> bool {
    if body.is_aloft() {
        view.map.fits(body.place)
    } else {
        view.map.bears(body.place) && body.prop_met(view).is_none()
    }
}

/// The cells up to `reach` steps from a body, and on its side of any wall, where it could be put. The nearest come first.
pub(crate) fn free_cells_near(view: &View, body: Placed, reach: i64) -> Vec<Cell> {
    let cell = body.place.first;
    let suits = |&near: &Cell| {
        check_room(view, body.at(near)).is_ok() && view.map.wall_cover(cell, near) != Cover::Total
    };
    let mut cells: Vec<Cell> = view.map.cells_around(cell, reach).filter(suits).collect();
    cells.sort_by_key(|near| near.distance_squared(cell));
    cells
}

/// The nearest of [`free_cells_near`] that `suits`, however far that is.
pub(crate) fn nearest_free_cell(
    view: &View,
    body: Placed,
    suits: impl Fn(&Cell) -> bool,
) -> Option<Cell> {
    [1, 4, Map::LARGEST as i64]
        .into_iter()
        .find_map(|reach| free_cells_near(view, body, reach).into_iter().find(&suits))
}

/// Orders hazards by how bad they are: twice their mean damage, and at least 1.
fn harm_of(zone: &LastingView) -> u32 {
    let damage =
        zone.hazard.and_then(|hazard| Effect::first_damage(&hazard.contact, zone.sustained.rank));
    damage.map_or(1, |(dice, _)| dice.least() + dice.most()).max(1).unsigned_abs()
}
