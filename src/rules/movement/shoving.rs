//! Pushing a neighbour one cell, by hand.

use super::{
    knockback::{self, Knockback},
    space::Placed,
};
use crate::{
    content::{Stat, Time, UnitId, Weight},
    grid::{Cell, Direction, Spot},
    rules::{
        combat::bonus,
        events::{event::Event, roll::Purpose},
        legality,
        powers::casting::Casts,
        refusal::{self, Refusal},
        state::UnitOrThing,
        steps::{referee::StepInput, table::Step},
        view::{fight::View, unit::UnitView},
    },
};

const POUNDS_PER_STR: i64 = 50;

/// The most that a prop may weigh, for a unit to shove it.
pub fn heaviest(unit: &UnitView) -> Weight {
    Weight::pounds(POUNDS_PER_STR * i64::from(unit.stat(Stat::Str)))
}

/// What the active unit's shove at a cell would do, if it won any contest.
pub fn check_shove(view: &View, cell: Cell) -> Result<Knockback, Refusal> {
    let actor = legality::check_handwork(view, Time::Action)?;
    let unit = view.standing_at(cell).filter(|unit| unit.id != actor.id);
    let load = unit
        .map(|unit| UnitOrThing::Unit(unit.id))
        .or_else(|| view.prop_at(cell).map(UnitOrThing::Thing));
    let body = load
        .and_then(|load| Placed::of(view, load))
        .ok_or(Refusal::BadTarget("there is no unit or prop to shove there"))?;
    legality::check_touch(view, actor, body.place, body.height)?;
    match body.load {
        UnitOrThing::Unit(_) => {
            refusal::require(body.place.size().across <= actor.body.size.across, Refusal::TooLarge)?
        }
        UnitOrThing::Thing(prop) => {
            let most = heaviest(actor);
            refusal::require(view.thing(prop).weight <= most, Refusal::TooHeavy(most))?;
        }
    }
    refusal::require(
        !knockback::is_carried(view, body.load),
        Refusal::BadTarget("a power holds that"),
    )?;
    let direction = away_from(actor, body).ok_or(Refusal::BadTarget("it is right above that"))?;
    Ok(Knockback { load: body.load, direction, steps: 1 })
}

/// From the shover's cell to the one that it lays hands on.
fn away_from(actor: &UnitView, body: Placed) -> Option<Direction> {
    let (own, theirs) = actor.footprint()?.nearest_pair(body.place);
    Direction::nearest(Spot::Cell(own).offset_to(theirs.into()))
}

pub(crate) fn shove(
    StepInput((unit, knockback), referee): StepInput<(UnitId, Knockback)>,
    view: &View,
    _: &mut Casts,
) {
    let (actor, strength) =
        (view.unit(unit), |unit: &UnitView| bonus::for_check(view, unit, Stat::Str));
    let gives_way = match knockback.load {
        UnitOrThing::Thing(thing) => {
            referee.log(Event::ShovedProp { unit, thing });
            true
        }
        UnitOrThing::Unit(target) => {
            referee.log(Event::Shoved { unit, target });
            let roll = referee.d20(unit, false).plus(strength(actor));
            referee.contest(Purpose::Resist, roll, target, strength(view.unit(target)))
        }
    };
    referee.next(gives_way.then_some(Step::Knockback(unit, knockback)));
    referee.first(Step::Unveil(unit));
}
