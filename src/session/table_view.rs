//! What the GM's table keeps from the players while they are looking.

use serde::{Deserialize, Serialize};

use crate::{
    content::SideId,
    rules::{Event, GmChange, Purpose, Roll, UnitId, View, Viewer, narration},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableView {
    /// Only what the first side sees is shown.
    pub for_players: bool,
    /// The players are shown enemies' HP, psi and stats too.
    pub enemy_numbers: bool,
}

impl TableView {
    pub const PLAYERS: Self = Self { for_players: true, enemy_numbers: false };

    pub fn viewer(self) -> Viewer {
        if self.for_players { Viewer::Side(SideId(0)) } else { Viewer::All }
    }

    /// A mind that the party reads has no secrets.
    pub fn hides_numbers_of(self, view: &View, unit: UnitId) -> bool {
        self == Self::PLAYERS
            && view.units.get(unit.0).is_none_or(|unit| unit.side() != SideId(0) && !unit.is_read())
    }
}

/// The GM's change to numbers that the players are not shown.
pub(super) fn is_secret_ruling(view: &View, event: &Event) -> bool {
    matches!(*event, Event::Overruled { unit, ruling: GmChange::Hp(_) | GmChange::Psi(_) | GmChange::Sheet(_) }
        if TableView::PLAYERS.hides_numbers_of(view, unit))
}

/// An event for the party's log, with none of an enemy's HP, psi or modifiers.
pub(super) fn narrate_without_numbers(view: &View, event: &Event) -> String {
    let hides = |unit: UnitId| TableView::PLAYERS.hides_numbers_of(view, unit);
    let (name, title) = (|unit| view.name_of(unit), |power| &view.library().power(power).name);
    let keep_total = |roll: &mut Roll| {
        if hides(roll.unit) {
            (roll.dice, roll.dropped, roll.modifiers) = (Vec::new(), None, Vec::new());
        }
    };
    let mut event = event.clone();
    match &mut event {
        Event::Rolled { roll, .. } | Event::Check { roll, .. } => keep_total(roll),
        Event::Contest { roll, against, .. } => {
            keep_total(roll);
            keep_total(against);
        }
        _ => {}
    }
    match event {
        Event::Damaged { unit, amount, kind, .. } if hides(unit) => {
            format!("{} takes {amount} {kind} damage.", name(unit))
        }
        Event::Bled { unit, amount, .. } if hides(unit) => {
            format!("{} bleeds for {amount}.", name(unit))
        }
        Event::Healed { unit, amount, .. } if hides(unit) => {
            format!("{} heals {amount}.", name(unit))
        }
        Event::Paid { unit, power, .. } if hides(unit) => {
            format!("{} pays for {}.", name(unit), title(power))
        }
        Event::Opposed { unit, power, .. } if hides(unit) => {
            format!("{} spends psi against {}.", name(unit), title(power))
        }
        Event::Regained { unit, .. } if hides(unit) => format!("{} gains psi.", name(unit)),
        Event::Drained { unit, .. } if hides(unit) => format!("{} gives up psi.", name(unit)),
        Event::Rolled { purpose: Purpose::Pool, roll } if hides(roll.unit) => {
            format!("{} rolls a psi pool.", name(roll.unit))
        }
        // Listed in full, so that a new event cannot give an enemy's numbers away unnoticed.
        Event::RoundBegan { .. }
        | Event::TurnBegan { .. }
        | Event::TurnLost { .. }
        | Event::Rolled { .. }
        | Event::Contest { .. }
        | Event::Check { .. }
        | Event::Moved { .. }
        | Event::Dashed { .. }
        | Event::Shoved { .. }
        | Event::ShovedProp { .. }
        | Event::KeepsWatch { .. }
        | Event::DoorMoved { .. }
        | Event::Bound { .. }
        | Event::Attacked { .. }
        | Event::Used { .. }
        | Event::UsedItem { .. }
        | Event::Triggered { .. }
        | Event::Offered { .. }
        | Event::MayCounter { .. }
        | Event::Opposed { .. }
        | Event::FellShort { .. }
        | Event::Countered { .. }
        | Event::OverManifested { .. }
        | Event::Worked { .. }
        | Event::BrokeOff { .. }
        | Event::DecoyHit { .. }
        | Event::Passed { .. }
        | Event::Paid { .. }
        | Event::Soaked { .. }
        | Event::Damaged { .. }
        | Event::Bled { .. }
        | Event::Collided { .. }
        | Event::Downed { .. }
        | Event::Afflicted { .. }
        | Event::ShruggedOff { .. }
        | Event::Recovered { .. }
        | Event::Sustained { .. }
        | Event::Marked { .. }
        | Event::Ended { .. }
        | Event::Fizzled { .. }
        | Event::Halted { .. }
        | Event::Struck { .. }
        | Event::Maimed { .. }
        | Event::Healed { .. }
        | Event::TooSoon { .. }
        | Event::Climbed { .. }
        | Event::Fell { .. }
        | Event::Handled { .. }
        | Event::ThingMoved { .. }
        | Event::Slowed { .. }
        | Event::Rammed { .. }
        | Event::Chipped { .. }
        | Event::LeverPulled { .. }
        | Event::Unlocked { .. }
        | Event::Drifted { .. }
        | Event::Found { .. }
        | Event::Compelled { .. }
        | Event::Regained { .. }
        | Event::Drained { .. }
        | Event::Waived { .. }
        | Event::Studied { .. }
        | Event::Advanced { .. }
        | Event::PhaseBegan { .. }
        | Event::TimePassed { .. }
        | Event::Overruled { .. }
        | Event::Spotted { .. }
        | Event::LostSight { .. }
        | Event::ObjectiveDecided { .. }
        | Event::ObjectiveFailed { .. }
        | Event::FightEnded { .. } => narration::narrate(view, &event),
    }
}
