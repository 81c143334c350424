//! Who and what an area catches.

use super::{
    aiming::{Aim, Caught},
    cover,
};
use crate::{
    grid::{Area, AreaError, Cell, Length, Shape, Spot},
    rules::{
        powers::zones,
        refusal::{self, Refusal},
        view::{fight::View, unit::UnitView},
    },
};

/// How high a wall that a power raises stands.
const WALL_HEIGHT: Length = Length::feet(10);

/// Places `shape` where `aim` points, and fills in what it catches.
pub(crate) fn spread(
    view: &View,
    actor: &UnitView,
    shape: Shape,
    to: Option<Spot>,
    aim: &mut Aim,
) -> Result<(), Refusal> {
    let (from, at) = (Spot::Cell(aim.from), aim.at);
    let stands_whole = matches!(shape, Shape::Dome(_) | Shape::Run(_));
    refusal::require(
        !stands_whole || aim.target.is_some() || view.map.has_clear_path(from, at),
        Refusal::TotalCover,
    )?;
    let (from, at) = if let Shape::Run(_) = shape { (at, to.unwrap_or(at)) } else { (from, at) };
    let area = lay(view, actor.height, shape, (from, at), aim)?;
    refusal::require(
        !area.cells.is_empty() || !stands_whole,
        Refusal::BadTarget("from there it would hold no cell"),
    )
}

/// As [`spread`], from any point and with nothing refused that can be placed. A wall runs from `from` to `at`.
pub fn lay(
    view: &View,
    caster_height: i32,
    shape: Shape,
    (from, at): (Spot, Spot),
    aim: &mut Aim,
) -> Result<Area, AreaError> {
    // It is centred on its target, even one that is reached without a line.
    let area = view.map.area(
        shape,
        if aim.target.is_some() && shape.is_centred() { at } else { from },
        at,
    )?;
    let height = match (shape, area.origin) {
        (Shape::Cone(_) | Shape::Line(_), _) => caster_height,
        (Shape::Burst(_), Spot::Cell(cell)) if !aim.effects.summary().lasts => {
            view.standing_at(cell).map_or(0, |unit| unit.height)
        }
        _ => 0,
    };
    let aimed = aim.caught.first().cloned();
    catch(view, shape, &area, height, aim);
    // An attack on the unit at its centre still has that unit's cover to get past.
    for caught in &mut aim.caught {
        caught.cover = aimed
            .as_ref()
            .filter(|aimed| aimed.unit == caught.unit)
            .map_or(caught.cover, |aimed| aimed.cover);
    }
    aim.at = if matches!(shape, Shape::Burst(_) | Shape::Run(_)) { area.origin } else { at };
    Ok(area)
}

/// Whether an area that starts `rise` yards above or below a cell reaches it.
pub(crate) fn reaches_height(
    view: &View,
    shape: Shape,
    origin: Spot,
    cell: Cell,
    rise: i32,
) -> bool {
    let rise = Length::yards(rise.abs().into());
    match shape {
        Shape::Run(_) => rise <= WALL_HEIGHT,
        _ => {
            rise == Length::ZERO
                || view.map.grid.within_rising(origin, cell.into(), rise, shape.length())
        }
    }
}

/// Fills `aim` in with all that an area catches, starting `height` yards up.
pub(crate) fn catch(view: &View, shape: Shape, area: &Area, height: i32, aim: &mut Aim) {
    // A wall or a dome appears where it is, so nothing stands between it and anyone.
    let spreads = !matches!(shape, Shape::Run(_) | Shape::Dome(_));
    // An origin on a corner counts as in the cell on its caster's side.
    let source = match area.origin {
        Spot::Cell(cell) => cell,
        corner => area.eye.nudged(corner.offset_to(aim.from.into())).cell(),
    };
    let bounds = view.map.grid.reach(shape.length());
    let catch = |unit: &UnitView| {
        let at = unit.stands_at().filter(|&at| bounds.holds(area.origin, at.into()))?;
        let from_walls = area
            .cover_at(at)
            .filter(|_| reaches_height(view, shape, area.origin, at, unit.height - height))?;
        let mut caught = Caught::in_the_open(unit.id);
        if spreads {
            caught.cover = cover::with_things(view, from_walls, area.origin, at);
            caught.barriers = zones::barriers_between(view, (source, height), (at, unit.height));
        }
        Some(caught)
    };
    aim.caught = view.units.iter().filter_map(catch).collect();
    let crossed = zones::barriers(view).filter(|barrier| {
        let around_source = barrier.holds(source, height);
        let shelters = aim.caught.iter().any(|caught| caught.barriers.contains(&barrier.id()));
        shelters || (spreads && area.affected().any(|cell| barrier.covers(cell) != around_source))
    });
    aim.struck = crossed.map(|barrier| (barrier.id(), barrier.holds(source, height))).collect();
    aim.struck.sort_by_key(|&(_, around_source)| !around_source);
    let exposed = |cell: &Cell| {
        spreads
            && !view.lasting.is_empty()
            && zones::solid_at(view, *cell).is_some()
            && view.map.has_line_to_face(&[area.eye], *cell)
    };
    aim.chipped = area.blocked.iter().copied().filter(exposed).collect();
    (aim.origin, aim.area) = (area.origin, Some((shape, area.eye)));
    (aim.cells, aim.blocked) =
        (area.cells.iter().map(|&(cell, _)| cell).collect(), area.blocked.clone());
}
