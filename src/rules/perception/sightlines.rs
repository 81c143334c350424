//! Who sees whom, kept from one look to the next so that only what has moved is looked at again.

use bevy::ecs::prelude::*;

use super::memory;
use crate::{
    content::{Ability, Awareness, Gift, SideId, UnitId},
    grid::{Cell, Lines, Map, Terrain},
    rules::{
        state::{Knowledge, LastingView, Sighting},
        view::{fight::View, unit::UnitView},
    },
};

/// All of a unit that decides what it sees and where it is seen.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Eye {
    at: Option<Cell>,
    stands: bool,
    is_blinded: bool,
    team: SideId,
}

impl Eye {
    fn of(unit: &UnitView) -> Self {
        Self {
            at: unit.at,
            stands: unit.stands(),
            is_blinded: unit.lacks(Ability::Sight),
            team: unit.team(),
        }
    }

    /// Whether it sees `cell`, whose `lines` these are, on behalf of `side`.
    #[inline(always)]
    fn sees(&self, side: SideId, cell: Cell, is_dark: bool, lines: &Lines) -> bool {
        let Self { at: Some(at), stands: true, is_blinded, team } = *self else { return false };
        team == side && (!(is_dark || is_blinded) || at.touches(cell)) && lines.sees(at)
    }
}

#[derive(Resource, Default)]
pub struct Sightlines {
    /// The state of the map at the last look.
    map: Option<u64>,
    /// No unit is large, and there are no senses or illusions. Otherwise every look starts afresh.
    is_simple: bool,
    eyes: Vec<Eye>,
    /// The units that each side commands.
    teams: Vec<Vec<UnitId>>,
    /// The units whose eyes have changed since the last look: as a list, and for each unit and each side.
    moved: Vec<UnitId>,
    has_moved: Vec<bool>,
    side_has_moved: Vec<bool>,
    /// For each side and unit, who of the side saw it last.
    spotters: Vec<Option<UnitId>>,
    to_look_for: Vec<UnitId>,

    /// How many skills all units have. It only grows, so it shows when one has been learnt.
    skills: usize,
    /// Some unit [`memory::needs_vantages`].
    keeps_vantages: bool,
}

impl Sightlines {
    pub fn begin_look(&mut self, view: &View, knowledge: &Knowledge) {
        let has_senses_or_illusions = |power: &LastingView| {
            power.sensor.is_some() || power.astral.is_some() || power.concealment.is_some()
        };
        let (mut skills, mut is_simple) = (
            0,
            !view.lasting.iter().any(has_senses_or_illusions)
                && knowledge.0.iter().all(|known| known.findings.is_empty()),
        );
        let mut is_new =
            self.map != Some(view.map.state_number()) || self.eyes.len() != view.units.len();
        self.forget_moves();
        for unit in &view.units {
            skills += unit.powers.skills.len();
            is_simple &= !unit.traits.has(&Gift::Invisible) && !unit.is_large();
            if !is_new && self.eyes[unit.id.0] != Eye::of(unit) {
                is_new = self.eyes[unit.id.0].team != unit.team();
                self.note_move(unit);
            }
        }
        if is_new || !(self.is_simple && is_simple) {
            self.begin_afresh(view);
        }
        self.is_simple = is_simple;
        if skills != self.skills {
            self.skills = skills;
            self.keeps_vantages = view.units.iter().any(|unit| memory::needs_vantages(view, unit));
        }
    }

    fn forget_moves(&mut self) {
        while let Some(unit) = self.moved.pop() {
            (self.has_moved[unit.0], self.side_has_moved[self.eyes[unit.0].team.0]) =
                (false, false);
        }
    }

    fn note_move(&mut self, unit: &UnitView) {
        (self.eyes[unit.id.0], self.has_moved[unit.id.0], self.side_has_moved[unit.team().0]) =
            (Eye::of(unit), true, true);
        self.moved.push(unit.id);
    }

    fn begin_afresh(&mut self, view: &View) {
        let (units, sides) = (view.units.len(), view.scenario.sides.len());
        (self.map, self.eyes, self.moved) = (
            Some(view.map.state_number()),
            view.units.iter().map(Eye::of).collect(),
            (0..units).map(UnitId).collect(),
        );
        (self.has_moved, self.side_has_moved) = (vec![true; units], vec![true; sides]);
        self.spotters.resize(units * sides, None);
        self.teams.resize(sides, Vec::new());
        self.teams.iter_mut().for_each(Vec::clear);
        for unit in &view.units {
            self.teams[unit.team().0].push(unit.id);
        }
    }

    pub fn is_simple(&self) -> bool {
        self.is_simple
    }

    /// Whether nothing of the last look is taken for granted.
    pub fn is_afresh(&self) -> bool {
        self.moved.len() == self.eyes.len()
    }

    pub fn keeps_vantages(&self) -> bool {
        self.keeps_vantages
    }

    /// Lists the units that a side has to look for again: those that have moved, and those whose
    /// sightings may have changed since one of its own has.
    #[inline]
    pub fn list_units_to_look_for(
        &mut self,
        side: SideId,
        sightings: &[Sighting],
        mover: Option<&Lines>,
    ) {
        for &unit in &self.moved {
            self.to_look_for.push(unit);
        }
        if !self.side_has_moved[side.0] {
            return;
        }
        let spotters = &self.spotters[side.0 * self.eyes.len()..];
        for (unit, ((sighting, spotter), eye)) in
            sightings.iter().zip(spotters).zip(&self.eyes).enumerate()
        {
            let may_have_changed = match mover {
                _ if sighting.awareness == Awareness::Seen => {
                    spotter.is_some_and(|spotter| self.has_moved[spotter.0])
                }
                Some(lines) => {
                    eye.at.is_some_and(|at| lines.sees(at))
                        || sighting
                            .place
                            .is_some_and(|place| Some(place) != eye.at && lines.sees(place))
                }
                None => true,
            };
            if may_have_changed && !self.has_moved[unit] {
                self.to_look_for.push(UnitId(unit));
            }
        }
    }

    pub fn next_to_look_for(&mut self) -> Option<UnitId> {
        self.to_look_for.pop()
    }

    /// The lines from the one unit that has moved, if only one has.
    pub fn mover<'m>(&self, map: &'m Map) -> Option<Lines<'m>> {
        let [unit] = self.moved[..] else { return None };
        Some(map.lines(self.eyes[unit.0].at.filter(|_| self.is_simple)?))
    }

    /// Whether anyone of `side` sees `unit`, which is in `cell`.
    #[inline]
    pub fn spots(&mut self, view: &View, side: SideId, unit: UnitId, cell: Cell) -> bool {
        let place = side.0 * self.eyes.len() + unit.0;
        self.spotters[place] = self.watcher(view, side, unit, self.spotters[place], cell);
        self.spotters[place].is_some()
    }

    /// Whether anyone of `side` sees the `cell` in which `unit` is remembered to be.
    #[inline]
    pub fn watches(&self, view: &View, side: SideId, unit: UnitId, cell: Cell) -> bool {
        self.watcher(view, side, unit, None, cell).is_some()
    }

    fn watcher(
        &self,
        view: &View,
        side: SideId,
        unit: UnitId,
        last: Option<UnitId>,
        cell: Cell,
    ) -> Option<UnitId> {
        let (lines, is_dark) =
            (view.map.lines(cell), view.map.terrain(cell) == Some(Terrain::Darkness));
        if last.is_some_and(|last| self.eyes[last.0].sees(side, cell, is_dark, &lines)) {
            return last;
        }
        // What nobody saw before, only someone who has moved can see now.
        let is_old_news = last.is_none() && !self.has_moved[unit.0];
        let watchers = if is_old_news { &self.moved } else { &self.teams[side.0] };
        watchers
            .iter()
            .find(|watcher| self.eyes[watcher.0].sees(side, cell, is_dark, &lines))
            .copied()
    }
}
