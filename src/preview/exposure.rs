//! What it would mean to stand in a cell: whom a unit would see, its cover, and who could get at it.

use crate::{
    content::{Focus, Mode, Score},
    grid::{Cell, Cover, Length},
    rules::{Budget, UnitId, UnitView, View, cover, pace, senses, usage},
};

/// How soon an enemy could strike, by what is known of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ThreatLevel {
    OutOfReach,
    AfterMoving,
    InRange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EnemyThreat {
    pub unit: UnitId,
    pub at: Cell,
    pub is_seen: bool,
    /// That which the cell gives against it.
    pub cover: Cover,
    pub threat: ThreatLevel,
}

impl EnemyThreat {
    /// One for each enemy whose place is known.
    pub fn all_from(view: &View, unit: UnitId, cell: Cell) -> Vec<Self> {
        let mut there = view.clone();
        there.units[unit.0].at = Some(cell);
        there.turn.to_mut().budget = Budget::default();
        let enemy_threat = |enemy: &UnitView| {
            let at = enemy.at?;
            Some(Self {
                unit: enemy.id,
                at,
                is_seen: senses::sees_unit(&there, there.unit(unit), there.unit(enemy.id)),
                cover: cover::between(&there, at, cell),
                threat: threat(&there, enemy, cell),
            })
        };
        there.enemies_of(unit).filter_map(enemy_threat).collect()
    }
}

/// `view` has a whole turn's budget.
fn threat(view: &View, enemy: &UnitView, cell: Cell) -> ThreatLevel {
    let (map, walks) = (view.map, pace::walks(view, enemy));
    let modes = view.means_of(enemy.id).filter_map(|means| {
        view.mode(enemy.id, means).filter(|&usable| {
            usable.0.is_hostile() && usage::least_cost(enemy, means, usable) <= enemy.pool.left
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
                && map.grid.in_range(from, cell.into(), mode.reach(score))
                && walks.travel_to(from).is_some_and(|walk| map.grid.affords(walk, allowance))
                && if mode.reach(score) == Length::ZERO {
                    map.can_touch(from, cell)
                } else {
                    map.wall_cover(from, cell) != Cover::Total
                }
        };
        match walks.reached().iter().copied().find(strikes) {
            None => ThreatLevel::OutOfReach,
            from if from == enemy.at => ThreatLevel::InRange,
            Some(_) => ThreatLevel::AfterMoving,
        }
    };
    modes.filter(|_| enemy.can_act()).map(by_mode).max().unwrap_or(ThreatLevel::OutOfReach)
}
