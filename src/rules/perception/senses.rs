//! What units see, and what their powers sense.

use crate::{
    content::{Ability, Gift, Sense, SideId},
    grid::{Cell, Door, Footprint, Length, Segment},
    rules::{
        events::roll::{Modifier, Why},
        powers::zones,
        state::{LastingView, Sensor},
        view::{fight::View, unit::UnitView},
    },
};

/// The cells from which a unit looks at `cell`. A blinded one looks only at its neighbours.
fn eyes_of(unit: &UnitView, cell: Cell) -> impl Iterator<Item = Cell> {
    let is_blinded = unit.lacks(Ability::Sight);
    unit.filled()
        .into_iter()
        .flat_map(Footprint::cells)
        .filter(move |from| !is_blinded || from.touches(cell))
}

pub(crate) fn sees_cell(view: &View, unit: &UnitView, cell: Cell) -> bool {
    eyes_of(unit, cell).any(|from| view.map.sees_cell(from, cell))
}

/// Whether `watcher` sees any cell of `unit`, with its own eyes.
pub fn sees_unit(view: &View, watcher: &UnitView, unit: &UnitView) -> bool {
    let sees = |cell: Cell| eyes_of(watcher, cell).any(|from| view.map.sees_occupant(from, cell));
    unit.footprint().is_some_and(|body| body.cells().any(sees)) && !is_deceived(view, watcher, unit)
}

/// Whether an illusion hides `unit` from `watcher`. None works on a neighbour.
fn is_deceived(view: &View, watcher: &UnitView, unit: &UnitView) -> bool {
    let Some((from, to)) = watcher
        .cell_nearest(unit)
        .zip(unit.cell_nearest(watcher))
        .filter(|(from, to)| watcher.opposes(unit) && !from.touches(*to))
    else {
        return false;
    };
    let screens = |zone: &LastingView| {
        let height = watcher.height.midpoint(unit.height);
        zone.concealment.is_some()
            && view.unit(zone.sustained.caster).opposes(watcher)
            && Segment::between(from, to)
                .crossed_cells()
                .any(|cell| cell != from && zone.holds(cell, height))
    };
    unit.traits.has(&Gift::Invisible) || view.lasting.iter().any(screens)
}

fn powers_of<'s, 'a>(
    view: &'s View<'a>,
    side: SideId,
) -> impl Iterator<Item = (&'s UnitView<'a>, &'s LastingView<'a>)> {
    let with_casters =
        view.lasting.iter().map(|lasting| (view.unit(lasting.sustained.caster), lasting));
    with_casters.filter(move |(caster, _)| caster.team() == side)
}

/// The cells from which a side could be looking at `cell`: its units', and its astral forms'.
fn eyes(view: &View, side: SideId, cell: Cell) -> impl Iterator<Item = Cell> {
    let own = view
        .units
        .iter()
        .filter(move |unit| unit.team() == side)
        .flat_map(move |unit| eyes_of(unit, cell));
    own.chain(astral_eyes(view, side, cell))
}

pub(crate) fn astral_eyes(view: &View, side: SideId, cell: Cell) -> impl Iterator<Item = Cell> {
    powers_of(view, side).filter_map(move |(caster, lasting)| {
        lasting
            .astral
            .filter(|form| view.is_in_range(caster, cell, 0, form.range))
            .map(|form| form.at)
    })
}

/// Whether a side sees a cell now, or the face of one that is solid.
pub fn shows_cell(view: &View, side: SideId, cell: Cell) -> bool {
    let map = view.map;
    eyes(view, side, cell).any(|eye| {
        if map.has_room(cell) {
            map.sees_cell(eye, cell)
        } else {
            map.has_line_to_face(&map.samples(eye), cell)
        }
    })
}

pub(crate) fn shows_door(view: &View, side: SideId, door: Door) -> bool {
    eyes(view, side, view.map.door_middle(door).cell())
        .any(|eye| view.map.has_line_to_door(eye, door))
}

/// Whether a side would see a unit that stood in `cell`.
pub fn watches(view: &View, side: SideId, cell: Cell) -> bool {
    eyes(view, side, cell).any(|eye| view.map.sees_occupant(eye, cell))
        || sensors(view, side).any(|(caster, sensor)| {
            sensor.what == Sense::Sight && sensor_reaches(view, caster, sensor, cell, 0)
        })
}

/// Whether a side has ever seen a cell, for a power that needs it to have.
pub(crate) fn has_seen(view: &View, side: SideId, cell: Cell) -> bool {
    view.knowledge_of(side)
        .vantages
        .iter()
        .any(|(map, eyes)| eyes.iter().any(|&eye| map.sees_cell(eye, cell)))
}

pub(crate) fn sensors<'s, 'a>(
    view: &'s View<'a>,
    side: SideId,
) -> impl Iterator<Item = (&'s UnitView<'a>, &'a Sensor)> {
    powers_of(view, side).filter_map(|(caster, lasting)| Some((caster, lasting.sensor?)))
}

/// Whether a psionic sense of this range reaches a cell: it passes any wall but gold.
pub fn mind_reaches(view: &View, from: &UnitView, cell: Cell, height: i32, range: Length) -> bool {
    view.is_in_range(from, cell, height, range)
        && from
            .footprint()
            .is_some_and(|own| !view.map.has_gold_between(own.nearest_to(cell), cell))
}

pub(crate) fn sensor_reaches(
    view: &View,
    caster: &UnitView,
    sensor: &Sensor,
    cell: Cell,
    height: i32,
) -> bool {
    let shielded = || {
        caster.at.is_some_and(|at| {
            !zones::barriers_between(view, (at, caster.height), (cell, height)).is_empty()
        })
    };
    mind_reaches(view, caster, cell, height, sensor.range)
        && !(sensor.what == Sense::Sight && shielded())
}

/// Whether a sensor is open to a unit, and reaches it.
pub(crate) fn sensor_touches(
    view: &View,
    caster: &UnitView,
    sensor: &Sensor,
    unit: &UnitView,
) -> bool {
    sensor.only.is_none_or(|only| only == unit.id)
        && unit.stands()
        && unit
            .cell_nearest(caster)
            .is_some_and(|at| sensor_reaches(view, caster, sensor, at, unit.height))
}

pub(crate) fn ignores_partial_cover(view: &View, attacker: &UnitView, target: &UnitView) -> bool {
    let mut sensors = view.sustained_by(attacker.id).filter_map(|lasting| lasting.sensor);
    sensors
        .any(|sensor| sensor.what == Sense::Sight && sensor_touches(view, attacker, sensor, target))
}

/// Whether `caster` can use a power on a cell that it has no line to.
pub(crate) fn reaches_unsighted(view: &View, caster: &UnitView, cell: Cell, height: i32) -> bool {
    let range = caster.traits.gift(|gift, score| {
        if let Gift::Unsighted(range) = gift { Some(*range.at(score)) } else { None }
    });
    range.is_some_and(|range| mind_reaches(view, caster, cell, height, range))
}

/// What an attacker gains from a linked friend who sees the target.
pub(crate) fn link_bonus(view: &View, attacker: &UnitView, target: &UnitView) -> Option<Modifier> {
    let links = powers_of(view, attacker.team()).filter_map(|(caster, lasting)| {
        let sensor =
            lasting.sensor.filter(|sensor| sensor.link != 0 && caster.id != attacker.id)?;
        (sensor_touches(view, caster, sensor, attacker) && sees_unit(view, caster, target))
            .then_some(Modifier { why: Why::Power(lasting.sustained.power), amount: sensor.link })
    });
    links.max_by_key(|link| link.amount)
}
