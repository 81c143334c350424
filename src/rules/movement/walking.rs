//! Walking and dashing, and the one system that changes a unit's cell.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::pace;
use crate::{
    content::{Condition, UnitId},
    grid::Cell,
    rules::{
        events::event::{Event, Motion},
        movement::{ground, space::Placed},
        powers::casting::Casts,
        state::{
            ALOFT, AreaOfEffect, Board, Body, EntityIndex, Fate, Position, Soak, Turn, UnitOrThing,
        },
        steps::{referee::StepInput, table::Step},
        view::fight::View,
    },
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
    /// It stops if its fear ends.
    #[serde(default)]
    pub is_fleeing: bool,
}

impl Walk {
    pub fn start(unit: UnitId, path: Vec<Cell>, wary: bool) -> Box<Self> {
        Box::new(Self { unit, path, last_free: None, wary, known: None, is_fleeing: false })
    }

    fn has_revealed_someone(&mut self, view: &View) -> bool {
        let sightings = &view.knowledge_of(view.unit(self.unit).team()).sightings;
        let enemies = || view.enemies_of(self.unit).map(|enemy| (enemy, &sightings[enemy.id.0]));
        let Some(known) = &self.known else {
            // One that is found just where it was remembered is no news.
            let placed = enemies().filter(|(enemy, sighting)| {
                sighting.is_located() || (enemy.at.is_some() && sighting.place == enemy.at)
            });
            self.known = Some(placed.map(|(enemy, _)| enemy.id).collect());
            return false;
        };
        enemies().any(|(enemy, sighting)| {
            sighting.is_located() && known.binary_search(&enemy.id).is_err()
        })
    }
}

/// One step at a time, since each may be seen, reveal someone, or hurt.
pub(crate) fn walk(StepInput(mut walk, referee): StepInput<Box<Walk>>, view: &View, _: &mut Casts) {
    let unit = view.unit(walk.unit);
    let Some(from) = unit.stands_at() else { return };
    let is_free = Placed::unit_at(unit, from).is_alone(view);
    let can_step = |&to: &Cell| {
        pace::allowance(view, unit)
            .and_then(|allowance| {
                pace::check_step(view, unit, from, to, view.turn.budget.walked, allowance)
            })
            .is_ok()
    };
    let Some(to) = walk
        .path
        .first()
        .copied()
        .filter(|to| can_step(to) && (!walk.is_fleeing || unit.is(Condition::FRIGHTENED)))
    else {
        // What was free may have been taken since, by someone who reacted.
        let body = Placed::unit_at(unit, from);
        let back = walk
            .last_free
            .filter(|&cell| body.at(cell).is_alone(view) && view.map.fits(body.at(cell).place));
        if !is_free {
            referee.next(step_aside(view, body, back));
        }
        return;
    };
    if is_free {
        if walk.wary && walk.has_revealed_someone(view) {
            return referee.log(Event::Halted { unit: unit.id });
        }
        walk.last_free = Some(from);
    }
    walk.path.remove(0);
    referee.first(Step::Walk(walk));
    referee.next(
        view.units
            .iter()
            .filter(|other| other.is_on_overwatch)
            .map(|other| Step::OfferShot(other.id, unit.id)),
    );
    referee
        .next([Step::Relocate(unit.id, Motion::Walk, to), Step::TouchZones(unit.id, Some(from))]);
}

/// Takes a unit that has stopped in another's cell to `cell`, or else to the nearest that is free.
pub(crate) fn step_aside(view: &View, body: Placed, cell: Option<Cell>) -> Vec<Step> {
    let UnitOrThing::Unit(unit) = body.load else { return Vec::new() };
    match cell.or_else(|| ground::nearest_free_cell(view, body, |_| true)) {
        Some(cell) => vec![Step::Relocate(unit, Motion::Push, cell), Step::Land(unit)],
        None => vec![Step::Down(unit, Fate::Fallen)],
    }
}

pub(crate) fn relocate(
    StepInput((unit, motion, to), referee): StepInput<(UnitId, Motion, Cell)>,
    board: Res<Board>,
    entities: Res<EntityIndex>,
    mut turn: ResMut<Turn>,
    mut positions: Query<(&mut Position, &Body)>,
    mut barriers: Query<(&AreaOfEffect, &mut Soak)>,
) {
    let Ok((mut position, body)) = positions.get_mut(entities[unit]) else { return };
    let Some(from) = position.cell else { return };
    position.cell = Some(to);
    match motion {
        Motion::Walk => {
            turn.budget.trail.push(from);
            turn.budget.walked = board.0.after_step(
                turn.budget.walked,
                body.size.at(from),
                to,
                position.height >= ALOFT,
            )
        }
        Motion::Teleport => turn.budget.teleported |= turn.active() == Some(unit),
        Motion::Push | Motion::Carry => {}
    }
    turn.displaced.retain(|&other| other != unit);
    turn.displaced.extend(matches!(motion, Motion::Push | Motion::Carry).then_some(unit));
    for (_, mut soak) in
        barriers.iter_mut().filter(|(area, _)| !area.reaches(body.size.at(to), position.height))
    {
        soak.enclosed.retain(|&enclosed| enclosed != unit);
    }
    referee.log(Event::Moved { unit, motion, from, path: vec![to] });
}

pub(crate) fn dash(StepInput(unit, referee): StepInput<UnitId>, mut turn: ResMut<Turn>) {
    turn.budget.dashed = true;
    referee.log(Event::Dashed { unit });
}
