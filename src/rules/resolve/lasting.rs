//! Starting, repeating and ending the powers that are sustained.

use bevy::ecs::prelude::*;

use super::{Casts, Step, casting::Cast, rolls::Referee};
use crate::{
    content::{Condition, Effect, Focus},
    rules::{Aim, Caught, Ending, Event, Means, judge::Field, state::*},
};

/// Starts the cast's `Zone`, or puts its `Attach` on one more unit.
pub fn sustain(
    In((bearer, effect)): In<(Option<UnitId>, Effect)>,
    (setting, mut roster, mut casts): (Res<Setting>, ResMut<Roster>, ResMut<Casts>),
    units: Query<(&Identity, &Traits)>,
    mut attachments: Query<&mut Attached>,
    mut commands: Commands,
    mut referee: Referee,
) {
    let cast = casts.current();
    let Means::Power { power, mode } = cast.means else { return };
    let Ok((caster, traits)) = units.get(roster[cast.actor]) else { return };
    // Its own area can fell or stun a caster before the power takes hold.
    if traits.conditions.has(Condition::Down) || traits.conditions.has(Condition::Stunned) {
        return;
    }
    let id = cast.lasting.unwrap_or(roster.next_effect);
    referee.log(Event::Sustained { effect: id, unit: cast.actor, power, target: bearer });
    if cast.lasting.replace(id).is_some() {
        if let Some(mut attached) =
            roster.effect(id).and_then(|entity| attachments.get_mut(entity).ok())
        {
            attached.bearers.extend(bearer);
        }
        return;
    }
    roster.next_effect.0 += 1;
    let (used, score) = (&setting.library.power(power).modes[mode], cast.score);
    let cost = *used.cost.at(score);
    let mut parts = LastingParts {
        sustained: Sustained {
            id,
            caster: cast.actor,
            power,
            mode,
            score,
            points: cost,
            focus: used.focus,
            age: 0,
            lapsing: false,
        },
        upkeep: used.per.rounds().map(|every_rounds| Upkeep { cost, every_rounds }),
        attached: None,
        area: None,
        soak: None,
        hazard: None,
    };
    let inside: Vec<UnitId> = cast.aim.caught.iter().map(|caught| caught.unit).collect();
    match effect {
        Effect::Attach { modifiers, conditions, escape, tick } => {
            let modifiers = modifiers
                .0
                .iter()
                .map(|(attribute, amount)| (*attribute, *amount.at(score)))
                .collect();
            parts.attached = Some(Attached {
                bearers: Vec::from_iter(bearer),
                modifiers,
                conditions,
                escape,
                tick,
            });
        }
        Effect::Zone { soak, cover, contact } => {
            let hostile = |unit: &UnitId| {
                units.get(roster[*unit]).is_ok_and(|(other, _)| other.side != caster.side)
            };
            let enclosed = inside.iter().copied().filter(hostile).collect();
            parts.area = Some(AreaOfEffect::new(cast.aim.cells.clone(), cover));
            parts.soak = soak.map(|soak| (*soak.at(score)).max(0)).map(|full| Soak {
                left: full,
                full,
                enclosed,
            });
            if !contact.is_empty() {
                parts.hazard = Some(Hazard { contact, touched: inside.clone() });
                referee.next([Step::Trigger(id, inside)]);
            }
        }
        _ => {}
    }
    commands.queue(|world: &mut World| parts.spawn(world));
}

/// The powers that a unit sustains act again on those who bear them.
pub fn tick_powers(
    In(unit): In<UnitId>,
    roster: Res<Roster>,
    mut turn: ResMut<Turn>,
    powers: Query<(&Sustained, &Attached)>,
    mut referee: Referee,
) {
    let all = roster.lasting.iter().filter_map(|&(_, entity)| powers.get(entity).ok());
    let ticking = all.filter(|(power, attached)| power.caster == unit && !attached.tick.is_empty());
    referee.next(ticking.map(|(power, attached)| {
        turn.budget.ticked.push(power.power);
        Step::Trigger(power.id, attached.bearers.clone())
    }));
}

/// A lasting power's `tick` or `contact` happens to some units.
pub fn trigger(
    In((effect, mut units)): In<(EffectId, Vec<UnitId>)>,
    field: Field,
    mut referee: Referee,
) {
    let view = field.view();
    let Some(lasting) = view.effect(effect) else { return };
    let &Sustained { caster, power, mode, score, .. } = lasting.sustained;
    let effects = lasting
        .hazard
        .map(|hazard| &hazard.contact)
        .or(lasting.attached.map(|attached| &attached.tick));
    let (Some(effects), Some(from)) = (effects, view.unit(caster).at) else { return };
    units.retain(|&unit| {
        view.unit(unit).stands() && !view.is_outdone(lasting, |other| other.is_on(unit))
    });
    units.iter().for_each(|&target| referee.log(Event::Triggered { power, target }));
    let aim = Aim {
        is_area: true,
        ..Aim::upon(from, units.into_iter().map(Caught::in_the_open).collect())
    };
    let cast = Cast::new(caster, Means::Power { power, mode }, score, effects.clone(), aim);
    referee.next([Step::Cast(Box::new(Cast { is_repeat: true, ..cast }))]);
}

/// Takes a power off one unit. With no bearer left, it ends.
pub fn release(
    In((effect, unit, ending)): In<(EffectId, UnitId, Ending)>,
    roster: Res<Roster>,
    mut attachments: Query<&mut Attached>,
    mut referee: Referee,
) {
    let Some(mut attached) =
        roster.effect(effect).and_then(|entity| attachments.get_mut(entity).ok())
    else {
        return;
    };
    attached.bearers.retain(|&bearer| bearer != unit);
    referee.next(attached.bearers.is_empty().then_some(Step::End(effect, ending)));
}

pub fn drop_power(
    In(effect): In<EffectId>,
    roster: Res<Roster>,
    mut turn: ResMut<Turn>,
    powers: Query<&Sustained>,
    mut referee: Referee,
) {
    if let Some(power) = roster.effect(effect).and_then(|entity| powers.get(entity).ok()) {
        turn.budget.dropped = turn.budget.dropped.max(power.focus);
        referee.next([Step::End(effect, Ending::Dropped)]);
    }
}

pub fn mark_lapse(
    In((effect, lapsing)): In<(EffectId, bool)>,
    roster: Res<Roster>,
    mut powers: Query<&mut Sustained>,
    mut referee: Referee,
) {
    if let Some(mut power) = roster.effect(effect).and_then(|entity| powers.get_mut(entity).ok()) {
        power.lapsing = lapsing;
        referee.log(Event::Marked { unit: power.caster, power: power.power, lapsing });
    }
}

/// Ends the powers that a unit sustains at `least` or a deeper focus.
pub fn end_powers_of(
    In((unit, least)): In<(UnitId, Focus)>,
    roster: Res<Roster>,
    powers: Query<&Sustained>,
    mut referee: Referee,
) {
    let all = roster.lasting.iter().filter_map(|&(_, entity)| powers.get(entity).ok());
    let lost = all.filter(|power| power.caster == unit && power.focus >= least);
    referee.next(lost.map(|power| Step::End(power.id, Ending::FocusLost)));
}

/// The one way that a power ends. All that hangs on it is derived from it, and so ends with it.
pub fn end_power(
    In((effect, ending)): In<(EffectId, Ending)>,
    mut roster: ResMut<Roster>,
    powers: Query<(Entity, &Sustained)>,
    mut commands: Commands,
    mut referee: Referee,
) {
    let Some((entity, power)) = roster.effect(effect).and_then(|entity| powers.get(entity).ok())
    else {
        return;
    };
    roster.lasting.retain(|&(id, _)| id != effect);
    commands.entity(entity).despawn();
    referee.log(Event::Ended { effect, unit: power.caster, power: power.power, ending });
}
