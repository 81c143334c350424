//! Where to look for an enemy that nobody has found.

use std::{cmp::Reverse, ops::Range};

use crate::{
    ai::{cache::Walker, situation::Situation},
    grid::Cell,
    rules::senses,
};

/// How far around itself a searching unit counts the ground as searched, in cells.
const SEARCH_REACH: u32 = 12;
/// How many of the nearest cells are thought of.
const CELLS_MINDED: usize = 3_000;
/// On a large map two sides that both search can miss each other for ever, so in these rounds each makes for the middle.
const WAITING: Range<u32> = 45..65;

/// Of the cells out of sight that can be got to, the one searched longest ago, with whether it ever has
/// been. Among equals it is the farthest from home, which stays the same as the unit moves.
pub(super) fn cell_to_search(ai: &Situation, walker: &Walker) -> Option<(Cell, bool)> {
    let (view, map, (home, searched)) = (ai.view, ai.view.map, ai.view.search_record()?);
    let around = ai.cache.surroundings(map, walker, ai.here, CELLS_MINDED);
    let is_free = |cell: Cell| map.has_footing(cell) && walker.ground.prop_met(cell).is_none();
    if around.len() == CELLS_MINDED && WAITING.contains(&view.turn.round) {
        let middle = Cell::new(map.width() / 2, map.height() / 2);
        return around
            .iter()
            .copied()
            .filter(|&cell| is_free(cell))
            .min_by_key(|&cell| (cell.distance_squared(middle), cell))
            .map(|cell| (cell, false));
    }
    let mut best: Option<(u32, Reverse<i32>, Cell)> = None;
    // The farthest come first, so that most of the rest can be passed over.
    for &cell in around.iter().rev() {
        let farness = Reverse(cell.distance_squared(home));
        if best.is_some_and(|best| best < (0, farness, cell)) || !is_free(cell) {
            continue;
        }
        let last = searched.iter().rfind(|&&(from, _)| {
            from.steps_to(cell) <= SEARCH_REACH && map.sees_occupant(from, cell)
        });
        let key = (last.map_or(0, |&(_, round)| round), farness, cell);
        if best.is_none_or(|best| key < best) && !senses::watches(view, ai.me.team(), cell) {
            best = Some(key);
        }
    }
    best.map(|(round, _, cell)| (cell, round > 0))
}
