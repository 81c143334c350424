//! What units see, and what their powers sense.

use super::{UnitView, View};
use crate::{
    content::{Ability, Gift, Sense, SideId},
    grid::{Cell, Door, Length, Segment},
    rules::{Modifier, Why, state::*},
};

impl<'a> View<'a> {
    /// A blinded unit looks only at its neighbours.
    pub(in crate::rules) fn eye_for(&self, unit: &UnitView, cell: Cell) -> Option<Cell> {
        unit.stands_at().filter(|from| from.touches(cell) || !unit.lacks(Ability::Sight))
    }

    pub fn sees_cell(&self, unit: &UnitView, cell: Cell) -> bool {
        self.eye_for(unit, cell).is_some_and(|from| self.map.sees_cell(from, cell))
    }

    pub fn sees_occupant(&self, unit: &UnitView, cell: Cell) -> bool {
        self.eye_for(unit, cell).is_some_and(|from| self.map.sees_occupant(from, cell))
            && (self.lasting.is_empty()
                || !self.standing_at(cell).is_some_and(|other| self.is_deceived(unit, other)))
    }

    /// Whether an illusion hides `unit` from `watcher`. None works on a neighbour.
    pub(in crate::rules) fn is_deceived(&self, watcher: &UnitView, unit: &UnitView) -> bool {
        let Some((from, to)) = watcher
            .at
            .zip(unit.at)
            .filter(|(from, to)| watcher.opposes(unit) && !from.touches(*to))
        else {
            return false;
        };
        let screens = |zone: &LastingView| {
            let height = watcher.height.midpoint(unit.height);
            zone.screen.is_some()
                && self.unit(zone.sustained.caster).opposes(watcher)
                && Segment::between(from, to)
                    .crossed_cells()
                    .any(|cell| cell != from && zone.holds(cell, height))
        };
        unit.traits.has(&Gift::Invisible) || self.lasting.iter().any(screens)
    }

    fn powers_of(&self, side: SideId) -> impl Iterator<Item = (&UnitView<'a>, &LastingView<'a>)> {
        let with_casters =
            self.lasting.iter().map(|lasting| (self.unit(lasting.sustained.caster), lasting));
        with_casters.filter(move |(caster, _)| caster.team() == side)
    }

    /// The cells from which a side could be looking at `cell`: its units', and its astral forms'.
    pub(in crate::rules) fn eyes(&self, side: SideId, cell: Cell) -> impl Iterator<Item = Cell> {
        let own = self
            .units
            .iter()
            .filter(move |unit| unit.team() == side)
            .filter_map(move |unit| self.eye_for(unit, cell));
        own.chain(self.astral_eyes(side, cell))
    }

    pub(in crate::rules) fn astral_eyes(
        &self,
        side: SideId,
        cell: Cell,
    ) -> impl Iterator<Item = Cell> {
        self.powers_of(side).filter_map(move |(caster, lasting)| {
            lasting
                .astral
                .filter(|form| self.is_in_range(caster, cell, 0, form.range))
                .map(|form| form.at)
        })
    }

    /// Whether a side sees a cell now, or the face of one that is solid.
    pub fn shows_cell(&self, side: SideId, cell: Cell) -> bool {
        let map = self.map;
        self.eyes(side, cell).any(|eye| {
            if map.has_room(cell) {
                map.sees_cell(eye, cell)
            } else {
                map.has_line_to_face(&map.samples(eye), cell)
            }
        })
    }

    pub(in crate::rules) fn shows_door(&self, side: SideId, door: Door) -> bool {
        self.eyes(side, self.map.door_middle(door).cell())
            .any(|eye| self.map.has_line_to_door(eye, door))
    }

    /// Whether a side would see a unit that stood in `cell`.
    pub fn watches(&self, side: SideId, cell: Cell) -> bool {
        self.eyes(side, cell).any(|eye| self.map.sees_occupant(eye, cell))
            || self.sensors(side).any(|(caster, sensor)| {
                sensor.what == Sense::Sight && self.sensor_reaches(caster, sensor, cell, 0)
            })
    }

    /// Whether a side has ever seen a cell, for a power that needs it to have.
    pub fn has_seen(&self, side: SideId, cell: Cell) -> bool {
        self.knowledge_of(side)
            .vantages
            .iter()
            .any(|(map, eyes)| eyes.iter().any(|&eye| map.sees_cell(eye, cell)))
    }

    pub(in crate::rules) fn sensors(
        &self,
        side: SideId,
    ) -> impl Iterator<Item = (&UnitView<'a>, &'a Sensor)> {
        self.powers_of(side).filter_map(|(caster, lasting)| Some((caster, lasting.sensor?)))
    }

    /// Range, counting height. The eight neighbours are always in it, unless far above or below.
    pub fn is_in_range(&self, from: &UnitView, cell: Cell, height: i32, range: Length) -> bool {
        let rise = (from.height - height).abs();
        from.at.is_some_and(|at| {
            (at.touches(cell) && rise < ALOFT)
                || self.map.table.within_rising(
                    at.into(),
                    cell.into(),
                    Length::yards(rise.into()),
                    range,
                )
        })
    }

    /// Whether a psionic sense of this range reaches a cell: it passes any wall but gold.
    pub fn mind_reaches(&self, from: &UnitView, cell: Cell, height: i32, range: Length) -> bool {
        self.is_in_range(from, cell, height, range)
            && from.at.is_some_and(|at| !self.map.has_gold_between(at, cell))
    }

    pub(in crate::rules) fn sensor_reaches(
        &self,
        caster: &UnitView,
        sensor: &Sensor,
        cell: Cell,
        height: i32,
    ) -> bool {
        let shielded = || {
            caster.at.is_some_and(|at| {
                !self.barriers_between((at, caster.height), (cell, height)).is_empty()
            })
        };
        self.mind_reaches(caster, cell, height, sensor.range)
            && !(sensor.what == Sense::Sight && shielded())
    }

    /// Whether a sensor is open to a unit, and reaches it.
    pub(in crate::rules) fn sensor_touches(
        &self,
        caster: &UnitView,
        sensor: &Sensor,
        unit: &UnitView,
    ) -> bool {
        sensor.only.is_none_or(|only| only == unit.id)
            && unit
                .stands_at()
                .is_some_and(|at| self.sensor_reaches(caster, sensor, at, unit.height))
    }

    pub(super) fn ignores_partial_cover(&self, attacker: &UnitView, target: &UnitView) -> bool {
        let mut sensors = self.sustained_by(attacker.id).filter_map(|lasting| lasting.sensor);
        sensors.any(|sensor| {
            sensor.what == Sense::Sight && self.sensor_touches(attacker, sensor, target)
        })
    }

    /// Whether `caster` can use a power on a cell that it has no line to.
    pub(super) fn reaches_unsighted(&self, caster: &UnitView, cell: Cell, height: i32) -> bool {
        let range = caster.traits.gift(|gift, score| {
            if let Gift::Unsighted(range) = gift { Some(*range.at(score)) } else { None }
        });
        range.is_some_and(|range| self.mind_reaches(caster, cell, height, range))
    }

    /// What an attacker gains from a linked friend who sees the target.
    pub(super) fn link_bonus(&self, attacker: &UnitView, target: &UnitView) -> Option<Modifier> {
        let links = self.powers_of(attacker.team()).filter_map(|(caster, lasting)| {
            let sensor =
                lasting.sensor.filter(|sensor| sensor.link != 0 && caster.id != attacker.id)?;
            (self.sensor_touches(caster, sensor, attacker)
                && self.sees_occupant(caster, target.at?))
            .then_some(Modifier { why: Why::Power(lasting.sustained.power), amount: sensor.link })
        });
        links.max_by_key(|link| link.amount)
    }
}
