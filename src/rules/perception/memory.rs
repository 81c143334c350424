//! What a side remembers once it is out of sight: units, things, doors, and where it has looked.

use std::sync::Arc;

use bevy::ecs::prelude::*;

use crate::{
    content::{Ability, Awareness, Sense, SideId, Targeting, Thing, Whereabouts},
    grid::{Cell, Map},
    rules::{
        UnitId, UnitView, View, senses,
        state::{
            EntityIndex, Identity, Knowledge, Position, SideKnowledge, Sighting, Traits, Turn,
        },
        steps::referee::StepInput,
    },
};

/// How many places a side remembers having searched from.
const SEARCHES_KEPT: usize = 200;

pub(super) fn remember_things(view: &View, side: SideId, known: &mut SideKnowledge) {
    let shows = |thing: &Thing| match thing.place {
        Whereabouts::Ground(at) => {
            thing.size.at(at).cells().any(|cell| senses::shows_cell(view, side, cell))
        }
        Whereabouts::Held(unit) => known.sightings[unit.0].awareness == Awareness::Seen,
        Whereabouts::Stored(unit) => known.sightings[unit.0].insight == Some(Sense::Thoughts),
        Whereabouts::Gone => false,
    };
    for (remembered, &thing) in
        known.things.iter_mut().zip(&view.things).filter(|(remembered, thing)| {
            (remembered.place, remembered.velocity) != (thing.place, thing.velocity)
        })
    {
        if shows(thing) {
            remembered.clone_from(thing);
        } else if shows(remembered) {
            remembered.place = Whereabouts::Gone;
        }
    }
}

pub(super) fn remember_map(view: &View, board: &Arc<Map>, side: SideId, known: &mut SideKnowledge) {
    let old = Arc::clone(&known.map);
    for cell in old.iced_cells().chain(board.iced_cells()).filter(|&cell| {
        old.terrain(cell) != board.terrain(cell) && senses::shows_cell(view, side, cell)
    }) {
        Arc::make_mut(&mut known.map).set_ice(cell, board.iced_cells().any(|iced| iced == cell));
    }
    for door in board.doors().filter(|&door| old.is_open(door) != board.is_open(door)) {
        let is_door = known.map.is_open(door).is_some() || old.is_revealed(door, board);
        if is_door && senses::shows_door(view, side, door) {
            Arc::make_mut(&mut known.map).set_door(door, board.is_open(door) == Some(true));
        }
    }
    if board.doors().all(|door| known.map.is_open(door) == board.is_open(door))
        && known.map.iced_cells().eq(board.iced_cells())
    {
        known.map = Arc::clone(board);
    }
}

/// Whether a unit has a power that is aimed at any cell that its side has ever seen.
pub(super) fn needs_vantages(view: &View, unit: &UnitView) -> bool {
    let mut modes =
        unit.powers.skills.iter().flat_map(|&(power, _)| &view.library().power(power).modes);
    modes.any(|mode| mode.target == Targeting::Remembered)
}

pub(super) fn note_vantages(
    view: &View,
    board: &Arc<Map>,
    side: SideId,
    known: &mut SideKnowledge,
) {
    let own = || view.units.iter().filter(|unit| unit.team() == side);
    if !own().any(|unit| needs_vantages(view, unit)) {
        return;
    }
    let era = known
        .vantages
        .iter()
        .rposition(|(map, _)| Arc::ptr_eq(map, board) || map == board)
        .unwrap_or_else(|| {
            known.vantages.push((Arc::clone(board), Vec::new()));
            known.vantages.len() - 1
        });
    let forms = view
        .lasting
        .iter()
        .filter(|power| view.unit(power.sustained.caster).team() == side)
        .filter_map(|power| Some(power.astral?.at));
    let sighted = own().filter(|unit| !unit.lacks(Ability::Sight));
    for eye in sighted.filter_map(UnitView::stands_at).chain(forms) {
        if !known.vantages[era].1.contains(&eye) {
            known.vantages[era].1.push(eye);
        }
    }
}

/// Notes where a unit has looked from, whose side knows of no enemy.
pub(crate) fn survey(
    StepInput(id, _): StepInput<UnitId>,
    entities: Res<EntityIndex>,
    turn: Res<Turn>,
    units: Query<(&Identity, &Position, &Traits)>,
    mut knowledge: ResMut<Knowledge>,
) {
    let Ok((identity, &Position { cell: Some(at), .. }, traits)) = units.get(entities[id]) else {
        return;
    };
    let searched = &mut knowledge.0[traits.team(identity.side).0].searched;
    searched.retain(|&(earlier, _)| earlier != at);
    searched.drain(..searched.len().saturating_sub(SEARCHES_KEPT));
    searched.push((at, turn.round));
}

/// Where a side takes a unit to be that it no longer sees, and that is really `at`.
pub(super) fn last_known_place(
    before: Sighting,
    at: Cell,
    mut is_watched: impl FnMut(Cell) -> bool,
) -> Option<Cell> {
    // A unit that steps out of sight is seen to take that step.
    if before.is_located() && before.place.is_some_and(|place| place.touches(at)) {
        return Some(at);
    }
    before.place.filter(|&place| place == at || !is_watched(place))
}
