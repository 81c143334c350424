//! Harm that is not yet done, but that is in store for a unit if it stays where it is.

use crate::{
    content::{Gift, Rounds, does_harm},
    grid::{Door, Footprint, Map},
    rules::{
        movement::{climbing_and_falling, ground, space::Placed},
        powers::zones,
        state::{AreaOfEffect, EffectId, LastingView, ThingId, UnitOrThing},
        view::{fight::View, unit::UnitView},
    },
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Peril {
    Area(EffectId),
    Fall,
    RollingProp(ThingId),
}

/// Whether `after`, a copy of `unit` that stands elsewhere or has less psi, faces any peril that `unit` does not.
pub(crate) fn grows(view: &View, unit: &UnitView, after: &UnitView) -> bool {
    let then = perils(view, after);
    !then.is_empty() && {
        let now = perils(view, unit);
        then.iter().any(|peril| !now.contains(peril))
    }
}

fn perils(view: &View, unit: &UnitView) -> Vec<Peril> {
    let Some(body) = Placed::unit(unit) else { return Vec::new() };
    let mut lifts =
        view.lasting.iter().filter(|power| lifts(power) && power.is_on(unit.id)).peekable();
    let is_failing = |power: &LastingView| {
        let own = power.sustained;
        let psi =
            if own.caster == unit.id { unit.pool.left } else { view.unit(own.caster).pool.left };
        own.lapsing
            || own.duration.is_some_and(|rounds| own.age + 1 >= rounds)
            || power.upkeep.is_some_and(|upkeep| upkeep.cost > psi)
    };
    let falls = lifts.peek().is_some() && lifts.all(is_failing) && would_fall_badly(view, unit);
    let areas = looming(view, unit).filter(|(_, area)| area.reaches(body.place, body.height));
    let props =
        (0..view.things.len()).map(ThingId).filter(|&prop| will_roll_into(view, prop, body));
    areas
        .map(|(zone, _)| Peril::Area(zone))
        .chain(falls.then_some(Peril::Fall))
        .chain(props.map(Peril::RollingProp))
        .collect()
}

/// Whether working some doors would let a harmful area in on a unit.
pub(crate) fn lets_in(view: &View, unit: &UnitView, doors: &[Door]) -> bool {
    let reaches_then = |area: &AreaOfEffect| {
        let (mut map, mut area) = (Map::clone(view.map), area.clone());
        for &door in doors {
            map.set_door(door, view.map.is_open(door) == Some(false));
        }
        area.follow_walls(&map, view.scenario.ceiling);
        unit.filled().is_some_and(|body| area.reaches(body, unit.height))
    };
    let now = perils(view, unit);
    looming(view, unit).any(|(zone, area)| !now.contains(&Peril::Area(zone)) && reaches_then(area))
}

/// The zones that will harm a unit if it stays where it is.
pub fn zones_awaiting(view: &View, unit: &UnitView) -> Vec<EffectId> {
    let zone = |peril| if let Peril::Area(zone) = peril { Some(zone) } else { None };
    perils(view, unit).into_iter().filter_map(zone).collect()
}

/// The areas that will harm a unit that is still in them later.
fn looming<'a>(
    view: &View<'a>,
    unit: &UnitView,
) -> impl Iterator<Item = (EffectId, &'a AreaOfEffect)> {
    let harms = |zone: &&LastingView| {
        let later = [
            zone.ticking.map(|ticking| &ticking.effects),
            zone.delayed.map(|delayed| &delayed.0),
            zone.hazard.filter(|_| zone.solid.is_none()).map(|hazard| &hazard.contact),
        ];
        !zone.spares(unit.id)
            && later.into_iter().flatten().any(|effects| does_harm(view.library(), effects))
    };
    view.lasting.iter().filter(harms).filter_map(|zone| Some((zone.id(), zone.area?)))
}

/// Whether a power holds its subjects in the air.
pub(crate) fn lifts(power: &LastingView) -> bool {
    power.carrying.is_some() || power.attached.is_some_and(|on| on.gifts.iter().any(Gift::lifts))
}

pub(crate) fn would_fall_badly(view: &View, unit: &UnitView) -> bool {
    Placed::unit(unit).is_some_and(|body| {
        climbing_and_falling::fall_dice(unit.height) > 0
            || !ground::has_room(view, body.on_the_ground())
            || zones::meets_hazard(view, &unit.at_height(0), None, body.place.first)
    })
}

fn will_roll_into(view: &View, prop: ThingId, body: Placed) -> bool {
    !body.is_aloft() && course_of(view, prop).any(|place| place.overlaps(body.place))
}

/// Each place that a moving prop will pass through as this round ends, from where it is.
pub fn course_of(view: &View, prop: ThingId) -> impl Iterator<Item = Footprint> {
    let moving = view.thing(prop).velocity.zip(Placed::of(view, UnitOrThing::Thing(prop)));
    moving.into_iter().flat_map(move |(velocity, start)| {
        let (way, length) = (velocity.direction, velocity.speed.times(Rounds::SECONDS_EACH.into()));
        let step = move |prop: &Placed| {
            Some(prop.place.first.step(way))
                .filter(|&to| prop.solid_met(view, to).is_none())
                .map(|to| prop.at(to))
        };
        let course = std::iter::successors(Some(start), step).zip(0..);
        course
            .take_while(move |&(_, steps)| view.map.grid.affords_steps(steps, way, length))
            .map(|(prop, _)| prop.place)
    })
}
