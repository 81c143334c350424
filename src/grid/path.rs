//! Shortest walks, the least harmful among equals.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{Cell, Footprint, Length, Map, Size, Terrain, Travel};

/// Whether the caller allows one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    Barred,
    /// The harm only chooses between walks of the same length.
    Open {
        harm: u32,
    },
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Search<'a> {
    pub starts: &'a [Cell],
    /// What was walked before, which the count of diagonals carries on from.
    pub spent: Travel,
    /// The most that may be walked, `spent` included.
    pub budget: Option<Length>,
    /// Nothing farther than this cell is explored.
    pub goal: Option<Cell>,
    /// High enough that rough ground costs nothing.
    pub aloft: bool,
    /// Of the walker, whose top left cell the search follows.
    pub size: Size,
}

#[derive(Clone, Copy, Debug)]
struct Visit {
    travel: Travel,
    harm: u32,
    before: Option<Cell>,
}

/// The best walk to each cell that a search reached.
#[derive(Clone, Debug)]
pub struct Routes {
    top_left: Cell,
    bottom_right: Cell,
    visits: Vec<Option<Visit>>,
    /// Nearest first.
    reached: Vec<Cell>,
}

impl Routes {
    fn empty(map: &Map, search: &Search) -> Self {
        let whole = Map::LARGEST as i64;
        let (middle, reach) = match (search.starts, search.budget) {
            ([start], Some(budget)) => (*start, map.grid.cells_in(budget).min(whole) as i32),
            _ => (Cell::new(0, 0), whole as i32),
        };
        let top_left = Cell::new((middle.x - reach).max(0), (middle.y - reach).max(0));
        let bottom_right = Cell::new(
            (middle.x + reach).min(map.width() - 1),
            (middle.y + reach).min(map.height() - 1),
        );
        let size = (bottom_right.x - top_left.x + 1) * (bottom_right.y - top_left.y + 1);
        let visits = vec![None; size.max(0) as usize];
        Self { top_left, bottom_right, visits, reached: Vec::new() }
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let (first, last) = (self.top_left, self.bottom_right);
        ((first.x..=last.x).contains(&cell.x) && (first.y..=last.y).contains(&cell.y))
            .then(|| ((cell.y - first.y) * (last.x - first.x + 1) + cell.x - first.x) as usize)
    }

    fn visit(&self, cell: Cell) -> Option<Visit> {
        self.visits[self.index(cell)?]
    }

    pub fn reached(&self) -> &[Cell] {
        &self.reached
    }

    /// All that is spent on arriving, with what was spent before the search.
    pub fn travel_to(&self, cell: Cell) -> Option<Travel> {
        self.visit(cell).map(|visit| visit.travel)
    }

    pub fn harm_to(&self, cell: Cell) -> Option<u32> {
        self.visit(cell).map(|visit| visit.harm)
    }

    /// The neighbour that is one step nearer the start.
    pub fn before(&self, cell: Cell) -> Option<Cell> {
        self.visit(cell)?.before
    }

    /// The cells walked into, in order.
    pub fn path_to(&self, cell: Cell) -> Option<Vec<Cell>> {
        self.visit(cell)?;
        let mut path: Vec<Cell> =
            std::iter::successors(Some(cell), |&at| self.before(at)).collect();
        path.pop();
        path.reverse();
        Some(path)
    }
}

impl Map {
    /// Whether terrain lets someone walk between two neighbours.
    pub fn lets_walk(&self, from: Cell, to: Cell) -> bool {
        self.terrain(to) != Some(Terrain::Pit) && self.lets_pass(from, to)
    }

    /// `spent` and one more step, which costs as the dearest cell that it newly enters.
    #[inline]
    pub fn after_step(&self, spent: Travel, from: Footprint, to: Cell, aloft: bool) -> Travel {
        let is_rough = |cell: Cell| self.terrain(cell) == Some(Terrain::Rough) && !from.holds(cell);
        let steps = if !aloft && from.size().at(to).cells().any(is_rough) { 2 } else { 1 };
        spent.plus(steps, from.first.is_diagonal_to(to))
    }

    /// The cost of the shortest walk that terrain allows, with doors as they are.
    pub fn shortest_walk(&self, from: Cell, to: Cell) -> Option<Travel> {
        let search = Search { starts: &[from], goal: Some(to), ..Search::default() };
        let footing = |from: Cell, to: Cell| {
            if self.lets_walk(from, to) { Footing::Open { harm: 0 } } else { Footing::Barred }
        };
        self.has_footing(from).then(|| self.routes(search, footing).travel_to(to))?
    }

    /// Dijkstra's search, over the steps that `footing` allows.
    pub fn routes(&self, search: Search, footing: impl Fn(Cell, Cell) -> Footing) -> Routes {
        // Fewest diagonals breaks the last tie, so that no walk zigzags for nothing.
        let key = |visit: &Visit| (self.grid.rank(visit.travel), visit.harm, visit.travel.diagonal);
        let mut routes = Routes::empty(self, &search);
        let mut frontier = BinaryHeap::new();
        for &start in search.starts {
            if let Some(index) = routes.index(start) {
                let visit = Visit { travel: search.spent, harm: 0, before: None };
                routes.visits[index] = Some(visit);
                frontier.push(Reverse((key(&visit), start)));
            }
        }
        while let Some(Reverse((queued, cell))) = frontier.pop() {
            let Some(here) = routes.visit(cell).filter(|visit| key(visit) == queued) else {
                continue;
            };
            routes.reached.push(cell);
            if search.goal == Some(cell) {
                break;
            }
            for next in cell.neighbours() {
                let Some(index) = routes.index(next) else { continue };
                let travel = self.after_step(here.travel, search.size.at(cell), next, search.aloft);
                let mut visit = Visit { travel, harm: here.harm, before: Some(cell) };
                let known = routes.visits[index];
                let beaten = |visit: &Visit| known.is_some_and(|known| key(&known) <= key(visit));
                if beaten(&visit)
                    || search.budget.is_some_and(|most| !self.grid.affords(travel, most))
                {
                    continue;
                }
                let Footing::Open { harm } = footing(cell, next) else { continue };
                visit.harm = visit.harm.saturating_add(harm);
                if !beaten(&visit) {
                    routes.visits[index] = Some(visit);
                    frontier.push(Reverse((key(&visit), next)));
                }
            }
        }
        routes
    }
}
