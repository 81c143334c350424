//! What the player can have in hand, and where it points.

use bevy::math::Vec2;

use crate::{
    art::cell_under,
    content::{AreaSpec, Mode, Targeting},
    grid::{Cell, Footprint, Spot},
    rules::{Command, EffectId, Means, Placed, UnitId, UnitOrThing, Usage, View, reactions},
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Walk,
    /// All of a use but where the cursor points. Its `at` is set once a first point is fixed.
    Aim(Usage),
    Steer(EffectId),
    Shove,
    /// Which of the effects under the cursor is meant, counted round from the strongest.
    Dissipate(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cursor {
    /// In cells, from the map's top left.
    pub at: Vec2,
    pub aims_at_corners: bool,
}

impl Cursor {
    pub fn cell(self) -> Cell {
        cell_under(self.at)
    }

    pub fn spot(self, mode: &Mode) -> Spot {
        if self.aims_at_corners && takes_corners(mode) {
            Spot::Corner(cell_under(self.at + 0.5))
        } else {
            self.cell().into()
        }
    }
}

/// All that a unit has, with each power once, or what it could react with.
pub fn slots(view: &View, unit: UnitId) -> Vec<Means> {
    if view.is_counter_on_offer() {
        return Vec::new();
    }
    if let Some(offer) = view.turn.offer.filter(|offer| offer.unit == unit) {
        return if offer.is_overwatch {
            vec![Means::Weapon]
        } else {
            reactions::available(view, view.unit(unit))
        };
    }
    view.means_of(unit).filter(|means| !matches!(means, Means::Power { mode: 1.., .. })).collect()
}

/// The modes of the power that `means` is one of, or itself alone.
pub fn modes_of(view: &View, means: Means) -> Vec<Means> {
    let modes = |power| {
        (0..view.library().power(power).modes.len())
            .map(|mode| Means::Power { power, mode })
            .collect()
    };
    means.power().map_or(vec![means], modes)
}

/// The command for a use, which is a reaction while one is on offer.
pub fn command_for(view: &View, unit: UnitId, usage: Usage) -> Command {
    if view.turn.offer.is_some() { Command::React(unit, usage) } else { Command::Use(usage) }
}

/// The units and props beside a unit, whether or not it could move them.
pub fn shovable(view: &View, unit: UnitId) -> impl Iterator<Item = Footprint> {
    let own = view.unit(unit).filled();
    let others =
        view.units.iter().filter(move |other| other.id != unit).filter_map(|other| other.filled());
    others
        .chain(view.things.iter().filter_map(|thing| thing.filled()))
        .filter(move |&body| own.is_some_and(|own| own.touches(body)))
}

/// Whether steering a load to a cell would mean the unit that stands there.
pub fn is_another_at(view: &View, load: Placed, cell: Cell) -> bool {
    view.standing_at(cell).is_some_and(|unit| load.load != UnitOrThing::Unit(unit.id))
}

pub fn takes_corners(mode: &Mode) -> bool {
    mode.target == Targeting::Point && !matches!(mode.area, Some(AreaSpec::Wall(_)))
}

pub fn takes_two_clicks(mode: &Mode) -> bool {
    mode.needs_second_point() || matches!(mode.area, Some(AreaSpec::Wall(_)))
}
