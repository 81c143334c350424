//! The cells that a unit can get to this turn, on foot or by teleport.

use super::{Mind, Worth};
use crate::{
    content::Time,
    grid::{Cell, Routes, Travel},
    rules::{Command, Means, Usage, View},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Stay,
    Walk(Travel),
    Teleport(Means, Time),
}

#[derive(Clone, Copy, Debug)]
pub struct Stand {
    pub cell: Cell,
    pub way: Way,
    /// What getting there costs, in burns and psi.
    pub toll: Worth,
    pub danger: Worth,
}

pub struct Stands {
    routes: Routes,
    /// Staying put comes first, so that it wins ties.
    pub all: Vec<Stand>,
}

impl Stands {
    pub fn command(&self, stand: &Stand) -> Option<Command> {
        match stand.way {
            Way::Stay => None,
            Way::Walk(_) => self.routes.path_to(stand.cell).map(Command::Move),
            Way::Teleport(means, _) => {
                Some(Command::Use(Usage::new(means, Some(stand.cell.into()))))
            }
        }
    }

    /// The first of those that score highest.
    pub fn best(&self, score: impl Fn(&Stand) -> Option<Worth>) -> Option<&Stand> {
        let scored = self.all.iter().filter_map(|stand| Some((score(stand)?, stand)));
        scored.rev().max_by_key(|&(score, _)| score).map(|(_, stand)| stand)
    }
}

/// A teleport's reach is searched no farther than this many cells.
const FARTHEST_HOP: i64 = 24;

impl Mind<'_> {
    /// `teleports` picks those to consider, by the time that they take.
    pub(super) fn stands(&self, teleports: impl Fn(Time) -> bool) -> Stands {
        let (view, lifted) = (self.view, self.lifted());
        let stand = |cell: Cell, way: Way, toll: Worth| Stand {
            cell,
            way,
            toll,
            danger: self.danger(&lifted, cell),
        };
        let routes = view.walks(self.me);
        let mut all = vec![stand(self.here, Way::Stay, 0)];
        for &cell in routes.reached().iter().filter(|&&cell| view.standing_at(cell).is_none()) {
            if let Some((travel, harm)) = routes.travel_to(cell).zip(routes.harm_to(cell)) {
                // A small toll on each step keeps a unit from wandering for nothing.
                all.push(stand(
                    cell,
                    Way::Walk(travel),
                    i64::from(harm) * 60 + i64::from(self.here.steps_to(cell)),
                ));
            }
        }
        for means in view.means_of(self.me.id) {
            let Some((mode, score)) = view
                .check_means(self.me, means, false)
                .ok()
                .filter(|(mode, _)| teleports(mode.time))
            else {
                continue;
            };
            for (cell, toll) in self
                .landings(means)
                .into_iter()
                .filter(|&(cell, _)| routes.harm_to(cell) != Some(0))
            {
                all.push(stand(
                    cell,
                    Way::Teleport(means, mode.time),
                    toll + self.price(*mode.cost.at(score)),
                ));
            }
        }
        Stands { routes, all }
    }

    /// Where `means` could teleport this unit, each with the harm of arriving.
    pub(super) fn landings(&self, means: Means) -> Vec<(Cell, Worth)> {
        let view = self.view;
        let Some((mode, score)) =
            view.mode(self.me.id, means).filter(|(mode, _)| mode.target.is_landing())
        else {
            return Vec::new();
        };
        let reach = view.map.table.cells_in(mode.range_at(score)).clamp(1, FARTHEST_HOP);
        let lands = |&cell: &Cell| view.aim(self.me, &Usage::new(means, Some(cell.into()))).is_ok();
        let burns = |cell: Cell| {
            view.hazards_met(self.me, None, cell)
                .map(|zone| self.contact_damage(zone, self.me))
                .sum()
        };
        view.map
            .cells_around(self.here, reach)
            .filter(lands)
            .map(|cell| (cell, burns(cell)))
            .collect()
    }

    /// The view as it would be once this unit had got to `stand`.
    pub(super) fn supposing(&self, stand: &Stand) -> View<'_> {
        let mut view = self.view.clone();
        let me = &mut view.units[self.me.id.0];
        me.at = Some(stand.cell);
        match stand.way {
            Way::Stay => {}
            Way::Walk(travel) => view.turn.to_mut().budget.walked = travel,
            Way::Teleport(means, time) => {
                if let Some((mode, score)) = self.view.mode(self.me.id, means) {
                    me.pool.left = me.pool.left - *mode.cost.at(score);
                }
                let budget = &mut view.turn.to_mut().budget;
                budget.teleported = true;
                budget.spend(time);
            }
        }
        view
    }
}
