//! Items changing hands, and props on the move.

use bevy::ecs::prelude::*;

use super::object_aims::Object;
use crate::{
    content::{Effect, EffectRef, Rounds, Score, Thing, Time, UnitId, Velocity, Whereabouts},
    grid::{Cell, Length, Map},
    rules::{
        combat::damage::Blow,
        events::{
            event::{Ending, Event, ItemMove},
            roll::Purpose,
        },
        knockback, legality,
        movement::{
            ground,
            space::{Obstruction, Placed},
        },
        powers::casting::Casts,
        refusal::Refusal,
        state::{Carrying, EffectId, EntityIndex, Sustained, ThingId, UnitOrThing},
        steps::{referee::StepInput, table::Step},
        view::fight::View,
    },
};

/// A moving prop deals its dice for each of these in its speed.
const RAM_STEP: Length = Length::feet(10);

pub(crate) fn check_take(view: &View, id: ThingId) -> Result<(), Refusal> {
    let unit = legality::check_handwork(view, Time::Minor)?;
    let at = view.things.get(id.0).filter(|thing| !thing.bulky).and_then(|thing| thing.footprint());
    legality::check_touch(
        view,
        unit,
        at.ok_or(Refusal::BadTarget("there is no such item to pick up"))?,
        0,
    )
}

/// Puts a thing somewhere else at once. Any power that held it lets go.
pub(crate) fn handle(
    StepInput((unit, thing, handling, place), referee): StepInput<(
        UnitId,
        ThingId,
        ItemMove,
        Whereabouts,
    )>,
    entities: Res<EntityIndex>,
    mut things: Query<&mut Thing>,
    holders: Query<(&Sustained, &Carrying)>,
) {
    let Ok(mut handled) = things.get_mut(entities[thing]) else { return };
    let was = handled.at();
    (handled.place, handled.velocity) = (place, None);
    let target = if let Whereabouts::Held(holder) = place { Some(holder) } else { None };
    referee.log(Event::Handled { unit, thing, handling, at: handled.at().or(was), target });
    let holder = holders.iter().find(|(_, carrying)| carrying.load == UnitOrThing::Thing(thing));
    referee.next(holder.map(|(power, _)| Step::End(power.id, Ending::TargetGone)));
}

pub(crate) fn slide(
    StepInput((thing, to), referee): StepInput<(ThingId, Cell)>,
    entities: Res<EntityIndex>,
    mut things: Query<&mut Thing>,
) {
    if let Ok(mut moved) = things.get_mut(entities[thing])
        && let Some(from) = moved.at()
    {
        moved.place = Whereabouts::Ground(to);
        referee.log(Event::ThingMoved { thing, from, path: vec![to] });
    }
}

/// A moving prop goes on for one second, is slowed by any power that holds it, and goes on again.
pub(crate) fn coast(
    StepInput((thing, seconds), referee): StepInput<(ThingId, u32)>,
    view: &View,
    _: &mut Casts,
) {
    let Some(Velocity { direction, speed }) = view.thing(thing).velocity.filter(|_| seconds > 0)
    else {
        return;
    };
    let holder = view.lasting.iter().find(|power| power.carries(UnitOrThing::Thing(thing)));
    // Whole steps are counted from the start of the round, so that a slow prop moves at all.
    let steps_in = |seconds: u32| {
        let fits = |&steps: &u32| {
            view.map.grid.affords_steps(steps, direction, speed.times(seconds.into()))
        };
        (1..=Map::LARGEST as u32 * 5).take_while(fits).count() as i64
    };
    let gone = Rounds::SECONDS_EACH - seconds;
    let brake = holder.map(|power| Step::Brake(thing, Some(power.id())));
    referee.next(
        [Step::RollProp(thing, steps_in(gone + 1) - steps_in(gone))]
            .into_iter()
            .chain(brake)
            .chain([Step::KeepRanges, Step::Coast(thing, seconds - 1)]),
    );
}

/// A moving prop goes on by some steps, unless it falls into a pit or runs into something.
pub(crate) fn roll_on(
    StepInput((id, steps), referee): StepInput<(ThingId, i64)>,
    view: &View,
    _: &mut Casts,
) {
    let thing = view.thing(id);
    let (Some(body), Some(Velocity { direction, speed }), 1..) =
        (Placed::of(view, UnitOrThing::Thing(id)), thing.velocity, steps)
    else {
        return;
    };
    let to = body.place.first.step(direction);
    let Some(obstruction) = body.obstruction(view, to) else {
        let falls = body.at(to).is_over_a_pit(view) && !knockback::is_carried(view, body.load);
        let next = if falls {
            Step::Handle(UnitId::SOMEONE, id, ItemMove::Lost, Whereabouts::Gone)
        } else {
            Step::RollProp(id, steps - 1)
        };
        return referee.next([Step::Slide(id, to), next]);
    };
    let mut steps = vec![Step::Brake(id, None)];
    let hit = if let Obstruction::Units(units) = &obstruction { &units[..] } else { &[] };
    for &unit in hit {
        referee.log(Event::Rammed { unit, thing: id });
        let dice =
            view.house().ram.at(Score::LOWEST).times(speed.count_of(RAM_STEP).clamp(1, 100) as i32);
        steps.push(Step::Blow(Blow::physical(
            unit,
            unit,
            referee.roll_dice(Purpose::Collision, unit, &dice),
        )));
    }
    referee.next(steps);
}

/// Takes from a prop's speed what a power can in one second, or with no power all of it.
pub(crate) fn brake(
    StepInput((thing, by), referee): StepInput<(ThingId, Option<EffectId>)>,
    entities: Res<EntityIndex>,
    mut things: Query<&mut Thing>,
    holders: Query<&Carrying>,
) {
    let Ok(mut moving) = things.get_mut(entities[thing]) else { return };
    let Some(velocity) = moving.velocity else { return };
    let grip = |effect: EffectId| {
        entities
            .effect(effect)
            .and_then(|entity| holders.get(entity).ok())
            .map_or(Length::ZERO, |carrying| carrying.brake)
    };
    let speed = velocity.speed.less(by.map_or(velocity.speed, grip));
    moving.velocity = (speed > Length::ZERO).then_some(Velocity { speed, ..velocity });
    referee.log(Event::Slowed { thing, speed });
}

/// The effects that act on the cast's item or object rather than on anyone caught.
pub(crate) fn apply_to_things(
    StepInput(effect, referee): StepInput<EffectRef>,
    view: &View,
    casts: &mut Casts,
) {
    let cast = casts.current();
    let (unit, aim) = (cast.actor, &cast.aim);
    let cell = aim.at.point().cell();
    let handle = |handling: ItemMove, place: Whereabouts| {
        aim.item.map(|item| Step::Handle(unit, item, handling, place))
    };
    let step = match (&*effect, aim.object) {
        (Effect::Send, _) => {
            handle(ItemMove::Sent, aim.target.map_or(Whereabouts::Ground(cell), Whereabouts::Held))
        }
        (Effect::Store, _) => handle(ItemMove::Stored, Whereabouts::Stored(unit)),
        (Effect::Fetch, _) => handle(ItemMove::Fetched, Whereabouts::Held(unit)),
        (Effect::Hurl, _) => {
            let body = aim.item.map(|item| Placed {
                load: UnitOrThing::Thing(item),
                place: view.thing(item).size.at(cell),
                height: 0,
            });
            let beside = body
                .into_iter()
                .flat_map(|body| ground::free_cells_near(view, body, 1))
                .min_by_key(|near| near.steps_to(aim.from));
            beside.and_then(|cell| handle(ItemMove::Hurled, Whereabouts::Ground(cell)))
        }
        (Effect::Work, Some(Object::Door(door))) => Some(Step::Door(unit, door)),
        (Effect::Work, Some(Object::Lever(lever))) => Some(Step::Lever(unit, lever)),
        (Effect::Unmake, Some(Object::Door(door))) => Some(Step::Unlock(unit, door)),
        (Effect::Unmake, Some(Object::Load(UnitOrThing::Thing(thing)))) => {
            Some(Step::Handle(unit, thing, ItemMove::Destroyed, Whereabouts::Gone))
        }
        _ => None,
    };
    referee.next(step);
}
