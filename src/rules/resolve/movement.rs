//! Walking, dashing and teleporting in company, and the one system that changes a unit's cell.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Casts, Step, rolls::Referee};
use crate::{
    content::Effect,
    grid::Cell,
    rules::{Caught, Event, Motion, Purpose, View, judge::Field, state::*},
};

/// What is left of a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Walk {
    unit: UnitId,
    path: Vec<Cell>,
    /// Where it falls back to, if it is stopped while passing through an ally.
    last_free: Cell,
    /// For a walk that stops on revealing an enemy: the units whose places were known at its start.
    known: Option<Vec<UnitId>>,
}

fn located(view: &View, walker: UnitId) -> impl Iterator<Item = UnitId> {
    let traces = &view.knowledge_of(view.unit(walker).team()).traces;
    view.enemies_of(walker).map(|enemy| enemy.id).filter(|enemy| traces[enemy.0].is_located())
}

impl Walk {
    pub fn start(view: &View, unit: UnitId, path: Vec<Cell>, wary: bool) -> Option<Self> {
        Some(Self {
            unit,
            path,
            last_free: view.unit(unit).at?,
            known: wary.then(|| located(view, unit).collect()),
        })
    }
}

/// One step at a time, since each may be seen, reveal someone, or hurt.
pub fn walk(In(mut walk): In<Walk>, field: Field, mut referee: Referee) {
    let (view, unit) = (field.view(), walk.unit);
    let Some(from) = view.unit(unit).stands_at() else { return };
    let is_free =
        !view.units.iter().any(|other| other.id != unit && other.stands_at() == Some(from));
    let Some(&to) =
        walk.path.first().filter(|&&to| view.check_steps(view.unit(unit), &[to]).is_ok())
    else {
        return referee.next((!is_free).then_some(Step::Relocate(
            unit,
            Motion::Push,
            walk.last_free,
        )));
    };
    if is_free {
        if walk
            .known
            .as_ref()
            .is_some_and(|known| located(&view, unit).any(|enemy| !known.contains(&enemy)))
        {
            return referee.log(Event::Halted { unit });
        }
        walk.last_free = from;
    }
    walk.path.remove(0);
    referee.next([
        Step::Relocate(unit, Motion::Walk, to),
        Step::TouchZones(unit, Some(from)),
        Step::Walk(walk),
    ]);
}

pub fn relocate(
    In((unit, motion, to)): In<(UnitId, Motion, Cell)>,
    (board, roster): (Res<Board>, Res<Roster>),
    mut turn: ResMut<Turn>,
    mut positions: Query<&mut Position>,
    mut barriers: Query<(&AreaOfEffect, &mut Soak)>,
    mut referee: Referee,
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

pub fn dash(In(unit): In<UnitId>, mut turn: ResMut<Turn>, mut referee: Referee) {
    turn.budget.dashed = true;
    referee.log(Event::Dashed { unit });
}

/// Teleports the caster with its companions, less the unwilling who resist.
pub fn ferry(In(effect): In<Effect>, field: Field, mut casts: ResMut<Casts>, mut referee: Referee) {
    let Effect::Ferry { unwilling, .. } = &effect else { return };
    let (view, cast) = (field.view(), casts.current());
    let caster = view.unit(cast.actor);
    let mut passengers = cast.aim.companions.clone();
    passengers.retain(|&unit| {
        view.unit(unit).is_willing_for(caster) || {
            let roll = cast.own_roll(&mut referee).plus(view.power_bonus(caster, cast.aim.score));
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

pub fn swap(In((unit, other)): In<(UnitId, UnitId)>, field: Field, mut referee: Referee) {
    let view = field.view();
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
