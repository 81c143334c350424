//! Ending the powers that are sustained.

use bevy::ecs::prelude::*;

use super::{Due, Step, casting::Cast, ticks::aim_at_zone};
use crate::{
    content::{Focus, Whereabouts},
    rules::{
        Aim, Ending, Event, Handling, LastingView, Means,
        judge::{Field, is_unfettered},
        state::*,
    },
};

/// Takes a power off one unit. With nobody left under it, it ends.
pub fn release(
    Due((effect, unit, ending), referee): Due<(EffectId, UnitId, Ending)>,
    roster: Res<Roster>,
    mut access: ParamSet<(Query<LastingRow>, Query<&mut Attached>)>,
) {
    let subjects = roster.effect(effect).and_then(|entity| {
        Some(LastingView::new(access.p0().get(entity).ok()?).subjects().collect::<Vec<_>>())
    });
    if subjects.as_deref() == Some(&[unit]) {
        referee.first(Step::End(effect, ending));
    } else if let Some(mut attached) = roster.part(effect, &mut access.p1())
        && attached.bearers.contains(&unit)
    {
        attached.bearers.retain(|&bearer| bearer != unit);
        referee.next([Step::Derive, Step::Land(unit)]);
    }
}

pub fn drop_power(
    Due(effect, referee): Due<EffectId>,
    (setting, roster): (Res<Setting>, Res<Roster>),
    mut turn: ResMut<Turn>,
    powers: Query<&Sustained>,
) {
    let Some(power) = roster.effect(effect).and_then(|entity| powers.get(entity).ok()) else {
        return;
    };
    if !is_unfettered(&setting.library.power(power.power).modes[power.mode]) {
        turn.budget.dropped = turn.budget.dropped.max(power.focus);
    }
    referee.first(Step::End(effect, Ending::Dropped));
}

pub fn mark_lapse(
    Due((effect, lapsing), referee): Due<(EffectId, bool)>,
    roster: Res<Roster>,
    mut powers: Query<&mut Sustained>,
) {
    if let Some(mut power) = roster.part(effect, &mut powers) {
        power.lapsing = lapsing;
        referee.log(Event::Marked { unit: power.caster, power: power.power, lapsing });
    }
}

/// Ends the powers that a unit sustains at `least` or a deeper focus. Concentration counts as C1.
pub fn end_powers_of(
    Due((unit, least), referee): Due<(UnitId, Focus)>,
    roster: Res<Roster>,
    powers: Query<&Sustained>,
) {
    let all = roster.lasting.iter().filter_map(|&(_, entity)| powers.get(entity).ok());
    let lost = all.filter(|power| {
        power.caster == unit && power.keeping == Keeping::Focus && power.focus >= least
    });
    let concentration =
        (least <= Focus::C1).then_some(Step::BreakConcentration(unit, Ending::FocusLost));
    referee.next(lost.map(|power| Step::End(power.id, Ending::FocusLost)).chain(concentration));
}

/// The one way that a power ends. What hangs on it is derived from it, and what it held up falls.
pub fn end_power(
    Due((effect, ending), referee): Due<(EffectId, Ending)>,
    mut access: ParamSet<(Field, ResMut<Roster>)>,
    mut commands: Commands,
) {
    let field = access.p0();
    let view = field.view();
    let Some(lasting) = view.effect(effect) else { return };
    let &Sustained { caster, power, mode, score, .. } = lasting.sustained;
    referee.log(Event::Ended { effect, unit: caster, power, ending });
    let mut steps: Vec<Step> = lasting.subjects().map(Step::Land).collect();
    if let Some(Load::Thing(thing)) = lasting.carrying.map(|carrying| carrying.load)
        && view.thing(thing).at().is_some_and(|at| view.map.is_pit(at))
    {
        steps.push(Step::Handle(caster, thing, Handling::Lost, Whereabouts::Gone));
    }
    if let Some((attached, from)) =
        lasting.attached.filter(|attached| !attached.after.is_empty()).zip(view.unit(caster).at)
    {
        let aim = Aim::upon(attached.after.clone(), score, from, lasting.subjects());
        steps.push(Step::Cast(Box::new(Cast::new(caster, Means::Power { power, mode }, aim))));
    }
    if let Some(omen) = lasting.omen.filter(|_| ending == Ending::TimeUp) {
        let aim = aim_at_zone(&view, lasting, omen.0.clone());
        let triggered = aim.iter().flat_map(|aim| &aim.caught);
        triggered.for_each(|caught| referee.log(Event::Triggered { power, target: caught.unit }));
        steps.extend(
            aim.map(|aim| {
                Step::Cast(Box::new(Cast::new(caster, Means::Power { power, mode }, aim)))
            }),
        );
    }
    referee.next(steps);
    let mut roster = access.p1();
    roster.effect(effect).into_iter().for_each(|entity| commands.entity(entity).despawn());
    roster.lasting.retain(|&(id, _)| id != effect);
}
