//! Knockback, with its collisions and pits.

use bevy::ecs::prelude::*;

use super::{
    Step,
    damage::Blow,
    movement::{Relocation, leg_to_first_hazard},
    rolls::Referee,
};
use crate::{
    content::{DamageKind, Score},
    rules::{Event, Motion, Purpose, Shove, ShoveEnd, UnitId, judge::Field, state::Fate},
};

/// Moves a unit as far as the next hazard, which may change what lies ahead, and then goes on.
pub fn shove(In((by, shove)): In<(UnitId, Shove)>, field: Field, mut referee: Referee) {
    let view = field.view();
    let unit = shove.unit;
    let Some(from) = view.unit(unit).stands_at() else { return };
    let (path, end) = view.trace(shove);
    if !path.is_empty() {
        let (leg, last_from) = leg_to_first_hazard(&view, unit, from, &path);
        let falls = end == ShoveEnd::Pit && leg.len() == path.len();
        let rest = Shove { steps: shove.steps - leg.len() as u32, ..shove };
        return referee.next([
            Step::Relocate(Relocation::new(unit, Motion::Push, leg.to_vec())),
            Step::TouchZones(unit, Some(last_from)),
            if falls { Step::Down(unit, Fate::Fallen) } else { Step::Shove(by, rest) },
        ]);
    }
    let target = match end {
        ShoveEnd::Clear | ShoveEnd::Pit => return,
        ShoveEnd::Wall => None,
        ShoveEnd::Unit(other) => Some(other),
    };
    referee.log(Event::Collided { unit, target });
    let dice = view.house().collision.at(Score::LOWEST);
    let amount =
        referee.amount(Purpose::Collision, by, dice, view.damage_bonus(view.unit(by), dice, None));
    referee.next([unit].into_iter().chain(target).map(|unit| {
        Step::Blow(Blow {
            unit,
            by,
            amount,
            kind: DamageKind::Physical,
            subdual: false,
            reductions: Vec::new(),
        })
    }));
}
