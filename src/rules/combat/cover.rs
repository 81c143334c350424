//! Cover, from walls and from whatever stands or lies in the way.

use crate::{
    content::UnitId,
    grid::{Cell, Cover, Spot},
    rules::view::fight::View,
};

/// The cover of whoever is in `target`, from walls and from things.
pub fn between(view: &View, attacker: Cell, target: Cell) -> Cover {
    with_things(view, view.map.wall_cover(attacker, target), attacker.into(), target)
}

pub fn with_things(view: &View, from_walls: Cover, from: Spot, target: Cell) -> Cover {
    with_things_but(view, UnitId::SOMEONE, from_walls, from, target)
}

/// As [`with_things`], with one unit taken to be out of the way.
pub fn with_things_but(
    view: &View,
    absent: UnitId,
    from_walls: Cover,
    from: Spot,
    target: Cell,
) -> Cover {
    if from_walls != Cover::None {
        return from_walls;
    }
    let is_between = |cell: Cell| from.passes_through(target, cell);
    let (mut high, mut bodies) = (false, false);
    for (unit, at) in view.units.iter().filter_map(|unit| Some((unit, unit.stands_at()?))) {
        if unit.is_aloft() {
            high |= at == target || from == at.into();
        } else {
            bodies |= is_between(at) && unit.id != absent;
        }
    }
    let props =
        || view.things.iter().any(|thing| thing.bulky && thing.at().is_some_and(is_between));
    let mut screens =
        view.lasting.iter().filter_map(|zone| zone.area.filter(|area| area.gives_cover));
    // Only a wall of fire or lightning stands high enough to screen someone in the air.
    let sheltered = (!high && (bodies || view.map.has_obstacle_between(from, target) || props()))
        || screens.any(|area| area.cells_between(from, target).next().is_some());
    if sheltered { Cover::Half } else { Cover::None }
}
