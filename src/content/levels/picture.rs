//! The picture that lies under a level's grid.

use serde::{Deserialize, Serialize};

use crate::{
    content::{Faults, Place, parse::rewrite::is_usual},
    grid::Map,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MapPicture {
    /// Its path from the level's folder.
    pub file: String,
    /// In cells, as is its size.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub top_left: (f32, f32),
    #[serde(default, skip_serializing_if = "is_usual")]
    pub size: Option<(f32, f32)>,
}

impl MapPicture {
    /// With no size given, it is stretched to the map.
    pub fn size(&self, map: &Map) -> (f32, f32) {
        self.size.unwrap_or((map.width() as f32, map.height() as f32))
    }

    pub(crate) fn check(&self, map: &Map, faults: &mut Faults) {
        let (most, (left, top), (width, height)) =
            (Map::LARGEST as f32, self.top_left, self.size(map));
        if ![left, top].iter().all(|at| at.abs() <= most)
            || ![width, height].iter().all(|side| (0.01..=2.0 * most).contains(side))
        {
            faults.add(
                Place::top("picture"),
                "a picture's `top_left` and `size` are in cells, and its size is above 0",
            );
        }
    }
}
