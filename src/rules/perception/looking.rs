//! Keeping what each side knows in step with what it can see and sense.

use std::sync::Arc;

use super::{senses, sightlines::Sightlines};
use crate::{
    content::{Awareness, Sense, SideId, UnitId},
    grid::Cell,
    rules::{
        perception::memory,
        state::{Astral, Finding, Knowledge, LastingView, Sensor, SideKnowledge, Sighting},
        view::{fight::View, unit::UnitView},
    },
};

/// Brings what each side knows up to date with an all-seeing `view`.
pub(crate) fn perceive(view: &View, knowledge: &mut Knowledge, lines: &mut Sightlines) {
    lines.begin_look(view, knowledge);
    look_around(view, knowledge, lines);
    for known in &mut knowledge.0 {
        for (sighting, unit) in known.sightings.iter_mut().zip(&view.units) {
            if sighting.awareness == Awareness::Seen {
                sighting.health = Some(*unit.health);
            }
        }
    }
}

/// `lines` must have begun the look.
fn look_around(view: &View, knowledge: &mut Knowledge, lines: &mut Sightlines) {
    let (board, mover) = (view.shared_map, lines.mover(view.map));
    for (side, known) in (0..).map(SideId).zip(&mut knowledge.0) {
        lines.list_units_to_look_for(side, &known.sightings, mover.as_ref());
        while let Some(id) = lines.next_to_look_for() {
            let (unit, sighting) = (view.unit(id), &mut known.sightings[id.0]);

            *sighting = if unit.side() == side || unit.team() == side {
                Sighting::of_seen(unit, Some(Sense::Thoughts))
            } else {
                sighting_of_other(view, side, unit, *sighting, &known.findings, lines)
            };
        }
        let knows_all = lines.is_simple()
            && known.forms.is_empty()
            && view.lasting.iter().map(LastingView::id).eq(known.effects.iter().copied());
        if !knows_all || lines.is_afresh() {
            notice_powers(view, side, known);
        }
        if !view.things.is_empty() {
            memory::remember_things(view, side, known);
        }
        if !Arc::ptr_eq(&known.map, board) {
            memory::remember_map(view, board, side, known);
        }
        if lines.keeps_vantages() {
            memory::note_vantages(view, board, side, known);
        }
    }
}

impl Sighting {
    fn of_seen(unit: &UnitView, insight: Option<Sense>) -> Self {
        Self {
            awareness: Awareness::Seen,
            place: unit.at,
            health: Some(*unit.health),
            insight,
            is_named: false,
        }
    }
}

#[inline]
fn sighting_of_other(
    view: &View,
    side: SideId,
    unit: &UnitView,
    before: Sighting,
    findings: &[Finding],
    lines: &mut Sightlines,
) -> Sighting {
    let faded = Sighting {
        awareness: before.awareness.min(Awareness::Remembered),
        insight: None,
        is_named: false,
        ..before
    };
    // Whoever saw a unit leave the map knows that it has gone. Others learn it when they look where it was.
    let Some(at) = unit.at else {
        return if before.awareness == Awareness::Seen {
            Sighting::of_seen(unit, None)
        } else {
            let may_be_there = |&place: &Cell| unit.stands() || !senses::watches(view, side, place);
            Sighting { place: before.place.filter(may_be_there), ..faded }
        };
    };
    let (mut best, mut insight, is_simple) = (None, None, lines.is_simple());
    if !is_simple {
        let reaches = |(caster, sensor): &(&UnitView, &Sensor)| {
            (sensor.against.is_none() || sensor.tried.contains(&(unit.id, true)))
                && senses::sensor_touches(view, caster, sensor, unit)
        };
        for (_, &Sensor { what, .. }) in senses::sensors(view, side).filter(reaches) {
            best = best.max(Some(what));
            insight = insight.max(matches!(what, Sense::Moods | Sense::Thoughts).then_some(what));
        }
    }
    let is_body = !unit.stands() && before.awareness == Awareness::Seen;
    let is_in_sight = || {
        let by_form = |cell: Cell| {
            senses::astral_eyes(view, side, cell).any(|eye| view.map.sees_occupant(eye, cell))
        };
        view.units
            .iter()
            .any(|watcher| watcher.team() == side && senses::sees_unit(view, watcher, unit))
            || unit.body.size.at(at).cells().any(by_form)
    };
    if is_body
        || best >= Some(Sense::Sight)
        || if is_simple { lines.spots(view, side, unit.id, at) } else { is_in_sight() }
    {
        return Sighting::of_seen(unit, insight);
    }
    if best.is_some() || (unit.stands() && findings.iter().any(|finding| finding.unit == unit.id)) {
        // A mind that is being read is known again, if it has been met.
        let is_named = (insight.is_some() && before.health.is_some())
            || findings.iter().any(|finding| finding.unit == unit.id && finding.is_named);
        return Sighting {
            awareness: Awareness::Sensed,
            place: Some(at),
            insight,
            is_named,
            ..before
        };
    }
    let is_watched = |place: Cell| {
        if is_simple {
            lines.watches(view, side, unit.id, place)
        } else {
            senses::watches(view, side, place)
        }
    };
    Sighting { place: memory::last_known_place(before, at, is_watched), ..faded }
}

fn notice_powers(view: &View, side: SideId, known: &mut SideKnowledge) {
    let sees = |unit: UnitId| known.sightings[unit.0].awareness == Awareness::Seen;
    let shows = |power: &&LastingView| {
        let cells = power.area.map_or(&[][..], |area| area.cells());
        if view.mode_of(power).is_subtle() {
            return view.unit(power.sustained.caster).team() == side;
        }
        known.effects.contains(&power.id())
            || sees(power.sustained.caster)
            || (power.sensor.is_none() && power.subjects().any(sees))
            || cells.iter().any(|&cell| senses::shows_cell(view, side, cell))
    };
    let sensed = |power: &&LastingView| {
        let feels = |form: &Astral| {
            senses::sensors(view, side).any(|(caster, sensor)| {
                sensor.what == Sense::Minds
                    && senses::sensor_reaches(view, caster, sensor, form.at, 0)
            })
        };
        power
            .astral
            .is_some_and(|form| view.unit(power.sustained.caster).team() == side || feels(form))
    };
    let noticed =
        || view.lasting.iter().filter(|power| shows(power) || sensed(power)).map(LastingView::id);
    if !noticed().eq(known.effects.iter().copied()) {
        known.effects = noticed().collect();
    }
    known.forms.clear();
    for power in view.lasting.iter().filter(|power| power.astral.is_some()).filter(sensed) {
        known.forms.push(power.id());
    }
}
