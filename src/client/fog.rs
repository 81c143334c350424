//! Which cells a side is watching. Worked out only for those on the screen.

use std::collections::BTreeMap;

use bevy_egui::egui::{Pos2, Rect, StrokeKind, pos2};

use super::{board::Canvas, theme};
use crate::{
    content::SideId,
    grid::{Cell, Terrain},
    rules::{View, Viewer, senses},
    session::is_out_of_sight,
};

pub const OUT_OF_SIGHT: &str = "That is out of the party's sight.";

/// A zoomed-out map is filled in over a few frames rather than stalling one.
const CELLS_A_FRAME: usize = 1500;
/// Over a cell in which a unit could stand unseen.
const VEIL: f32 = 0.62;

#[derive(Default)]
pub struct Fog {
    /// What is out of sight is not drawn at all, not even its layout.
    pub is_thick: bool,
    opacities: BTreeMap<Cell, f32>,
}

/// One that is seen is shown whole, even if only a corner of it is in sight.
fn is_under_a_large_unit(view: &View, cell: Cell) -> bool {
    view.standing_at(cell).is_some_and(|unit| unit.is_large() && unit.is_seen())
}

impl Fog {
    pub fn clear(&mut self) {
        self.opacities.clear();
    }

    /// Whether nothing is to be told of a cell.
    pub fn conceals(&self, view: &View, cell: Cell) -> bool {
        self.is_thick && is_out_of_sight(view, cell) && !is_under_a_large_unit(view, cell)
    }

    fn opacity(&self, view: &View, side: SideId, cell: Cell) -> f32 {
        let is_solid = view.map.terrain(cell).is_some_and(Terrain::is_solid);
        match () {
            () if !is_solid && senses::watches(view, side, cell) => 0.0,
            () if is_under_a_large_unit(view, cell) => 0.0,
            () if self.conceals(view, cell) => 1.0,
            () if is_solid => 0.0,
            () => VEIL,
        }
    }

    pub fn paint(&mut self, canvas: &Canvas, view: &View) {
        let Viewer::Side(side) = view.viewer else { return };
        let (most, unknown) =
            (self.opacities.len() + CELLS_A_FRAME, if self.is_thick { 1.0 } else { VEIL });
        let shade = |cell: Cell| {
            if self.opacities.len() < most && !self.opacities.contains_key(&cell) {
                self.opacities.insert(cell, self.opacity(view, side, cell));
            }
            let opacity = self.opacities.get(&cell).copied().unwrap_or(unknown);
            (opacity > 0.0).then(|| (canvas.rect(cell), theme::faded(theme::NIGHT, opacity)))
        };
        canvas.fill(canvas.visible_cells(view.map).filter_map(shade));
        if self.is_thick {
            // A thin wall at the map's edge is drawn partly outside it.
            let size = pos2(view.map.width() as f32, view.map.height() as f32);
            let map = Rect::from_min_max(canvas.at(Pos2::ZERO), canvas.at(size));
            canvas.painter.rect_stroke(
                map,
                0.0,
                canvas.stroke(1.0, theme::NIGHT),
                StrokeKind::Outside,
            );
        }
        if self.opacities.len() >= most {
            canvas.painter.ctx().request_repaint();
        }
    }
}
