//! Starting a power that is sustained.

use bevy::ecs::prelude::*;

use super::casting::{Cast, Casts};
use crate::{
    content::{Ability, Condition, Effect, EffectRef, Effects, Focus, Mode, Score, UnitId},
    grid::Cell,
    rules::{
        command::Means,
        events::event::{Ending, Event},
        state::{
            ALOFT, AreaOfEffect, Astral, Attached, Carrying, Concealment, DelayedEffects,
            EntityIndex, Hazard, KeptBy, LastingParts, LastingView, Sensor, Soak, Solid, Stamina,
            Sustained, Ticking, Traits, UnitOrThing, Upkeep,
        },
        steps::{referee::StepInput, table::Step},
        view::fight::{View, ViewSource},
    },
};

/// The height at which a carried unit hangs: clear of pits, but within reach.
const CARRIED_HEIGHT: i32 = 1;

type Writes<'w, 's> = (
    ResMut<'w, EntityIndex>,
    Query<'w, 's, &'static mut Attached>,
    Query<'w, 's, &'static mut Stamina>,
);

/// Starts the cast's lasting effect, or puts its `Attach` on one more unit.
pub(crate) fn sustain(
    StepInput((target, effect), referee): StepInput<(Option<usize>, EffectRef)>,
    mut access: ParamSet<(ViewSource, Writes)>,
    mut casts: ResMut<Casts>,
    mut commands: Commands,
) {
    let (id, cast) = (access.p1().0.next_effect, casts.current());
    let source = access.p0();
    let view = source.view();
    let Means::Power { power, mode } = cast.means else { return };
    let spent =
        matches!(*effect, Effect::Attach { fades: true, .. }) && cast.aim.rank == Score::LOWEST;
    let bearer = target.map(|target| cast.aim.caught[target].unit);
    // Its own area can fell or stun a caster before the power takes hold.
    if spent
        || !view.unit(cast.actor).can_act()
        || bearer.is_some_and(|bearer| !view.unit(bearer).stands())
    {
        return;
    }
    let (used, score, round) =
        (&view.library().power(power).modes[mode], cast.aim.score, view.turn.round);
    let (id, is_talent) = (cast.lasting.unwrap_or(id), used.manifest.is_none());
    let extra_dice = std::mem::take(&mut cast.aim.extra_dice);
    let sustained = Sustained {
        id,
        caster: cast.actor,
        power,
        mode,
        score,
        rank: cast.aim.rank,
        points: cast.points,
        force: cast.force(&view),
        kept_by: match used.manifest {
            None => KeptBy::Focus,
            Some(manifest) if manifest.concentration => KeptBy::Concentration,
            Some(_) => KeptBy::Itself,
        },
        duration: used.manifest.and_then(|manifest| manifest.duration).map(|duration| duration.0),
        spares_caster: cast.aim.spares_caster,
        focus: used.focus,
        age: 0,
        lapsing: false,
        extra_dice,
    };
    let mut parts = LastingParts::bare(sustained);
    parts.upkeep =
        used.per.rounds().map(|every_rounds| Upkeep { cost: *used.cost.at(score), every_rounds });
    let steps = match bearer {
        Some(bearer) => attach(&view, &effect, cast, bearer, &mut parts),
        None => start_unattached(&view, used, &effect, cast, &mut parts),
    };
    referee.log(Event::Sustained {
        effect: id,
        unit: cast.actor,
        power,
        target: bearer.or(cast.aim.target),
    });
    referee.next(steps);
    let (mut entities, mut attachments, mut stamina) = access.p1();
    if cast.lasting.replace(id).is_some() {
        if let Some(mut attached) = entities.part(id, &mut attachments) {
            attached.bearers.extend(bearer);
        }
        return;
    }
    if let Some((attached, unit)) =
        parts.attached.as_mut().filter(|attached| attached.temp_hp > 0 && is_talent).zip(bearer)
        && !stamina.get_mut(entities[unit]).is_ok_and(|mut stamina| stamina.take_boon(power, round))
    {
        attached.temp_hp = 0;
        referee.log(Event::TooSoon { unit, power });
    }
    entities.next_effect.0 += 1;
    commands.queue(|world: &mut World| parts.spawn(world));
}

fn ticking(effects: &Effects, fades: bool, cast: &Cast) -> Option<Ticking> {
    let locations = Vec::from_iter(cast.aim.location);
    (!effects.is_empty()).then(|| Ticking {
        effects: effects.clone(),
        fades,
        locations,
        maimed: Vec::new(),
        grip: 0,
    })
}

/// Fills in the parts of a power that is on a unit, and gives what follows from its starting.
fn attach(
    view: &View,
    effect: &Effect,
    cast: &Cast,
    bearer: UnitId,
    parts: &mut LastingParts,
) -> Vec<Step> {
    let (Effect::Attach { tick, at_once, fades, .. }, Some(attached)) =
        (effect, Attached::new(effect, cast.aim.rank, bearer))
    else {
        return Vec::new();
    };
    let mut traits = Traits::default();
    attached.apply(view.library(), parts.sustained.power, cast.aim.rank, &mut traits);
    let mut steps = Vec::new();
    if traits.can_float() {
        steps.push(Step::SetHeight(bearer, view.unit(bearer).height.max(ALOFT)));
    }
    if traits.conditions.has(Condition::DOMINATED) {
        let dominates = |own: &&LastingView| {
            own.attached.is_some_and(|on| on.conditions.contains(&Condition::DOMINATED))
        };
        steps.extend(
            view.sustained_by(bearer)
                .filter(dominates)
                .map(|own| Step::End(own.id(), Ending::FocusLost)),
        );
    }
    steps.extend(
        traits.conditions.forbid(Ability::Turn).then_some(Step::LoseFocus(bearer, Focus::C0)),
    );
    steps.extend(
        (*at_once && cast.lasting.is_none()).then_some(Step::Trigger(parts.sustained.id, None)),
    );
    (parts.attached, parts.ticking) = (Some(attached), ticking(tick, *fades, cast));
    steps
}

/// As [`attach`], for a power that is not on anyone.
fn start_unattached(
    view: &View,
    mode: &Mode,
    effect: &Effect,
    cast: &Cast,
    parts: &mut LastingParts,
) -> Vec<Step> {
    let (aim, id, range) = (&cast.aim, parts.sustained.id, mode.range_at(cast.aim.score));
    match effect {
        Effect::Zone { .. } => raise_zone(view, effect, cast, parts),
        Effect::Sense { what, against, link } => {
            let only = aim.target.filter(|&target| target != cast.actor);
            parts.sensor = Some(Sensor {
                what: *what,
                range,
                against: against.clone(),
                link: (*link).into(),
                only,
                tried: Vec::new(),
            });
            vec![Step::Probe(id)]
        }
        Effect::Project => {
            parts.astral = Some(Astral { at: aim.at.point().cell(), range, moved: true });
            Vec::new()
        }
        Effect::Carry { .. } => {
            parts.carrying = Carrying::new(effect, mode, aim);
            let grab = parts.carrying.map(|carrying| match carrying.load {
                UnitOrThing::Unit(unit) => {
                    Step::SetHeight(unit, view.unit(unit).height.max(CARRIED_HEIGHT))
                }
                UnitOrThing::Thing(thing) => Step::Brake(thing, Some(id)),
            });
            grab.into_iter().chain(aim.haul.clone().map(|haul| Step::Haul(id, haul))).collect()
        }
        _ => Vec::new(),
    }
}

fn raise_zone(view: &View, effect: &Effect, cast: &Cast, parts: &mut LastingParts) -> Vec<Step> {
    let (aim, id) = (&cast.aim, parts.sustained.id);
    let (Effect::Zone { soak, solid, cover, contact, tick, screens, at_end }, Some((shape, eye))) =
        (effect, aim.area)
    else {
        return Vec::new();
    };

    let inside: Vec<UnitId> = aim.caught.iter().map(|caught| caught.unit).collect();
    let enclosed = inside
        .iter()
        .copied()
        .filter(|&unit| view.unit(unit).opposes(view.unit(cast.actor)))
        .collect();
    let is_clear = |cell: &Cell| {
        view.standing_at(*cell).is_none()
            && view.prop_at(*cell).is_none()
            && view.map.has_room(*cell)
    };
    parts.area = Some(AreaOfEffect::new(aim, shape, eye, *cover, view.map, view.scenario.ceiling));
    parts.soak = soak.as_ref().map(|soak| Soak { left: (*soak.at(aim.rank)).max(0), enclosed });
    parts.solid = solid.as_ref().map(|hp| {
        Solid(
            aim.cells
                .iter()
                .copied()
                .filter(is_clear)
                .map(|cell| (cell, (*hp.at(aim.rank)).max(1)))
                .collect(),
        )
    });
    parts.hazard =
        (!contact.is_empty()).then(|| Hazard { contact: contact.clone(), touched: inside.clone() });
    parts.ticking = ticking(tick, false, cast);
    parts.concealment = screens.then_some(Concealment);
    parts.delayed = (!at_end.is_empty()).then(|| DelayedEffects(at_end.clone()));
    let touch = parts.hazard.as_ref().map(|_| Step::Trigger(id, Some(inside)));
    touch.into_iter().chain(parts.ticking.as_ref().map(|_| Step::Trigger(id, None))).collect()
}
