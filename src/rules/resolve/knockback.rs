//! Knockback, with its collisions and pits.

use bevy::ecs::prelude::*;

use super::{Casts, Due, Step, damage::Blow};
use crate::{
    content::Score,
    rules::{Event, Motion, Purpose, Shove, ShoveEnd, View, state::*},
};

/// One step at a time, since what a unit enters may change what lies ahead.
pub fn shove(Due((by, shove), referee): Due<(UnitId, Shove)>, view: &View, _: &mut Casts) {
    let unit = shove.unit;
    let Some(from) = view.unit(unit).stands_at() else { return };
    let (path, end) = view.trace(Shove { steps: shove.steps.min(1), ..shove });
    match (path.first(), end) {
        (Some(&to), _) => {
            let rest = if end == ShoveEnd::Pit {
                Step::Down(unit, Fate::Fallen)
            } else {
                Step::Shove(by, Shove { steps: shove.steps - 1, ..shove })
            };
            referee.next([
                Step::Relocate(unit, Motion::Push, to),
                Step::TouchZones(unit, Some(from)),
                rest,
            ]);
        }
        (None, ShoveEnd::Wall(cell)) => {
            let ice = view.solid_at(cell).map(|ice| Step::Trigger(ice.id(), Some(vec![unit])));
            referee.next([Step::Collide(by, Some(unit), None)].into_iter().chain(ice));
        }
        (None, ShoveEnd::Unit(other)) => referee.first(Step::Collide(by, Some(unit), Some(other))),
        (None, ShoveEnd::Clear | ShoveEnd::Pit) => {}
    }
}

/// One roll falls on the unit that was moving, if it was a unit, and on any `other` that it hit.
pub fn collide(
    Due((by, unit, other), referee): Due<(UnitId, Option<UnitId>, Option<UnitId>)>,
    setting: Res<Setting>,
) {
    if let Some(unit) = unit {
        referee.log(Event::Collided { unit, target: other });
    }
    let amount =
        referee.plain(Purpose::Collision, by, setting.library.house.collision.at(Score::LOWEST));
    referee.next(
        unit.into_iter().chain(other).map(|unit| Step::Blow(Blow::physical(unit, by, amount))),
    );
}
