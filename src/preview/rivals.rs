//! What it would mean to stand in a cell: whom a unit would see, its cover, and who could get at it.

use crate::{
    content::{Focus, Mode, Score},
    grid::{Cell, Cover, Length},
    rules::{Budget, UnitId, UnitView, View},
};

/// How soon an enemy could strike, by what is known of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Peril {
    OutOfReach,
    AfterMoving,
    InRange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rival {
    pub unit: UnitId,
    pub at: Cell,
    pub is_seen: bool,
    /// That which the cell gives against it.
    pub cover: Cover,
    pub peril: Peril,
}

impl Rival {
    /// One for each enemy whose place is known.
    pub fn all_from(view: &View, unit: UnitId, cell: Cell) -> Vec<Self> {
        let mut there = view.clone();
        there.units[unit.0].at = Some(cell);
        there.turn.to_mut().budget = Budget::default();
        let rival = |enemy: &UnitView| {
            let at = enemy.at?;
            Some(Self {
                unit: enemy.id,
                at,
                is_seen: there.sees_occupant(there.unit(unit), at),
                cover: there.cover(at, cell),
                peril: peril(&there, enemy, cell),
            })
        };
        there.enemies_of(unit).filter_map(rival).collect()
    }
}

/// `view` has a whole turn's budget.
fn peril(view: &View, enemy: &UnitView, cell: Cell) -> Peril {
    let (map, walks) = (view.map, view.walks(enemy));
    let modes = view.means_of(enemy.id).filter_map(|means| {
        view.mode(enemy.id, means).filter(|&usable| {
            usable.0.is_hostile() && view.least_cost(enemy, means, usable) <= enemy.pool.left
        })
    });
    let by_mode = |(mode, score): (&Mode, Score)| {
        let allowance = match mode.focus {
            Focus::C3 => Length::ZERO,
            Focus::C2 => enemy.speed().half(),
            Focus::C0 | Focus::C1 => enemy.speed(),
        };
        let strikes = |&from: &Cell| {
            from != cell
                && map.table.in_range(from, cell.into(), mode.reach(score))
                && walks.travel_to(from).is_some_and(|walk| map.table.affords(walk, allowance))
                && if mode.reach(score) == Length::ZERO {
                    map.can_touch(from, cell)
                } else {
                    map.wall_cover(from, cell) != Cover::Total
                }
        };
        match walks.reached().iter().copied().find(strikes) {
            None => Peril::OutOfReach,
            from if from == enemy.at => Peril::InRange,
            Some(_) => Peril::AfterMoving,
        }
    };
    modes.filter(|_| enemy.can_act()).map(by_mode).max().unwrap_or(Peril::OutOfReach)
}
