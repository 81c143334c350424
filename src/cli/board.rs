//! What a level, a save or a map has on its board, for the commands that only look at it.

use std::{cell::OnceCell, path::Path};

use super::Error;
use crate::{
    content::Level,
    editor::open_scene,
    rules::{Battle, View, Viewer},
    session::Session,
    storage::{SceneExtras, is_save},
};

pub struct Board {
    battle: Battle,
    /// For a level. What its sides see is worked out only if a side's view is asked for.
    unstarted: Option<(Level, OnceCell<Battle>)>,
}

impl Board {
    pub fn sides(&self) -> &[String] {
        &self.battle.view(Viewer::All).scenario.sides
    }

    pub fn view(&self, viewer: Viewer) -> View<'_> {
        match (viewer, &self.unstarted) {
            (side @ Viewer::Side(_), Some((level, looked))) => {
                looked.get_or_init(|| Battle::at_first_sight(level)).view(side)
            }
            (viewer, _) => self.battle.view(viewer),
        }
    }
}

pub fn open_board(path: &Path) -> Result<(Board, SceneExtras), Error> {
    if is_save(path) {
        let session = Session::open(path)?;
        let battle = Battle::from_snapshot(session.battle().snapshot());
        return Ok((Board { battle, unstarted: None }, session.extras));
    }
    let file = open_scene(path)?;
    let (battle, extras) = (Battle::unstarted(&file.level), file.extras());
    Ok((Board { battle, unstarted: Some((file.level, OnceCell::new())) }, extras))
}
