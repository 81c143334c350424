//! What enemies could do to the unit in hand. On a crowded map that takes many frames, so tasks find it.

use std::sync::{Arc, OnceLock};

use super::finder::Finder;
use crate::{
    client::playback::Subject,
    grid::Cell,
    preview::{Danger, EnemyThreat},
    rules::{UnitId, View},
};

/// For one unit at one decision. Each method is to be called on each frame until it answers.
pub struct Threats {
    shared: Arc<Shared>,
    brinks: Finder<(), Vec<Cell>>,
    at: Finder<Cell, Vec<EnemyThreat>>,
    cells: Finder<UnitId, Vec<Cell>>,
}

struct Shared {
    subject: Subject,
    unit: UnitId,
    danger: OnceLock<Danger>,
}

impl Shared {
    fn work<T, F>(self: &Arc<Self>, ask: F) -> impl FnOnce() -> T + use<T, F>
    where
        F: FnOnce(&Danger, &View) -> T,
    {
        let own = Arc::clone(self);
        move || {
            let view = own.subject.view();
            ask(own.danger.get_or_init(|| Danger::to(&view, own.unit)), &view)
        }
    }
}

impl Threats {
    pub fn to(unit: UnitId, subject: &Subject) -> Self {
        Self {
            shared: Arc::new(Shared { subject: subject.clone(), unit, danger: OnceLock::new() }),
            brinks: Finder::default(),
            at: Finder::default(),
            cells: Finder::default(),
        }
    }

    /// Those of the cells that the unit can walk to from which it could be pushed into a pit.
    pub fn brinks(&mut self, walks: &[Cell]) -> Option<&Vec<Cell>> {
        self.brinks.find(&(), || {
            let walks = walks.to_vec();
            self.shared.work(move |danger, view| danger.brinks(view, &walks))
        })
    }

    pub fn at(&mut self, cell: Cell) -> Option<&Vec<EnemyThreat>> {
        self.at.find(&cell, || self.shared.work(move |danger, view| danger.at(view, cell)))
    }

    pub fn cells_threatened_by(&mut self, enemy: UnitId, farthest: i64) -> Option<&Vec<Cell>> {
        self.cells.find(&enemy, || {
            self.shared.work(move |danger, view| danger.threatened_by(view, enemy, farthest))
        })
    }
}
