//! A walk as it is drawn: how far the movement goes, and where hazards act.

use crate::{
    grid::{Cell, Length, Size, Travel},
    rules::{UnitView, View, pace, zones},
};

pub struct Route {
    /// Of what moves. The cells are those of its top left.
    pub size: Size,
    pub from: Cell,
    pub cells: Vec<Cell>,
    /// How many of `cells` the movement left will pay for.
    pub affordable: usize,
    pub length: Length,
    /// The cells at which a hazard would act.
    pub burns: Vec<Cell>,
}

impl Route {
    pub(super) fn new(view: &View, actor: &UnitView, from: Cell, cells: Vec<Cell>) -> Self {
        let grid = &view.map.grid;
        let (before, allowance) =
            (view.turn.budget.walked, pace::allowance(view, actor).unwrap_or_default());
        let steps = || [from].into_iter().chain(cells.iter().copied()).zip(cells.iter().copied());
        let totals: Vec<Travel> = Vec::from_iter(steps().scan(before, |walked, (from, to)| {
            *walked = view.map.after_step(*walked, actor.body.size.at(from), to, actor.is_aloft());
            Some(*walked)
        }));
        Self {
            size: actor.body.size,
            from,
            affordable: totals
                .iter()
                .take_while(|&&walked| grid.affords(walked, allowance))
                .count(),
            length: grid.cell.thousandths(
                grid.millicells(totals.last().copied().unwrap_or(before)) - grid.millicells(before),
            ),
            burns: steps()
                .filter(|&(from, to)| {
                    zones::hazards_met(view, actor, Some(from), to).next().is_some()
                })
                .map(|(_, to)| to)
                .collect(),
            cells,
        }
    }
}
