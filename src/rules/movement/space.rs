//! A unit or a thing as a body in space, and what is in its way. Steps, pushes, hauls and rolls all ask here.

use smallvec::SmallVec;

use crate::{
    content::UnitId,
    grid::{Cell, Footprint},
    rules::{
        ThingId,
        powers::zones,
        state::{ALOFT, LastingView, UnitOrThing},
        view::{fight::View, unit::UnitView},
    },
};

/// A body where it is, or where it might be.
#[derive(Clone, Copy, Debug)]
pub struct Placed {
    pub load: UnitOrThing,
    pub place: Footprint,
    /// In yards. It fills the two above that.
    pub height: i32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstruction {
    /// Terrain, a prop, a barrier or the edge of the map, in this cell.
    Wall(Cell),
    Units(SmallVec<[UnitId; 2]>),
}

impl Placed {
    /// `None` for a unit that is down, and for whatever is off the map.
    pub fn of(view: &View, load: UnitOrThing) -> Option<Self> {
        match load {
            UnitOrThing::Unit(unit) => Self::unit(view.unit(unit)),
            UnitOrThing::Thing(thing) => {
                view.thing(thing).footprint().map(|place| Self { load, place, height: 0 })
            }
        }
    }

    #[inline]
    pub fn unit(unit: &UnitView) -> Option<Self> {
        unit.stands_at().map(|at| Self::unit_at(unit, at))
    }

    #[inline]
    pub fn unit_at(unit: &UnitView, at: Cell) -> Self {
        Self { load: UnitOrThing::Unit(unit.id), place: unit.body.size.at(at), height: unit.height }
    }

    /// One that is not in the fight.
    pub fn newcomer(place: Footprint) -> Self {
        Self { load: UnitOrThing::Unit(UnitId::SOMEONE), place, height: 0 }
    }

    /// With its top left cell in `at`.
    #[inline]
    pub fn at(self, at: Cell) -> Self {
        Self { place: self.place.size().at(at), ..self }
    }

    pub fn on_the_ground(self) -> Self {
        Self { height: 0, ..self }
    }

    pub fn is_aloft(self) -> bool {
        self.height >= ALOFT
    }

    pub fn is_level_with(self, unit: &UnitView) -> bool {
        (self.height - unit.height).abs() < ALOFT
    }

    /// Only an item takes up no room.
    pub fn is_bulky(self, view: &View) -> bool {
        !matches!(self.load, UnitOrThing::Thing(thing) if !view.thing(thing).bulky)
    }

    /// The other standing units in its cells, at any height. No two may stay in one cell.
    #[inline]
    pub fn units_over<'s, 'a>(self, view: &'s View<'a>) -> impl Iterator<Item = &'s UnitView<'a>> {
        view.units.iter().filter(move |unit| {
            unit.footprint().is_some_and(|place| place.overlaps(self.place))
                && unit.stands()
                && self.load != UnitOrThing::Unit(unit.id)
        })
    }

    pub fn is_alone(self, view: &View) -> bool {
        self.units_over(view).next().is_none()
    }

    /// A cell that it shares with another prop, unless it is above those.
    #[inline]
    pub fn prop_met(self, view: &View) -> Option<Cell> {
        let mut props = (0..)
            .map(ThingId)
            .zip(&view.things)
            .filter(|&(id, _)| !self.is_aloft() && self.load != UnitOrThing::Thing(id));
        props
            .find_map(|(_, prop)| prop.filled().filter(|place| place.overlaps(self.place)))
            .map(|place| place.nearest_pair(self.place).0)
    }

    pub fn is_over_a_pit(self, view: &View) -> bool {
        view.map.swallows(self.place)
    }

    /// Whether any of it would cross the edge of a barrier on the way to `to`, other than out of one that it `may_leave`.
    #[inline]
    pub fn is_fenced(
        self,
        view: &View,
        to: Self,
        may_leave: impl Fn(&LastingView) -> bool,
    ) -> bool {
        zones::barriers(view).any(|barrier| {
            self.place.steps_to(to.place.first).any(|(from, next)| {
                let inside = barrier.holds(from, self.height);
                inside != barrier.holds(next, to.height) && !(inside && may_leave(barrier))
            })
        })
    }

    /// The cell in which terrain or a prop stops one step.
    #[inline]
    pub fn solid_met(self, view: &View, to: Cell) -> Option<Cell> {
        let prop = || self.at(to).prop_met(view).filter(|_| self.is_bulky(view));
        view.map.stops_body(self.place, to, self.is_aloft()).or_else(prop)
    }

    /// What stops one step that it does not make by itself. It may pass over a pit, and over or under a unit.
    pub fn obstruction(self, view: &View, to: Cell) -> Option<Obstruction> {
        let next = self.at(to);
        if let Some(cell) =
            self.solid_met(view, to).or_else(|| self.is_fenced(view, next, |_| false).then_some(to))
        {
            return Some(Obstruction::Wall(cell));
        }
        let hit: SmallVec<_> = next
            .units_over(view)
            .filter(|unit| self.is_level_with(unit))
            .map(|unit| unit.id)
            .collect();
        (!hit.is_empty() && self.is_bulky(view)).then_some(Obstruction::Units(hit))
    }
}
