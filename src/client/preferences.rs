//! The player's settings and the command line's options, as the window uses them.

use bevy::prelude::*;

use super::keys::Bindings;
use crate::{
    ai::Skill,
    preview::Ruler,
    profile::Settings,
    rules::View,
    session::{Commander, Seat},
};

/// What the command line asked for, which holds for every fight in this window.
#[derive(Clone, Copy, Default)]
pub struct LaunchOptions {
    pub seed: Option<u64>,
    pub json: bool,
    pub difficulty: Skill,
}

impl LaunchOptions {
    pub fn seats(self, sides: usize) -> Vec<Seat> {
        let commander =
            |side| if side == 0 { Commander::Person } else { Commander::Ai(self.difficulty) };
        (0..sides).map(commander).map(Seat::of).collect()
    }
}

#[derive(Resource, Clone, Default, PartialEq, Deref)]
pub struct Preferences {
    #[deref]
    pub settings: Settings,
    pub bindings: Bindings,
}

impl Preferences {
    pub fn ruler(&self, view: &View) -> Ruler {
        Ruler { unit: self.lengths, cell: view.map.grid.cell }
    }

    pub fn of(settings: &Settings) -> Self {
        Self { settings: settings.clone(), bindings: Bindings::read(&settings.keys).0 }
    }
}
