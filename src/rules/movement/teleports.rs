//! Teleports: where one may land, who comes along, and changing places.

use bevy::ecs::prelude::*;

use super::ground;
use crate::{
    content::{Effect, EffectRef, Mode, Targeting, UnitId},
    grid::{Cell, Length, Spot},
    rules::{
        combat::{
            aiming::{self, Aim, Caught},
            bonus,
        },
        command::Usage,
        events::{event::Motion, roll::Purpose},
        objects::object_aims,
        perception::senses,
        powers::casting::Casts,
        refusal::{self, Refusal},
        state::Fate,
        steps::{referee::StepInput, table::Step},
        view::{fight::View, unit::UnitView},
    },
};

pub fn check_landing(
    view: &View,
    actor: &UnitView,
    mode: &Mode,
    cell: Cell,
) -> Result<(), Refusal> {
    match mode.target {
        Targeting::Remembered => {
            refusal::require(senses::has_seen(view, actor.team(), cell), Refusal::Unseen)?
        }
        _ => aiming::check_sight(view, actor, cell)?,
    }
    ground::check_free(view, cell, actor.is_aloft())
}

/// Whether `unit` is near enough to be taken along.
pub fn can_ferry(view: &View, actor: &UnitView, unit: &UnitView, radius: Length) -> bool {
    unit.id != actor.id
        && unit
            .stands_at()
            .is_some_and(|at| senses::mind_reaches(view, actor, at, unit.height, radius))
}

pub(crate) fn choose_companions(
    view: &View,
    actor: &UnitView,
    (mode, radius): (&Mode, Length),
    usage: &Usage,
    aim: &mut Aim,
) -> Result<(), Refusal> {
    let near = |unit: &UnitView| can_ferry(view, actor, unit, radius);
    let weight_with = |units: &[UnitId]| {
        units.iter().chain([&actor.id]).map(|&unit| view.unit(unit).body.weight).sum()
    };
    let mut companions: Vec<UnitId> = Vec::new();
    for unit in &view.units {
        match &usage.with {
            Some(chosen) if chosen.contains(&unit.id) => {
                refusal::require(near(unit), Refusal::OutOfRange(radius))?;
                refusal::require(
                    mode.target != Targeting::Caster || unit.is_willing_for(actor),
                    Refusal::BadTarget("only the willing can leave the map"),
                )?;
                companions.push(unit.id);
            }
            None if near(unit) && unit.is_willing_for(actor) => {
                companions.push(unit.id);
                if object_aims::check_weight(mode, aim, weight_with(&companions)).is_err() {
                    companions.pop();
                }
            }
            _ => {}
        }
    }
    object_aims::check_weight(mode, aim, weight_with(&companions))?;
    aim.companions = companions;
    Ok(())
}

/// Where each passenger of a teleport lands: as it stood to the caster, or as near as is free.
pub fn landing_cells(view: &View, aim: &Aim, passengers: &[UnitId]) -> Vec<(UnitId, Cell)> {
    let Spot::Cell(goal) = aim.at else { return Vec::new() };
    let mut free = ground::free_cells_near(view, goal, 4);
    free.retain(|&cell| cell != goal);
    let landing_cell = |&unit: &UnitId| {
        let at = view.unit(unit).at?;
        let same_way = Cell::new(goal.x + at.x - aim.from.x, goal.y + at.y - aim.from.y);
        let place =
            free.iter().position(|&cell| cell == same_way).or((!free.is_empty()).then_some(0))?;
        Some((unit, free.remove(place)))
    };
    passengers.iter().filter_map(landing_cell).collect()
}

/// Teleports the caster with its companions, less the unwilling who resist.
pub(crate) fn ferry(
    StepInput(effect, referee): StepInput<EffectRef>,
    view: &View,
    casts: &mut Casts,
) {
    let Effect::Ferry { unwilling, .. } = &*effect else { return };
    let cast = casts.current();
    let caster = view.unit(cast.actor);
    let mut passengers = cast.aim.companions.clone();
    passengers.retain(|&unit| {
        view.unit(unit).is_willing_for(caster) || {
            let roll = cast.own_roll(referee).plus(bonus::for_power(view, caster, cast.aim.score));
            referee.contest(
                Purpose::Resist,
                roll,
                unit,
                bonus::for_resistance(view, &Caught::in_the_open(unit), unwilling),
            )
        }
    });
    let goal = cast.aim.at.point().cell();
    if goal == cast.aim.from {
        return referee.next(
            passengers.into_iter().chain([caster.id]).map(|unit| Step::Down(unit, Fate::Escaped)),
        );
    }
    let landing_cells: Vec<_> = [(caster.id, goal)]
        .into_iter()
        .chain(landing_cells(view, &cast.aim, &passengers))
        .collect();
    let arrivals =
        landing_cells.iter().map(|&(unit, cell)| Step::Relocate(unit, Motion::Teleport, cell));
    referee
        .next(arrivals.chain(landing_cells.iter().map(|&(unit, _)| Step::TouchZones(unit, None))));
}

pub(crate) fn swap(
    StepInput((unit, other), referee): StepInput<(UnitId, UnitId)>,
    view: &View,
    _: &mut Casts,
) {
    let Some((here, there)) = view.unit(unit).stands_at().zip(view.unit(other).stands_at()) else {
        return;
    };
    referee.next([
        Step::Relocate(unit, Motion::Teleport, there),
        Step::Relocate(other, Motion::Teleport, here),
        Step::TouchZones(unit, None),
        Step::TouchZones(other, None),
    ]);
}
