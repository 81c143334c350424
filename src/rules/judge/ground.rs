//! The map with units, props and zones on it: cover, barriers, hazards and free cells.

use super::{UnitView, View};
use crate::{
    content::Effect,
    grid::{Cell, Cover, Footing, Spot},
    rules::{EffectId, LastingView, Refusal, UnitId, refusal::require},
};

/// A cell, and a height over it in yards.
pub type Perch = (Cell, i32);

impl<'a> View<'a> {
    /// The cover of whoever is in `target`, from walls and from things.
    pub fn cover(&self, attacker: Cell, target: Cell) -> Cover {
        self.with_things(self.map.wall_cover(attacker, target), attacker.into(), target)
    }

    pub fn with_things(&self, from_walls: Cover, from: Spot, target: Cell) -> Cover {
        self.with_things_but(UnitId::SOMEONE, from_walls, from, target)
    }

    /// As [`Self::with_things`], with one unit taken to be out of the way.
    pub fn with_things_but(
        &self,
        absent: UnitId,
        from_walls: Cover,
        from: Spot,
        target: Cell,
    ) -> Cover {
        if from_walls != Cover::None {
            return from_walls;
        }
        let is_between = |cell: Cell| from.passes_through(target, cell);
        let (mut high, mut bodies) = (false, false);
        for (unit, at) in self.units.iter().filter_map(|unit| Some((unit, unit.stands_at()?))) {
            if unit.is_aloft() {
                high |= at == target || from == at.into();
            } else {
                bodies |= is_between(at) && unit.id != absent;
            }
        }
        let props =
            || self.things.iter().any(|thing| thing.bulky && thing.at().is_some_and(is_between));
        let mut screens =
            self.lasting.iter().filter_map(|zone| zone.area.filter(|area| area.gives_cover));
        // Only a wall of fire or lightning stands high enough to screen someone in the air.
        let sheltered = (!high
            && (bodies || self.map.has_obstacle_between(from, target) || props()))
            || screens.any(|area| area.cells_between(from, target).next().is_some());
        if sheltered { Cover::Half } else { Cover::None }
    }

    pub fn barriers(&self) -> impl Iterator<Item = &LastingView<'a>> {
        self.lasting.iter().filter(|lasting| lasting.soak.is_some())
    }

    /// The barriers whose edge lies between two places, those around `from` first.
    #[inline(always)]
    pub fn barriers_between(&self, from: Perch, to: Perch) -> Vec<EffectId> {
        if from == to || self.barriers().next().is_none() {
            Vec::new()
        } else {
            self.barriers_crossed(from, to)
        }
    }

    fn barriers_crossed(&self, from: Perch, to: Perch) -> Vec<EffectId> {
        let (mut barriers, mut around) = (Vec::new(), 0);
        for (id, area) in self.barriers().filter_map(|barrier| Some((barrier.id(), barrier.area?)))
        {
            match (area.holds(from.0, from.1), area.holds(to.0, to.1)) {
                (true, true) => {}
                (true, false) => {
                    barriers.insert(around, id);
                    around += 1;
                }
                (false, true) => barriers.push(id),
                (false, false) => barriers.extend(
                    area.cells_between(from.0.into(), to.0)
                        .any(|cell| area.holds(cell, from.1.midpoint(to.1)))
                        .then_some(id),
                ),
            }
        }
        barriers
    }

    /// Whether the edge of a barrier stops anything from being moved between two neighbours.
    pub(in crate::rules) fn is_fenced(&self, from: Perch, to: Perch) -> bool {
        self.barriers().any(|barrier| barrier.holds(from.0, from.1) != barrier.holds(to.0, to.1))
    }

    /// The hazards that would act on a unit coming into `to`, by a step from `from` or otherwise.
    pub fn hazards_met(
        &self,
        unit: &UnitView,
        from: Option<Cell>,
        to: Cell,
    ) -> impl Iterator<Item = &LastingView<'a>> {
        let (unit, height) = (unit.id, unit.height);
        self.lasting.iter().filter(move |zone| {
            zone.solid.is_none()
                && !zone.spares(unit)
                && zone.hazard.is_some_and(|hazard| !hazard.touched.contains(&unit))
                && zone.area.is_some_and(|area| area.is_entered(from.unwrap_or(to), to, height))
        })
    }

    /// The wall of ice that fills a cell.
    pub fn solid_at(&self, cell: Cell) -> Option<&LastingView<'a>> {
        self.lasting.iter().find(|zone| zone.solid.is_some_and(|solid| solid.hp_at(cell).is_some()))
    }

    /// How a step looks to a unit that makes it.
    pub fn footing(&self, unit: &UnitView, from: Cell, to: Cell) -> Footing {
        let fenced = |barrier: &LastingView| {
            let (inside, stays) =
                (barrier.holds(from, unit.height), barrier.holds(to, unit.height));
            inside != stays
                && !(inside && barrier.soak.is_some_and(|soak| soak.enclosed.contains(&unit.id)))
        };
        let passable = || {
            if unit.is_aloft() {
                self.map.lets_fly(from, to)
            } else {
                self.prop_at(to).is_none() && self.map.lets_walk(from, to)
            }
        };
        if self
            .units
            .iter()
            .any(|other| other.at == Some(to) && other.stands() && other.opposes(unit))
            || self.barriers().any(fenced)
            || !passable()
        {
            return Footing::Barred;
        }
        // A hazard acts once a turn, so more steps inside one add nothing.
        let entered =
            self.hazards_met(unit, Some(from), to).filter(|zone| !zone.holds(from, unit.height));
        Footing::Open { harm: entered.map(harm_of).sum() }
    }

    /// Whether someone could be put in a cell: on the ground, or `aloft`.
    pub fn check_free(&self, cell: Cell, aloft: bool) -> Result<(), Refusal> {
        require(self.standing_at(cell).is_none(), Refusal::Occupied)?;
        let room = if aloft {
            self.map.has_room(cell)
        } else {
            self.map.has_footing(cell) && self.prop_at(cell).is_none()
        };
        require(room, Refusal::NoFooting)
    }

    /// The free cells up to `reach` steps from `cell` and on its side of any wall, nearest first.
    pub fn free_cells_near(&self, cell: Cell, reach: i64) -> Vec<Cell> {
        let suits = |&near: &Cell| {
            self.check_free(near, false).is_ok() && self.map.wall_cover(cell, near) != Cover::Total
        };
        let mut cells: Vec<Cell> = self.map.cells_around(cell, reach).filter(suits).collect();
        cells.sort_by_key(|near| near.square_to(cell));
        cells
    }
}

/// Orders hazards by how bad they are: twice their mean damage, and at least 1.
fn harm_of(zone: &LastingView) -> u32 {
    let damage =
        zone.hazard.and_then(|hazard| Effect::first_damage(&hazard.contact, zone.sustained.rank));
    damage.map_or(1, |(dice, _)| dice.least() + dice.most()).max(1).unsigned_abs()
}
