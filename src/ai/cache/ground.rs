//! The steps that a body can take over the map and round its props, with units and zones left out.

use std::{cell::Cell as Slot, rc::Rc};

use smallvec::SmallVec;

use super::Cache;
use crate::{
    grid::{Cell, Direction, Footprint, Map, Size, Travel},
    rules::View,
};

/// All that the steps depend on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct GroundKey {
    /// Stands for the map, with its doors and ice as they are.
    map: u64,
    aloft: bool,
    size: Size,
    props: SmallVec<[Footprint; 2]>,
}

pub struct Ground {
    /// No two have the same, so it stands for all of this in other keys.
    pub(super) number: u64,
    pub aloft: bool,
    pub size: Size,
    /// There is no closed door, raised wall or prop.
    pub is_clear: bool,
    /// The cells of props, sorted.
    props: Vec<Cell>,
    /// In thousandths of a cell, for each of [`Direction::ALL`].
    lengths: [i32; 8],
    /// For each cell, once it is asked for: a bit for each way that is open, one for each that is rough, and `KNOWN`.
    exits: Vec<Slot<u32>>,
}

const KNOWN: u32 = 1 << 16;

impl Cache {
    pub fn ground(&self, view: &View, size: Size, aloft: bool) -> Rc<Ground> {
        let (map, props) =
            (view.map, view.things.iter().filter(|_| !aloft).filter_map(|thing| thing.filled()));
        self.grounds.get(
            GroundKey { map: map.state_number(), aloft, size, props: props.collect() },
            |key| {
                let mut props: Vec<Cell> = key.props.iter().flat_map(|prop| prop.cells()).collect();
                props.sort_unstable();
                let length = |way: Direction| {
                    map.grid.roughly(Travel::default().plus(1, way.is_diagonal())) as i32
                };
                let exits = vec![Slot::new(0); (map.width() * map.height()) as usize];
                let bytes = size_of_val(&exits[..]) + 3 * size_of_val(&props[..]);
                let is_clear = props.is_empty()
                    && map.iced_cells().next().is_none()
                    && map.doors().all(|door| map.is_open(door) == Some(true));
                (
                    Ground {
                        number: self.next_number(),
                        is_clear,
                        aloft,
                        size,
                        props,
                        lengths: Direction::ALL.map(length),
                        exits,
                    },
                    bytes,
                )
            },
        )
    }
}

impl Ground {
    /// How long a step from a cell of the map is, if it is open. `way` is a place in [`Direction::ALL`].
    #[inline(always)]
    pub fn step(&self, map: &Map, from: Cell, way: usize) -> Option<i32> {
        let slot = &self.exits[(from.y * map.width() + from.x) as usize];
        if slot.get() == 0 {
            slot.set(self.exits_of(map, from));
        }
        let exits = slot.get() >> way;
        (exits & 1 != 0).then(|| self.lengths[way] << (exits >> 8 & 1))
    }

    pub fn length(&self, way: usize) -> i32 {
        self.lengths[way]
    }

    #[cold]
    fn exits_of(&self, map: &Map, from: Cell) -> u32 {
        let body = self.size.at(from);
        let bits = |(way, direction): (usize, Direction)| {
            let to = from.step(direction);
            let is_open = map.stops_body(body, to, self.aloft).is_none()
                && !self.falls_at(map, to)
                && self.prop_met(to).is_none();
            let walked = map.after_step(Travel::default(), body, to, self.aloft);
            (u32::from(is_open) | u32::from(walked.straight + walked.diagonal > 1) << 8) << way
        };
        Direction::ALL.into_iter().enumerate().map(bits).fold(KNOWN, |all, bits| all | bits)
    }

    pub fn falls_at(&self, map: &Map, at: Cell) -> bool {
        !self.aloft && map.swallows(self.size.at(at))
    }

    /// A cell that the body would share with a prop.
    pub fn prop_met(&self, at: Cell) -> Option<Cell> {
        self.size.at(at).cells().find(|&cell| self.has_prop(cell))
    }

    pub fn has_prop(&self, cell: Cell) -> bool {
        self.props.binary_search(&cell).is_ok()
    }
}
