//! Doors, their locks, and levers.

use std::sync::Arc;

use bevy::ecs::prelude::*;

use super::{Casts, Due, Step};
use crate::{
    content::Mechanisms,
    grid::Door,
    rules::{Event, View, state::*},
};

/// Opens or closes a door. Whoever may open a locked one has unlocked it for good.
pub fn work_door(Due((unit, door), referee): Due<(UnitId, Door)>, mut board: ResMut<Board>) {
    let Some(open) = board.0.is_open(door).map(|open| !open) else { return };
    Arc::make_mut(&mut board.0).set_door(door, open);
    referee.log(Event::DoorMoved { unit, door, open });
    referee.next(open.then_some(Step::Unlock(unit, door)));
}

pub fn unlock(Due((unit, door), referee): Due<(UnitId, Door)>, mut mechanisms: ResMut<Mechanisms>) {
    if mechanisms.lock_on(door).is_some() {
        mechanisms.locks.retain(|lock| lock.door != door);
        referee.log(Event::Unlocked { unit, door });
    }
}

pub fn pull_lever(Due((unit, lever), referee): Due<(UnitId, usize)>, view: &View, _: &mut Casts) {
    let lever = &view.mechanisms.levers[lever];
    referee.log(Event::LeverPulled { unit, at: lever.at });
    referee.next(
        lever
            .doors
            .iter()
            .filter(|&&door| !view.is_doorway_taken(door))
            .map(|&door| Step::Door(unit, door)),
    );
}
