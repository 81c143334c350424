//! Steering what a power carries, and an astral form.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    content::{UnitId, Whereabouts},
    grid::{Cell, Footing, Search},
    rules::{
        events::event::{Event, ItemMove, Motion},
        powers::zones,
        refusal::{self, Refusal},
        state::{Astral, Carrying, EffectId, EntityIndex, Load, Sustained},
        steps::{referee::StepInput, table::Step},
        view::{
            fight::{View, ViewSource},
            unit::UnitView,
        },
    },
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Haul {
    pub path: Vec<Cell>,
    /// The unit at its end, who is handed an item, or is hit by anything larger.
    pub into: Option<UnitId>,
}

/// Its cell and height.
pub fn load_place(view: &View, load: Load) -> Option<(Cell, i32)> {
    match load {
        Load::Unit(unit) => view.unit(unit).stands_at().map(|at| (at, view.unit(unit).height)),
        Load::Thing(thing) => view.thing(thing).at().map(|at| (at, 0)),
    }
}

pub fn is_bulky(view: &View, load: Load) -> bool {
    !matches!(load, Load::Thing(thing) if !view.thing(thing).bulky)
}

/// Whether a load can be moved between two neighbours. It clears pits, but not obstacles.
pub(crate) fn lets_haul(view: &View, load: Load, height: i32, from: Cell, to: Cell) -> bool {
    let crowded =
        is_bulky(view, load) && (view.standing_at(to).is_some() || view.prop_at(to).is_some());
    !crowded
        && view.map.lets_pass(from, to)
        && !zones::is_fenced(view, (from, height), (to, height))
}

pub(crate) fn check_haul(
    view: &View,
    caster: &UnitView,
    carrying: &Carrying,
    goal: Cell,
) -> Result<Haul, Refusal> {
    let load = carrying.load;
    let (start, height) =
        load_place(view, load).ok_or(Refusal::BadTarget("what it holds is gone"))?;
    let rolling = matches!(load, Load::Thing(thing) if view.thing(thing).velocity.is_some());
    refusal::require(!rolling, Refusal::Hindered("it must be stopped before it can be steered"))?;
    refusal::require(
        !carrying.has_struck,
        Refusal::Hindered("a blow has ended its steering for this round"),
    )?;
    refusal::require(view.map.contains(goal), Refusal::OffMap)?;
    refusal::require(goal != start, Refusal::BadTarget("it is there already"))?;
    let in_range = |cell: Cell| view.is_in_range(caster, cell, height, carrying.range);
    refusal::require(in_range(goal), Refusal::OutOfRange(carrying.range))?;
    let into = view.standing_at(goal).map(|unit| unit.id);
    let footing = |from: Cell, to: Cell| {
        let strikes = to == goal
            && into.is_some()
            && view.map.lets_pass(from, to)
            && !zones::is_fenced(view, (from, height), (to, height));
        if in_range(to) && (strikes || lets_haul(view, load, height, from, to)) {
            Footing::Open { harm: 0 }
        } else {
            Footing::Barred
        }
    };
    let search = Search {
        starts: &[start],
        spent: carrying.moved,
        budget: Some(carrying.speed),
        goal: Some(goal),
        aloft: true,
    };
    let mut path = view.map.routes(search, footing).path_to(goal).ok_or(Refusal::TooFar)?;
    if into.is_some() && is_bulky(view, load) {
        path.pop();
    }
    Ok(Haul { path, into })
}

/// An astral form goes anywhere in range that gold does not shut off.
pub(crate) fn check_drift(
    view: &View,
    caster: &UnitView,
    form: &Astral,
    goal: Cell,
) -> Result<(), Refusal> {
    refusal::require(!form.moved, Refusal::TooFar)?;
    refusal::require(view.map.contains(goal), Refusal::OffMap)?;
    refusal::require(
        view.is_in_range(caster, goal, caster.height, form.range),
        Refusal::OutOfRange(form.range),
    )?;
    refusal::require(!view.map.has_gold_between(form.at, goal), Refusal::TotalCover)?;
    refusal::require(view.map.has_room(goal), Refusal::NoFooting)
}

/// One step at a time. At its end an item is handed to a friend, and anything larger collides.
pub(crate) fn haul(
    StepInput((effect, mut haul), referee): StepInput<(EffectId, Haul)>,
    mut access: ParamSet<(ViewSource, Query<&mut Carrying>)>,
    entities: Res<EntityIndex>,
) {
    let source = access.p0();
    let view = source.view();
    let Some((caster, load)) =
        view.effect(effect).and_then(|power| Some((power.sustained.caster, power.carrying?.load)))
    else {
        return;
    };
    let Some((from, height)) = load_place(&view, load) else { return };
    let Some(&to) = haul.path.first() else {
        let Some(other) = haul.into else { return };
        match load {
            Load::Unit(unit) => referee.first(Step::Collide(caster, Some(unit), Some(other))),
            Load::Thing(thing) if is_bulky(&view, load) => {
                referee.log(Event::Rammed { unit: other, thing });
                referee.first(Step::Collide(caster, None, Some(other)));
            }
            Load::Thing(_) if view.unit(other).opposes(view.unit(caster)) => {}
            Load::Thing(thing) => {
                referee.first(Step::Handle(caster, thing, ItemMove::Sent, Whereabouts::Held(other)))
            }
        }
        return entities
            .part(effect, &mut access.p1())
            .into_iter()
            .for_each(|mut carrying| carrying.has_struck = true);
    };
    if !lets_haul(&view, load, height, from, to) {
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
    if let Some(mut carrying) = entities.part(effect, &mut access.p1()) {
        carrying.moved = carrying.moved.plus(1, from.is_diagonal_to(to));
    }
}

pub(crate) fn drift(
    StepInput((effect, to), referee): StepInput<(EffectId, Cell)>,
    entities: Res<EntityIndex>,
    mut forms: Query<(&Sustained, &mut Astral)>,
) {
    if let Some((power, mut form)) =
        entities.effect(effect).and_then(|entity| forms.get_mut(entity).ok())
    {
        (form.at, form.moved) = (to, true);
        referee.log(Event::Drifted { unit: power.caster, to });
    }
}
