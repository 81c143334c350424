//! Knockback: where it takes a unit or a prop, and its collisions and pits.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{
    space::{Obstruction, Placed},
    walking,
};
use crate::{
    content::{Condition, Effect, Score, UnitId, Weight, Whereabouts},
    grid::{Cell, Direction, Length, Spot},
    rules::{
        ThingId,
        combat::{aiming::Aim, damage::Blow},
        events::{
            event::{Event, ItemMove, Motion},
            roll::Purpose,
        },
        powers::{casting::Casts, zones},
        state::{Fate, UnitOrThing},
        steps::{referee::StepInput, table::Step},
        view::fight::View,
    },
};

/// The heaviest prop that an area's knockback moves.
pub(crate) const HEAVIEST_BLOWN: Weight = Weight::pounds(500);
/// A prop deals its dice once, and once more for each doubling of this.
const LIGHT_PROP: Weight = Weight::pounds(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Knockback {
    pub load: UnitOrThing,
    pub direction: Direction,
    pub steps: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KnockbackEnd {
    /// It went the whole way.
    Clear,
    Stopped(Obstruction),
    Pit,
}

/// Turns distances into knockback away from an aim's origin, the farthest first; or for a
/// pull towards its caster, the nearest first. The props in its area go as far as it can push.
pub fn in_order(view: &View, aim: &Aim, pushes: &[(UnitId, Length)]) -> Vec<Knockback> {
    let props =
        aim.props.iter().filter_map(|&prop| Some((UnitOrThing::Thing(prop), farthest_push(aim)?)));
    let all =
        pushes.iter().map(|&(unit, distance)| (UnitOrThing::Unit(unit), distance)).chain(props);
    let mut knockbacks: Vec<_> = all
        .filter_map(|(load, distance)| {
            of(view, load, distance, (aim.origin, aim.from), aim.effects.summary().pulls)
        })
        .collect();
    knockbacks.sort_by_key(|&(nearness, knockback)| (nearness, knockback.load.unit()));
    knockbacks.into_iter().map(|(_, knockback)| knockback).collect()
}

pub(crate) fn farthest_push(aim: &Aim) -> Option<Length> {
    let distance = |effect: &Effect| {
        if let Effect::Push(distance) | Effect::Pull(distance) = effect {
            Some(*distance.at(aim.rank))
        } else {
            None
        }
    };
    Effect::flatten(&aim.effects).into_iter().filter_map(distance).max()
}

/// One body's knockback, with its sort key. What a power carries stays in its grip.
pub fn of(
    view: &View,
    load: UnitOrThing,
    distance: Length,
    (origin, caster): (Spot, Cell),
    pulls: bool,
) -> Option<(Reverse<i64>, Knockback)> {
    let place = Placed::of(view, load).filter(|_| !is_carried(view, load))?.place;
    let from_caster = place.offset_from(caster.into());
    let (dx, dy) = if pulls { (-from_caster.0, -from_caster.1) } else { place.offset_from(origin) };
    let direction = Direction::nearest((dx, dy)).or_else(|| Direction::nearest(from_caster))?;
    let fits = |&steps: &u32| steps == 1 || view.map.grid.affords_steps(steps, direction, distance);
    let across_the_map = view.map.width().max(view.map.height()).unsigned_abs();
    let most = if pulls {
        caster.steps_to(place.nearest_to(caster)).saturating_sub(1)
    } else {
        across_the_map
    };
    let steps = (1..=most).take_while(fits).last()?;
    Some((
        Reverse((dx * dx + dy * dy) * if pulls { -1 } else { 1 }),
        Knockback { load, direction, steps },
    ))
}

pub(crate) fn is_carried(view: &View, load: UnitOrThing) -> bool {
    load.unit().is_some_and(|unit| view.unit(unit).is(Condition::CARRIED))
        || view.lasting.iter().any(|power| power.carries(load))
}

/// The cells that knockback would take the top left of its body through, and what ends it.
pub fn trace(view: &View, knockback: Knockback) -> (Vec<Cell>, KnockbackEnd) {
    let (mut path, mut end) = (Vec::new(), KnockbackEnd::Clear);
    let Some(mut body) = Placed::of(view, knockback.load) else { return (path, end) };
    for _ in 0..knockback.steps {
        let next = body.place.first.step(knockback.direction);
        if let Some(obstruction) = body.obstruction(view, next) {
            end = KnockbackEnd::Stopped(obstruction);
            break;
        }
        path.push(next);
        body = body.at(next);
        if !body.is_aloft() && body.is_over_a_pit(view) {
            return (path, KnockbackEnd::Pit);
        }
    }
    // A unit passes over or under another, but does not come to rest there.
    while knockback.load.unit().is_some()
        && path.pop_if(|cell| !body.at(*cell).is_alone(view)).is_some()
    {}
    (path, end)
}

/// One step at a time, since what a unit enters may change what lies ahead.
pub(crate) fn knock_back(
    StepInput((by, knockback), referee): StepInput<(UnitId, Knockback)>,
    view: &View,
    _: &mut Casts,
) {
    let Some(body) = Placed::of(view, knockback.load) else { return };
    let (path, end) = trace(view, knockback);
    if let Some(&to) = path.first() {
        let rest = Step::Knockback(by, Knockback { steps: knockback.steps - 1, ..knockback });
        let falls = path.len() == 1 && end == KnockbackEnd::Pit;
        return match body.load {
            UnitOrThing::Unit(unit) => referee.next([
                Step::Relocate(unit, Motion::Push, to),
                Step::TouchZones(unit, Some(body.place.first)),
                if falls { Step::Down(unit, Fate::Fallen) } else { rest },
            ]),
            UnitOrThing::Thing(thing) => referee.next([
                Step::Slide(thing, to),
                if falls {
                    Step::Handle(by, thing, ItemMove::Lost, Whereabouts::Gone)
                } else {
                    rest
                },
            ]),
        };
    }
    if !body.is_alone(view) {
        referee.next(walking::step_aside(view, body, None));
    }
    match (end, body.load) {
        (KnockbackEnd::Stopped(Obstruction::Wall(cell)), UnitOrThing::Unit(unit)) => {
            let ice = zones::solid_at(view, cell)
                .filter(|wall| !wall.spares(unit))
                .map(|ice| Step::Trigger(ice.id(), Some(vec![unit])));
            referee.next([Step::Collide(by, body.load, Vec::new())].into_iter().chain(ice));
        }
        (KnockbackEnd::Stopped(Obstruction::Units(others)), load) => {
            referee.first(Step::Collide(by, load, others.into_vec()))
        }
        (KnockbackEnd::Stopped(Obstruction::Wall(_)), UnitOrThing::Thing(_))
        | (KnockbackEnd::Clear | KnockbackEnd::Pit, _) => {}
    }
}

/// How many times a prop that is pushed or steered deals the dice of a collision.
pub fn weight_dice(view: &View, prop: ThingId) -> i32 {
    1 + view.thing(prop).weight.count_of(LIGHT_PROP).max(1).ilog2() as i32
}

/// One roll falls on what was moving, if it is a unit, and on all that it hit.
pub(crate) fn collide(
    StepInput((by, load, others), referee): StepInput<(UnitId, UnitOrThing, Vec<UnitId>)>,
    view: &View,
    _: &mut Casts,
) {
    let times = match load {
        UnitOrThing::Unit(unit) => {
            if others.is_empty() {
                referee.log(Event::Collided { unit, target: None });
            }
            for &other in &others {
                referee.log(Event::Collided { unit, target: Some(other) });
            }
            1
        }
        UnitOrThing::Thing(thing) => {
            for &unit in &others {
                referee.log(Event::Rammed { unit, thing });
            }
            weight_dice(view, thing)
        }
    };
    let amount = referee.roll_dice(
        Purpose::Collision,
        by,
        &view.house().collision.at(Score::LOWEST).times(times),
    );
    referee.next(
        load.unit()
            .into_iter()
            .chain(others)
            .map(|unit| Step::Blow(Blow::physical(unit, by, amount))),
    );
}
