//! What zones do: hazards act on those who touch them, and barriers soak damage.

use bevy::ecs::prelude::*;

use super::{Step, rolls::Referee};
use crate::{
    grid::Cell,
    rules::{Ending, Event, judge::Field, state::*},
};

/// Sets off the hazards where a unit now is, having stepped there `from` a neighbour or not.
pub fn touch_zones(
    In((unit, from)): In<(UnitId, Option<Cell>)>,
    field: Field,
    mut referee: Referee,
) {
    let view = field.view();
    let Some(at) = view.unit(unit).stands_at() else { return };
    let met: Vec<_> = view.hazards_met(unit, from, at).collect();
    let marks = met.iter().map(|zone| Step::MarkTouched(zone.id(), vec![unit]));
    let strongest = met.iter().filter(|zone| {
        !view.is_outdone(zone, |other| met.iter().any(|zone| zone.id() == other.id()))
    });
    referee.next(marks.chain(strongest.map(|zone| Step::Trigger(zone.id(), vec![unit]))));
}

pub fn mark_touched(
    In((effect, units)): In<(EffectId, Vec<UnitId>)>,
    roster: Res<Roster>,
    mut hazards: Query<&mut Hazard>,
) {
    if let Some(mut hazard) = roster.effect(effect).and_then(|entity| hazards.get_mut(entity).ok())
    {
        hazard.touched.extend(units);
    }
}

/// A barrier takes damage, and drops once its total is exceeded.
pub fn soak(
    In((effect, damage)): In<(EffectId, i32)>,
    roster: Res<Roster>,
    mut barriers: Query<(&Sustained, &mut Soak)>,
    mut referee: Referee,
) {
    let Some((sustained, mut soak)) =
        roster.effect(effect).and_then(|entity| barriers.get_mut(entity).ok())
    else {
        return;
    };
    let amount = damage.min(soak.left);
    soak.left -= amount;
    referee.log(Event::Soaked { effect, power: sustained.power, amount, left: soak.left });
    referee.next((damage > amount).then_some(Step::End(effect, Ending::Broken)));
}
