//! What the GM's table keeps from the players while they are looking.

use serde::{Deserialize, Serialize};

use crate::{
    content::{Pin, SideId},
    grid::{Cell, Terrain},
    preview::{Probe, Reading},
    rules::{Event, GmChange, Purpose, Roll, UnitId, View, Viewer, narration, senses},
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

/// Whether the viewer's side cannot see a cell, so that not even its layout is shown.
pub fn is_out_of_sight(view: &View, cell: Cell) -> bool {
    let Viewer::Side(side) = view.viewer else { return false };
    let is_solid = view.map.terrain(cell).is_some_and(Terrain::is_solid);
    !senses::shows_cell(view, side, cell) && (is_solid || !senses::watches(view, side, cell))
}

/// An area without its cells that are out of sight, whose shape would give walls away.
pub fn part_in_sight(view: &View, mut reading: Reading) -> Reading {
    reading.area.cells.retain(|&(cell, _)| !is_out_of_sight(view, cell));
    for cells in [&mut reading.area.blocked, &mut reading.aim.cells, &mut reading.aim.blocked] {
        cells.retain(|&cell| !is_out_of_sight(view, cell));
    }
    reading
}

/// `None` for a pin that cannot be placed, or of which a side sees nothing.
pub fn pin_in_sight(view: &View, pin: &Pin) -> Option<Reading> {
    let reading = part_in_sight(view, Probe::of_pin(view, pin)?.read(view).ok()?);
    (view.viewer == Viewer::All || !reading.area.cells.is_empty()).then_some(reading)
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
        Event::Overruled {
            unit,
            ruling: GmChange::Hp(_) | GmChange::Psi(_) | GmChange::Sheet(_),
        } if hides(unit) => {
            format!("The GM makes a ruling on {}.", name(unit))
        }
        event => narration::narrate(view, &event),
    }
}
