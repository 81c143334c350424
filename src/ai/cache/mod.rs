//! What the AI works out once and keeps. Each answer is kept under all of its inputs, so keeping it changes no choice.

mod explorer;
mod forecasts;
mod ground;
mod kit;
mod store;
mod walker;
mod walks;
mod ways;

use std::{cell::RefCell, rc::Rc, sync::Arc};

pub use explorer::CellTable;
pub use forecasts::{Exposure, ForecastInput, UnitKeyId};
pub use ground::Ground;
pub use kit::{Firepower, Kit, Usable};
use store::{ByUnit, Store};
pub use walker::{Limits, Walker};
pub use walks::{WalkEnd, stops_of};
pub use ways::{Nearness, PathGoal, Way};

use super::forecast::Forecast;
use crate::{
    content::Library,
    grid::{Cell, GridRules, Map},
    rules::View,
};

pub struct Cache {
    kits: ByUnit<kit::KitKey, Rc<Kit>>,
    unit_keys: ByUnit<forecasts::UnitKey, UnitKeyId>,
    numbers_given: std::cell::Cell<u64>,
    work: std::cell::Cell<u64>,
    forecasts: Store<forecasts::ForecastKey, Forecast>,
    walks: Store<walks::WalksKey, Vec<WalkEnd>>,
    grounds: Store<ground::GroundKey, Ground>,
    ways: Store<ways::WayKey, Option<Way>>,
    lengths: Store<ways::WayKey, CellTable>,
    surroundings: Store<(walker::WalkerKey, Cell, usize), Vec<Cell>>,
    explorer: RefCell<explorer::Explorer>,
    /// The inputs that all the answers share.
    rules: RefCell<Option<(Arc<Library>, GridRules)>>,
}

impl Default for Cache {
    fn default() -> Self {
        Self::one_of(1)
    }
}

impl Cache {
    /// One of several caches, which share the room of two.
    pub fn one_of(count: usize) -> Self {
        Self::with_room((2 << 20) / count.max(2))
    }

    /// With no room it keeps nothing.
    pub fn with_room(share: usize) -> Self {
        Self {
            kits: ByUnit::new(share.min(8)),
            unit_keys: ByUnit::new(share.min(32)),
            numbers_given: 0.into(),
            work: 0.into(),
            forecasts: Store::new(share * 10),
            walks: Store::new(share * 8),
            grounds: Store::new(share * 4),
            ways: Store::new(share * 2),
            lengths: Store::new(share * 3),
            surroundings: Store::new(share * 2),
            explorer: RefCell::default(),
            rules: RefCell::default(),
        }
    }

    /// Forgets everything if `view` is played by other rules than the last.
    pub fn follow_rules_of(&self, view: &View) {
        let (library, grid, mut rules) =
            (&view.scenario.library, view.map.grid, self.rules.borrow_mut());
        if !rules
            .as_ref()
            .is_some_and(|(known, measured)| Arc::ptr_eq(known, library) && *measured == grid)
        {
            *rules = Some((Arc::clone(library), grid));
            self.kits.clear();
            self.forecasts.clear();
            self.grounds.clear();
        }
    }

    /// In about thousands of instructions. A cached answer counts too, so that the cache changes no choice.
    #[inline]
    pub fn note_work(&self, work: usize) {
        self.work.update(|done| done + work as u64);
    }

    pub fn work_done(&self) -> u64 {
        self.work.get()
    }

    /// For a search of about so many cells. On a small map most answers have been kept.
    fn note_search(&self, map: &Map, cells: usize) {
        self.note_work(cells * (map.width() * map.height()).min(4_000) as usize / 10_000);
    }

    /// One that nothing else has been given.
    fn next_number(&self) -> u64 {
        self.numbers_given.replace(self.numbers_given.get() + 1)
    }
}
