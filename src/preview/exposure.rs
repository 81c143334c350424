//! What it would mean to stand in a cell: whom a unit would see, its cover, and who could get at it.

use super::Odds;
use crate::{
    content::{Focus, Mode, Score},
    grid::{Cell, Cover, Footprint, Length},
    rules::{Budget, Command, UnitId, UnitView, View, cover, pace, senses, usage},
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
    pub place: Footprint,
    pub is_seen: bool,
    /// That which the cell gives against it.
    pub cover: Cover,
    pub threat: ThreatLevel,
}

impl EnemyThreat {
    /// One for each enemy whose place is known, with the unit's top left in `cell`.
    pub fn all_from(view: &View, unit: UnitId, cell: Cell) -> Vec<Self> {
        let mut there = view.clone();
        there.units[unit.0].at = Some(cell);
        there.turn.to_mut().budget = Budget::default();
        let enemy_threat = |enemy: &UnitView| {
            Some(Self {
                unit: enemy.id,
                place: enemy.footprint()?,
                is_seen: senses::sees_unit(&there, there.unit(unit), there.unit(enemy.id)),
                cover: cover::of_unit(&there, enemy, there.unit(unit)),
                threat: threat(&there, enemy, there.unit(unit).footprint()?),
            })
        };
        there.enemies_of(unit).filter_map(enemy_threat).collect()
    }
}

/// `view` has a whole turn's budget.
fn threat(view: &View, enemy: &UnitView, target: Footprint) -> ThreatLevel {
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
            let body = enemy.body.size.at(from);
            let (nearest, cell) = body.nearest_pair(target);
            let is_open = |(from, to): (Cell, Cell)| {
                if mode.reach(score) == Length::ZERO {
                    map.can_touch(from, to)
                } else {
                    map.wall_cover(from, to) != Cover::Total
                }
            };
            !body.overlaps(target)
                && map.grid.in_range(nearest, cell.into(), mode.reach(score))
                && walks.travel_to(from).is_some_and(|walk| map.grid.affords(walk, allowance))
                && body.pairs(target).any(is_open)
        };
        match walks.reached().iter().copied().find(strikes) {
            None => ThreatLevel::OutOfReach,
            from if from == enemy.at => ThreatLevel::InRange,
            Some(_) => ThreatLevel::AfterMoving,
        }
    };
    modes.filter(|_| enemy.can_act()).map(by_mode).max().unwrap_or(ThreatLevel::OutOfReach)
}

/// Names the known enemies who would be offered a shot during a walk. `odds` are those of `command`.
pub fn overwatch_warning(view: &View, command: &Command, odds: &Odds) -> Option<String> {
    let walker = view.actor().ok().filter(|_| matches!(command, Command::Move(_)))?;
    let may_fire = |enemy: &&UnitView| {
        enemy.is_on_overwatch
            && odds.of_unit(enemy.id).is_some_and(|own| own.chance(|result| result.may_react) > 0.0)
    };
    let names: Vec<&str> =
        view.enemies_of(walker.id).filter(may_fire).map(|enemy| enemy.name()).collect();
    (!names.is_empty()).then(|| format!("{} may attack from overwatch.", names.join(" and ")))
}
