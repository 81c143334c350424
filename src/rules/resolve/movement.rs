//! Walking, dashing and doors, and the one system that changes a position.

use std::sync::Arc;

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Step, rolls::Referee};
use crate::{
    grid::{Cell, Door},
    rules::{Event, Motion, UnitView, View, judge::Field, state::*},
};

/// What is left of a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Walk {
    unit: UnitId,
    path: Vec<Cell>,
    /// Where it falls back to, if it is stopped while passing through an ally.
    last_free: Cell,
}

impl Walk {
    pub fn start(unit: &UnitView, path: Vec<Cell>) -> Option<Self> {
        Some(Self { unit: unit.id, path, last_free: unit.at? })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Relocation {
    unit: UnitId,
    motion: Motion,
    path: Vec<Cell>,
}

impl Relocation {
    pub fn new(unit: UnitId, motion: Motion, path: Vec<Cell>) -> Self {
        Self { unit, motion, path }
    }
}

/// `path` up to and including its first step into a hazard, and the cell that its last step leaves.
pub fn leg_to_first_hazard<'p>(
    view: &View,
    unit: UnitId,
    from: Cell,
    path: &'p [Cell],
) -> (&'p [Cell], Cell) {
    let before = |step: usize| step.checked_sub(1).map_or(from, |earlier| path[earlier]);
    let meets =
        |&step: &usize| view.hazards_met(unit, Some(before(step)), path[step]).next().is_some();
    let last = (0..path.len()).find(meets).unwrap_or(path.len() - 1);
    (&path[..=last], before(last))
}

/// Walks as far as the next hazard, which may stop the walker, and then goes on.
pub fn walk(In(Walk { unit, path, last_free }): In<Walk>, field: Field, mut referee: Referee) {
    let view = field.view();
    let walker = view.unit(unit);
    let Some(from) = walker.stands_at() else { return };
    let is_free = |cell: Cell| {
        !view.units.iter().any(|other| other.id != unit && other.stands_at() == Some(cell))
    };
    let Some(end) =
        (1..=path.len()).rev().find(|&end| view.check_walk(walker, &path[..end]).is_ok())
    else {
        let fall_back = Relocation::new(unit, Motion::Push, vec![last_free]);
        return referee.next((!is_free(from)).then_some(Step::Relocate(fall_back)));
    };
    let (leg, last_from) = leg_to_first_hazard(&view, unit, from, &path[..end]);
    let last_free = leg.iter().copied().rfind(|&cell| is_free(cell)).unwrap_or(last_free);
    referee.next([
        Step::Relocate(Relocation::new(unit, Motion::Walk, leg.to_vec())),
        Step::TouchZones(unit, Some(last_from)),
        Step::Walk(Walk { unit, path: path[leg.len()..end].to_vec(), last_free }),
    ]);
}

pub fn relocate(
    In(Relocation { unit, motion, path }): In<Relocation>,
    (board, roster): (Res<Board>, Res<Roster>),
    mut turn: ResMut<Turn>,
    mut positions: Query<&mut Position>,
    mut barriers: Query<(&AreaOfEffect, &mut Soak)>,
    mut referee: Referee,
) {
    let Ok(mut position) = positions.get_mut(roster[unit]) else { return };
    let (Some(from), Some(&to)) = (position.0, path.last()) else { return };
    position.0 = Some(to);
    match motion {
        Motion::Walk => {
            for (&from, &to) in [from].iter().chain(&path).zip(&path) {
                turn.budget.walked = board.0.after_step(turn.budget.walked, from, to);
            }
        }
        Motion::Teleport => turn.budget.teleported |= turn.active() == Some(unit),
        Motion::Push => {}
    }
    for (_, mut soak) in barriers.iter_mut().filter(|(area, _)| !area.contains(to)) {
        soak.enclosed.retain(|&enclosed| enclosed != unit);
    }
    referee.log(Event::Moved { unit, motion, from, path });
}

pub fn dash(In(unit): In<UnitId>, mut turn: ResMut<Turn>, mut referee: Referee) {
    turn.budget.dashed = true;
    referee.log(Event::Dashed { unit });
}

pub fn work_door(
    In((unit, door)): In<(UnitId, Door)>,
    mut board: ResMut<Board>,
    mut referee: Referee,
) {
    let open = board.0.is_open(door) == Some(false);
    Arc::make_mut(&mut board.0).set_door(door, open);
    referee.log(Event::DoorMoved { unit, door, open });
}
