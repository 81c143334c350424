//! Walking, dashing and teleporting in company, and the one system that changes a unit's cell.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Casts, Due, Step};
use crate::{
    content::{Effect, Listed},
    grid::Cell,
    rules::{Caught, Event, Motion, Purpose, View, state::*},
};

/// What is left of a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Walk {
    unit: UnitId,
    path: Vec<Cell>,
    /// Where it falls back to, if it is stopped while passing through an ally.
    last_free: Option<Cell>,
    /// It stops on revealing an enemy.
    wary: bool,
    /// The units whose places were known at its start, once it has started.
    known: Option<Vec<UnitId>>,
}

impl Walk {
    pub fn start(unit: UnitId, path: Vec<Cell>, wary: bool) -> Box<Self> {
        Box::new(Self { unit, path, last_free: None, wary, known: None })
    }

    fn has_revealed_someone(&mut self, view: &View) -> bool {
        let traces = &view.knowledge_of(view.unit(self.unit).team()).traces;
        let mut located = view
            .enemies_of(self.unit)
            .map(|enemy| enemy.id)
            .filter(|enemy| traces[enemy.0].is_located());
        let Some(known) = &self.known else {
            self.known = Some(located.collect());
            return false;
        };
        located.any(|enemy| known.binary_search(&enemy).is_err())
    }
}

/// One step at a time, since each may be seen, reveal someone, or hurt.
pub fn walk(Due(mut walk, referee): Due<Box<Walk>>, view: &View, _: &mut Casts) {
    let unit = view.unit(walk.unit);
    let Some(from) = unit.stands_at() else { return };
    let is_free = !view
        .units
        .iter()
        .any(|other| other.at == Some(from) && other.id != unit.id && other.stands());
    let can_step = |&to: &Cell| {
        view.allowance(unit)
            .and_then(|allowance| {
                view.check_step(unit, (from, to), view.turn.budget.walked, allowance)
            })
            .is_ok()
    };
    let Some(to) = walk.path.first().copied().filter(can_step) else {
        return referee.next(
            walk.last_free
                .filter(|_| !is_free)
                .map(|cell| Step::Relocate(unit.id, Motion::Push, cell)),
        );
    };
    if is_free {
        if walk.wary && walk.has_revealed_someone(view) {
            return referee.log(Event::Halted { unit: unit.id });
        }
        walk.last_free = Some(from);
    }
    walk.path.remove(0);
    referee.next([
        Step::Relocate(unit.id, Motion::Walk, to),
        Step::TouchZones(unit.id, Some(from)),
        Step::Walk(walk),
    ]);
}

pub fn relocate(
    Due((unit, motion, to), referee): Due<(UnitId, Motion, Cell)>,
    (board, roster): (Res<Board>, Res<Roster>),
    mut turn: ResMut<Turn>,
    mut positions: Query<&mut Position>,
    mut barriers: Query<(&AreaOfEffect, &mut Soak)>,
) {
    let Ok(mut position) = positions.get_mut(roster[unit]) else { return };
    let Some(from) = position.cell else { return };
    position.cell = Some(to);
    match motion {
        Motion::Walk => {
            turn.budget.walked =
                board.0.after_step(turn.budget.walked, from, to, position.height >= ALOFT)
        }
        Motion::Teleport => turn.budget.teleported |= turn.active() == Some(unit),
        Motion::Push | Motion::Carry => {}
    }
    for (_, mut soak) in barriers.iter_mut().filter(|(area, _)| !area.holds(to, position.height)) {
        soak.enclosed.retain(|&enclosed| enclosed != unit);
    }
    referee.log(Event::Moved { unit, motion, from, path: vec![to] });
}

pub fn dash(Due(unit, referee): Due<UnitId>, mut turn: ResMut<Turn>) {
    turn.budget.dashed = true;
    referee.log(Event::Dashed { unit });
}

/// Teleports the caster with its companions, less the unwilling who resist.
pub fn ferry(Due(effect, referee): Due<Listed>, view: &View, casts: &mut Casts) {
    let Effect::Ferry { unwilling, .. } = &*effect else { return };
    let cast = casts.current();
    let caster = view.unit(cast.actor);
    let mut passengers = cast.aim.companions.clone();
    passengers.retain(|&unit| {
        view.unit(unit).is_willing_for(caster) || {
            let roll = cast.own_roll(referee).plus(view.power_bonus(caster, cast.aim.score));
            referee.contest(
                Purpose::Resist,
                roll,
                unit,
                view.resistance_bonus(&Caught::in_the_open(unit), unwilling),
            )
        }
    });
    let goal = cast.aim.at.point().cell();
    if goal == cast.aim.from {
        return referee.next(
            passengers.into_iter().chain([caster.id]).map(|unit| Step::Down(unit, Fate::Escaped)),
        );
    }
    let berths: Vec<_> =
        [(caster.id, goal)].into_iter().chain(view.berths(&cast.aim, &passengers)).collect();
    let arrivals = berths.iter().map(|&(unit, cell)| Step::Relocate(unit, Motion::Teleport, cell));
    referee.next(arrivals.chain(berths.iter().map(|&(unit, _)| Step::TouchZones(unit, None))));
}

pub fn swap(Due((unit, other), referee): Due<(UnitId, UnitId)>, view: &View, _: &mut Casts) {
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
