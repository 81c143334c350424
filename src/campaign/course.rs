//! The shipped lessons and campaign, in their order.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::{
    content::{Rounds, shipped, shipped_level},
    storage::LevelFile,
};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    /// A shipped level. Its units of the first side that have a `level` stand for members of the squad.
    pub level: String,
    /// What follows a win: words, a rest, and perhaps a level for everyone.
    pub after: String,
    pub rest: Rounds,
    #[serde(default)]
    pub levels_up: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Course {
    pub lessons: Vec<String>,
    pub campaign: String,
    pub chapters: Vec<Chapter>,
}

impl Course {
    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Course> = LazyLock::new(|| shipped("course.ron"));
        &SHIPPED
    }

    /// A lesson or a battle of the campaign.
    pub fn level(name: &str) -> LevelFile {
        shipped_level(name)
            .and_then(|source| LevelFile::from_source(source).ok())
            .expect("the course names only shipped levels")
    }
}
