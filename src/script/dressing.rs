//! What a scene shows that is no part of its rules.

use serde::{Deserialize, Serialize};

use super::{Bitmap, LevelFile};
use crate::content::{Level, Pin, Underlay};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Dressing {
    pub name: String,
    pub briefing: String,
    pub picture: Option<(Underlay, Bitmap)>,
    pub pins: Vec<Pin>,
}

impl LevelFile {
    pub fn dressing(&self) -> Dressing {
        let Level { name, briefing, underlay, pins, .. } = &self.level;
        Dressing {
            name: name.clone(),
            briefing: briefing.clone(),
            picture: underlay.clone().zip(self.picture.clone()),
            pins: pins.clone(),
        }
    }
}
