//! Where a unit can step and stand.

use crate::{
    content::Effect,
    grid::{Cell, Cover, Footing},
    rules::{
        powers::zones,
        refusal::{self, Refusal},
        state::LastingView,
        view::{fight::View, unit::UnitView},
    },
};

/// How a step looks to a unit that makes it.
pub(crate) fn footing(view: &View, unit: &UnitView, from: Cell, to: Cell) -> Footing {
    let fenced = |barrier: &LastingView| {
        let (inside, stays) = (barrier.holds(from, unit.height), barrier.holds(to, unit.height));
        inside != stays
            && !(inside && barrier.soak.is_some_and(|soak| soak.enclosed.contains(&unit.id)))
    };
    let passable = || {
        if unit.is_aloft() {
            view.map.lets_fly(from, to)
        } else {
            view.prop_at(to).is_none() && view.map.lets_walk(from, to)
        }
    };
    if view.units.iter().any(|other| other.at == Some(to) && other.stands() && other.opposes(unit))
        || zones::barriers(view).any(fenced)
        || !passable()
    {
        return Footing::Barred;
    }
    // A hazard acts once a turn, so more steps inside one add nothing.
    let entered = zones::hazards_met(view, unit, Some(from), to)
        .filter(|zone| !zone.holds(from, unit.height));
    Footing::Open { harm: entered.map(harm_of).sum() }
}

/// Whether someone could be put in a cell: on the ground, or `aloft`.
pub fn check_free(view: &View, cell: Cell, aloft: bool) -> Result<(), Refusal> {
    refusal::require(view.standing_at(cell).is_none(), Refusal::Occupied)?;
    let room = if aloft {
        view.map.has_room(cell)
    } else {
        view.map.has_footing(cell) && view.prop_at(cell).is_none()
    };
    refusal::require(room, Refusal::NoFooting)
}

/// The free cells up to `reach` steps from `cell` and on its side of any wall, nearest first.
pub(crate) fn free_cells_near(view: &View, cell: Cell, reach: i64) -> Vec<Cell> {
    let suits = |&near: &Cell| {
        check_free(view, near, false).is_ok() && view.map.wall_cover(cell, near) != Cover::Total
    };
    let mut cells: Vec<Cell> = view.map.cells_around(cell, reach).filter(suits).collect();
    cells.sort_by_key(|near| near.square_to(cell));
    cells
}

/// Orders hazards by how bad they are: twice their mean damage, and at least 1.
fn harm_of(zone: &LastingView) -> u32 {
    let damage =
        zone.hazard.and_then(|hazard| Effect::first_damage(&hazard.contact, zone.sustained.rank));
    damage.map_or(1, |(dice, _)| dice.least() + dice.most()).max(1).unsigned_abs()
}
