//! Steering what a power carries, and an astral form.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    content::{UnitId, Whereabouts},
    grid::{Cell, Footing, Search},
    rules::{
        events::event::{Event, ItemMove, Motion},
        movement::space::{Obstruction, Placed},
        refusal::{self, Refusal},
        state::{Astral, Carrying, EffectId, EntityIndex, Sustained, UnitOrThing},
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
    /// Those beside that unit whom a large load hits as well.
    #[serde(default)]
    pub others: Vec<UnitId>,
}

impl Haul {
    pub fn hit(&self) -> impl Iterator<Item = UnitId> {
        self.into.into_iter().chain(self.others.iter().copied())
    }
}

/// Whether a load can be steered one step. It clears pits, and a unit keeps out of the cells of all others, since it may stop in any.
fn lets_haul(view: &View, body: Placed, to: Cell) -> bool {
    body.obstruction(view, to).is_none()
        && (body.load.unit().is_none() || body.at(to).is_alone(view))
}

pub(crate) fn check_haul(
    view: &View,
    caster: &UnitView,
    carrying: &Carrying,
    goal: Cell,
) -> Result<Haul, Refusal> {
    let load = carrying.load;
    let body = Placed::of(view, load).ok_or(Refusal::BadTarget("what it holds is gone"))?;
    let (start, is_bulky) = (body.place.first, body.is_bulky(view));
    let rolling = matches!(load, UnitOrThing::Thing(thing) if view.thing(thing).velocity.is_some());
    refusal::require(!rolling, Refusal::Hindered("it must be stopped before it can be steered"))?;
    refusal::require(
        !carrying.has_struck,
        Refusal::Hindered("a blow has ended its steering for this round"),
    )?;
    refusal::require(view.map.contains(goal), Refusal::OffMap)?;
    refusal::require(goal != start, Refusal::BadTarget("it is there already"))?;
    let in_range = |cell: Cell| view.reaches(caster, body.at(cell), carrying.range);
    refusal::require(in_range(goal), Refusal::OutOfRange(carrying.range))?;
    let into = body
        .at(goal)
        .units_over(view)
        .filter(|unit| !is_bulky || body.is_level_with(unit))
        .min_by_key(|unit| !unit.fills(goal));
    let target = into.filter(|_| is_bulky).and_then(UnitView::footprint);
    let strikes = |cell: Cell| target.is_some_and(|target| target.overlaps(body.at(cell).place));
    let footing = |from: Cell, to: Cell| {
        let is_open = if strikes(to) {
            matches!(body.at(from).obstruction(view, to), Some(Obstruction::Units(_)))
        } else {
            lets_haul(view, body.at(from), to)
        };
        if is_open && in_range(to) && !strikes(from) {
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
        size: body.place.size(),
    };
    let routes = view.map.routes(search, footing);
    let end = if target.is_some() {
        routes.reached().iter().copied().find(|&cell| strikes(cell))
    } else {
        Some(goal)
    };
    let mut path = end.and_then(|end| routes.path_to(end)).ok_or(Refusal::TooFar)?;
    let (into, struck) = (into.map(|unit| unit.id), path.pop_if(|_| target.is_some()));
    let hit = struck.into_iter().flat_map(|cell| body.at(cell).units_over(view));
    let others = hit
        .filter(|unit| Some(unit.id) != into && body.is_level_with(unit))
        .map(|unit| unit.id)
        .collect();
    Ok(Haul { path, into, others })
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
    let Some(body) = Placed::of(&view, load) else { return };
    let from = body.place.first;
    let Some(&to) = haul.path.first() else {
        let Some(other) = haul.into else { return };
        match load {
            _ if body.is_bulky(&view) => {
                referee.first(Step::Collide(caster, load, haul.hit().collect()))
            }
            UnitOrThing::Unit(_) => {}
            UnitOrThing::Thing(_) if view.unit(other).opposes(view.unit(caster)) => {}
            UnitOrThing::Thing(thing) => {
                referee.first(Step::Handle(caster, thing, ItemMove::Sent, Whereabouts::Held(other)))
            }
        }
        if let Some(mut carrying) = entities.part(effect, &mut access.p1()) {
            carrying.has_struck = true;
        }
        return;
    };
    if !lets_haul(&view, body, to) {
        return;
    }
    haul.path.remove(0);
    match load {
        UnitOrThing::Unit(unit) => referee.next([
            Step::Relocate(unit, Motion::Carry, to),
            Step::TouchZones(unit, Some(from)),
            Step::Haul(effect, haul),
        ]),
        UnitOrThing::Thing(thing) => {
            referee.next([Step::Slide(thing, to), Step::Haul(effect, haul)])
        }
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
