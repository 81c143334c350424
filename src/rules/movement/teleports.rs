//! Teleports: where one may land, who comes along, and changing places.

use bevy::ecs::prelude::*;

use super::ground;
use crate::{
    content::{Effect, EffectRef, Mode, Targeting, UnitId, Weight, Whereabouts},
    grid::{Cell, Length, Spot},
    rules::{
        combat::{
            aiming::{self, Aim, Caught},
            bonus,
        },
        command::Usage,
        events::{
            event::{ItemMove, Motion},
            roll::Purpose,
        },
        movement::space::Placed,
        objects::object_aims,
        perception::senses,
        powers::casting::Casts,
        refusal::{self, Refusal},
        state::{Fate, UnitOrThing},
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
    refusal::require(actor.at != Some(cell), Refusal::Occupied)?;
    ground::check_room(view, Placed::unit_at(actor, cell))
}

/// Whether `unit` is near enough to be taken along.
pub fn can_ferry(view: &View, actor: &UnitView, unit: &UnitView, radius: Length) -> bool {
    unit.id != actor.id
        && unit.stands()
        && unit
            .cell_nearest(actor)
            .is_some_and(|at| senses::mind_reaches(view, actor, at, unit.height, radius))
}

pub(crate) fn choose_companions(
    view: &View,
    actor: &UnitView,
    mode: &Mode,
    radius: Length,
    usage: &Usage,
    aim: &mut Aim,
) -> Result<(), Refusal> {
    let near = |unit: &UnitView| can_ferry(view, actor, unit, radius);
    for &prop in &usage.props {
        let place = view
            .things
            .get(prop.0)
            .and_then(|prop| prop.filled())
            .ok_or(Refusal::BadTarget("there is no such prop"))?;
        let is_near = place.cells().any(|cell| senses::mind_reaches(view, actor, cell, 0, radius));
        refusal::require(is_near, Refusal::OutOfRange(radius))?;
        if !aim.props.contains(&prop) {
            aim.props.push(prop);
        }
    }
    let cargo: Vec<Weight> = aim.props.iter().map(|&prop| view.thing(prop).weight).collect();
    let weight_with = |units: &[UnitId]| {
        units
            .iter()
            .chain([&actor.id])
            .map(|&unit| view.unit(unit).body.weight)
            .chain(cargo.iter().copied())
            .sum()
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

/// Where each passenger and prop of a teleport lands: as it stood to the caster, or as near as is free.
pub fn landing_cells(
    view: &View,
    caster: &UnitView,
    aim: &Aim,
    passengers: &[UnitId],
) -> Vec<(UnitOrThing, Cell)> {
    let (Spot::Cell(goal), Some(from)) = (aim.at, caster.at) else { return Vec::new() };
    let mut taken = vec![caster.body.size.at(goal)];
    let landing_cell = |load: UnitOrThing| {
        let body = Placed::of(view, load)?.on_the_ground();
        let at = body.place.first;
        let same_way = Cell::new(goal.x + at.x - from.x, goal.y + at.y - from.y);
        let mut free = ground::free_cells_near(view, body.at(goal), 4)
            .into_iter()
            .filter(|&cell| taken.iter().all(|place| !place.overlaps(body.at(cell).place)));
        let nearest = free.next()?;
        let cell = free.find(|&cell| cell == same_way).unwrap_or(nearest);
        taken.push(body.at(cell).place);
        Some((load, cell))
    };
    let loads = passengers
        .iter()
        .copied()
        .map(UnitOrThing::Unit)
        .chain(aim.props.iter().copied().map(UnitOrThing::Thing));
    loads.filter_map(landing_cell).collect()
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
            let roll =
                cast.own_roll(referee).plus(bonus::for_contest(view, caster, &cast.aim, true));
            referee.contest(
                Purpose::Resist,
                roll,
                unit,
                bonus::for_resistance(view, &Caught::in_the_open(unit), unwilling),
            )
        }
    });
    let goal = cast.aim.at.point().cell();
    if view.mode(caster.id, cast.means).is_some_and(|(mode, _)| mode.target == Targeting::Caster) {
        referee.next(
            passengers.into_iter().chain([caster.id]).map(|unit| Step::Down(unit, Fate::Escaped)),
        );
        return referee.next(
            cast.aim
                .props
                .iter()
                .map(|&prop| Step::Handle(caster.id, prop, ItemMove::Sent, Whereabouts::Gone)),
        );
    }
    let landings: Vec<_> = [(UnitOrThing::Unit(caster.id), goal)]
        .into_iter()
        .chain(landing_cells(view, caster, &cast.aim, &passengers))
        .collect();
    let arrivals = landings.iter().map(|&(load, cell)| match load {
        UnitOrThing::Unit(unit) => Step::Relocate(unit, Motion::Teleport, cell),
        UnitOrThing::Thing(prop) => {
            Step::Handle(caster.id, prop, ItemMove::Sent, Whereabouts::Ground(cell))
        }
    });
    referee.next(
        arrivals.chain(
            landings.iter().filter_map(|(load, _)| Some(Step::TouchZones(load.unit()?, None))),
        ),
    );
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
