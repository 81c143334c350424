//! The walks that can be made from a cell, over the bare map and round its props.

use std::rc::Rc;

use bevy::platform::collections::HashMap;
use smallvec::SmallVec;

use super::Cache;
use crate::{
    ai::forecast::Worth,
    grid::{Cell, Direction, Footing, Footprint, Length, Map, Routes, Search, Size, Travel},
    rules::View,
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

pub fn stops_of(map: &Map, routes: &Routes) -> Vec<WalkEnd> {
    let places: HashMap<Cell, u32> = routes.reached().iter().copied().zip(0..).collect();
    let stop = |&cell: &Cell| {
        let travel = routes.travel_to(cell).unwrap_or_default();
        let length = map.grid.roughly(travel) / 500;
        WalkEnd {
            cell,
            travel,
            before: routes.before(cell).map_or(0, |before| places[&before]),
            length: length as i32,
            beside: [0, 1, 2, 3].map(|side| {
                places
                    .get(&cell.step(Direction::ALL[side]))
                    .and_then(|&place| place.try_into().ok())
                    .unwrap_or(0)
            }),
            move_cost: if length > 0 { COST_OF_MOVING + length } else { 0 },
        }
    };
    routes.reached().iter().map(stop).collect()
}

/// All that a way depends on, where units and zones are left out.
#[derive(PartialEq, Eq, Hash)]
pub struct Obstacles {
    /// Stands for the map, with its doors and ice as they are.
    map: u64,
    pub aloft: bool,
    /// They are as much in the way as walls are.
    props: SmallVec<[Cell; 4]>,
    /// Of the walker.
    pub size: Size,
}

impl Obstacles {
    pub fn of(view: &View, aloft: bool, size: Size) -> Self {
        let props = view
            .things
            .iter()
            .filter(|_| !aloft)
            .filter_map(|thing| thing.filled())
            .flat_map(Footprint::cells);
        Self { map: view.map.state_number(), aloft, props: props.collect(), size }
    }

    /// Whether the walker can step from one cell to the next, with the doors as they are.
    pub fn lets_walk(&self, map: &Map, from: Cell, to: Cell) -> bool {
        let there = self.size.at(to);
        map.stops_body(self.size.at(from), to, self.aloft).is_none()
            && (self.aloft || !map.swallows(there))
            && !self.props.iter().any(|&cell| there.holds(cell))
    }

    pub fn has_prop(&self, cell: Cell) -> bool {
        self.props.contains(&cell)
    }
}

pub(super) type WalksKey = (Obstacles, Cell, Length);

impl Cache {
    /// Nearest first, from `start` itself.
    pub fn stops(
        &self,
        view: &View,
        body: Footprint,
        allowance: Length,
        aloft: bool,
    ) -> Rc<Vec<WalkEnd>> {
        let (map, start, size) = (view.map, body.first, body.size());
        self.walks.get((Obstacles::of(view, aloft, size), start, allowance), |(ground, ..)| {
            let search = Search {
                starts: &[start],
                budget: Some(allowance),
                aloft,
                size,
                ..Search::default()
            };
            let footing = |from: Cell, to: Cell| {
                if ground.lets_walk(map, from, to) {
                    Footing::Open { harm: 0 }
                } else {
                    Footing::Barred
                }
            };
            let stops = stops_of(map, &map.routes(search, footing));
            let bytes = size_of_val(&stops[..]);
            (stops, bytes)
        })
    }
}
