//! What a scene shows that is no part of its rules.

use serde::{Deserialize, Serialize};

use crate::{
    content::{Level, MapPicture, Pin, Theme},
    grid::CellSet,
    storage::{Bitmap, LevelFile},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SceneExtras {
    pub name: String,
    pub briefing: String,
    #[serde(default)]
    pub theme: Theme,
    pub picture: Option<(MapPicture, Bitmap)>,
    pub pins: Vec<Pin>,
    /// What the party has seen of the map, on the GM's table.
    #[serde(default)]
    pub explored: CellSet,
}

impl LevelFile {
    pub fn extras(&self) -> SceneExtras {
        let Level { name, briefing, theme, underlay, pins, .. } = &self.level;
        SceneExtras {
            name: name.clone(),
            briefing: briefing.clone(),
            theme: *theme,
            picture: underlay.clone().zip(self.picture.clone()),
            pins: pins.clone(),
            explored: CellSet::default(),
        }
    }
}
