//! What zones do: hazards act on those who touch them, barriers soak damage, and ice is a wall.

use std::sync::Arc;

use bevy::ecs::prelude::*;

use super::{Casts, Due, Step};
use crate::{
    grid::Cell,
    rules::{Ending, Event, LastingView, View, state::*},
};

/// Sets off the hazards where a unit now is, having stepped there `from` a neighbour or not.
pub fn touch_zones(
    Due((unit, from), referee): Due<(UnitId, Option<Cell>)>,
    roster: Res<Roster>,
    positions: Query<&Position>,
    hazards: Query<&AreaOfEffect, With<Hazard>>,
) {
    let Ok(&Position { cell: Some(at), height }) = positions.get(roster[unit]) else { return };
    referee.next(
        hazards
            .iter()
            .any(|area| area.is_entered(from.unwrap_or(at), at, height))
            .then_some(Step::MeetZones(unit, from)),
    );
}

pub fn meet_zones(
    Due((unit, from), referee): Due<(UnitId, Option<Cell>)>,
    view: &View,
    _: &mut Casts,
) {
    let Some(at) = view.unit(unit).stands_at() else { return };
    let met: Vec<EffectId> =
        view.hazards_met(view.unit(unit), from, at).map(LastingView::id).collect();
    let zones = view.lasting.iter().filter(|zone| met.contains(&zone.id()));
    let strongest = zones.filter(|zone| !view.is_outdone(zone, |other| met.contains(&other.id())));
    referee.next(strongest.map(|zone| Step::Trigger(zone.id(), Some(vec![unit]))));
    referee.next(met.iter().map(|&zone| Step::NoteTouch(zone, unit)));
}

pub fn note_touch(
    Due((zone, unit), _): Due<(EffectId, UnitId)>,
    roster: Res<Roster>,
    mut hazards: Query<&mut Hazard>,
) {
    roster.part(zone, &mut hazards).into_iter().for_each(|mut hazard| hazard.touched.push(unit));
}

/// A barrier takes damage, and drops once its total is exceeded.
pub fn soak(
    Due((effect, damage), referee): Due<(EffectId, i32)>,
    roster: Res<Roster>,
    mut barriers: Query<(&Sustained, &mut Soak)>,
) {
    let Some((sustained, mut soak)) =
        roster.effect(effect).and_then(|entity| barriers.get_mut(entity).ok())
    else {
        return;
    };
    let amount = damage.min(soak.left);
    soak.left -= amount;
    referee.log(Event::Soaked { effect, power: sustained.power, amount, left: soak.left });
    referee.next((damage > amount).then_some(Step::End(effect, Ending::Broken)));
}

pub fn chip_ice(
    Due((at, damage), referee): Due<(Cell, i32)>,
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
pub fn derive_ice(_: Due, mut board: ResMut<Board>, walls: Query<&Solid>) {
    let mut wanted: Vec<Cell> =
        walls.iter().flat_map(|solid| solid.0.iter().map(|&(cell, _)| cell)).collect();
    wanted.sort_unstable();
    if !board.0.iced_cells().eq(wanted.iter().copied()) {
        let map = Arc::make_mut(&mut board.0);
        for cell in map.iced_cells().chain(wanted.iter().copied()).collect::<Vec<_>>() {
            map.set_ice(cell, wanted.binary_search(&cell).is_ok());
        }
    }
}
