//! Ending the powers that are sustained.

use bevy::ecs::prelude::*;

use super::{casting::Cast, ticks, usage};
use crate::{
    content::{Focus, UnitId, Whereabouts},
    rules::{
        combat::aiming::Aim,
        events::event::{Ending, Event, ItemMove},
        state::{
            Attached, EffectId, EntityIndex, KeptBy, LastingRow, LastingView, Scenario, Sustained,
            Turn, UnitOrThing,
        },
        steps::{referee::StepInput, table::Step},
        view::fight::ViewSource,
    },
};

/// Takes a power off one unit. With nobody left under it, it ends.
pub(crate) fn release(
    StepInput((effect, unit, ending), referee): StepInput<(EffectId, UnitId, Ending)>,
    entities: Res<EntityIndex>,
    mut access: ParamSet<(Query<LastingRow>, Query<&mut Attached>)>,
) {
    let subjects = entities.effect(effect).and_then(|entity| {
        Some(LastingView::new(access.p0().get(entity).ok()?).subjects().collect::<Vec<_>>())
    });
    if subjects.as_deref() == Some(&[unit]) {
        referee.first(Step::End(effect, ending));
    } else if let Some(mut attached) = entities.part(effect, &mut access.p1())
        && attached.bearers.contains(&unit)
    {
        attached.bearers.retain(|&bearer| bearer != unit);
        referee.next([Step::Derive, Step::Land(unit)]);
    }
}

pub(crate) fn drop_power(
    StepInput(effect, referee): StepInput<EffectId>,
    scenario: Res<Scenario>,
    entities: Res<EntityIndex>,
    mut turn: ResMut<Turn>,
    powers: Query<&Sustained>,
) {
    let Some(power) = entities.effect(effect).and_then(|entity| powers.get(entity).ok()) else {
        return;
    };
    if !usage::is_unfettered(&scenario.library.power(power.power).modes[power.mode]) {
        turn.budget.dropped = turn.budget.dropped.max(power.focus);
    }
    referee.first(Step::End(effect, Ending::Dropped));
}

pub(crate) fn mark_lapse(
    StepInput((effect, lapsing), referee): StepInput<(EffectId, bool)>,
    entities: Res<EntityIndex>,
    mut powers: Query<&mut Sustained>,
) {
    if let Some(mut power) = entities.part(effect, &mut powers) {
        power.lapsing = lapsing;
        referee.log(Event::Marked { unit: power.caster, power: power.power, lapsing });
    }
}

/// Ends the powers that a unit sustains at `least` or a deeper focus. Concentration counts as C1.
pub(crate) fn end_powers_of(
    StepInput((unit, least), referee): StepInput<(UnitId, Focus)>,
    entities: Res<EntityIndex>,
    powers: Query<&Sustained>,
) {
    let all = entities.lasting.iter().filter_map(|&(_, entity)| powers.get(entity).ok());
    let lost = all.filter(|power| {
        power.caster == unit && power.kept_by == KeptBy::Focus && power.focus >= least
    });
    let concentration =
        (least <= Focus::C1).then_some(Step::BreakConcentration(unit, Ending::FocusLost));
    referee.next(lost.map(|power| Step::End(power.id, Ending::FocusLost)).chain(concentration));
}

/// The one way that a power ends. What hangs on it is derived from it, and what it held up falls.
pub(crate) fn end_power(
    StepInput((effect, ending), referee): StepInput<(EffectId, Ending)>,
    mut access: ParamSet<(ViewSource, ResMut<EntityIndex>)>,
    mut commands: Commands,
) {
    let source = access.p0();
    let view = source.view();
    let Some(lasting) = view.effect(effect) else { return };
    let &Sustained { caster, power, score, .. } = lasting.sustained;
    let cast = |aim: Aim| Step::Cast(Box::new(Cast::new(caster, lasting.sustained.means(), aim)));
    referee.log(Event::Ended { effect, unit: caster, power, ending });
    let mut steps: Vec<Step> = lasting.subjects().map(Step::Land).collect();
    if let Some(UnitOrThing::Thing(thing)) = lasting.carrying.map(|carrying| carrying.load)
        && view.thing(thing).footprint().is_some_and(|place| view.map.swallows(place))
    {
        steps.push(Step::Handle(caster, thing, ItemMove::Lost, Whereabouts::Gone));
    }
    if let Some((attached, from)) =
        lasting.attached.filter(|attached| !attached.after.is_empty()).zip(view.unit(caster).at)
    {
        let aim = Aim::upon(attached.after.clone(), score, from, lasting.subjects());
        steps.push(cast(aim));
    }
    if let Some(delayed) = lasting.delayed.filter(|_| ending == Ending::TimeUp)
        && let Some(aim) = ticks::aim_at_zone(&view, lasting, delayed.0.clone())
    {
        for caught in &aim.caught {
            referee.log(Event::Triggered { power, target: caught.unit });
        }
        steps.push(cast(aim));
    }
    referee.next(steps);
    let mut entities = access.p1();
    if let Some(entity) = entities.effect(effect) {
        commands.entity(entity).despawn();
    }
    entities.lasting.retain(|&(id, _)| id != effect);
}
