//! Keeping what each side knows in step with what it can see and sense.

use std::sync::Arc;

use bevy::ecs::prelude::*;

use crate::{
    content::{Awareness, Condition, Sense, SideId, Targeting, Thing, Whereabouts},
    grid::{Cell, Map},
    rules::{LastingView, UnitView, View, judge::Field, state::*},
};

/// How far around itself a searching unit counts the ground as searched, in cells.
const SEARCH_REACH: i64 = 12;

/// Whether each unit last saw each other, from where to where. Most have not moved since.
#[derive(Resource, Default)]
pub struct Sightlines {
    map: Option<Arc<Map>>,
    pairs: Vec<Option<(Cell, Cell, bool)>>,
}

impl Sightlines {
    fn sees(&mut self, view: &View, watcher: &UnitView, unit: UnitId, to: Cell) -> bool {
        let Some(from) = view.eye_for(watcher, to) else { return false };
        let pair = &mut self.pairs[watcher.id.0 * view.units.len() + unit.0];
        match *pair {
            Some((was_from, was_to, sees)) if (was_from, was_to) == (from, to) => sees,
            _ => pair.insert((from, to, view.map.sees_occupant(from, to))).2,
        }
    }
}

pub fn perceive(mut access: ParamSet<(Field, ResMut<Knowledge>)>, mut lines: ResMut<Sightlines>) {
    let mut knowledge = std::mem::take(&mut *access.p1());
    let field = access.p0();
    let (view, board) = (field.view(), &field.board().0);
    if lines.pairs.len() != view.units.len().pow(2)
        || !lines.map.as_ref().is_some_and(|map| Arc::ptr_eq(map, board))
    {
        *lines =
            Sightlines { map: Some(Arc::clone(board)), pairs: vec![None; view.units.len().pow(2)] };
    }
    for (side, known) in knowledge.0.iter_mut().enumerate() {
        let side = SideId(side);
        for unit in &view.units {
            known.traces[unit.id.0] = trace(&view, side, unit, known, &mut lines);
        }
        notice_powers(&view, side, known);
        notice_things(&view, side, known);
        notice_map(&view, board, side, known);
        note_vantages(&view, board, side, known);
    }
    *access.p1() = knowledge;
}

fn trace(
    view: &View,
    side: SideId,
    unit: &UnitView,
    known: &SideKnowledge,
    lines: &mut Sightlines,
) -> Trace {
    let before = known.traces[unit.id.0];
    let seen = |insight: Option<Sense>| Trace {
        awareness: Awareness::Seen,
        place: unit.at,
        health: Some(unit.health),
        insight,
    };
    if unit.side() == side || unit.team() == side {
        return seen(Some(Sense::Thoughts));
    }
    // Whoever saw a unit leave the map knows that it has gone.
    let Some(at) = unit.at else {
        return if before.awareness == Awareness::Seen {
            seen(None)
        } else {
            Trace {
                awareness: before.awareness.min(Awareness::Remembered),
                insight: None,
                ..before
            }
        };
    };
    let senses = view.sensors(side).filter(|(caster, sensor)| {
        (sensor.against.is_none() || sensor.tried.contains(&(unit.id, true)))
            && view.sensor_touches(caster, sensor, unit)
    });
    let senses: Vec<Sense> = senses.map(|(_, sensor)| sensor.what).collect();
    let insight = senses
        .iter()
        .copied()
        .filter(|sense| matches!(sense, Sense::Moods | Sense::Thoughts))
        .max();
    let mut watchers = view.units.iter().filter(|watcher| watcher.team() == side);
    let is_body = !unit.stands() && before.awareness == Awareness::Seen;
    if is_body
        || senses.iter().any(|&sense| sense >= Sense::Sight)
        || watchers.any(|watcher| {
            lines.sees(view, watcher, unit.id, at) && !view.is_deceived(watcher, unit)
        })
        || view.astral_eyes(side, at).any(|eye| view.map.sees_occupant(eye, at))
    {
        return seen(insight);
    }
    if !senses.is_empty()
        || (unit.stands() && known.findings.iter().any(|finding| finding.unit == unit.id))
    {
        return Trace { awareness: Awareness::Sensed, place: Some(at), insight, ..before };
    }
    // A unit that steps out of sight is seen to take that step.
    let stepped = before.is_located() && before.place.is_some_and(|place| place.touches(at));
    let place =
        if stepped { Some(at) } else { before.place.filter(|&place| !view.watches(side, place)) };
    Trace { awareness: before.awareness.min(Awareness::Remembered), place, insight: None, ..before }
}

fn notice_powers(view: &View, side: SideId, known: &mut SideKnowledge) {
    let sees = |unit: UnitId| known.traces[unit.0].awareness == Awareness::Seen;
    let shows = |power: &&LastingView| {
        let cells = power.area.map_or(&[][..], |area| area.cells());
        if view.mode_of(power).is_subtle() {
            return view.unit(power.sustained.caster).team() == side;
        }
        known.effects.contains(&power.id())
            || sees(power.sustained.caster)
            || (power.sensor.is_none() && power.subjects().any(sees))
            || cells.iter().any(|&cell| view.shows_cell(side, cell))
    };
    let sensed = |power: &&LastingView| {
        let feels = |form: &Astral| {
            view.sensors(side).any(|(caster, sensor)| {
                sensor.what == Sense::Minds && view.sensor_reaches(caster, sensor, form.at, 0)
            })
        };
        power
            .astral
            .is_some_and(|form| view.unit(power.sustained.caster).team() == side || feels(form))
    };
    known.forms = view.lasting.iter().filter(sensed).map(LastingView::id).collect();
    known.effects = view
        .lasting
        .iter()
        .filter(|power| shows(power) || sensed(power))
        .map(LastingView::id)
        .collect();
}

fn notice_things(view: &View, side: SideId, known: &mut SideKnowledge) {
    let shows = |thing: &Thing| match thing.place {
        Whereabouts::Ground(cell) => view.shows_cell(side, cell),
        Whereabouts::Held(unit) => known.traces[unit.0].awareness == Awareness::Seen,
        Whereabouts::Stored(unit) => known.traces[unit.0].insight == Some(Sense::Thoughts),
        Whereabouts::Gone => false,
    };
    for (remembered, &thing) in known
        .things
        .iter_mut()
        .zip(&view.things)
        .filter(|(remembered, thing)| **remembered != ***thing)
    {
        if shows(thing) {
            remembered.clone_from(thing);
        } else if shows(remembered) {
            remembered.place = Whereabouts::Gone;
        }
    }
}

fn notice_map(view: &View, board: &Arc<Map>, side: SideId, known: &mut SideKnowledge) {
    if Arc::ptr_eq(&known.map, board) {
        return;
    }
    let old = Arc::clone(&known.map);
    for cell in old
        .iced_cells()
        .chain(board.iced_cells())
        .filter(|&cell| old.terrain(cell) != board.terrain(cell) && view.shows_cell(side, cell))
    {
        Arc::make_mut(&mut known.map).set_ice(cell, board.iced_cells().any(|iced| iced == cell));
    }
    for door in board.doors().filter(|&door| old.is_open(door) != board.is_open(door)) {
        if known.map.is_open(door).is_some() && view.shows_door(side, door) {
            Arc::make_mut(&mut known.map).set_door(door, board.is_open(door) == Some(true));
        }
    }
    if known.map == *board {
        known.map = Arc::clone(board);
    }
}

fn note_vantages(view: &View, board: &Arc<Map>, side: SideId, known: &mut SideKnowledge) {
    let own = || view.units.iter().filter(|unit| unit.team() == side);
    let mut modes = own()
        .flat_map(|unit| &unit.powers.skills)
        .flat_map(|&(power, _)| &view.library().power(power).modes);
    if !modes.any(|mode| mode.target == Targeting::Remembered) {
        return;
    }
    let era = known.vantages.iter().rposition(|(map, _)| map == board).unwrap_or_else(|| {
        known.vantages.push((Arc::clone(board), Vec::new()));
        known.vantages.len() - 1
    });
    let forms = view
        .lasting
        .iter()
        .filter(|power| view.unit(power.sustained.caster).team() == side)
        .filter_map(|power| Some(power.astral?.at));
    let sighted = own().filter(|unit| !unit.is(Condition::Blinded));
    for eye in sighted.filter_map(UnitView::stands_at).chain(forms) {
        if !known.vantages[era].1.contains(&eye) {
            known.vantages[era].1.push(eye);
        }
    }
}

/// While its side knows of no enemy, notes the ground that a unit has looked over.
pub fn survey(In(id): In<UnitId>, mut access: ParamSet<(Field, ResMut<Knowledge>)>) {
    let field = access.p0();
    let view = field.view();
    let (unit, round) = (view.unit(id), view.turn.round);
    let (team, traces) = (unit.team(), &view.knowledge_of(unit.team()).traces);
    let Some(at) =
        unit.at.filter(|_| !view.enemies_of(id).any(|enemy| traces[enemy.id.0].is_located()))
    else {
        return;
    };
    let seen: Vec<Cell> = view
        .map
        .cells_around(at, SEARCH_REACH)
        .filter(|&cell| view.map.has_footing(cell) && view.sees_occupant(unit, cell))
        .collect();
    access.p1().0[team.0].searched.extend(seen.into_iter().map(|cell| (cell, round)));
}
