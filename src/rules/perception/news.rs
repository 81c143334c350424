//! Telling a side what it can see of each event, and nothing else.

use super::senses;
use crate::{
    content::{Awareness, SideId, UnitId},
    grid::Cell,
    rules::{
        events::{
            event::{Event, GmChange, Motion},
            log::{Log, Watcher},
            roll::{Purpose, Roll},
        },
        view::fight::View,
    },
};

struct Observer<'v> {
    view: &'v View<'v>,
    side: SideId,
    /// For each unit, whether it was seen before the step and after it.
    sight: Vec<(bool, bool)>,
}

pub(crate) fn tell_watchers(view: &View, Log { events, watchers, .. }: &mut Log) {
    for watcher in watchers {
        tell(view, events, watcher);
    }
}

fn tell(view: &View, events: &[Event], watcher: &mut Watcher) {
    watcher.saw.resize(view.units.len(), false);
    let sightings = &view.knowledge_of(watcher.side).sightings;
    let sight = watcher
        .saw
        .iter()
        .zip(sightings)
        .map(|(&saw, sighting)| (saw, sighting.awareness == Awareness::Seen))
        .collect();
    let observer = Observer { view, side: watcher.side, sight };
    watcher.news.extend(
        events[watcher.told..].iter().cloned().filter_map(|event| observer.account_of(event)),
    );
    for (unit, &change) in view.units.iter().zip(&observer.sight) {
        match (change, unit.at) {
            ((false, true), Some(at)) if unit.side() != watcher.side => {
                watcher.news.push(Event::Spotted { unit: unit.id, at })
            }
            ((true, false), _) => watcher.news.push(Event::LostSight { unit: unit.id }),
            _ => {}
        }
    }
    (watcher.told, watcher.saw) =
        (events.len(), observer.sight.iter().map(|&(_, sees)| sees).collect());
}

impl Observer<'_> {
    fn sees(&self, unit: UnitId) -> bool {
        self.sight.get(unit.0).is_some_and(|&(before, after)| before || after)
    }

    fn sees_cell(&self, cell: Cell) -> bool {
        senses::shows_cell(self.view, self.side, cell)
    }

    fn is_own(&self, unit: UnitId) -> bool {
        self.view.unit(unit).team() == self.side
    }

    fn mask(&self, unit: &mut UnitId) {
        if !self.sees(*unit) {
            *unit = UnitId::SOMEONE;
        }
    }

    fn mask_target(&self, target: &mut Option<UnitId>) {
        if let Some(target) = target {
            self.mask(target);
        }
    }

    /// Only the total of an unseen unit's roll shows.
    fn mask_roll(&self, roll: &mut Roll) {
        if !self.sees(roll.unit) {
            *roll = Roll {
                unit: UnitId::SOMEONE,
                dice: Vec::new(),
                dropped: None,
                modifiers: Vec::new(),
                total: roll.total,
            };
        }
    }

    fn account_of(&self, mut event: Event) -> Option<Event> {
        let known = self.view.knowledge_of(self.side);
        let shows = match &mut event {
            Event::Used { unit, power, .. }
            | Event::Paid { unit, power, .. }
            | Event::Ended { unit, power, .. }
                if self.view.library().power(*power).is_subtle() && !self.is_own(*unit) =>
            {
                false
            }
            Event::Contest { purpose: Purpose::Unnoticed, roll, .. } if !self.is_own(roll.unit) => {
                false
            }
            Event::MayCounter { unit, by, .. } | Event::Countered { unit: by, by: unit, .. } => {
                self.mask(unit);
                self.sees(*by)
            }
            // A place in the order counts units that the side may not know of.
            Event::Overruled { ruling: GmChange::Order(_), .. } => false,
            // The side may see it go, but not where to.
            Event::Overruled { unit, ruling: GmChange::Place(_) } => self.sight[unit.0].1,
            Event::RoundBegan { .. }
            | Event::TimePassed { .. }
            | Event::ObjectiveDecided { .. }
            | Event::ObjectiveFailed { .. }
            | Event::FightEnded { .. } => true,
            Event::TurnBegan { unit } => {
                // The turn of a unit that has never been seen is not known to come at all.
                let met = known.sightings[unit.0].health.is_some();
                self.mask(unit);
                met
            }
            Event::Rolled { roll, .. } | Event::Check { roll, .. } => self.sees(roll.unit),
            Event::Contest { roll, against, .. } => {
                self.mask_roll(roll);
                self.sees(against.unit)
            }
            // A step out of sight is seen, but not where a teleport ends.
            Event::Moved { unit, motion, .. } => {
                self.sight[unit.0].0 && (self.sight[unit.0].1 || *motion != Motion::Teleport)
            }
            Event::Attacked { unit, target, .. }
            | Event::Used { unit, target, .. }
            | Event::UsedItem { unit, target, .. }
                if self.sees(*unit) =>
            {
                self.mask_target(target);
                let secret = matches!(event, Event::Used { unit, power, mode, .. } if !self.is_own(unit) && self.view.library().power(power).modes[mode].is_covert());
                if let (true, Event::Used { unit, at, .. }) = (secret, &mut event) {
                    *at = self.view.unit(*unit).at?.into();
                }
                true
            }
            Event::Attacked { unit, target, .. } => {
                self.mask(unit);
                target.is_some_and(|target| self.sees(target))
            }
            Event::Used { unit, target, cells, .. }
            | Event::UsedItem { unit, target, cells, .. } => {
                self.mask(unit);
                cells.retain(|&cell| self.sees_cell(cell));
                *target = target.filter(|&target| self.sees(target));
                target.is_some() || !cells.is_empty()
            }
            Event::Damaged { unit, by, .. } => {
                self.mask(by);
                self.sees(*unit)
            }
            Event::Collided { unit, target } => {
                self.mask_target(target);
                self.sees(*unit)
            }
            Event::Found { unit, target } => {
                if !known.sightings[target.0].is_named {
                    self.mask(target);
                }
                self.is_own(*unit)
            }
            Event::Drifted { unit, .. }
            | Event::Marked { unit, .. }
            | Event::Studied { unit, .. }
            | Event::Halted { unit } => self.is_own(*unit),
            Event::Sustained { effect, unit, target, .. } => {
                self.mask(unit);
                self.mask_target(target);
                known.effects.contains(effect)
            }
            Event::Soaked { effect, .. } => known.effects.contains(effect),
            Event::Shoved { unit, target } => {
                self.mask(unit);
                self.sees(*target)
            }
            Event::Bound { unit, target } => self.sees(*unit) && self.sees(*target),
            Event::DoorMoved { unit, door, .. } | Event::Unlocked { unit, door } => {
                self.mask(unit);
                senses::shows_door(self.view, self.side, *door)
            }
            Event::Handled { unit, at, target, .. } => {
                self.mask(unit);
                self.mask_target(target);
                *at = at.filter(|&at| self.sees_cell(at));
                *unit != UnitId::SOMEONE || at.is_some()
            }
            Event::ThingMoved { path, .. } => path.iter().any(|&cell| self.sees_cell(cell)),
            Event::Slowed { thing, .. } => {
                self.view.thing(*thing).at().is_some_and(|at| self.sees_cell(at))
            }
            Event::Chipped { at, .. } => self.sees_cell(*at),
            Event::Triggered { target: unit, .. }
            | Event::TurnLost { unit, .. }
            | Event::Dashed { unit }
            | Event::ShovedProp { unit, .. }
            | Event::KeepsWatch { unit }
            | Event::Offered { unit }
            | Event::Passed { unit }
            | Event::Opposed { unit, .. }
            | Event::FellShort { unit }
            | Event::OverManifested { unit }
            | Event::Worked { unit, .. }
            | Event::BrokeOff { unit, .. }
            | Event::DecoyHit { unit, .. }
            | Event::Paid { unit, .. }
            | Event::Bled { unit, .. }
            | Event::Downed { unit, .. }
            | Event::Afflicted { unit, .. }
            | Event::ShruggedOff { unit, .. }
            | Event::Recovered { unit, .. }
            | Event::Ended { unit, .. }
            | Event::Fizzled { unit }
            | Event::Struck { unit, .. }
            | Event::Maimed { unit, .. }
            | Event::Healed { unit, .. }
            | Event::TooSoon { unit, .. }
            | Event::Climbed { unit, .. }
            | Event::Fell { unit, .. }
            | Event::Rammed { unit, .. }
            | Event::LeverPulled { unit, .. }
            | Event::Compelled { unit, .. }
            | Event::Regained { unit, .. }
            | Event::Drained { unit, .. }
            | Event::Waived { unit, .. }
            | Event::PhaseBegan { unit, .. }
            | Event::Advanced { unit, .. }
            | Event::Overruled { unit, .. }
            | Event::Spotted { unit, .. }
            | Event::LostSight { unit } => self.sees(*unit),
        };
        shows.then_some(event)
    }
}
