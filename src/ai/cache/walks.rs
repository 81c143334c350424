//! The walks that can be made from a cell, over the bare map and round its props.

use std::rc::Rc;

use super::{Cache, Ground, explorer::CellTable};
use crate::{
    ai::forecast::Worth,
    grid::{Cell, Direction, Length, Map, Travel},
};

/// What any move must gain to be worth making, which keeps a unit from fidgeting.
const COST_OF_MOVING: Worth = 30;

/// The end of a shortest walk.
#[derive(Clone, Copy, Debug)]
pub struct WalkEnd {
    pub cell: Cell,
    pub travel: Travel,
    /// The place of the stop before it.
    pub before: u32,
    /// About how many half cells it is.
    pub length: i32,
    /// The places of the stops on its four sides, or else 0.
    pub beside: [u16; 4],
    /// The least that walking there costs.
    pub move_cost: Worth,
}

/// Each walk is given as its end, all that it takes, and the cell before its end.
pub fn stops_of(map: &Map, walks: &[(Cell, Travel, Option<Cell>)]) -> Vec<WalkEnd> {
    let places = CellTable::new(walks.iter().map(|&(cell, ..)| cell).zip(0..));
    let stop = |&(cell, travel, before): &(Cell, Travel, Option<Cell>)| {
        let length = map.grid.roughly(travel) / 500;
        WalkEnd {
            cell,
            travel,
            before: before.and_then(|before| places.get(before)).unwrap_or(0) as u32,
            length: length as i32,
            beside: [0, 1, 2, 3].map(|side| {
                places
                    .get(cell.step(Direction::ALL[side]))
                    .and_then(|place| place.try_into().ok())
                    .unwrap_or(0)
            }),
            move_cost: if length > 0 { COST_OF_MOVING + length } else { 0 },
        }
    };
    walks.iter().map(stop).collect()
}

pub(super) type WalksKey = (u64, Cell, Length);

impl Cache {
    /// Nearest first, from `start` itself.
    pub fn stops(
        &self,
        map: &Map,
        ground: &Ground,
        start: Cell,
        allowance: Length,
    ) -> Rc<Vec<WalkEnd>> {
        self.note_search(map, 100);
        self.walks.get((ground.number, start, allowance), |_| {
            // Lengths are rough, and an odd diagonal may be half a cell less than it seems.
            let most = (map.grid.millicells_in(allowance) + 500).min(i32::MAX.into()) as i32;
            let visits = self.explorer.borrow_mut().explore(
                map,
                &[start],
                most,
                |from, _, way| ground.step(map, from, way),
                |_| 0,
                |_| false,
            );
            let mut walks = Vec::with_capacity(visits.len());
            walks.push((start, Travel::default(), None));
            for visit in &visits[1..] {
                let (before, travel, _) = walks[visit.before as usize];
                let travel =
                    map.after_step(travel, ground.size.at(before), visit.cell, ground.aloft);
                if !map.grid.affords(travel, allowance) {
                    break;
                }
                walks.push((visit.cell, travel, Some(before)));
            }
            let stops = stops_of(map, &walks);
            let bytes = size_of_val(&stops[..]);
            (stops, bytes)
        })
    }
}
