//! A fight's log in words, as one viewer saw it.

use serde::{Deserialize, Serialize};

use super::table_view::{is_secret_ruling, narrate_without_numbers};
use crate::{
    content::{DamageKind, SideId},
    rules::{Event, UnitView, View, narration},
};

/// What kind of thing a line tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    Heading,
    /// Of a unit of this side, if that is known.
    Turn(Option<SideId>),
    Harm(DamageKind),
    Notable,
    /// It bears repeating when the fight is over.
    Decisive,
    Deed,
    Detail,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line(pub Tone, pub String);

#[derive(Default)]
pub struct Journal {
    pub lines: Vec<Line>,
    /// The events of the last lines, until they are taken to be shown.
    pub fresh: Vec<Event>,
}

impl Journal {
    pub fn write_without_numbers(&mut self, view: &View, events: &[Event]) {
        let lines = narration::tell_each(view, events, |view, event| {
            (!is_secret_ruling(view, event))
                .then(|| Line(tone(view, event), narrate_without_numbers(view, event)))
        });
        self.lines.extend(lines.into_iter().flatten());
    }

    pub fn write(&mut self, view: &View, events: Vec<Event>) {
        self.lines.extend(narration::tell_each(view, &events, |view, event| {
            Line(tone(view, event), narration::narrate(view, event))
        }));
        self.fresh.extend(events);
    }
}

fn tone(view: &View, event: &Event) -> Tone {
    match *event {
        Event::RoundBegan { .. } | Event::FightEnded { .. } => Tone::Heading,
        Event::TurnBegan { unit } => Tone::Turn(view.units.get(unit.0).map(UnitView::side)),
        Event::Damaged { kind, amount: 1.., .. } => Tone::Harm(kind),
        Event::ObjectiveDecided { .. } | Event::Studied { .. } => Tone::Decisive,
        Event::Downed { .. }
        | Event::Countered { .. }
        | Event::Afflicted { .. }
        | Event::Overruled { .. } => Tone::Notable,
        Event::Used { .. }
        | Event::Attacked { .. }
        | Event::Contest { .. }
        | Event::Check { .. } => Tone::Deed,
        _ => Tone::Detail,
    }
}
