//! Units that change as they lose HP.

use bevy::ecs::prelude::*;

use crate::{
    content::{Career, Focus, Powers, UnitId},
    rules::{
        events::event::{Ending, Event},
        state::{
            Arms, Body, EntityIndex, Health, Identity, PsiPool, Scenario, ShownPowers, UnitBundle,
        },
        steps::{referee::StepInput, table::Step},
    },
};

/// Runs once a command has resolved, so that no unit changes in the middle of using a power.
pub(crate) fn find_new_phases(
    StepInput((), referee): StepInput,
    entities: Res<EntityIndex>,
    units: Query<(&Health, &Body)>,
) {
    let is_due = |&unit: &UnitId| {
        units.get(entities[unit]).is_ok_and(|(health, body)| {
            health.down.is_none() && body.phases.first().is_some_and(|next| health.hp <= next.hp)
        })
    };
    if let Some(unit) = entities.unit_ids().find(is_due) {
        referee.next([
            Step::LoseFocus(unit, Focus::C0),
            Step::BreakConcentration(unit, Ending::Dropped),
            Step::BeginPhase(unit),
            Step::FindNewPhases,
        ]);
    }
}

/// Its new powers are shown at once, so that nobody is struck by one without warning.
pub(crate) fn begin_phase(
    StepInput(unit, referee): StepInput<UnitId>,
    scenario: Res<Scenario>,
    entities: Res<EntityIndex>,
    mut bodies: Query<(&mut Identity, &mut Body, &mut Arms)>,
    mut minds: Query<(&mut Powers, &mut ShownPowers, &mut PsiPool, &mut Career)>,
) {
    let (Ok((mut identity, mut body, mut arms)), Ok((mut powers, mut shown, mut pool, mut career))) =
        (bodies.get_mut(entities[unit]), minds.get_mut(entities[unit]))
    else {
        return;
    };
    let mut phases = std::mem::take(&mut body.phases).into_iter();
    let Some(phase) = phases.next() else { return };
    let form = UnitBundle::new(unit, &phase.form, &scenario.library.house);
    let was = Box::new(std::mem::replace(&mut *identity, form.identity));
    *arms = form.arms;
    *body = Body { phases: phases.collect(), ..form.body };
    (*powers, *shown) = (form.powers.clone(), ShownPowers(form.powers));
    (*pool, *career) = (form.pool, form.career);
    referee.log(Event::PhaseBegan { unit, text: phase.text, was });
}
