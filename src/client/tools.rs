//! What the player has in hand: the chosen weapon or power, the cursor, and what they add up to.

use bevy_egui::egui::Pos2;

use super::{board::centre, prospect::Prospect};
use crate::{
    content::{AreaSpec, Mode, Targeting},
    grid::{Cell, Shape, Spot},
    rules::{Command, Means, UnitId, Usage, View},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Walk,
    Aim {
        means: Means,
        /// The first end of a wall, once that is chosen.
        first: Option<Cell>,
    },
}

#[derive(Default)]
pub struct Hand {
    pub tool: Tool,
    /// In cells, from the map's top left.
    pub cursor: Option<Pos2>,
    /// The keys moved the cursor last, so it stays put when the mouse is elsewhere.
    pub by_keys: bool,
    pub at_corners: bool,
    /// Why the last thing tried was refused.
    pub complaint: Option<String>,
    /// Where the unit can walk, or what is in range.
    pub reach: Vec<Cell>,
    pub prospect: Prospect,
    /// The unit and tool that `reach` was worked out for.
    reach_for: Option<(UnitId, Tool)>,
    prospect_for: Option<(Option<Pos2>, bool)>,
}

/// The buttons of the power bar: all that a unit has, or what it could react with.
pub fn slots(view: &View, unit: UnitId) -> Vec<Means> {
    if view.turn.offer.is_some_and(|offer| offer.unit == unit) {
        view.reactions(view.unit(unit))
    } else {
        view.means_of(unit).collect()
    }
}

/// The command for a use, which is a reaction while one is on offer.
pub fn command_for(view: &View, unit: UnitId, usage: Usage) -> Command {
    if view.turn.offer.is_some() { Command::React(unit, usage) } else { Command::Use(usage) }
}

pub fn cell_under(position: Pos2) -> Cell {
    Cell::new(position.x.floor() as i32, position.y.floor() as i32)
}

pub fn takes_corners(mode: &Mode) -> bool {
    mode.target == Targeting::Point && !matches!(mode.area, Some(AreaSpec::Wall(_)))
}

impl Hand {
    pub fn cell(&self) -> Option<Cell> {
        self.cursor.map(cell_under)
    }

    pub fn spot(&self, mode: &Mode) -> Option<Spot> {
        let cursor = self.cursor?;
        let corner = Spot::Corner(Cell::new(cursor.x.round() as i32, cursor.y.round() as i32));
        Some(if self.at_corners && takes_corners(mode) {
            corner
        } else {
            cell_under(cursor).into()
        })
    }

    pub fn point_at(&mut self, cell: Cell) {
        // Just short of the middle, so that it rounds to the cell's own top left corner.
        (self.cursor, self.by_keys) =
            (Some(centre(cell) - bevy_egui::egui::Vec2::splat(0.01)), true);
    }

    /// Forgets all that was worked out from a fight that has since changed.
    pub fn put_down(&mut self) {
        *self = Self {
            cursor: self.cursor,
            by_keys: self.by_keys,
            at_corners: self.at_corners,
            ..Self::default()
        };
    }

    /// Works out the reach and the prospect again, where what they depend on has changed.
    pub fn refresh(&mut self, view: &View, unit: Option<UnitId>) {
        let Some(unit) = unit else { return };
        if self.reach_for != Some((unit, self.tool)) {
            (self.reach_for, self.prospect_for) = (Some((unit, self.tool)), None);
            self.reach = self.find_reach(view, unit);
        }
        // A third of a cell is fine enough to tell a cell's middle from a door at its edge.
        let place = self.cursor.map(|cursor| (cursor * 6.0).floor());
        if self.prospect_for.replace((place, self.at_corners)) != Some((place, self.at_corners)) {
            self.prospect = Prospect::of(view, unit, self);
        }
    }

    fn find_reach(&self, view: &View, unit: UnitId) -> Vec<Cell> {
        const FARTHEST_SHOWN: i64 = 60;
        let (actor, map) = (view.unit(unit), view.map);
        let Tool::Aim { means, first } = self.tool else {
            return if view.actor().is_ok() {
                view.walks(actor).reached().to_vec()
            } else {
                Vec::new()
            };
        };
        let (Some((mode, score)), Some(from)) = (view.mode(unit, means), actor.at) else {
            return Vec::new();
        };
        let (origin, length) = match (mode.area.as_ref().map(|area| area.at(score)), first) {
            (Some(Shape::Run(length)), Some(first)) => (first, length.less(map.table.cell)),
            (Some(Shape::Cone(length) | Shape::Line(length)), _) => (from, length),
            _ => (from, mode.range_at(score)),
        };
        let within = |&cell: &Cell| match mode.target {
            Targeting::Landing => view.aim(actor, (mode, score), Some(cell.into()), None).is_ok(),
            _ => {
                map.table.in_range(origin, cell.into(), length)
                    && map.has_clear_path(origin.into(), cell.into())
            }
        };
        map.cells_around(origin, map.table.cells_in(length).clamp(1, FARTHEST_SHOWN))
            .filter(within)
            .collect()
    }
}
