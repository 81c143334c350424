//! Where knockback takes a unit.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Aim, View};
use crate::{
    content::Condition,
    grid::{Cell, Direction, Length, Spot, Terrain, Travel},
    rules::UnitId,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shove {
    pub unit: UnitId,
    pub direction: Direction,
    pub steps: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShoveEnd {
    /// It went the whole way.
    Clear,
    /// Stopped short by terrain, a prop, a barrier or the edge of the map, in this cell.
    Wall(Cell),
    Unit(UnitId),
    Pit,
}

impl View<'_> {
    /// Turns distances into shoves away from an aim's origin, the farthest unit first; or for a
    /// pull towards its caster, the nearest first.
    pub fn shoves(&self, aim: &Aim, pushes: &[(UnitId, Length)]) -> Vec<Shove> {
        let shove = |&(unit, distance): &(UnitId, Length)| {
            self.shove(unit, distance, (aim.origin, aim.from), aim.effects.nature().pulls)
        };
        let mut shoves: Vec<_> = pushes.iter().filter_map(shove).collect();
        shoves.sort_by_key(|&(nearness, shove)| (nearness, shove.unit));
        shoves.into_iter().map(|(_, shove)| shove).collect()
    }

    /// One unit's shove, after what orders it among others.
    pub fn shove(
        &self,
        unit: UnitId,
        distance: Length,
        (origin, caster): (Spot, Cell),
        pulls: bool,
    ) -> Option<(Reverse<i64>, Shove)> {
        let at = Spot::Cell(
            self.unit(unit).stands_at().filter(|_| !self.unit(unit).is(Condition::CARRIED))?,
        );
        let (dx, dy) = if pulls { at.offset_to(caster.into()) } else { origin.offset_to(at) };
        let direction = Direction::nearest((dx, dy))
            .or_else(|| Direction::nearest(Spot::Cell(caster).offset_to(at)))?;
        let fits = |&steps: &u32| {
            self.map.table.affords(Travel::default().plus(steps, direction.is_diagonal()), distance)
        };
        let across_the_map = self.map.width().max(self.map.height()).unsigned_abs();
        let most = if pulls {
            caster.steps_to(at.point().cell()).saturating_sub(1)
        } else {
            across_the_map
        };
        let steps = (1..=most).take_while(fits).last()?;
        Some((
            Reverse((dx * dx + dy * dy) * if pulls { -1 } else { 1 }),
            Shove { unit, direction, steps },
        ))
    }

    /// The cells that a shove would take its unit through, and what ends it.
    pub fn trace(&self, shove: Shove) -> (Vec<Cell>, ShoveEnd) {
        let (unit, mut path) = (self.unit(shove.unit), Vec::new());
        let Some(mut at) = unit.stands_at() else {
            return (path, ShoveEnd::Clear);
        };
        for _ in 0..shove.steps {
            let next = at.step(shove.direction);
            let passable = if unit.is_aloft() {
                self.map.lets_fly(at, next)
            } else {
                self.map.lets_pass(at, next) && self.prop_at(next).is_none()
            };
            if !passable || self.is_fenced((at, unit.height), (next, unit.height)) {
                return (path, ShoveEnd::Wall(next));
            }
            if let Some(other) = self.standing_at(next) {
                return (path, ShoveEnd::Unit(other.id));
            }
            path.push(next);
            if !unit.is_aloft() && self.map.terrain(next) == Some(Terrain::Pit) {
                return (path, ShoveEnd::Pit);
            }
            at = next;
        }
        (path, ShoveEnd::Clear)
    }
}
