//! Where a power can take what it carries, or a form that it projects.

use serde::{Deserialize, Serialize};

use super::{UnitView, View};
use crate::{
    grid::{Cell, Footing, Search},
    rules::{Refusal, refusal::require, state::*},
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Haul {
    pub path: Vec<Cell>,
    /// The unit at its end, who is handed an item, or is hit by anything larger.
    pub into: Option<UnitId>,
}

impl View<'_> {
    /// Its cell and height.
    pub fn load_place(&self, load: Load) -> Option<(Cell, i32)> {
        match load {
            Load::Unit(unit) => self.unit(unit).stands_at().map(|at| (at, self.unit(unit).height)),
            Load::Thing(thing) => self.thing(thing).at().map(|at| (at, 0)),
        }
    }

    pub fn is_bulky(&self, load: Load) -> bool {
        !matches!(load, Load::Thing(thing) if !self.thing(thing).bulky)
    }

    /// Whether a load can be moved between two neighbours. It clears pits, but not obstacles.
    pub fn lets_haul(&self, load: Load, height: i32, from: Cell, to: Cell) -> bool {
        let crowded =
            self.is_bulky(load) && (self.standing_at(to).is_some() || self.prop_at(to).is_some());
        !crowded && self.map.lets_pass(from, to) && !self.is_fenced((from, height), (to, height))
    }

    pub fn check_haul(
        &self,
        caster: &UnitView,
        carrying: &Carrying,
        goal: Cell,
    ) -> Result<Haul, Refusal> {
        let load = carrying.load;
        let (start, height) =
            self.load_place(load).ok_or(Refusal::BadTarget("what it holds is gone"))?;
        let rolling = matches!(load, Load::Thing(thing) if self.thing(thing).velocity.is_some());
        require(!rolling, Refusal::Hindered("it must be stopped before it can be steered"))?;
        require(
            !carrying.has_struck,
            Refusal::Hindered("a blow has ended its steering for this round"),
        )?;
        require(self.map.contains(goal), Refusal::OffMap)?;
        require(goal != start, Refusal::BadTarget("it is there already"))?;
        let in_range = |cell: Cell| self.is_in_range(caster, cell, height, carrying.range);
        require(in_range(goal), Refusal::OutOfRange(carrying.range))?;
        let into = self.standing_at(goal).map(|unit| unit.id);
        let footing = |from: Cell, to: Cell| {
            let strikes = to == goal
                && into.is_some()
                && self.map.lets_pass(from, to)
                && !self.is_fenced((from, height), (to, height));
            if in_range(to) && (strikes || self.lets_haul(load, height, from, to)) {
                Footing::Open { harm: 0 }
            } else {
                Footing::Barred
            }
        };
        let search = Search {
            starts: &[start],
            spent: carrying.moved,
            budget: Some(carrying.speed),
            goal: Some(goal),
            aloft: true,
        };
        let mut path = self.map.routes(search, footing).path_to(goal).ok_or(Refusal::TooFar)?;
        if into.is_some() && self.is_bulky(load) {
            path.pop();
        }
        Ok(Haul { path, into })
    }

    /// An astral form goes anywhere in range that gold does not shut off.
    pub(super) fn check_drift(
        &self,
        caster: &UnitView,
        form: &Astral,
        goal: Cell,
    ) -> Result<(), Refusal> {
        require(!form.moved, Refusal::TooFar)?;
        require(self.map.contains(goal), Refusal::OffMap)?;
        require(
            self.is_in_range(caster, goal, caster.height, form.range),
            Refusal::OutOfRange(form.range),
        )?;
        require(!self.map.has_gold_between(form.at, goal), Refusal::TotalCover)?;
        require(self.map.has_room(goal), Refusal::NoFooting)
    }
}
