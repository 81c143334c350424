//! Where a unit wants to be: at an objective, at the enemy, or where it has yet to look.

use std::{cmp::Reverse, rc::Rc};

use super::{Mind, memo::Digest, mind::ENEMIES_MINDED};
use crate::{
    content::{Goal, Whereabouts},
    grid::{Cell, Door, Footing, Map, Routes, Search},
    rules::ThingId,
};

/// How far around itself a searching unit counts the ground as searched, in cells.
const SEARCH_REACH: u32 = 12;
/// On a larger map a search stops at the unit, and is not kept.
const MOST_CELLS_KEPT: i32 = 96 * 96;

/// A search, with the length of each of its walks in thousandths of a cell, to be looked up quickly.
pub struct Ways {
    pub routes: Routes,
    lengths: Vec<i32>,
    width: i32,
}

impl Ways {
    fn of(map: &Map, routes: Routes) -> Self {
        let mut lengths = vec![-1; (map.width() * map.height()) as usize];
        for &cell in routes.reached() {
            lengths[(cell.y * map.width() + cell.x) as usize] = routes
                .travel_to(cell)
                .map_or(-1, |travel| map.table.roughly(travel).min(i32::MAX.into()) as i32);
        }
        Self { routes, lengths, width: map.width() }
    }

    /// For a cell of the map.
    #[inline]
    fn length_to(&self, cell: Cell) -> Option<i64> {
        Some(self.lengths[(cell.y * self.width + cell.x) as usize].into())
            .filter(|&length| length >= 0)
    }
}

/// How far cells are from the nearest goal, by a way that the unit can open.
pub struct Approach {
    pub ways: Rc<Ways>,
    pub goals: Vec<Cell>,
    /// The cells of raised walls that have to be broken, since they shut the unit in.
    pub breaches: Vec<Cell>,
    /// How far the unit itself is, if it has a way.
    pub own: Option<i64>,
}

impl Approach {
    /// In thousandths of a cell. A cell with no way to a goal is farther than any that has one.
    #[inline]
    pub fn remoteness(&self, cell: Cell) -> i64 {
        const NO_WAY: i64 = 50_000;
        let as_the_crow_flies = || {
            self.goals.iter().map(|&goal| 1000 * i64::from(cell.steps_to(goal))).min().unwrap_or(0)
        };
        self.ways
            .length_to(cell)
            .unwrap_or_else(|| as_the_crow_flies() + self.own.unwrap_or(0) + NO_WAY)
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
        if self.view.setting.objectives.is_empty() {
            return Vec::new();
        }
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
            let bars = |door: Door| {
                (from.is_diagonal_to(to) && matches!(door, Door::Cell(_)))
                    || (view.is_locked(door) && !self.can_unlock(door))
            };
            map.lets_fly_through_doors(from, to) && !map.doors_across(from, to).any(bars)
        };
        if ground && (map.lets_fly(from, to) || opens()) {
            Footing::Open { harm: 0 }
        } else {
            Footing::Barred
        }
    }

    fn routes_from(&self, starts: &[Cell], aloft: bool, stops_here: bool) -> Rc<Ways> {
        let (view, map) = (self.view, self.view.map);
        let is_large = map.width() * map.height() > MOST_CELLS_KEPT;
        let search = || {
            map.routes(
                Search {
                    starts,
                    goal: (is_large && stops_here).then_some(self.here),
                    aloft,
                    ..Search::default()
                },
                |from, to| self.way(aloft, from, to),
            )
        };
        if is_large {
            return Rc::new(Ways::of(map, search()));
        }
        let locks = view
            .mechanisms
            .locks
            .iter()
            .filter(|lock| !self.can_unlock(lock.door))
            .map(|lock| map.door_middle(lock.door))
            .map(|point| (point.x, point.y));
        let perch =
            Some(self.here).filter(|&here| !map.has_footing(here) || view.prop_at(here).is_some());
        let digest = locks.fold(self.ground_digest(aloft).and((starts, perch)), Digest::and);
        self.memo.approaches.recall(digest, || {
            let routes = search();
            let bytes = routes.size() * 40;
            (Ways::of(map, routes), bytes)
        })
    }

    pub(super) fn approach_to(&self, goals: Vec<Cell>, aloft: bool) -> Approach {
        let ways = self.routes_from(&goals, aloft, true);
        Approach { own: ways.length_to(self.here), ways, goals, breaches: Vec::new() }
    }

    pub(super) fn approach(&self) -> Approach {
        let (view, aloft) = (self.view, self.me.is_aloft());
        let mut goals = self.objective_cells();
        let mut is_stale = false;
        if goals.is_empty() {
            // One goal at a time is a way that can be looked up.
            let remembered = view
                .units
                .iter()
                .filter(|unit| self.enemies.is_empty() && unit.opposes(self.me) && unit.stands())
                .filter_map(|unit| unit.trace.place);
            let mut places: Vec<Cell> =
                self.enemies.iter().filter_map(|enemy| enemy.at).chain(remembered).collect();
            places.sort_by_key(|at| at.square_to(self.here));
            if let Some(approach) = places
                .iter()
                .take(ENEMIES_MINDED)
                .map(|&at| self.approach_to(vec![at], aloft))
                .find(|approach| approach.own.is_some())
            {
                return approach;
            }
            let unsearched = places.is_empty().then(|| self.cell_to_search()).flatten();
            is_stale = unsearched.is_some_and(|(_, before)| before);
            goals.extend(places.first().copied().or(unsearched.map(|(cell, _)| cell)));
        }
        let approach = self.approach_to(goals, aloft);
        if approach.own.is_some() && !is_stale {
            return approach;
        }
        let shut = view
            .mechanisms
            .levers
            .iter()
            .filter(|lever| lever.doors.iter().any(|&door| view.is_locked(door)));
        let to_lever = self.approach_to(shut.map(|lever| lever.at).collect(), aloft);
        if to_lever.own.is_some() {
            to_lever
        } else {
            self.approach_to_breach().unwrap_or(approach)
        }
    }

    /// To a raised wall with ground beyond it that cannot be got to.
    fn approach_to_breach(&self) -> Option<Approach> {
        let (map, aloft) = (self.view.map, self.me.is_aloft());
        map.iced_cells().next()?;
        let ways = self.routes_from(&[self.here], aloft, false);
        let sides = |wall: Cell| wall.neighbours().filter(|&cell| map.has_footing(cell));
        let is_within = |cell: &Cell| ways.length_to(*cell).is_some();
        let is_shallow = |wall: &Cell| sides(*wall).any(|cell| is_within(&cell));
        let leads_on = |wall: &Cell| {
            sides(*wall).any(|cell| !is_within(&cell))
                || wall
                    .neighbours()
                    .any(|next| map.iced_cells().any(|iced| iced == next) && !is_shallow(&next))
        };
        let breaches: Vec<Cell> =
            map.iced_cells().filter(|wall| is_shallow(wall) && leads_on(wall)).collect();
        let stands = breaches.iter().flat_map(|&wall| sides(wall)).filter(is_within).collect();
        Some(Approach { breaches, ..self.approach_to(stands, aloft) })
            .filter(|approach| approach.own.is_some())
    }

    /// Of the cells out of sight that can be got to, the one searched longest ago, with whether it ever has
    /// been. Among equals it is the farthest from home, which stays the same as the unit moves.
    fn cell_to_search(&self) -> Option<(Cell, bool)> {
        let (view, map, (home, searched)) = (self.view, self.view.map, self.view.search_record()?);
        let mut best: Option<(u32, Reverse<i32>, Cell)> = None;
        // The farthest come first, so that most of the rest can be passed over.
        for &cell in
            self.routes_from(&[self.here], self.me.is_aloft(), false).routes.reached().iter().rev()
        {
            let farness = Reverse(cell.square_to(home));
            if best.is_some_and(|best| best < (0, farness, cell)) || !map.has_footing(cell) {
                continue;
            }
            let last = searched.iter().rfind(|&&(from, _)| {
                from.steps_to(cell) <= SEARCH_REACH && map.sees_occupant(from, cell)
            });
            let key = (last.map_or(0, |&(_, round)| round), farness, cell);
            if best.is_none_or(|best| key < best) && !view.watches(self.me.team(), cell) {
                best = Some(key);
            }
        }
        best.map(|(round, _, cell)| (cell, round > 0))
    }
}
