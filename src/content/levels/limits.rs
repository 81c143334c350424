//! How much a level may hold. `docs/limits.md` gives the same numbers.

use crate::content::{Faults, Place};

pub const MOST_UNITS: usize = 2000;
pub const MOST_SIDES: usize = 100;
pub const MOST_WALL_SEGMENTS: usize = 200_000;
/// Of all thin walls together, in cells.
pub const LONGEST_WALLS: usize = 4_000_000;
/// Of each kind: props, items, locks, levers, objectives and pinned areas.
pub const MOST_FIXTURES: usize = 10_000;
pub const MOST_SCRIPT_STEPS: usize = 200_000;
/// In one pair of curly brackets, such as a level's own powers.
pub const MOST_ENTRIES: usize = 2000;
/// In one mode, with its branches. This and [`LONGEST_MOVE`] bound the work of one command.
pub const MOST_EFFECTS: usize = 100;
/// In cells.
pub const LONGEST_MOVE: usize = 10_000;

impl Faults {
    /// Notes a field that holds more than it may.
    pub(crate) fn limit(&mut self, field: &str, what: &str, count: usize, most: usize) {
        if count > most {
            self.add(
                Place::top(field),
                format!("a level holds at most {most} {what}, and this has {count}"),
            );
        }
    }
}
