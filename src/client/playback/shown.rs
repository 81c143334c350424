//! A fight as far as its events have been told.

use bevy::math::Vec2;

use crate::{
    art::middle_of,
    content::{Awareness, Condition, PowerId, Psi},
    grid::{Cell, Footprint},
    preview::zone_harm,
    rules::{EffectId, Event, Fate, LastingView, ThingId, UnitId, UnitOrThing, UnitView, View},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Seen,
    /// Its place is known, but it is not seen.
    Sensed,
    /// This is only where it was last known to be.
    Remembered,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ShownUnit {
    pub place: Option<Footprint>,
    pub presence: Presence,
    /// In yards.
    pub height: i32,
    pub hp: i32,
    pub psi: Psi,
    pub is_down: bool,
    pub is_on_overwatch: bool,
    pub conditions: Vec<Condition>,
}

/// Where the viewer knows, or last knew, a standing unit to be.
pub fn known_place(unit: &UnitView) -> Option<Footprint> {
    unit.sighting.place.filter(|_| unit.stands()).map(|cell| unit.body.size.at(cell))
}

impl ShownUnit {
    fn of(unit: &UnitView) -> Self {
        let known = known_place(unit);
        let (place, presence) = match unit.sighting.awareness {
            _ if unit.is_seen() => (unit.footprint(), Presence::Seen),
            Awareness::Sensed => (known, Presence::Sensed),
            _ => (known, Presence::Remembered),
        };
        Self {
            place,
            presence,
            height: unit.height,
            hp: unit.health.hp,
            psi: unit.pool.left,
            is_down: !unit.stands(),
            is_on_overwatch: unit.is_on_overwatch,
            conditions: unit.traits.conditions.iter().collect(),
        }
    }
}

/// How a lasting power's cells are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZoneLook {
    Barrier,
    /// Of fire or lightning.
    Wall,
    Storm,
    Phantom,
    Foretold,
    /// A wall of ice or stone, which is part of the map.
    Solid,
}

/// A lasting power.
#[derive(Clone, Debug, PartialEq)]
pub struct ShownZone {
    pub id: EffectId,
    pub power: PowerId,
    pub caster: UnitId,
    pub bearers: Vec<UnitId>,
    pub cells: Vec<Cell>,
    pub look: ZoneLook,
    /// What a barrier has left.
    pub soak: Option<i32>,
    /// What it does to those in it, and when.
    pub harm: Option<String>,
    pub decoys: i32,
    /// The thing that it holds.
    pub thing: Option<ThingId>,
    pub astral_form: Option<Cell>,
}

impl ShownZone {
    fn of(view: &View, lasting: &LastingView) -> Self {
        Self {
            id: lasting.id(),
            power: lasting.sustained.power,
            caster: lasting.sustained.caster,
            bearers: lasting.subjects().collect(),
            cells: match lasting.solid {
                Some(solid) => solid.0.iter().map(|&(cell, _)| cell).collect(),
                None => lasting.area.map(|area| area.cells().to_vec()).unwrap_or_default(),
            },
            look: match lasting {
                LastingView { soak: Some(_), .. } => ZoneLook::Barrier,
                LastingView { solid: Some(_), .. } => ZoneLook::Solid,
                LastingView { ticking: Some(_), .. } => ZoneLook::Storm,
                LastingView { concealment: Some(_), .. } => ZoneLook::Phantom,
                LastingView { delayed: Some(_), .. } => ZoneLook::Foretold,
                _ => ZoneLook::Wall,
            },
            harm: zone_harm(view, lasting),
            soak: lasting.soak.map(|soak| soak.left),
            decoys: lasting.attached.map_or(0, |attached| attached.decoys),
            thing: lasting.carrying.and_then(|carrying| match carrying.load {
                UnitOrThing::Thing(thing) => Some(thing),
                UnitOrThing::Unit(_) => None,
            }),
            astral_form: lasting.astral.map(|form| form.at),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shown {
    pub units: Vec<ShownUnit>,
    pub things: Vec<Option<Footprint>>,
    pub zones: Vec<ShownZone>,
    pub active: Option<UnitId>,
    pub round: u32,
}

impl Shown {
    pub fn of(view: &View) -> Self {
        Self {
            units: view.units.iter().map(ShownUnit::of).collect(),
            things: view.things.iter().map(|thing| thing.footprint()).collect(),
            zones: view.lasting.iter().map(|lasting| ShownZone::of(view, lasting)).collect(),
            // A unit that began its turn unseen was not announced.
            active: view
                .active()
                .filter(|unit| unit.is_seen() && view.turn.round > 0)
                .map(|unit| unit.id),
            round: view.turn.round,
        }
    }

    /// `None` for a unit that is not seen.
    pub fn place(&self, unit: UnitId) -> Option<Footprint> {
        self.units.get(unit.0).filter(|unit| unit.presence == Presence::Seen)?.place
    }

    pub fn middle(&self, unit: UnitId) -> Option<Vec2> {
        self.place(unit).map(middle_of)
    }

    pub(super) fn add_arrivals(&mut self, view: &View) {
        self.units.extend(view.units.iter().skip(self.units.len()).map(ShownUnit::of));
        self.things.resize(view.things.len(), None);
    }

    /// What an event leaves out is made good when the last has been told.
    pub(super) fn follow(&mut self, view: &View, event: &Event) {
        let place = |unit: UnitId, cell: Cell| Some(view.unit(unit).body.size.at(cell));
        match *event {
            Event::RoundBegan { round } => self.round = round,
            Event::TurnBegan { unit } => {
                self.active = Some(unit).filter(|&unit| unit != UnitId::SOMEONE)
            }
            Event::Spotted { unit, at } => {
                self.units[unit.0] = ShownUnit {
                    place: place(unit, at),
                    presence: Presence::Seen,
                    is_down: false,
                    ..ShownUnit::of(view.unit(unit))
                }
            }
            Event::LostSight { unit } => self.units[unit.0].presence = Presence::Remembered,
            Event::KeepsWatch { unit } => self.units[unit.0].is_on_overwatch = true,
            Event::Moved { unit, from, ref path, .. } => {
                let shown = &mut self.units[unit.0];
                (shown.place, shown.presence) =
                    (place(unit, *path.last().unwrap_or(&from)), Presence::Seen);
            }
            Event::Climbed { unit, height } => self.units[unit.0].height = height,
            Event::Fell { unit, .. } => self.units[unit.0].height = 0,
            Event::Downed { unit, fate } => {
                let shown = &mut self.units[unit.0];
                (shown.is_down, shown.height) = (true, 0);
                shown.place.take_if(|_| matches!(fate, Fate::Fallen | Fate::Escaped));
            }
            Event::Handled { thing, .. } => self.things[thing.0] = view.thing(thing).footprint(),
            Event::ThingMoved { thing, from, ref path } => {
                self.things[thing.0] =
                    Some(view.thing(thing).size.at(*path.last().unwrap_or(&from)))
            }
            Event::Paid { unit, left, .. }
            | Event::Opposed { unit, left, .. }
            | Event::Regained { unit, left, .. }
            | Event::Drained { unit, left, .. } => self.units[unit.0].psi = left,
            Event::Damaged { unit, hp, .. }
            | Event::Bled { unit, hp, .. }
            | Event::Healed { unit, hp, .. } => self.units[unit.0].hp = hp,
            Event::Afflicted { unit, condition } => self.units[unit.0].conditions.push(condition),
            Event::Recovered { unit, condition } => {
                self.units[unit.0].conditions.retain(|&other| other != condition)
            }
            Event::Sustained { effect, .. } => {
                self.zones.retain(|zone| zone.id != effect);
                self.zones.extend(view.effect(effect).map(|lasting| ShownZone::of(view, lasting)));
            }
            Event::Soaked { effect, left, .. } => {
                for zone in self.zones.iter_mut().filter(|zone| zone.id == effect) {
                    zone.soak = Some(left);
                }
            }
            Event::Ended { effect, .. } => self.zones.retain(|zone| zone.id != effect),
            _ => {}
        }
    }
}
