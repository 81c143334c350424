//! What zones do: hazards act on those who touch them, barriers soak damage, and ice is a wall.

use std::sync::Arc;

use bevy::ecs::{prelude::*, system::SystemParam};

use super::casting::Casts;
use crate::{
    content::UnitId,
    grid::{Cell, Cover, Map},
    rules::{
        events::event::{Ending, Event},
        state::{
            AreaOfEffect, Board, Body, EffectId, EntityIndex, Hazard, LastingView, Position,
            Scenario, Soak, Solid, Sustained,
        },
        steps::{referee::StepInput, table::Step},
        view::{fight::View, unit::UnitView},
    },
};

/// A cell, and a height over it in yards.
pub type CellAndHeight = (Cell, i32);

pub fn barriers<'s, 'a>(view: &'s View<'a>) -> impl Iterator<Item = &'s LastingView<'a>> {
    view.lasting.iter().filter(|lasting| lasting.soak.is_some())
}

/// The barriers whose edge lies between two places, those around `from` first.
#[inline(always)]
pub fn barriers_between(view: &View, from: CellAndHeight, to: CellAndHeight) -> Vec<EffectId> {
    if from == to || barriers(view).next().is_none() {
        Vec::new()
    } else {
        barriers_crossed(view, from, to)
    }
}

fn barriers_crossed(view: &View, from: CellAndHeight, to: CellAndHeight) -> Vec<EffectId> {
    let (all, mut barriers, mut around) = (barriers(view), Vec::new(), 0);
    for (id, area) in all.filter_map(|barrier| Some((barrier.id(), barrier.area?))) {
        match (area.holds(from.0, from.1), area.holds(to.0, to.1)) {
            (true, true) => {}
            (true, false) => {
                barriers.insert(around, id);
                around += 1;
            }
            (false, true) => barriers.push(id),
            (false, false) => barriers.extend(
                area.cells_between(from.0.into(), to.0)
                    .any(|cell| area.holds(cell, from.1.midpoint(to.1)))
                    .then_some(id),
            ),
        }
    }
    barriers
}

/// The hazards that would act on a unit coming into `to`, by a step from `from` or otherwise.
pub fn hazards_met<'s, 'a>(
    view: &'s View<'a>,
    unit: &UnitView,
    from: Option<Cell>,
    to: Cell,
) -> impl Iterator<Item = &'s LastingView<'a>> {
    let (unit, height, to) = (unit.id, unit.height, unit.body.size.at(to));
    view.lasting.iter().filter(move |zone| {
        zone.solid.is_none()
            && !zone.spares(unit)
            && zone.hazard.is_some_and(|hazard| !hazard.touched.contains(&unit))
            && zone.area.is_some_and(|area| area.is_entered(from, to, height))
    })
}

pub(crate) fn meets_hazard(view: &View, unit: &UnitView, from: Option<Cell>, to: Cell) -> bool {
    hazards_met(view, unit, from, to).next().is_some()
}

/// The wall of ice that fills a cell.
pub fn solid_at<'s, 'a>(view: &'s View<'a>, cell: Cell) -> Option<&'s LastingView<'a>> {
    view.lasting.iter().find(|zone| zone.solid.is_some_and(|solid| solid.hp_at(cell).is_some()))
}

/// Whether a line runs to a cell, or to its face if a wall of ice fills it.
pub(crate) fn has_line_to(view: &View, from: Cell, cell: Cell) -> bool {
    match solid_at(view, cell) {
        Some(_) => view.map.has_line_to_face(&view.map.samples(from), cell),
        None => view.map.wall_cover(from, cell) != Cover::Total,
    }
}

/// Sets off the hazards where a unit now is, having stepped there `from` a neighbour or not.
pub(crate) fn touch_zones(
    StepInput((unit, from), referee): StepInput<(UnitId, Option<Cell>)>,
    entities: Res<EntityIndex>,
    positions: Query<(&Position, &Body)>,
    hazards: Query<&AreaOfEffect, With<Hazard>>,
) {
    let Ok((&Position { cell: Some(at), height }, body)) = positions.get(entities[unit]) else {
        return;
    };
    referee.next(
        hazards
            .iter()
            .any(|area| area.is_entered(from, body.size.at(at), height))
            .then_some(Step::MeetZones(unit, from)),
    );
}

pub(crate) fn meet_zones(
    StepInput((unit, from), referee): StepInput<(UnitId, Option<Cell>)>,
    view: &View,
    _: &mut Casts,
) {
    let Some(at) = view.unit(unit).stands_at() else { return };
    let met: Vec<EffectId> =
        hazards_met(view, view.unit(unit), from, at).map(LastingView::id).collect();
    let zones = view.lasting.iter().filter(|zone| met.contains(&zone.id()));
    let strongest = zones.filter(|zone| !view.is_outdone(zone, |other| met.contains(&other.id())));
    referee.next(strongest.map(|zone| Step::Trigger(zone.id(), Some(vec![unit]))));
    referee.next(met.iter().map(|&zone| Step::NoteTouch(zone, unit)));
}

pub(crate) fn note_touch(
    StepInput((zone, unit), _): StepInput<(EffectId, UnitId)>,
    entities: Res<EntityIndex>,
    mut hazards: Query<&mut Hazard>,
) {
    if let Some(mut hazard) = entities.part(zone, &mut hazards) {
        hazard.touched.push(unit);
    }
}

/// A barrier takes damage, and drops once its total is exceeded.
pub(crate) fn soak(
    StepInput((effect, damage), referee): StepInput<(EffectId, i32)>,
    entities: Res<EntityIndex>,
    mut barriers: Query<(&Sustained, &mut Soak)>,
) {
    let Some((sustained, mut soak)) =
        entities.effect(effect).and_then(|entity| barriers.get_mut(entity).ok())
    else {
        return;
    };
    let amount = damage.min(soak.left);
    soak.left -= amount;
    referee.log(Event::Soaked { effect, power: sustained.power, amount, left: soak.left });
    referee.next((damage > amount).then_some(Step::End(effect, Ending::Broken)));
}

pub(crate) fn chip_ice(
    StepInput((at, damage), referee): StepInput<(Cell, i32)>,
    mut walls: Query<(&Sustained, &mut Solid)>,
) {
    for (sustained, mut solid) in &mut walls {
        let Some((_, left)) = solid.0.iter_mut().find(|(cell, _)| *cell == at) else { continue };
        let amount = damage.min(*left);
        *left -= amount;
        referee.log(Event::Chipped { at, amount, left: *left });
        solid.0.retain(|&(_, left)| left > 0);
        referee.next(solid.0.is_empty().then_some(Step::End(sustained.id, Ending::Broken)));
    }
}

/// Makes the map's ice that of the walls that stand.
pub(crate) fn derive_ice(
    _: StepInput,
    mut board: ResMut<Board>,
    walls: Query<&Solid>,
    mut areas: OpenAreas,
) {
    let mut wanted: Vec<Cell> =
        walls.iter().flat_map(|solid| solid.0.iter().map(|&(cell, _)| cell)).collect();
    wanted.sort_unstable();
    if !board.0.iced_cells().eq(wanted.iter().copied()) {
        let map = Arc::make_mut(&mut board.0);
        for cell in map.iced_cells().chain(wanted.iter().copied()).collect::<Vec<_>>() {
            map.set_ice(cell, wanted.binary_search(&cell).is_ok());
        }
        areas.follow_walls(map);
    }
}

/// The lasting areas that walls keep out of some cells.
#[derive(SystemParam)]
pub(crate) struct OpenAreas<'w, 's> {
    scenario: Res<'w, Scenario>,
    areas: Query<'w, 's, &'static mut AreaOfEffect, Without<Solid>>,
}

impl OpenAreas<'_, '_> {
    /// To be called whenever a door or a wall of ice has changed.
    pub fn follow_walls(&mut self, map: &Map) {
        for mut area in &mut self.areas {
            area.follow_walls(map, self.scenario.ceiling);
        }
    }
}
