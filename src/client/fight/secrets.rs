//! Keeping the preview of a click from telling the players what the GM's table hides.

use super::Fight;
use crate::{
    client::{
        board::{OUT_OF_SIGHT, conceals},
        input::{click_preview::Click, route::Route},
    },
    grid::Cell,
    rules::{UnitId, View},
};

impl Fight {
    pub fn hides_numbers_of(&self, view: &View, unit: UnitId) -> bool {
        self.session.table_view.hides_numbers_of(view, unit)
    }

    /// Whether nothing is to be told of a cell.
    pub fn conceals(&self, view: &View, cell: Cell) -> bool {
        self.session.table_view.for_players && conceals(view, cell)
    }

    pub(super) fn censor_preview(&mut self) {
        let (view, table_view) = (self.session.view(self.viewer), self.session.table_view);
        let conceals = |cell| table_view.for_players && conceals(&view, cell);
        let is_in_the_dark =
            self.selection.cell().is_some_and(|cell| view.map.contains(cell) && conceals(cell));
        for cells in [&mut self.selection.brinks, &mut self.selection.threatened] {
            cells.retain(|&cell| !conceals(cell));
        }
        let preview = &mut self.selection.preview;
        if let Some(aim) = &mut preview.aim {
            aim.cells.retain(|&cell| !conceals(cell));
            aim.blocked.retain(|&cell| !conceals(cell));
        }
        let is_hidden = |route: &mut Route| {
            route.cells.iter().flat_map(|&cell| route.size.at(cell).cells()).any(conceals)
        };
        if preview.route.take_if(is_hidden).is_some() {
            preview.arrivals.clear();
        }
        if is_in_the_dark {
            (preview.outlook, preview.door, preview.hint) = (None, None, OUT_OF_SIGHT.into());
            if let Click::Refused(why) = &mut preview.click {
                *why = "the party cannot see there".into();
            }
        }
        for victim in preview
            .victims
            .iter_mut()
            .filter(|victim| table_view.hides_numbers_of(&view, victim.unit))
        {
            victim.hide_numbers();
        }
    }
}
