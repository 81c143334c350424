//! What the AI works out once and keeps. Each answer is kept under all of its inputs, so keeping it changes no choice.

mod distances;
mod forecasts;
mod kit;
mod store;
mod walks;

use std::{cell::RefCell, rc::Rc, sync::Arc};

pub use distances::{Distances, DistancesKey};
pub use forecasts::{Blow, Exposure, ProfileId};
pub use kit::{Kit, Menace, Tool};
use store::{ByUnit, Store};
pub use walks::{Ground, Stop, stops_of};

use super::forecast::Forecast;
use crate::{content::Library, grid::Table, rules::View};

pub struct Cache {
    kits: ByUnit<kit::Key, Rc<Kit>>,
    profiles: ByUnit<forecasts::Profile, ProfileId>,
    profiles_made: std::cell::Cell<u64>,
    forecasts: Store<forecasts::Key, Forecast>,
    walks: Store<walks::Key, Vec<Stop>>,
    distances: Store<DistancesKey, Distances>,
    /// The inputs that all the answers share.
    rules: RefCell<Option<(Arc<Library>, Table)>>,
}

impl Default for Cache {
    fn default() -> Self {
        Self::one_of(1)
    }
}

impl Cache {
    /// One of so many, which keep no more between them than two would.
    pub fn one_of(count: usize) -> Self {
        Self::with_room((2 << 20) / count.max(2))
    }

    /// With no room it keeps nothing.
    pub fn with_room(share: usize) -> Self {
        Self {
            kits: ByUnit::new(share.min(8)),
            profiles: ByUnit::new(share.min(32)),
            profiles_made: 0.into(),
            forecasts: Store::new(share * 10),
            walks: Store::new(share * 8),
            distances: Store::new(share * 3),
            rules: RefCell::default(),
        }
    }

    /// Forgets everything if `view` is played by other rules than the last.
    pub fn suit(&self, view: &View) {
        let (library, table, mut rules) =
            (&view.setting.library, view.map.table, self.rules.borrow_mut());
        if !rules
            .as_ref()
            .is_some_and(|(known, measured)| Arc::ptr_eq(known, library) && *measured == table)
        {
            *rules = Some((Arc::clone(library), table));
            self.kits.clear();
            self.forecasts.clear();
            self.walks.clear();
            self.distances.clear();
        }
    }
}
