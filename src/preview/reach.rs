//! Where a probe's caster can aim, and what a power with no area does there.

use super::Probe;
use crate::{
    content::{AreaTemplate, Mode, Score, Targeting},
    grid::{Cell, Length, Spot},
    rules::{Aim, Means, Refusal, Target, UnitView, Usage, View, aiming, senses, teleports},
};

/// A range is not lit beyond this many cells, so that a large map does not stall the window.
const FARTHEST_LIT: i64 = 60;

impl Probe {
    /// The cells that a power can be aimed at, or that a teleport can land on. A plain shape has none.
    pub fn range(&self, view: &View) -> Vec<Cell> {
        let has_range = self.template.mode(view.library()).is_some_and(|(mode, _)| {
            mode.target != Targeting::Caster || (mode.area.is_none() && mode.range.is_some())
        });
        let has_caster =
            self.unit(view).is_some() || !self.template.shape(view.library()).is_wall();
        if has_range && has_caster { self.cells_in_reach(view, FARTHEST_LIT) } else { Vec::new() }
    }

    /// Up to `most` cells away. A plain shape reaches as far as there is a clear path.
    pub(super) fn cells_in_reach(&self, view: &View, most: i64) -> Vec<Cell> {
        let Some(from) = self.from else { return Vec::new() };
        let (map, shape) = (view.map, self.template.shape(view.library()));
        let (mode, caster) = (self.template.mode(view.library()), self.placed_caster(view));
        let own = caster.as_ref().and_then(UnitView::footprint);
        let reaches = |&cell: &Cell| {
            let from = own.map_or(from, |own| own.nearest_to(cell).into());
            let has_path = || map.has_clear_path(from, cell.into());
            let Some((mode, score)) = mode else { return has_path() };
            if shape.starts_at_caster() {
                return map.grid.within(from, cell.into(), shape.length()) && has_path();
            }
            self.is_in_range(view, (mode, score), from, cell.into())
                && match (&caster, mode.target) {
                    (Some(caster), Targeting::Landing | Targeting::Remembered) => {
                        can_land(view, caster, mode, cell)
                    }
                    (Some(caster), Targeting::Caster) => {
                        senses::mind_reaches(view, caster, cell, 0, mode.range_at(score))
                    }
                    (Some(caster), _) if mode.sight => {
                        aiming::check_sight(view, caster, cell).is_ok()
                    }
                    _ => has_path(),
                }
        };
        let length = mode.map(|(mode, score)| mode.reach(score));
        let cells = length.map_or(most, |length| map.grid.cells_in(length).min(most));
        let spare = own.map_or(1, |own| own.size().across.into());
        map.cells_around(from.point().cell(), cells.saturating_add(spare)).filter(reaches).collect()
    }

    /// The caster, or its stand-in put at `from`. `None` from a corner.
    fn placed_caster<'a>(&self, view: &View<'a>) -> Option<UnitView<'a>> {
        let Some(Spot::Cell(cell)) = self.from else { return None };
        let mut caster = self.caster(view)?;
        caster.at = caster.at.or(Some(cell));
        Some(caster)
    }

    pub(super) fn is_in_range(
        &self,
        view: &View,
        (mode, score): (&Mode, Score),
        from: Spot,
        at: Spot,
    ) -> bool {
        let (grid, range) = (&view.map.grid, mode.range_at(score));
        let rise = |from: i32| Length::yards((self.height.unwrap_or(0) - from).abs().into());
        match (self.placed_caster(view), self.height, from, at) {
            _ if self.from.is_none() => true,
            (Some(caster), Some(height), _, Spot::Cell(cell)) => {
                view.is_in_range(&caster, cell, height, range)
            }
            (Some(caster), Some(_), ..) => grid.within_rising(from, at, rise(caster.height), range),
            (Some(caster), None, ..) => {
                aiming::check_range(view, &caster, (mode, score), (from.point().cell(), at)).is_ok()
            }
            (None, None, Spot::Cell(from), _) => grid.in_range(from, at, range),
            (None, ..) => grid.within_rising(from, at, rise(0), range),
        }
    }

    /// A power with no area, as the rules would aim it. `None` where no unit uses it.
    pub fn aim_without_area(&self, view: &View) -> Option<Result<Aim, Refusal>> {
        let AreaTemplate::Power { power, mode: number, .. } = self.template else { return None };
        let (caster, (mode, score)) = (self.unit(view)?, self.template.mode(view.library())?);
        let at = (mode.target != Targeting::Caster).then_some(Target::Spot(self.at));
        let usage = Usage {
            to: at.filter(|_| mode.needs_second_point()),
            ..Usage::new(Means::Power { power, mode: number }, at)
        };
        let aim = |mode: &Mode| aiming::aim_as(view, caster, (mode, score), &usage);
        Some(
            aim(mode)
                .or_else(|refusal| by_sight(mode).and_then(|mode| aim(&mode).ok()).ok_or(refusal)),
        )
    }
}

fn can_land(view: &View, caster: &UnitView, mode: &Mode, cell: Cell) -> bool {
    let lands = |mode: &Mode| teleports::check_landing(view, caster, mode, cell).is_ok();
    lands(mode) || by_sight(mode).is_some_and(|mode| lands(&mode))
}

/// A side remembers nothing until the fight starts, and will then know what it sees.
fn by_sight(mode: &Mode) -> Option<Mode> {
    (mode.target == Targeting::Remembered)
        .then(|| Mode { target: Targeting::Landing, ..mode.clone() })
}
