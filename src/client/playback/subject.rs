//! What a board shows, and to whom.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    art::middle_of,
    content::SideId,
    rules::{Battle, View, Viewer},
    session::TableView,
    storage::{LevelFile, SceneExtras},
};

/// It holds its own copy of the fight, which is cheap to share with other threads.
#[derive(Component, Clone)]
pub struct Subject {
    pub battle: Arc<Battle>,
    pub viewer: Viewer,
    pub extras: Arc<SceneExtras>,
    pub table_view: TableView,
}

impl Subject {
    /// A level as its first side finds it.
    pub fn preview_of(file: &LevelFile) -> Self {
        Self {
            battle: Arc::new(Battle::at_first_sight(&file.level)),
            viewer: if file.level.units.is_empty() { Viewer::All } else { Viewer::Side(SideId(0)) },
            extras: Arc::new(file.extras()),
            table_view: TableView::default(),
        }
    }

    pub fn view(&self) -> View<'_> {
        self.battle.view(self.viewer)
    }

    /// Where a camera starts: on the viewer's active unit, or else on its first.
    pub fn middle_of_party(&self) -> Vec2 {
        let view = self.view();
        let mut own =
            view.active().into_iter().chain(&view.units).filter(|own| view.commands(own.id));
        own.find_map(|unit| unit.footprint()).map(middle_of).unwrap_or_default()
    }

    /// What is out of sight is not drawn at all, not even its layout.
    pub fn keeps_secrets(&self) -> bool {
        self.table_view.for_players
    }
}
