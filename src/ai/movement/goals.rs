//! Where a unit wants to be: at an objective, at the enemy, or where it has yet to look.

use std::{cmp::Reverse, rc::Rc};

use crate::{
    ai::{
        cache::{Distances, DistancesKey, Obstacles},
        estimate::objectives,
        situation::{ENEMIES_MINDED, Situation},
    },
    content::{Effect, Mode},
    grid::{Cell, Door},
    rules::{Means, doors, senses},
};

/// How far around itself a searching unit counts the ground as searched, in cells.
const SEARCH_REACH: u32 = 12;

/// The powers that this unit could pay for, and whose modes pass `test`.
pub(crate) fn powers_that(
    ai: &Situation,
    test: impl Fn(&Mode) -> bool,
) -> impl Iterator<Item = Means> {
    ai.kit
        .usables()
        .filter(move |usable| usable.cost <= ai.me.pool.left && test(&usable.mode))
        .map(|usable| usable.means)
}

fn can_unlock(ai: &Situation, door: Door) -> bool {
    let can_pick = ai.me.traits.is_unsighted();
    let mut openers = powers_that(ai, move |mode| {
        mode.has(|effect| *effect == Effect::Unmake || (can_pick && *effect == Effect::Work))
    });
    doors::has_key(ai.view, ai.me.id, door) || openers.next().is_some()
}

/// The two pits nearest a cell, if any are near.
pub(crate) fn pits_near(ai: &Situation, cell: Cell) -> Vec<Cell> {
    let map = ai.view.map;
    let mut pits: Vec<Cell> = map.pits_around(cell, 12).collect();
    pits.sort_by_key(|&pit| map.grid.millicells_apart(cell, pit));
    pits.truncate(2);
    pits
}

/// How far cells are from the nearest goal, by a way that the unit can open.
pub struct Approach {
    pub ways: Rc<Distances>,
    pub goals: Vec<Cell>,
    /// The cells of raised walls that have to be broken, since they shut the unit in.
    pub breaches: Vec<Cell>,
    /// How far the unit itself is, if it has a way.
    pub own: Option<i64>,
    /// There is a way only if props are shoved out of it.
    pub is_past_props: bool,
}

impl Approach {
    /// In thousandths of a cell. A cell with no way to a goal is farther than any that has one.
    #[inline]
    pub fn distance_to_goal(&self, cell: Cell) -> i64 {
        const NO_WAY: i64 = 50_000;
        let as_the_crow_flies = || {
            self.goals.iter().map(|&goal| 1000 * i64::from(cell.steps_to(goal))).min().unwrap_or(0)
        };
        self.ways
            .length_to(cell)
            .unwrap_or_else(|| as_the_crow_flies() + self.own.unwrap_or(0) + NO_WAY)
    }
}

fn routes_from(ai: &Situation, goals: &[Cell], aloft: bool, stops_here: bool) -> Rc<Distances> {
    let (view, map) = (ai.view, ai.view.map);
    let key = DistancesKey {
        ground: Obstacles::of(view, aloft, ai.me.body.size),
        goals: goals.into(),
        perch: Some(ai.here).filter(|&here| !map.has_footing(here) || view.prop_at(here).is_some()),
        barred: barred_doors(ai),
    };
    ai.cache.distances(map, key, stops_here.then_some(ai.here))
}

pub(crate) fn approach_to(ai: &Situation, goals: Vec<Cell>, aloft: bool) -> Approach {
    let ways = routes_from(ai, &goals, aloft, true);
    Approach {
        own: ways.length_to(ai.here),
        ways,
        goals,
        breaches: Vec::new(),
        is_past_props: false,
    }
}

pub(crate) fn approach(ai: &Situation) -> Approach {
    let (view, aloft) = (ai.view, ai.me.is_aloft());
    let mut goals = objectives::cells(ai);
    let mut is_stale = false;
    if goals.is_empty() {
        // One goal at a time is a way that can be looked up.
        let remembered = view
            .units
            .iter()
            .filter(|unit| ai.enemies.is_empty() && unit.opposes(ai.me) && unit.stands())
            .filter_map(|unit| unit.sighting.place);
        let mut places: Vec<Cell> =
            ai.enemies.iter().filter_map(|enemy| enemy.at).chain(remembered).collect();
        places.sort_by_key(|at| at.square_to(ai.here));
        if let Some(approach) = places
            .iter()
            .take(ENEMIES_MINDED)
            .map(|&at| approach_to(ai, vec![at], aloft))
            .find(|approach| approach.own.is_some())
        {
            return approach;
        }
        let unsearched = places.is_empty().then(|| cell_to_search(ai)).flatten();
        is_stale = unsearched.is_some_and(|(_, before)| before);
        goals.extend(places.first().copied().or(unsearched.map(|(cell, _)| cell)));
    }
    let approach = approach_to(ai, goals, aloft);
    if approach.own.is_some() && !is_stale {
        return approach;
    }
    let shut = view
        .mechanisms
        .levers
        .iter()
        .filter(|lever| lever.doors.iter().any(|&door| doors::is_locked(view, door)));
    let to_lever = approach_to(ai, shut.map(|lever| lever.at).collect(), aloft);
    if to_lever.own.is_some() {
        to_lever
    } else {
        approach_to_breach(ai)
            .or_else(|| approach_past_props(ai, &approach.goals))
            .unwrap_or(approach)
    }
}

fn approach_past_props(ai: &Situation, goals: &[Cell]) -> Option<Approach> {
    let mut cleared = ai.view.clone();
    cleared.things.iter().find(|thing| thing.bulky)?;
    cleared.things.retain(|thing| !thing.bulky);
    let key = DistancesKey {
        ground: Obstacles::of(&cleared, ai.me.is_aloft(), ai.me.body.size),
        goals: goals.into(),
        perch: None,
        barred: barred_doors(ai),
    };
    let ways = ai.cache.distances(ai.view.map, key, Some(ai.here));
    Some(Approach {
        own: Some(ways.length_to(ai.here)?),
        ways,
        goals: goals.to_vec(),
        breaches: Vec::new(),
        is_past_props: true,
    })
}

fn barred_doors(ai: &Situation) -> Vec<Door> {
    let locked = ai.view.mechanisms.locks.iter().map(|lock| lock.door);
    locked.filter(|&door| doors::is_locked(ai.view, door) && !can_unlock(ai, door)).collect()
}

/// To a raised wall with ground beyond it that cannot be got to.
fn approach_to_breach(ai: &Situation) -> Option<Approach> {
    let (map, aloft) = (ai.view.map, ai.me.is_aloft());
    map.iced_cells().next()?;
    let ways = routes_from(ai, &[ai.here], aloft, false);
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
    Some(Approach { breaches, ..approach_to(ai, stands, aloft) })
        .filter(|approach| approach.own.is_some())
}

/// Of the cells out of sight that can be got to, the one searched longest ago, with whether it ever has
/// been. Among equals it is the farthest from home, which stays the same as the unit moves.
fn cell_to_search(ai: &Situation) -> Option<(Cell, bool)> {
    let (view, map, (home, searched)) = (ai.view, ai.view.map, ai.view.search_record()?);
    let mut best: Option<(u32, Reverse<i32>, Cell)> = None;
    // The farthest come first, so that most of the rest can be passed over.
    for &cell in routes_from(ai, &[ai.here], ai.me.is_aloft(), false).routes.reached().iter().rev()
    {
        let farness = Reverse(cell.square_to(home));
        if best.is_some_and(|best| best < (0, farness, cell)) || !map.has_footing(cell) {
            continue;
        }
        let last = searched.iter().rfind(|&&(from, _)| {
            from.steps_to(cell) <= SEARCH_REACH && map.sees_occupant(from, cell)
        });
        let key = (last.map_or(0, |&(_, round)| round), farness, cell);
        if best.is_none_or(|best| key < best) && !senses::watches(view, ai.me.team(), cell) {
            best = Some(key);
        }
    }
    best.map(|(round, _, cell)| (cell, round > 0))
}

/// While no enemy is known, some cells out of sight, the nearest to where they are sought first.
pub(crate) fn scouting_cells(ai: &Situation) -> Vec<Cell> {
    if !ai.enemies.is_empty() {
        return Vec::new();
    }
    let goal = approach(ai).goals.first().copied().unwrap_or(ai.here);
    let (view, map) = (ai.view, ai.view.map);
    let mut cells: Vec<Cell> = map
        .cells_around(ai.here, 9)
        .filter(|&cell| map.has_footing(cell) && !senses::watches(view, ai.me.team(), cell))
        .collect();
    cells.sort_by_key(|&cell| map.grid.millicells_apart(cell, goal));
    cells.into_iter().step_by(4).take(8).collect()
}
