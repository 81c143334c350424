//! The cells that a unit can get to this turn, on foot or by teleport.
//!
//! The ways over the bare map are looked up. Units and zones are only taken into account for the
//! few stands that come into question, by [`Mind::walk_to`].

use std::rc::Rc;

use super::{
    Worth,
    cache::{Stop, Tool, stops_of},
    mind::Mind,
};
use crate::{
    content::{Focus, Targeting, Time},
    grid::{Cell, Footing, Length, Table, Travel},
    rules::{Command, Means, Usage, View},
};

/// A teleport's reach is searched no farther than this many cells.
const FARTHEST_HOP: i64 = 24;

/// With more stops than this, every other cell is tried first, and then those beside the best.
const FEW_STOPS: usize = 12;

#[derive(Clone)]
pub struct Walks {
    /// Nearest first, from the unit's own cell.
    stops: Rc<Vec<Stop>>,
    count: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Way {
    Stay,
    Walk(Vec<Cell>),
    Teleport(Means),
}

#[derive(Clone, Debug)]
pub struct Stand {
    pub cell: Cell,
    pub way: Way,
    /// What getting there costs, in steps, burns and psi.
    pub toll: Worth,
}

pub fn nearest_first(stops: &[Stop]) -> impl Iterator<Item = (usize, &Stop)> {
    stops.iter().enumerate()
}

pub fn farthest_first(stops: &[Stop]) -> impl Iterator<Item = (usize, &Stop)> {
    stops.iter().enumerate().rev()
}

impl Walks {
    pub fn stops(&self) -> &[Stop] {
        &self.stops[..self.count]
    }

    /// Those that fit in `allowance`, after what is `spent`.
    fn within(mut self, table: &Table, spent: Travel, allowance: Length) -> Self {
        let fits = |stop: &Stop| {
            table.affords(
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

impl Mind<'_> {
    /// Where the movement that is left leads, with `more` besides.
    pub(super) fn walks(&self, more: Length) -> Walks {
        let (view, map, aloft) = (self.view, self.view.map, self.me.is_aloft());
        let allowance =
            view.allowance(self.me).map_or(Length::ZERO, |allowance| allowance.plus(more));
        let stops = self.cache.stops(view, self.here, allowance, aloft);
        let (walks, spent) = (Walks { count: stops.len(), stops }, view.turn.budget.walked);
        if spent == Travel::default() { walks } else { walks.within(&map.table, spent, allowance) }
    }

    /// As [`Self::walks`], going round units and zones, which takes far longer to work out.
    pub(super) fn detours(&self) -> Walks {
        let stops = stops_of(self.view.map, &self.view.walks(self.me));
        Walks { count: stops.len(), stops: Rc::new(stops) }
    }

    /// Those of `walks` after which a power of this focus can still start.
    pub(super) fn keeping(&self, focus: Focus, walks: &Walks) -> Walks {
        let budget = &self.view.turn.budget;
        match focus {
            Focus::C0 | Focus::C1 => walks.clone(),
            Focus::C2 => walks.clone().within(
                &self.view.map.table,
                budget.walked,
                self.me.speed().half().less(Length::yards(budget.climbed.into())),
            ),
            Focus::C3 => Walks { count: 1, ..walks.clone() },
        }
    }

    /// The stand at the end of one of `walks`, unless someone or something is in the way.
    pub(super) fn walk_to(&self, walks: &Walks, place: usize) -> Option<Stand> {
        let (view, Stop { cell, toll, .. }) = (self.view, walks.stops[place]);
        if place == 0 {
            return Some(Stand { cell, way: Way::Stay, toll: 0 });
        }
        view.standing_at(cell).is_none().then_some(())?;
        let (path, mut from, mut harm) = (walks.path_to(place), self.here, 0);
        if view
            .lasting
            .iter()
            .filter_map(|zone| zone.area)
            .any(|area| area.comes_within(path.len() as u32, self.here))
        {
            for &to in &path {
                let Footing::Open { harm: more } =
                    view.willing_footing(self.me, std::mem::replace(&mut from, to), to)
                else {
                    return None;
                };
                harm += more;
            }
        } else if path.len() > 1
            && view
                .enemies_of(self.me.id)
                .any(|enemy| enemy.at.is_some_and(|at| path.contains(&at)))
        {
            return None;
        }
        Some(Stand { cell, way: Way::Walk(path), toll: i64::from(harm) * 60 + toll })
    }

    /// The best stand by `score`, less its toll, if any is above `floor`. `score` is told what it has to beat.
    /// Stops are tried in `order`, until none of the rest could beat that by its `hope`.
    #[inline]
    pub(super) fn best_walk<'w, I: Iterator<Item = (usize, &'w Stop)>>(
        &self,
        walks: &'w Walks,
        (order, hope): (impl Fn(&'w [Stop]) -> I, impl Fn(&Stop) -> Worth),
        mut floor: Worth,
        mut score: impl FnMut(Cell, Worth) -> Option<Worth>,
    ) -> Option<(Worth, Stand)> {
        // Few of those that lead for a while are ever walked to, so only the last are looked at closely.
        let (stops, mut refused, mut best) = (walks.stops(), Vec::new(), None);
        let skipped = i32::from(stops.len() > FEW_STOPS);
        let parity = (self.here.x + self.here.y) & skipped;
        loop {
            let (mut leader, mut lead) = (None, floor);
            let mut weigh = |place: usize, stop: &Stop, lead: &mut Worth| {
                let worth = score(stop.cell, *lead + stop.toll)
                    .filter(|worth| worth - stop.toll > *lead && !refused.contains(&place))?;
                *lead = worth - stop.toll;
                Some((place, worth))
            };
            for (place, stop) in
                order(stops).filter(|(_, stop)| (stop.cell.x + stop.cell.y) & skipped == parity)
            {
                if hope(stop) <= lead {
                    break;
                }
                leader = weigh(place, stop, &mut lead).or(leader);
            }
            if let Some(middle) = leader.filter(|_| skipped == 1).map(|(place, _)| &stops[place]) {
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
            let stand = self.walk_to(walks, place).map(|stand| (worth - stand.toll, stand));
            let is_as_hoped = stand.as_ref().is_some_and(|&(net, _)| net >= lead);
            if let Some((net, stand)) = stand.filter(|&(net, _)| net > floor) {
                (floor, best) = (net, Some((net, stand)));
            }
            if is_as_hoped || refused.len() == 8 {
                return best;
            }
            refused.push(place);
        }
    }

    /// The teleports that it could make now, of those whose time passes `suits`.
    pub(super) fn teleports(&self, suits: impl Fn(Time) -> bool) -> impl Iterator<Item = &Tool> {
        self.kit.teleports.iter().filter(move |tool| {
            suits(tool.mode.time) && self.view.check_means(self.me, tool.means, false).is_ok()
        })
    }

    /// As [`Self::best_walk`], for the cells that `tool` could teleport to.
    pub(super) fn best_hop(
        &self,
        tool: &Tool,
        mut floor: Worth,
        mut score: impl FnMut(Cell, Worth) -> Option<Worth>,
    ) -> Option<(Worth, Stand)> {
        let (view, price, mut best) = (self.view, self.price(tool.cost), None);
        let (lines, needs_sight) =
            (view.map.lines(self.here), tool.mode.target == Targeting::Landing);
        view.map.cells_around(self.here, tool.reach.min(FARTHEST_HOP)).for_each(|cell| {
            let is_open = tool.range.ranges(self.here, cell) && (!needs_sight || lines.sees(cell));
            let Some(worth) = is_open
                .then(|| score(cell, floor + price))
                .flatten()
                .filter(|worth| worth - price > floor)
            else {
                return;
            };
            if view.check_landing(self.me, &tool.mode, cell).is_ok() {
                let toll = price
                    + view
                        .hazards_met(self.me, None, cell)
                        .map(|zone| self.contact_damage(zone, self.me))
                        .sum::<Worth>();
                if worth - toll > floor {
                    (floor, best) = (
                        worth - toll,
                        Some((worth - toll, Stand { cell, way: Way::Teleport(tool.means), toll })),
                    );
                }
            }
        });
        // Passengers and heights can still forbid it.
        let is_plain = !tool.mode.effects.nature().is_intricate
            && self.me.height == 0
            && !tool.mode.is_hostile();
        best.filter(|(_, stand)| {
            is_plain || view.aim(self.me, &Usage::new(tool.means, Some(stand.cell.into()))).is_ok()
        })
    }

    pub(super) fn command_for(&self, stand: Stand) -> Option<Command> {
        match stand.way {
            Way::Stay => None,
            Way::Walk(path) => Some(Command::Move(path)),
            Way::Teleport(means) => {
                self.legal(Command::Use(Usage::new(means, Some(stand.cell.into()))))
            }
        }
    }

    /// The view as it would be once this unit had got to `stand`.
    pub(super) fn supposing(&self, stand: &Stand) -> View<'_> {
        let mut view = self.view.clone();
        let (me, budget) = (&mut view.units[self.me.id.0], &mut view.turn.to_mut().budget);
        me.at = Some(stand.cell);
        // Whether the enemy is unaware depends on eyes that this side may know nothing of.
        budget.unaware.clear();
        match &stand.way {
            Way::Stay => {}
            Way::Walk(path) => {
                budget.walked = self.view.check_steps(self.me, path).unwrap_or(budget.walked)
            }
            &Way::Teleport(means) => {
                if let Some((mode, score)) = self.view.mode(self.me.id, means) {
                    me.pool.left =
                        me.pool.left - self.view.least_cost(self.me, means, (mode, score));
                    budget.teleported = true;
                    budget.spend(mode.time);
                }
            }
        }
        view
    }
}
