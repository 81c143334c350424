//! Knockback: where it takes a unit, and its collisions and pits.

use std::cmp::Reverse;

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    content::{Condition, Score, UnitId},
    grid::{Cell, Direction, Length, Spot, Terrain, Travel},
    rules::{
        combat::{aiming::Aim, damage::Blow},
        events::{
            event::{Event, Motion},
            roll::Purpose,
        },
        powers::{casting::Casts, zones},
        state::{Fate, Scenario},
        steps::{referee::StepInput, table::Step},
        view::fight::View,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Knockback {
    pub unit: UnitId,
    pub direction: Direction,
    pub steps: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KnockbackEnd {
    /// It went the whole way.
    Clear,
    /// Stopped short by terrain, a prop, a barrier or the edge of the map, in this cell.
    Wall(Cell),
    Unit(UnitId),
    Pit,
}

/// Turns distances into shoves away from an aim's origin, the farthest unit first; or for a
/// pull towards its caster, the nearest first.
pub fn in_order(view: &View, aim: &Aim, pushes: &[(UnitId, Length)]) -> Vec<Knockback> {
    let knockback = |&(unit, distance): &(UnitId, Length)| {
        of_unit(view, unit, distance, (aim.origin, aim.from), aim.effects.summary().pulls)
    };
    let mut knockbacks: Vec<_> = pushes.iter().filter_map(knockback).collect();
    knockbacks.sort_by_key(|&(nearness, knockback)| (nearness, knockback.unit));
    knockbacks.into_iter().map(|(_, knockback)| knockback).collect()
}

/// One unit's shove, after what orders it among others.
pub fn of_unit(
    view: &View,
    unit: UnitId,
    distance: Length,
    (origin, caster): (Spot, Cell),
    pulls: bool,
) -> Option<(Reverse<i64>, Knockback)> {
    let at = Spot::Cell(
        view.unit(unit).stands_at().filter(|_| !view.unit(unit).is(Condition::CARRIED))?,
    );
    let (dx, dy) = if pulls { at.offset_to(caster.into()) } else { origin.offset_to(at) };
    let direction = Direction::nearest((dx, dy))
        .or_else(|| Direction::nearest(Spot::Cell(caster).offset_to(at)))?;
    let fits = |&steps: &u32| {
        view.map.grid.affords(Travel::default().plus(steps, direction.is_diagonal()), distance)
    };
    let across_the_map = view.map.width().max(view.map.height()).unsigned_abs();
    let most =
        if pulls { caster.steps_to(at.point().cell()).saturating_sub(1) } else { across_the_map };
    let steps = (1..=most).take_while(fits).last()?;
    Some((
        Reverse((dx * dx + dy * dy) * if pulls { -1 } else { 1 }),
        Knockback { unit, direction, steps },
    ))
}

/// The cells that a shove would take its unit through, and what ends it.
pub fn trace(view: &View, knockback: Knockback) -> (Vec<Cell>, KnockbackEnd) {
    let (unit, mut path) = (view.unit(knockback.unit), Vec::new());
    let Some(mut at) = unit.stands_at() else {
        return (path, KnockbackEnd::Clear);
    };
    for _ in 0..knockback.steps {
        let next = at.step(knockback.direction);
        let passable = if unit.is_aloft() {
            view.map.lets_fly(at, next)
        } else {
            view.map.lets_pass(at, next) && view.prop_at(next).is_none()
        };
        if !passable || zones::is_fenced(view, (at, unit.height), (next, unit.height)) {
            return (path, KnockbackEnd::Wall(next));
        }
        if let Some(other) = view.standing_at(next) {
            return (path, KnockbackEnd::Unit(other.id));
        }
        path.push(next);
        if !unit.is_aloft() && view.map.terrain(next) == Some(Terrain::Pit) {
            return (path, KnockbackEnd::Pit);
        }
        at = next;
    }
    (path, KnockbackEnd::Clear)
}

/// One step at a time, since what a unit enters may change what lies ahead.
pub(crate) fn knock_back(
    StepInput((by, knockback), referee): StepInput<(UnitId, Knockback)>,
    view: &View,
    _: &mut Casts,
) {
    let unit = knockback.unit;
    let Some(from) = view.unit(unit).stands_at() else { return };
    let (path, end) = trace(view, Knockback { steps: knockback.steps.min(1), ..knockback });
    match (path.first(), end) {
        (Some(&to), _) => {
            let rest = if end == KnockbackEnd::Pit {
                Step::Down(unit, Fate::Fallen)
            } else {
                Step::Knockback(by, Knockback { steps: knockback.steps - 1, ..knockback })
            };
            referee.next([
                Step::Relocate(unit, Motion::Push, to),
                Step::TouchZones(unit, Some(from)),
                rest,
            ]);
        }
        (None, KnockbackEnd::Wall(cell)) => {
            let ice =
                zones::solid_at(view, cell).map(|ice| Step::Trigger(ice.id(), Some(vec![unit])));
            referee.next([Step::Collide(by, Some(unit), None)].into_iter().chain(ice));
        }
        (None, KnockbackEnd::Unit(other)) => {
            referee.first(Step::Collide(by, Some(unit), Some(other)))
        }
        (None, KnockbackEnd::Clear | KnockbackEnd::Pit) => {}
    }
}

/// One roll falls on the unit that was moving, if it was a unit, and on any `other` that it hit.
pub(crate) fn collide(
    StepInput((by, unit, other), referee): StepInput<(UnitId, Option<UnitId>, Option<UnitId>)>,
    scenario: Res<Scenario>,
) {
    if let Some(unit) = unit {
        referee.log(Event::Collided { unit, target: other });
    }
    let amount =
        referee.plain(Purpose::Collision, by, scenario.library.house.collision.at(Score::LOWEST));
    referee.next(
        unit.into_iter().chain(other).map(|unit| Step::Blow(Blow::physical(unit, by, amount))),
    );
}
