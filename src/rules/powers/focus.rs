//! Keeping a power up: against time, against blows, and within its range.

use bevy::ecs::prelude::*;

use super::casting::Casts;
use crate::{
    content::{Focus, Rounds, Stat, UnitId},
    rules::{
        combat::bonus,
        events::{event::Ending, roll::Purpose},
        movement::space::Placed,
        state::{
            Attached, Concentration, EntityIndex, Exertion, Scenario, Stamina, Sustained, Traits,
            UnitOrThing,
        },
        steps::{referee::StepInput, table::Step},
        view::fight::View,
    },
};

const C2_MINUTES_PER_WILL: u32 = 5;

/// Ages a unit's powers by a round, and holds them to their time limits.
pub(crate) fn age_powers(
    StepInput(unit, referee): StepInput<UnitId>,
    scenario: Res<Scenario>,
    entities: Res<EntityIndex>,
    mut units: Query<(&Traits, &Concentration, &mut Stamina)>,
    mut powers: Query<(&mut Sustained, Option<&Attached>)>,
) {
    let Ok((traits, concentration, mut stamina)) = units.get_mut(entities[unit]) else { return };
    let will = traits.stats[Stat::Wil];
    stamina.focus_used.0 += u32::from(concentration.deepest == Focus::C1);
    referee.next(entities.lasting.iter().filter_map(|&(id, entity)| {
        let (mut power, attached) =
            powers.get_mut(entity).ok().filter(|(power, _)| power.caster == unit)?;
        power.age += 1;
        let time_up = match power.focus {
            _ if attached
                .and_then(|attached| attached.longest)
                .into_iter()
                .chain(power.duration)
                .any(|longest| power.age >= longest) =>
            {
                true
            }
            Focus::C1 => stamina.is_spent(will),
            Focus::C2 => power.age >= will.unsigned_abs() * C2_MINUTES_PER_WILL * Rounds::MINUTE.0,
            Focus::C3 if power.age >= will.unsigned_abs() => {
                return Some(Step::WillRoll(unit, scenario.library.house.will_dc));
            }
            Focus::C0 | Focus::C3 => false,
        };
        time_up.then_some(Step::End(id, Ending::TimeUp))
    }));
}

/// Ends what has left the range of a power that keeps to it. A sense only goes quiet.
pub(crate) fn keep_ranges(StepInput((), referee): StepInput, view: &View, _: &mut Casts) {
    for lasting in view.lasting.iter().filter(|lasting| view.mode_of(lasting).keeps_range) {
        let (id, caster) = (lasting.id(), view.unit(lasting.sustained.caster));
        // Only in a fight that a side imagines can a caster stand nowhere.
        if caster.stands() && caster.at.is_none() {
            continue;
        }
        let range = view.mode_of(lasting).range_at(lasting.sustained.score);
        let strayed = |load: UnitOrThing| {
            Placed::of(view, load).is_some_and(|body| !view.reaches(caster, body, range))
        };
        if lasting.carrying.is_some_and(|carrying| strayed(carrying.load))
            || lasting
                .astral
                .is_some_and(|form| !view.is_in_range(caster, form.at, caster.height, range))
        {
            referee.first(Step::End(id, Ending::OutOfRange));
        }
        let bearers = lasting.attached.into_iter().flat_map(|attached| &attached.bearers);
        let gone = bearers.filter(|&&bearer| strayed(UnitOrThing::Unit(bearer)));
        referee.next(gone.map(|&bearer| Step::Release(id, bearer, Ending::OutOfRange)));
    }
}

/// A unit has been struck, and has taken `damage`, which may be none.
pub(crate) fn strain_focus(
    StepInput((unit, damage), referee): StepInput<(UnitId, i32)>,
    scenario: Res<Scenario>,
    entities: Res<EntityIndex>,
    minds: Query<(&Concentration, &Exertion)>,
) {
    let Ok((mind, exertion)) = minds.get(entities[unit]) else { return };
    if damage > 0 && (mind.is_concentrating || exertion.working.is_some()) {
        referee.first(Step::Concentrate(unit, damage));
    }
    match (mind.deepest, damage) {
        (Focus::C3, 1..) => referee.first(Step::LoseFocus(unit, Focus::C2)),
        (Focus::C3, _) | (Focus::C2, 1..) => {
            referee.first(Step::WillRoll(unit, scenario.library.house.will_dc + damage / 2));
        }
        _ => {}
    }
}

pub(crate) fn roll_will(
    StepInput((unit, dc), referee): StepInput<(UnitId, i32)>,
    view: &View,
    _: &mut Casts,
) {
    if !referee.check(Purpose::Focus, unit, bonus::for_check(view, view.unit(unit), Stat::Wil), dc)
    {
        referee.first(Step::LoseFocus(unit, Focus::C2));
    }
}
