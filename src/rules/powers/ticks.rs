//! Lasting powers acting again.

use bevy::ecs::prelude::*;

use super::{
    casting::{Cast, Casts},
    zones,
};
use crate::{
    content::{Effect, EffectRef, Effects, Location, Score, UnitId},
    grid::{Area, Cell, Cover},
    rules::{
        combat::{aiming::Aim, areas, damage},
        events::{
            event::{Ending, Event},
            roll::{Modifier, Why},
        },
        state::{Attached, EffectId, EntityIndex, KeptBy, LastingView, Sustained, Ticking, Turn},
        steps::{referee::StepInput, table::Step},
        view::fight::View,
    },
};

pub(crate) fn tick(
    StepInput(effect, referee): StepInput<EffectId>,
    entities: Res<EntityIndex>,
    mut turn: ResMut<Turn>,
    mut powers: Query<(&mut Sustained, &mut Ticking, Option<&Attached>)>,
) {
    let Some((mut power, mut ticking, attached)) =
        entities.effect(effect).and_then(|entity| powers.get_mut(entity).ok())
    else {
        return;
    };
    match attached.map(|attached| &attached.bearers[..]) {
        Some(&[bearer]) => turn.budget.ticked_on.push((power.power, bearer)),
        _ => turn.budget.ticked.push(power.power),
    }
    ticking.maimed.clear();
    if ticking.fades {
        power.rank = power.rank.plus(-1).unwrap_or(Score::LOWEST);
    }
    let last =
        (ticking.fades && power.rank == Score::LOWEST).then_some(Step::End(effect, Ending::Spent));
    referee.next([Step::Trigger(effect, None)].into_iter().chain(last));
}

/// A power's `contact` happens to those `touching` it; with none, its `tick` to all that it has.
pub(crate) fn trigger(
    StepInput((effect, touching), referee): StepInput<(EffectId, Option<Vec<UnitId>>)>,
    view: &View,
    _: &mut Casts,
) {
    let Some((lasting, mut aim)) = view
        .effect(effect)
        .and_then(|lasting| Some((lasting, aim_again(view, lasting, touching)?)))
    else {
        return;
    };
    let &Sustained { caster, power, rank, extra_dice, points, .. } = lasting.sustained;
    aim.caught.retain(|caught| {
        view.unit(caught.unit).stands()
            && !view.is_outdone(lasting, |other| other.acts_on(view.unit(caught.unit)))
    });
    for caught in &aim.caught {
        referee.log(Event::Triggered { power, target: caught.unit });
    }
    (aim.rank, aim.extra_dice) = (rank, if aim.caught.is_empty() { 0 } else { extra_dice });
    aim.own_slots = lasting.sustained.focus.slots();
    let spends_dice = (aim.extra_dice > 0).then_some(Step::SpendExtraDice(effect));
    referee.first(Step::Cast(Box::new(Cast {
        source: Some(effect),
        points,
        ..Cast::new(caster, lasting.sustained.means(), aim)
    })));
    referee.next(spends_dice);
}

pub(crate) fn spend_extra_dice(
    StepInput(effect, _): StepInput<EffectId>,
    entities: Res<EntityIndex>,
    mut powers: Query<&mut Sustained>,
) {
    if let Some(mut power) = entities.part(effect, &mut powers) {
        power.extra_dice = 0;
    }
}

/// `effects`, on all that is in a power's area now.
pub(crate) fn aim_at_zone(view: &View, lasting: &LastingView, effects: Effects) -> Option<Aim> {
    let zone = lasting.area?;
    let mut aim = Aim::upon(effects, lasting.sustained.score, source_cell(view, lasting)?, []);
    let covers = zone.cells().iter().map(|&cell| (cell, view.map.wall_cover_from(zone.eye, cell)));
    let (cells, blocked): (Vec<_>, Vec<_>) = covers.partition(|&(_, cover)| cover != Cover::Total);
    let blocked = blocked.into_iter().map(|(cell, _)| cell).collect();
    aim.height = zone.height;
    areas::catch(
        view,
        zone.shape,
        &Area { origin: zone.origin, eye: zone.eye, cells, blocked },
        zone.course(),
        &mut aim,
    );
    aim.caught.retain(|caught| !lasting.spares(caught.unit));
    Some(aim)
}

/// Its caster's cell, or for a power that has outlasted its caster, its own.
fn source_cell(view: &View, lasting: &LastingView) -> Option<Cell> {
    let own = || {
        lasting
            .area
            .map(|zone| zone.origin.point().cell())
            .or_else(|| lasting.subjects().find_map(|unit| view.unit(unit).at))
    };
    view.unit(lasting.sustained.caster).at.or_else(own)
}

fn aim_again(view: &View, lasting: &LastingView, touching: Option<Vec<UnitId>>) -> Option<Aim> {
    let (own, caster, from) =
        (lasting.sustained, view.unit(lasting.sustained.caster), source_cell(view, lasting)?);
    if let Some(units) = touching {
        return Some(Aim::upon(lasting.hazard?.contact.clone(), own.score, from, units));
    }
    let ticking = lasting.ticking?;
    if lasting.area.is_some() {
        return aim_at_zone(view, lasting, ticking.effects.clone());
    }
    let mut aim = Aim::upon(ticking.effects.clone(), own.score, from, lasting.subjects());
    aim.edge.extend(
        (ticking.grip != 0)
            .then_some(Modifier { why: Why::Power(own.power), amount: ticking.grip }),
    );
    for caught in aim.caught.iter_mut().filter(|_| own.kept_by != KeptBy::Itself) {
        let bearer = view.unit(caught.unit);
        // Damage from a power that is kept up still comes from its caster.
        caught.barriers = zones::barriers_between(
            view,
            (caster.cell_nearest(bearer).unwrap_or(from), caster.height),
            (bearer.cell_nearest(caster)?, bearer.height),
        );
        aim.struck.extend(caught.barriers.iter().map(|&barrier| (barrier, true)));
    }
    Some(aim)
}

/// Disables the locations that a power has hold of, rolling for those that it has yet to find.
pub(crate) fn maim(
    StepInput((unit, effect), referee): StepInput<(UnitId, EffectRef)>,
    entities: Res<EntityIndex>,
    mut casts: ResMut<Casts>,
    mut powers: Query<&mut Ticking>,
) {
    let (cast, &Effect::Maim { locations, disarms, grip }) = (casts.current(), &*effect) else {
        return;
    };
    let Some(mut ticking) = cast.source.and_then(|source| entities.part(source, &mut powers))
    else {
        return;
    };
    while ticking.locations.len() < usize::from(locations).min(Location::ALL.len()) {
        let mut location = damage::roll_location(cast.actor, referee);
        while ticking.locations.contains(&location) {
            location = location.next();
        }
        ticking.locations.push(location);
    }
    ticking.maimed.push((unit, disarms));
    ticking.grip = grip.into();
    referee.log(Event::Maimed { unit, locations: ticking.locations.clone() });
}
