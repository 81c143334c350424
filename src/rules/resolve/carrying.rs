//! Steering what a power carries, and an astral form.

use bevy::ecs::prelude::*;

use super::{Due, Step};
use crate::{
    content::Whereabouts,
    grid::Cell,
    rules::{Event, Handling, Haul, Motion, judge::Field, state::*},
};

/// One step at a time. At its end an item is handed to a friend, and anything larger collides.
pub fn haul(
    Due((effect, mut haul), referee): Due<(EffectId, Haul)>,
    mut access: ParamSet<(Field, Query<&mut Carrying>)>,
    roster: Res<Roster>,
) {
    let field = access.p0();
    let view = field.view();
    let Some((caster, load)) =
        view.effect(effect).and_then(|power| Some((power.sustained.caster, power.carrying?.load)))
    else {
        return;
    };
    let Some((from, height)) = view.load_place(load) else { return };
    let Some(&to) = haul.path.first() else {
        let Some(other) = haul.into else { return };
        match load {
            Load::Unit(unit) => referee.first(Step::Collide(caster, Some(unit), Some(other))),
            Load::Thing(thing) if view.is_bulky(load) => {
                referee.log(Event::Rammed { unit: other, thing });
                referee.first(Step::Collide(caster, None, Some(other)));
            }
            Load::Thing(_) if view.unit(other).opposes(view.unit(caster)) => {}
            Load::Thing(thing) => {
                referee.first(Step::Handle(caster, thing, Handling::Sent, Whereabouts::Held(other)))
            }
        }
        return roster
            .part(effect, &mut access.p1())
            .into_iter()
            .for_each(|mut carrying| carrying.has_struck = true);
    };
    if !view.lets_haul(load, height, from, to) {
        return;
    }
    haul.path.remove(0);
    match load {
        Load::Unit(unit) => referee.next([
            Step::Relocate(unit, Motion::Carry, to),
            Step::TouchZones(unit, Some(from)),
            Step::Haul(effect, haul),
        ]),
        Load::Thing(thing) => referee.next([Step::Slide(thing, to), Step::Haul(effect, haul)]),
    }
    if let Some(mut carrying) = roster.part(effect, &mut access.p1()) {
        carrying.moved = carrying.moved.plus(1, from.is_diagonal_to(to));
    }
}

pub fn drift(
    Due((effect, to), referee): Due<(EffectId, Cell)>,
    roster: Res<Roster>,
    mut forms: Query<(&Sustained, &mut Astral)>,
) {
    if let Some((power, mut form)) =
        roster.effect(effect).and_then(|entity| forms.get_mut(entity).ok())
    {
        (form.at, form.moved) = (to, true);
        referee.log(Event::Drifted { unit: power.caster, to });
    }
}
