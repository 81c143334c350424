//! Harm that is not yet done, but that is in store for a unit if it stays where it is.

use crate::{
    content::{Gift, Rounds, does_harm},
    grid::{Door, Map, Travel},
    rules::{
        movement::{ground, heights, space::Placed},
        powers::zones,
        state::{AreaOfEffect, LastingView, Load, ThingId},
        view::{fight::View, unit::UnitView},
    },
};

/// `unit` may be a copy that stands somewhere else, or has less psi.
pub(crate) fn is_in_peril(view: &View, unit: &UnitView) -> bool {
    let Some(body) = Placed::unit(unit) else { return false };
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
    looming(view, unit).any(|area| area.reaches(body.place, body.height))
        || (lifts.peek().is_some() && lifts.all(is_failing) && would_fall_badly(view, unit))
        || (0..view.things.len()).any(|prop| will_roll_into(view, ThingId(prop), body))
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
    !is_in_peril(view, unit) && looming(view, unit).any(reaches_then)
}

/// The areas that will harm a unit that is still in them later.
fn looming<'a>(view: &View<'a>, unit: &UnitView) -> impl Iterator<Item = &'a AreaOfEffect> {
    let harms = |zone: &&LastingView| {
        let later = [
            zone.ticking.map(|ticking| &ticking.effects),
            zone.omen.map(|omen| &omen.0),
            zone.hazard.filter(|_| zone.solid.is_none()).map(|hazard| &hazard.contact),
        ];
        !zone.spares(unit.id)
            && later.into_iter().flatten().any(|effects| does_harm(view.library(), effects))
    };
    view.lasting.iter().filter(harms).filter_map(|zone| zone.area)
}

/// Whether a power holds its subjects in the air.
pub(crate) fn lifts(power: &LastingView) -> bool {
    power.carrying.is_some()
        || power.attached.is_some_and(|on| {
            on.gifts.iter().any(|gift| matches!(gift, Gift::Fly(_) | Gift::Hover(_)))
        })
}

pub(crate) fn would_fall_badly(view: &View, unit: &UnitView) -> bool {
    Placed::unit(unit).is_some_and(|body| {
        heights::fall_dice(unit.height) > 0
            || !ground::has_room(view, body.on_the_ground())
            || zones::hazards_met(view, &unit.at_height(0), None, body.place.first).next().is_some()
    })
}

/// As this round ends.
fn will_roll_into(view: &View, prop: ThingId, body: Placed) -> bool {
    let Some((velocity, start)) = view
        .thing(prop)
        .velocity
        .zip(Placed::of(view, Load::Thing(prop)))
        .filter(|_| !body.is_aloft())
    else {
        return false;
    };
    let (way, length) = (velocity.direction, velocity.speed.times(Rounds::SECONDS_EACH.into()));
    let step = |prop: &Placed| {
        Some(prop.place.first.step(way))
            .filter(|&to| prop.solid_met(view, to).is_none())
            .map(|to| prop.at(to))
    };
    let course = std::iter::successors(Some(start), step).zip(0..);
    course
        .take_while(|&(_, steps)| {
            view.map.grid.affords(Travel::default().plus(steps, way.is_diagonal()), length)
        })
        .any(|(prop, _)| prop.place.overlaps(body.place))
}
