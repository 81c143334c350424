//! The cells that a unit can get to this turn, on foot or by teleport.
//!
//! The ways over the bare map are looked up. Units and zones are only taken into account for the
//! few cells that come into question, by [`walk_to`].

use std::rc::Rc;

use crate::{
    ai::{
        cache::{Usable, WalkEnd, stops_of},
        estimate::{harm, objectives},
        forecast::Worth,
        situation::Situation,
    },
    content::{Condition, Focus, Targeting, Time},
    grid::{Cell, Footing, GridRules, Length, Travel},
    rules::{Command, Means, Usage, View, aiming, pace, teleports, usage, zones},
};

/// A teleport's reach is searched no farther than this many cells.
const FARTHEST_HOP: i64 = 24;

/// With more stops than this, every other cell is tried first, and then those beside the best.
const FEW_STOPS: usize = 12;

#[derive(Clone)]
pub struct Walks {
    /// Nearest first, from the unit's own cell.
    stops: Rc<Vec<WalkEnd>>,
    count: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HowToMove {
    Stay,
    Walk(Vec<Cell>),
    Teleport(Means),
}

#[derive(Clone, Debug)]
pub struct Destination {
    pub cell: Cell,
    pub way: HowToMove,
    /// What getting there costs, in steps, burns and psi.
    pub move_cost: Worth,
}

pub(crate) fn nearest_first(stops: &[WalkEnd]) -> impl Iterator<Item = (usize, &WalkEnd)> {
    stops.iter().enumerate()
}

pub(crate) fn farthest_first(stops: &[WalkEnd]) -> impl Iterator<Item = (usize, &WalkEnd)> {
    stops.iter().enumerate().rev()
}

impl Walks {
    pub fn stops(&self) -> &[WalkEnd] {
        &self.stops[..self.count]
    }

    /// Those that fit in `allowance`, after what is `spent`.
    fn within(mut self, grid: &GridRules, spent: Travel, allowance: Length) -> Self {
        let fits = |stop: &WalkEnd| {
            grid.affords(
                Travel {
                    straight: spent.straight + stop.travel.straight,
                    diagonal: spent.diagonal + stop.travel.diagonal,
                },
                allowance,
            )
        };
        self.count = self.stops[..self.count].partition_point(fits).max(1);
        self
    }

    fn path_to(&self, mut place: usize) -> Vec<Cell> {
        let mut path = Vec::with_capacity(8);
        while place > 0 {
            path.push(self.stops[place].cell);
            place = self.stops[place].before as usize;
        }
        path.reverse();
        path
    }
}

/// Where the movement that is left leads, with `more` besides.
pub(crate) fn walks(ai: &Situation, more: Length) -> Walks {
    let (view, map) = (ai.view, ai.view.map);
    let allowance =
        pace::allowance(view, ai.me).map_or(Length::ZERO, |allowance| allowance.plus(more));
    let stops = ai.cache.stops(map, ai.ground(), ai.here, allowance);
    let (walks, spent) = (Walks { count: stops.len(), stops }, view.turn.budget.walked);
    if spent == Travel::default() { walks } else { walks.within(&map.grid, spent, allowance) }
}

/// As [`walks`], going round units and zones, which takes far longer to work out.
pub(crate) fn detours(ai: &Situation) -> Walks {
    let routes = pace::walks(ai.view, ai.me);
    let walk =
        |&cell: &Cell| (cell, routes.travel_to(cell).unwrap_or_default(), routes.before(cell));
    let stops = stops_of(ai.view.map, &Vec::from_iter(routes.reached().iter().map(walk)));
    Walks { count: stops.len(), stops: Rc::new(stops) }
}

/// Those of `walks` after which a power of this focus can still start.
pub(crate) fn allowing_focus(ai: &Situation, focus: Focus, walks: &Walks) -> Walks {
    let budget = &ai.view.turn.budget;
    match focus {
        Focus::C0 | Focus::C1 => walks.clone(),
        Focus::C2 => walks.clone().within(
            &ai.view.map.grid,
            budget.walked,
            ai.me.speed().half().less(Length::yards(budget.climbed.into())),
        ),
        Focus::C3 => Walks { count: 1, ..walks.clone() },
    }
}

/// The destination at the end of one of `walks`, unless someone or something is in the way.
pub(crate) fn walk_to(ai: &Situation, walks: &Walks, place: usize) -> Option<Destination> {
    let (view, WalkEnd { cell, move_cost, .. }) = (ai.view, walks.stops[place]);
    if place == 0 {
        return Some(Destination { cell, way: HowToMove::Stay, move_cost: 0 });
    }
    if pace::check_vacant(view, ai.me, cell).is_err() {
        return None;
    }
    let (path, mut from, mut harm) = (walks.path_to(place), ai.here, 0);
    if ai.me.is_large()
        || view
            .lasting
            .iter()
            .filter_map(|zone| zone.area)
            .any(|area| area.comes_within(path.len() as u32, ai.here))
    {
        for &to in &path {
            let Footing::Open { harm: more } =
                pace::willing_footing(view, ai.me, std::mem::replace(&mut from, to), to)
            else {
                return None;
            };
            harm += more;
        }
    } else if path.len() > 1
        && view.enemies_of(ai.me.id).any(|enemy| path.iter().any(|&cell| enemy.fills(cell)))
    {
        return None;
    }
    if ai.me.is(Condition::DOMINATED) {
        ai.legal(Command::Move(path.clone()))?;
    }
    Some(Destination {
        cell,
        way: HowToMove::Walk(path),
        move_cost: i64::from(harm) * 60 + move_cost,
    })
}

/// The best destination by `score`, less its `move_cost`, if any is above `floor`. `score` is told what it has to beat.
/// Stops are tried in `order`, until none of the rest could beat that by its `hope`.
#[inline]
pub(crate) fn best_walk<'w, I: Iterator<Item = (usize, &'w WalkEnd)>>(
    ai: &Situation,
    walks: &'w Walks,
    order: impl Fn(&'w [WalkEnd]) -> I,
    hope: impl Fn(&WalkEnd) -> Worth,
    mut floor: Worth,
    mut score: impl FnMut(Cell, Worth) -> Option<Worth>,
) -> Option<(Worth, Destination)> {
    // Checking a walk is slow, so only the final leader is checked.
    let (stops, mut refused, mut best) = (walks.stops(), Vec::new(), None);
    let skipped = i32::from(stops.len() > FEW_STOPS);
    // The same cells are tried from anywhere, or a second look would send it back to the first place.
    let is_tried = |&(place, stop): &(usize, &WalkEnd)| {
        (stop.cell.x + stop.cell.y) & skipped == 0 || place == 0
    };
    loop {
        let (mut leader, mut lead) = (None, floor);
        let mut weigh = |place: usize, stop: &WalkEnd, lead: &mut Worth| {
            let worth = score(stop.cell, *lead + stop.move_cost)
                .filter(|worth| worth - stop.move_cost > *lead && !refused.contains(&place))?;
            *lead = worth - stop.move_cost;
            Some((place, worth))
        };
        for (place, stop) in order(stops).filter(is_tried) {
            if hope(stop) <= lead {
                break;
            }
            leader = weigh(place, stop, &mut lead).or(leader);
        }
        if let Some(middle) = (skipped == 1).then(|| &stops[leader.map_or(0, |(place, _)| place)]) {
            for place in middle
                .beside
                .into_iter()
                .map(usize::from)
                .filter(|&place| place > 0 && place < stops.len())
            {
                leader = weigh(place, &stops[place], &mut lead).or(leader);
            }
        }
        let Some((place, worth)) = leader else { return best };
        let destination = walk_to(ai, walks, place)
            .map(|destination| (worth - destination.move_cost, destination));
        let is_as_hoped = destination.as_ref().is_some_and(|&(net, _)| net >= lead);
        if let Some((net, destination)) = destination.filter(|&(net, _)| net > floor) {
            (floor, best) = (net, Some((net, destination)));
        }
        if is_as_hoped || refused.len() == 8 {
            return best;
        }
        refused.push(place);
    }
}

/// The teleports that it could make now, of those whose time passes `suits`.
pub(crate) fn teleports<'s>(
    ai: &'s Situation,
    suits: impl Fn(Time) -> bool,
) -> impl Iterator<Item = &'s Usable> {
    ai.kit.teleports.iter().filter(move |usable| {
        suits(usable.mode.time) && usage::check_means(ai.view, ai.me, usable.means, false).is_ok()
    })
}

/// As [`best_walk`], for the cells that `usable` could teleport to.
pub(crate) fn best_hop(
    ai: &Situation,
    usable: &Usable,
    mut floor: Worth,
    mut score: impl FnMut(Cell, Worth) -> Option<Worth>,
) -> Option<(Worth, Destination)> {
    let (view, price, mut best) = (ai.view, ai.price(usable.cost), None);
    let (lines, needs_sight) = (view.map.lines(ai.here), usable.mode.target == Targeting::Landing);
    view.map.cells_around(ai.here, usable.reach.min(FARTHEST_HOP)).for_each(|cell| {
        let is_open = usable.range.ranges(ai.here, cell) && (!needs_sight || lines.sees(cell));
        let Some(worth) = is_open
            .then(|| score(cell, floor + price))
            .flatten()
            .filter(|worth| worth - price > floor)
        else {
            return;
        };
        if teleports::check_landing(view, ai.me, &usable.mode, cell).is_ok() {
            let move_cost = price
                + zones::hazards_met(view, ai.me, None, cell)
                    .map(|zone| harm::of_zone(ai, zone, ai.me))
                    .sum::<Worth>();
            if worth - move_cost > floor {
                (floor, best) = (
                    worth - move_cost,
                    Some((
                        worth - move_cost,
                        Destination { cell, way: HowToMove::Teleport(usable.means), move_cost },
                    )),
                );
            }
        }
    });
    // Passengers and heights can still forbid it.
    let is_plain = !usable.mode.effects.summary().has_special_aim
        && ai.me.height == 0
        && !usable.mode.is_hostile();
    best.filter(|(_, destination)| {
        is_plain
            || aiming::aim(view, ai.me, &Usage::new(usable.means, Some(destination.cell.into())))
                .is_ok()
    })
}

pub(crate) fn command_for(ai: &Situation, destination: Destination) -> Option<Command> {
    match destination.way {
        HowToMove::Stay => None,
        HowToMove::Walk(path) => Some(Command::Move(path)),
        HowToMove::Teleport(means) => {
            ai.legal(Command::Use(Usage::new(means, Some(destination.cell.into()))))
        }
    }
}

/// The view as it would be once this unit had got to `destination`.
pub(crate) fn supposing<'s>(ai: &'s Situation, destination: &Destination) -> View<'s> {
    let mut view = ai.view.clone();
    let (me, budget) = (&mut view.units[ai.me.id.0], &mut view.turn.to_mut().budget);
    me.at = Some(destination.cell);
    // Whether the enemy is unaware depends on eyes that this side may know nothing of.
    budget.unaware.clear();
    match &destination.way {
        HowToMove::Stay => {}
        HowToMove::Walk(path) => {
            budget.walked = pace::check_steps(ai.view, ai.me, path).unwrap_or(budget.walked)
        }
        &HowToMove::Teleport(means) => {
            if let Some((mode, score)) = ai.view.mode(ai.me.id, means) {
                me.pool.left = me.pool.left - usage::least_cost(ai.me, means, (mode, score));
                budget.teleported = true;
                budget.spend(mode.time);
            }
        }
    }
    view
}

/// The walks that it would make to strike a blow: none, if it must keep safe.
pub(crate) fn walks_to_strike(ai: &Situation) -> Walks {
    let walks = walks(ai, Length::ZERO);
    if objectives::must_keep_safe(ai) { Walks { count: 1, ..walks } } else { walks }
}
