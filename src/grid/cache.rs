//! Remembering what has been worked out about a map, for as long as its doors and ice stay as they are.
//!
//! Copies of a map share their tables, across threads too. All is filled in lazily and can be
//! worked out again, so a write that is lost, or a table that there is no room for, costs only time.

use std::{
    collections::HashMap,
    fmt,
    sync::{
        Arc, Mutex, OnceLock,
        atomic::{AtomicIsize, AtomicU16, AtomicU32, AtomicU64, Ordering::Relaxed},
    },
};

use super::Cell;

/// For all the tables of one map, in all its states.
const MOST_BYTES: isize = 32 << 20;
/// A map with more cells than this has no tables.
const MOST_CELLS: usize = 1 << 18;

/// Which doors are open, and which cells are ice.
pub(super) type State = (Vec<Option<bool>>, Vec<Cell>);

pub(super) struct CellTables {
    /// A bit for each way in which it can be left.
    pub steps: AtomicU32,
    lines: OnceLock<Box<[AtomicU16]>>,
}

/// The tables for one state of a map.
pub(super) struct Tables {
    /// Unique among all tables.
    pub number: u64,
    pub cells: Box<[CellTables]>,
    pub has_smoke: OnceLock<bool>,
    taken: AtomicIsize,
    room: Arc<AtomicIsize>,
}

impl Tables {
    fn new(cells: usize, room: &Arc<AtomicIsize>) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let mut tables = Self {
            number: MADE.fetch_add(1, Relaxed),
            cells: [].into(),
            has_smoke: OnceLock::new(),
            taken: AtomicIsize::new(0),
            room: Arc::clone(room),
        };
        if cells <= MOST_CELLS && tables.take(cells * size_of::<CellTables>()) {
            tables.cells = (0..cells)
                .map(|_| CellTables { steps: AtomicU32::new(0), lines: OnceLock::new() })
                .collect();
        }
        tables
    }

    fn take(&self, bytes: usize) -> bool {
        let fits = self.room.load(Relaxed) >= bytes as isize;
        if fits {
            self.room.fetch_sub(bytes as isize, Relaxed);
            self.taken.fetch_add(bytes as isize, Relaxed);
        }
        fits
    }

    /// An entry for each of `length` lines from a cell, or none where there is no room.
    #[inline]
    pub fn lines(&self, cell: usize, length: usize) -> &[AtomicU16] {
        let make = || {
            (0..if self.take(length * size_of::<AtomicU16>()) { length } else { 0 })
                .map(|_| AtomicU16::new(0))
                .collect()
        };
        self.cells.get(cell).map_or(&[], |cell| cell.lines.get_or_init(make))
    }
}

impl Drop for Tables {
    fn drop(&mut self) {
        self.room.fetch_add(*self.taken.get_mut(), Relaxed);
    }
}

/// A door that closes again brings its old tables back, as does the next fight on the same map.
struct SharedTables {
    states: Mutex<HashMap<State, Arc<Tables>>>,
    room: Arc<AtomicIsize>,
}

#[derive(Clone)]
pub(super) struct MapCache {
    current: OnceLock<Arc<Tables>>,
    shared: Arc<SharedTables>,
}

impl Default for MapCache {
    fn default() -> Self {
        Self {
            current: OnceLock::new(),
            shared: Arc::new(SharedTables {
                states: Mutex::default(),
                room: Arc::new(AtomicIsize::new(MOST_BYTES)),
            }),
        }
    }
}

impl MapCache {
    #[inline]
    pub fn tables(&self, cells: usize, state: impl FnOnce() -> State) -> &Tables {
        self.current.get_or_init(|| {
            const MOST_STATES: usize = 256;
            let (mut states, room) = (
                self.shared.states.lock().expect("nothing panics while it holds the tables"),
                &self.shared.room,
            );
            if room.load(Relaxed) < MOST_BYTES / 4 || states.len() >= MOST_STATES {
                states.retain(|_, tables| Arc::strong_count(tables) > 1);
            }
            Arc::clone(states.entry(state()).or_insert_with(|| Arc::new(Tables::new(cells, room))))
        })
    }

    /// A door or some ice has changed.
    pub fn forget(&mut self) {
        self.current.take();
    }
}

/// Maps are equal whatever they have cached.
impl PartialEq for MapCache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for MapCache {}

impl fmt::Debug for MapCache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("MapCache")
    }
}
