//! Doors, their locks, and levers.

use std::sync::Arc;

use bevy::ecs::prelude::*;

use crate::{
    content::{Mechanisms, Time, UnitId, Whereabouts},
    grid::{Door, Footprint},
    rules::{
        UnitView,
        events::event::Event,
        legality::{self, NOT_BESIDE},
        powers::{casting::Casts, zones::OpenAreas},
        refusal::{self, Refusal},
        state::Board,
        steps::{referee::StepInput, table::Step},
        view::fight::View,
    },
};

pub(crate) fn check_door(view: &View, door: Door) -> Result<(), Refusal> {
    let unit = legality::check_handwork(view, Time::Minor)?;
    refusal::require(
        view.map.is_open(door).is_some(),
        Refusal::BadTarget("there is no door there"),
    )?;
    refusal::require(!is_doorway_taken(view, door), Refusal::Occupied)?;
    refusal::require(
        unit.footprint().is_some_and(|place| is_beside(view, place, door)),
        NOT_BESIDE,
    )?;
    refusal::require(!is_locked(view, door) || has_key(view, unit.id, door), Refusal::Locked)
}

/// Whether a body could work a door from where it is.
pub fn is_beside(view: &View, place: Footprint, door: Door) -> bool {
    place.cells().any(|cell| view.map.doors_beside(cell).any(|near| near == door))
}

pub fn has_key(view: &View, unit: UnitId, door: Door) -> bool {
    let key = view.mechanisms.lock_on(door).and_then(|lock| lock.key.as_ref());
    view.things_at(Whereabouts::Held(unit)).any(|item| Some(&view.thing(item).id) == key)
}

pub fn is_locked(view: &View, door: Door) -> bool {
    view.mechanisms.lock_on(door).is_some() && view.map.is_open(door) == Some(false)
}

/// Whether closing a door would shut it on someone or something.
pub(crate) fn is_doorway_taken(view: &View, door: Door) -> bool {
    let mut taken = view
        .units
        .iter()
        .filter_map(UnitView::footprint)
        .chain(view.things.iter().filter_map(|thing| thing.footprint()));
    view.map.is_open(door) == Some(true) && taken.any(|place| view.map.door_cuts(door, place))
}

/// Opens or closes a door. Whoever may open a locked one has unlocked it for good.
pub(crate) fn work_door(
    StepInput((unit, door), referee): StepInput<(UnitId, Door)>,
    mut board: ResMut<Board>,
    mut areas: OpenAreas,
) {
    let Some(open) = board.0.is_open(door).map(|open| !open) else { return };
    Arc::make_mut(&mut board.0).set_door(door, open);
    areas.follow_walls(&board.0);
    referee.log(Event::DoorMoved { unit, door, open });
    referee.next(open.then_some(Step::Unlock(unit, door)));
}

pub(crate) fn unlock(
    StepInput((unit, door), referee): StepInput<(UnitId, Door)>,
    mut mechanisms: ResMut<Mechanisms>,
) {
    if mechanisms.lock_on(door).is_some() {
        mechanisms.locks.retain(|lock| lock.door != door);
        referee.log(Event::Unlocked { unit, door });
    }
}

pub(crate) fn pull_lever(
    StepInput((unit, lever), referee): StepInput<(UnitId, usize)>,
    view: &View,
    _: &mut Casts,
) {
    let lever = &view.mechanisms.levers[lever];
    referee.log(Event::LeverPulled { unit, at: lever.at });
    referee.next(
        lever
            .doors
            .iter()
            .filter(|&&door| !is_doorway_taken(view, door))
            .map(|&door| Step::Door(unit, door)),
    );
}
