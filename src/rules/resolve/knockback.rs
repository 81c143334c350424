//! Knockback, with its collisions and pits.

use bevy::ecs::prelude::*;

use super::{Due, Sightlines, Step, damage::Blow, perception::look_after_step};
use crate::{
    content::Score,
    rules::{Event, Motion, Purpose, Shove, ShoveEnd, judge::Stage, state::*},
};

/// One step at a time, since what a unit enters may change what lies ahead. As in a walk, steps that
/// only change who sees whom are taken together.
pub fn shove(
    Due((by, shove), referee): Due<(UnitId, Shove)>,
    stage: Stage,
    mut knowledge: ResMut<Knowledge>,
    mut lines: ResMut<Sightlines>,
) {
    let (mut view, unit) = (stage.view(), shove.unit);
    let Some(from) = view.unit(unit).stands_at() else { return };
    let is_quiet = !referee.is_watched() && !referee.stirrings.hazards;
    let (mut path, end) = view
        .trace(Shove { steps: if is_quiet { shove.steps } else { shove.steps.min(1) }, ..shove });
    if is_quiet && path.len() > 1 {
        path.truncate(path.len() - usize::from(end == ShoveEnd::Pit));
        path.iter().for_each(|&to| {
            look_after_step(&mut view, (unit, to), &stage.board().0, &mut knowledge, &mut lines)
        });
        referee.next(
            (end != ShoveEnd::Clear).then_some(Step::Shove(
                by,
                Shove { steps: shove.steps - path.len() as u32, ..shove },
            )),
        );
        return referee.first(Step::Stride(unit, Motion::Push, path));
    }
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
