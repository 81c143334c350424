//! Who and what an area catches.

use super::{
    aiming::{Aim, Caught},
    cover::{self, Line},
};
use crate::{
    grid::{Area, AreaError, Cell, Cover, GridRules, Length, Shape, Spot},
    rules::{
        ThingId, UnitId, knockback,
        powers::zones,
        refusal::{self, Refusal},
        state::ALOFT,
        view::{fight::View, unit::UnitView},
    },
};

/// How high a wall that a power raises stands.
pub(super) const WALL_HEIGHT: Length = Length::feet(10);

/// Places `shape` where `aim` points, and fills in what it catches.
pub(crate) fn spread(
    view: &View,
    actor: &UnitView,
    shape: Shape,
    to: Option<Spot>,
    aim: &mut Aim,
) -> Result<(), Refusal> {
    let (from, at) = (Spot::Cell(aim.from), aim.at);
    let stands_whole = shape.stands_whole();
    refusal::require(
        !stands_whole || aim.target.is_some() || view.map.has_clear_path(from, at),
        Refusal::TotalCover,
    )?;
    let (from, at) = if let Shape::Run(_) = shape { (at, to.unwrap_or(at)) } else { (from, at) };
    let area = lay(view, (actor.height, None), shape, (from, at), aim)?;
    refusal::require(
        !area.cells.is_empty() || !stands_whole,
        Refusal::BadTarget("from there it would hold no cell"),
    )
}

/// As [`spread`], from any point and with nothing refused that can be placed. A wall runs from `from` to `at`.
///
/// With no `aimed_height`, it is aimed at whoever is there, or else at the ground.
pub fn lay(
    view: &View,
    (caster_height, aimed_height): (i32, Option<i32>),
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
    let height_at = |spot: Spot| match spot {
        Spot::Cell(cell) => view.height_at(cell),
        Spot::Corner(_) => 0,
    };
    aim.height = match shape {
        Shape::Cone(..) | Shape::Line(..) => caster_height,
        Shape::Burst(_) | Shape::Ring(..) | Shape::Square(_) => {
            aimed_height.unwrap_or_else(|| height_at(area.origin))
        }
        Shape::Dome(_) | Shape::Run(_) => aimed_height.unwrap_or(0),
    };
    let aimed = aim.caught.first().cloned();
    aim.aimed_height = aimed_height.unwrap_or_else(|| height_at(at));
    catch(view, shape, &area, Some((at, aim.aimed_height)), aim);
    // An attack on the unit at its centre still has that unit's cover to get past.
    for caught in &mut aim.caught {
        caught.cover = aimed
            .as_ref()
            .filter(|aimed| aimed.unit == caught.unit)
            .map_or(caught.cover, |aimed| aimed.cover);
    }
    aim.at = if shape.bursts() || shape.is_wall() { area.origin } else { at };
    Ok(area)
}

/// Whether a point, some yards up in a cell, is in the shape of an area. `towards` is what that is aimed at, and how high.
pub fn holds_height(
    grid: &GridRules,
    shape: Shape,
    (origin, height): (Spot, i32),
    towards: Option<(Spot, i32)>,
    (cell, up): (Cell, i32),
) -> bool {
    let rise = Length::yards((up - height).abs().into());
    let within =
        |length| rise == Length::ZERO || grid.within_rising(origin, cell.into(), rise, length);
    let is_near = match shape {
        Shape::Run(_) => up >= height && rise <= WALL_HEIGHT,
        Shape::Square(side) => rise.times(2) <= side,
        Shape::Line(length, Some(width)) => within(length.plus(width.half())),
        _ => within(shape.length()),
    };
    is_near
        && towards.is_none_or(|(at, aimed)| {
            is_on_course(
                grid,
                shape,
                (origin.offset_to(at), aimed - height),
                (origin.offset_to(cell.into()), up - height),
            )
        })
}

/// Whether a cone or a line holds a point, where `way` and `offset` each run from its origin and rise by some yards.
fn is_on_course(
    grid: &GridRules,
    shape: Shape,
    way: ((i64, i64), i32),
    offset: ((i64, i64), i32),
) -> bool {
    let (((x, y), rise), ((dx, dy), own_rise)) = (way, offset);
    match shape {
        _ if (rise, own_rise) == (0, 0) => true,
        Shape::Cone(_, angle) => grid.in_round_cone(angle, way, offset),
        Shape::Line(_, width) => {
            let (along, whole) = (x * dx + y * dy, x * x + y * y);
            let off_path = (i64::from(own_rise) * whole - i64::from(rise) * along).abs();
            let is_inside = |width: Length| {
                let [yard, width] =
                    [Length::yards(1), width].map(|own| i128::from(own.micrometres()));
                2 * i128::from(off_path) * yard <= width * i128::from(whole)
            };
            off_path < i64::from(ALOFT) * whole || width.is_some_and(is_inside)
        }
        Shape::Burst(_) | Shape::Dome(_) | Shape::Ring(..) | Shape::Square(_) | Shape::Run(_) => {
            true
        }
    }
}

/// Fills `aim` in with all that an area catches. `towards` is what it is aimed at, and how high that is.
pub(crate) fn catch(
    view: &View,
    shape: Shape,
    area: &Area,
    towards: Option<(Spot, i32)>,
    aim: &mut Aim,
) {
    let (grid, height) = (&view.map.grid, aim.height);
    let spreads = !shape.stands_whole();
    // An origin on a corner counts as in the cell on its caster's side.
    let source = match area.origin {
        Spot::Cell(cell) => cell,
        corner => area.eye.nudged(corner.offset_to(aim.from.into())).cell(),
    };
    let bounds = grid.reach(grid.bound(shape));
    // The cover that walls give a point of the area.
    let walls_at = |cell: Cell, up: i32| {
        let from_walls = bounds.holds(area.origin, cell.into()).then(|| area.cover_at(cell))?;
        from_walls.filter(|_| holds_height(grid, shape, (area.origin, height), towards, (cell, up)))
    };
    let catch = |unit: &UnitView| {
        let cover_in = |cell: Cell| {
            let (from_walls, line) = (
                walls_at(cell, unit.height)?,
                Line { from: area.origin, to: cell, heights: (height, unit.height) },
            );
            Some((
                if spreads {
                    cover::along(view, line, from_walls, UnitId::SOMEONE)
                } else {
                    Cover::None
                },
                cell,
            ))
        };
        let (cover, cell) = unit
            .filled()?
            .cells()
            .filter_map(cover_in)
            .min_by_key(|&(cover, cell)| (cover, cell.distance_squared(source)))?;
        let barriers = if spreads {
            zones::barriers_between(view, (source, height), (cell, unit.height))
        } else {
            Vec::new()
        };
        Some(Caught { cover, barriers, ..Caught::in_the_open(unit.id) })
    };
    if aim.effects.summary().pushes {
        let is_blown = |&id: &ThingId| {
            view.thing(id).weight <= knockback::HEAVIEST_BLOWN
                && view
                    .thing(id)
                    .filled()
                    .is_some_and(|prop| prop.cells().any(|cell| walls_at(cell, 0).is_some()))
        };
        aim.props = (0..view.things.len()).map(ThingId).filter(is_blown).collect();
    }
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
