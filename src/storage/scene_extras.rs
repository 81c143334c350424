//! What a scene shows that is no part of its rules.

use serde::{Deserialize, Serialize};

use crate::{
    content::{Level, MapPicture, Pin, Theme},
    grid::CellSet,
    storage::{Bitmap, LevelFile, Portraits},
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
    #[serde(default)]
    pub portraits: Portraits,
}

impl LevelFile {
    pub fn extras(&self) -> SceneExtras {
        let Level { name, briefing, theme, placement, pins, units, library, .. } = &self.level;
        // Any of a roster may come on as a reinforcement.
        let kept = library.roster.iter().map(|entry| &entry.unit.portrait);
        let used: Vec<&String> =
            units.iter().map(|unit| &unit.portrait).chain(kept).flatten().collect();
        let mut portraits = self.portraits.clone();
        portraits.0.retain(|name, _| used.contains(&name));
        SceneExtras {
            name: name.clone(),
            briefing: briefing.clone(),
            theme: *theme,
            picture: placement.clone().zip(self.picture.clone()),
            pins: pins.clone(),
            explored: CellSet::default(),
            portraits,
        }
    }
}
