//! What the AI works out once and keeps. Each answer is kept under all of its inputs, so keeping it changes no choice.

mod distances;
mod forecasts;
mod kit;
mod store;
mod walks;

use std::{cell::RefCell, rc::Rc, sync::Arc};

pub use distances::{Distances, DistancesKey};
pub use forecasts::{Exposure, ForecastInput, UnitKeyId};
pub use kit::{Firepower, Kit, Usable};
use store::{ByUnit, Store};
pub use walks::{Obstacles, WalkEnd, stops_of};

use super::forecast::Forecast;
use crate::{content::Library, grid::GridRules, rules::View};

pub struct Cache {
    kits: ByUnit<kit::KitKey, Rc<Kit>>,
    unit_keys: ByUnit<forecasts::UnitKey, UnitKeyId>,
    unit_keys_made: std::cell::Cell<u64>,
    forecasts: Store<forecasts::ForecastKey, Forecast>,
    walks: Store<walks::WalksKey, Vec<WalkEnd>>,
    distances: Store<DistancesKey, Distances>,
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
            unit_keys_made: 0.into(),
            forecasts: Store::new(share * 10),
            walks: Store::new(share * 8),
            distances: Store::new(share * 3),
            rules: RefCell::default(),
        }
    }

    /// Forgets everything if `view` is played by other rules than the last.
    pub fn suit(&self, view: &View) {
        let (library, grid, mut rules) =
            (&view.scenario.library, view.map.grid, self.rules.borrow_mut());
        if !rules
            .as_ref()
            .is_some_and(|(known, measured)| Arc::ptr_eq(known, library) && *measured == grid)
        {
            *rules = Some((Arc::clone(library), grid));
            self.kits.clear();
            self.forecasts.clear();
            self.walks.clear();
            self.distances.clear();
        }
    }
}
