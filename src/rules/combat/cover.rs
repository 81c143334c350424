//! Cover, from walls and from whatever stands or lies in the way.

use super::areas::WALL_HEIGHT;
use crate::{
    content::UnitId,
    grid::{Cell, Cover, Footprint, Length, Spot},
    rules::{
        state::ALOFT,
        view::{fight::View, unit::UnitView},
    },
};

/// A straight line through the air.
#[derive(Clone, Copy)]
pub struct Line {
    pub from: Spot,
    pub to: Cell,
    /// At each end, in yards.
    pub heights: (i32, i32),
}

impl Line {
    /// Its height over a cell, as a fraction of yards.
    fn height_over(self, cell: Cell) -> (i64, i64) {
        let (way, offset) = (self.from.offset_to(self.to.into()), self.from.offset_to(cell.into()));
        let (along, whole) =
            (way.0 * offset.0 + way.1 * offset.1, (way.0 * way.0 + way.1 * way.1).max(1));
        (
            i64::from(self.heights.0) * whole + i64::from(self.heights.1 - self.heights.0) * along,
            whole,
        )
    }

    /// Whether it passes through a body that is in `cell`, `height` yards up.
    #[inline]
    fn meets(self, cell: Cell, height: i32) -> bool {
        self.from.passes_through(self.to, cell) && {
            let (over, whole) = self.height_over(cell);
            (i64::from(height) * whole..i64::from(height + ALOFT) * whole).contains(&over)
        }
    }

    #[inline]
    fn meets_body(self, body: Footprint, height: i32) -> bool {
        if body.is_large() {
            body.cells().any(|cell| self.meets(cell, height))
        } else {
            self.meets(body.first, height)
        }
    }
}

/// The cover of whoever is in `target` against whoever is in `attacker`. An empty cell counts as a unit on the ground.
pub fn between(view: &View, attacker: Cell, target: Cell) -> Cover {
    let [attacker, target] = [attacker, target].map(|cell| {
        view.standing_at(cell)
            .and_then(|unit| Some((unit.footprint()?, unit.height)))
            .unwrap_or((cell.into(), 0))
    });
    least(view, attacker, target)
}

pub fn of_unit(view: &View, attacker: &UnitView, target: &UnitView) -> Cover {
    attacker.footprint().zip(target.footprint()).map_or(Cover::Total, |(own, theirs)| {
        least(view, (own, attacker.height), (theirs, target.height))
    })
}

/// Between any two cells of two bodies, each with its height.
fn least(view: &View, attacker: (Footprint, i32), target: (Footprint, i32)) -> Cover {
    let cover = |(from, to): (Cell, Cell)| {
        along(
            view,
            Line { from: from.into(), to, heights: (attacker.1, target.1) },
            view.map.wall_cover(from, to),
            UnitId::SOMEONE,
        )
    };
    attacker.0.pairs(target.0).map(cover).min().unwrap_or(Cover::Total)
}

/// As [`along`], at ground level.
pub fn on_the_ground(
    view: &View,
    absent: UnitId,
    from_walls: Cover,
    from: Spot,
    to: Cell,
) -> Cover {
    along(view, Line { from, to, heights: (0, 0) }, from_walls, absent)
}

/// The cover at the end of a line, given that `from_walls`, with one unit taken to be out of the way.
pub fn along(view: &View, line: Line, from_walls: Cover, absent: UnitId) -> Cover {
    if from_walls != Cover::None {
        return from_walls;
    }
    let is_at_an_end = |body: Footprint| {
        body.holds(line.to) || matches!(line.from, Spot::Cell(from) if body.holds(from))
    };
    let shelters = |unit: &UnitView| {
        unit.filled().is_some_and(|body| {
            line.meets_body(body, unit.height) && unit.id != absent && !is_at_an_end(body)
        })
    };
    let obstacle = || match line.heights {
        (..ALOFT, ..ALOFT) => view.map.has_obstacle_between(line.from, line.to),
        _ => view.map.obstacles_between(line.from, line.to).any(|cell| line.meets(cell, 0)),
    };
    let is_low_enough = |cell: Cell| {
        let (over, whole) = line.height_over(cell);
        Length::yards(over) <= WALL_HEIGHT.times(whole)
    };
    let mut screens =
        view.lasting.iter().filter_map(|zone| zone.area.filter(|area| area.gives_cover));
    let is_sheltered = view.units.iter().any(shelters)
        || obstacle()
        || view
            .things
            .iter()
            .filter_map(|thing| thing.filled())
            .any(|prop| line.meets_body(prop, 0))
        || screens.any(|area| area.cells_between(line.from, line.to).any(is_low_enough));
    if is_sheltered { Cover::Half } else { Cover::None }
}

/// What cover adds to defence, and to the saves that it counts for.
pub fn bonus(view: &View, cover: Cover) -> i32 {
    match cover {
        Cover::None => 0,
        Cover::Half => view.house().half_cover,
        Cover::ThreeQuarters | Cover::Total => view.house().three_quarters_cover,
    }
}
