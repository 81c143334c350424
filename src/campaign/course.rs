//! The shipped lessons and campaign, in their order.

use std::sync::{LazyLock, OnceLock};

use serde::Deserialize;

use super::{Character, OptionalGoal, PLAYER, Reward, unit_texts};
use crate::{
    content::{Entries, Rounds, Source, WrittenUnit, shipped, shipped_level},
    grid::{Cell, Footprint},
    storage::LevelFile,
};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    /// A shipped level. Its units of the first side that have a `level` are the party that is advised.
    pub level: String,
    /// The top left and bottom right cells of the starting area.
    start: (Cell, Cell),
    /// What the squad may do before this battle, in place of a night's sleep.
    #[serde(default)]
    pub errand: Option<Errand>,
    pub goal: OptionalGoal,
    pub reward: Reward,
    #[serde(skip)]
    opened: OnceLock<(LevelFile, Vec<Character>)>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Errand {
    pub name: String,
    pub reward: Reward,
}

impl Chapter {
    fn open(&self) -> &(LevelFile, Vec<Character>) {
        self.opened.get_or_init(|| {
            let file = Course::level(&self.level);
            let heroes = unit_texts(&file)
                .filter(|(sheet, _)| sheet.side == PLAYER)
                .filter_map(|(_, text)| Source::new("", text).parse::<WrittenUnit>().ok())
                .filter(|unit| unit.level.is_some())
                .map(Character)
                .collect();
            (file, heroes)
        })
    }

    pub fn file(&self) -> &LevelFile {
        &self.open().0
    }

    /// The party that it was balanced for, each in its cell. No more than these can go.
    pub fn heroes(&self) -> &[Character] {
        &self.open().1
    }

    pub fn squad_level(&self) -> i32 {
        self.heroes().iter().map(Character::level).max().unwrap_or(1)
    }

    /// The cells of the starting area in which a hero can be put.
    pub fn start_cells(&self) -> Vec<Cell> {
        let level = &self.file().level;
        let is_hero = |id: &str| self.heroes().iter().any(|hero| hero.id() == id);
        let others = level.units.iter().filter(|unit| !is_hero(&unit.id));
        let props = level.things.iter().filter(|thing| thing.bulky);
        let taken: Vec<Footprint> = others
            .map(|unit| unit.size.at(unit.at))
            .chain(props.filter_map(|prop| prop.footprint()))
            .collect();
        let is_free = |&cell: &Cell| {
            level.map.has_footing(cell) && !taken.iter().any(|body| body.holds(cell))
        };
        Footprint { first: self.start.0, last: self.start.1 }.cells().filter(is_free).collect()
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Course {
    pub lessons: Vec<String>,
    pub campaign: String,
    /// The rest that an errand leaves time for.
    pub short_rest: Rounds,
    /// The most psi that each Psion can bring to a battle, before its level is added.
    pub collars: Entries<String, i32>,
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
