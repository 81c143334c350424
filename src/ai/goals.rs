//! Where a unit wants to be: at an objective, at the enemy, or where it has yet to look.

use std::cmp::Reverse;

use super::Mind;
use crate::{
    content::{Goal, Whereabouts},
    grid::{Cell, Footing, Routes, Search, Table},
    rules::ThingId,
};

/// How far cells are from the nearest goal, by a way that the unit can open.
pub struct Approach {
    pub routes: Routes,
    pub goals: Vec<Cell>,
    table: Table,
    /// How far the unit itself is, if it has a way.
    pub own: Option<i64>,
}

impl Approach {
    /// In thousandths of a cell. A cell with no way to a goal is farther than any that has one.
    pub fn remoteness(&self, cell: Cell) -> i64 {
        const NO_WAY: i64 = 50_000;
        let as_the_crow_flies = || {
            self.goals
                .iter()
                .map(|&goal| self.table.millicells_apart(cell, goal))
                .min()
                .unwrap_or(0)
        };
        self.routes.travel_to(cell).map_or_else(
            || as_the_crow_flies() + self.own.unwrap_or(0) + NO_WAY,
            |travel| self.table.millicells(travel),
        )
    }
}

impl Mind<'_> {
    fn goals(&self) -> impl Iterator<Item = &Goal> {
        let objectives = self.view.setting.objectives.iter();
        objectives
            .filter(|objective| {
                objective.side == self.me.side() && objective.side == self.me.team()
            })
            .map(|objective| &objective.goal)
    }

    /// Whether a thing is one that this side has to retrieve.
    pub(super) fn is_prize(&self, thing: ThingId) -> bool {
        self.goals().any(|goal| matches!(goal, Goal::Retrieve { item, .. } if *item == self.view.thing(thing).id))
    }

    pub(super) fn objective_cells(&self) -> Vec<Cell> {
        let id = self.me.id;
        let cells = self.goals().flat_map(|goal| match goal {
            Goal::Reach { cells, unit } if unit.is_none_or(|unit| unit == id) => cells.clone(),
            Goal::Retrieve { item, cells } => {
                let prizes = || self.view.things.iter().filter(|thing| thing.id == *item);
                let has_it = prizes().any(|thing| {
                    [Whereabouts::Held(id), Whereabouts::Stored(id)].contains(&thing.place)
                });
                if has_it {
                    cells.clone()
                } else {
                    prizes().filter_map(|thing| thing.at()).collect()
                }
            }
            _ => Vec::new(),
        });
        cells.collect()
    }

    /// How a step looks to someone who will open what doors they can.
    fn way(&self, aloft: bool, from: Cell, to: Cell) -> Footing {
        let (view, map) = (self.view, self.view.map);
        let ground = aloft
            || to == self.here
            || (map.terrain(to).is_some_and(|terrain| terrain.has_footing() || terrain.is_door())
                && view.prop_at(to).is_none());
        let opens = || {
            let mut doors = map.doors_at(from).chain(map.doors_at(to));
            !from.is_diagonal_to(to)
                && map.lets_fly_through_doors(from, to)
                && !doors.any(|door| view.is_locked(door) && !self.can_unlock(door))
        };
        if ground && (map.lets_fly(from, to) || opens()) {
            Footing::Open { harm: 0 }
        } else {
            Footing::Barred
        }
    }

    pub(super) fn approach_to(&self, goals: Vec<Cell>, aloft: bool) -> Approach {
        let map = self.view.map;
        let routes = map.routes(
            Search { starts: &goals, goal: Some(self.here), aloft, ..Search::default() },
            |from, to| self.way(aloft, from, to),
        );
        let own = routes.travel_to(self.here).map(|travel| map.table.millicells(travel));
        Approach { routes, goals, table: map.table, own }
    }

    pub(super) fn approach(&self) -> Approach {
        let view = self.view;
        let rivals = || view.units.iter().filter(|unit| unit.opposes(self.me) && unit.stands());
        let wanted = [
            self.objective_cells(),
            rivals().filter_map(|unit| unit.at).collect(),
            rivals().filter_map(|unit| unit.trace.place).collect(),
        ];
        let goals = wanted
            .into_iter()
            .find(|cells| !cells.is_empty())
            .unwrap_or_else(|| Vec::from_iter(self.cell_to_search()));
        let approach = self.approach_to(goals, self.me.is_aloft());
        if approach.own.is_some() && self.is_worth_going(&approach) {
            return approach;
        }
        let shut = view
            .mechanisms
            .levers
            .iter()
            .filter(|lever| lever.doors.iter().any(|&door| view.is_locked(door)));
        let to_lever = self.approach_to(shut.map(|lever| lever.at).collect(), self.me.is_aloft());
        if to_lever.own.is_some() { to_lever } else { approach }
    }

    /// Whether the goals are anything but ground that has been searched already.
    fn is_worth_going(&self, approach: &Approach) -> bool {
        let searched = |cell: &Cell| {
            self.view.search_record().is_some_and(|(_, searched)| searched.contains_key(cell))
        };
        !self.enemies.is_empty() || !approach.goals.iter().all(searched)
    }

    /// Of the cells out of sight that can be got to, the one searched longest ago. Among equals it
    /// is the farthest from home, which stays the same as the unit moves.
    fn cell_to_search(&self) -> Option<Cell> {
        let (view, (home, searched)) = (self.view, self.view.search_record()?);
        let all =
            view.map.routes(Search { starts: &[self.here], ..Search::default() }, |from, to| {
                self.way(self.me.is_aloft(), from, to)
            });
        let mut cells: Vec<Cell> =
            all.reached().iter().copied().filter(|&cell| view.map.has_footing(cell)).collect();
        cells.sort_by_cached_key(|cell| {
            (searched.get(cell), Reverse(view.map.table.millicells_apart(home, *cell)), *cell)
        });
        cells.into_iter().find(|&cell| !view.watches(self.me.team(), cell))
    }
}
