//! What the heroes and their enemies say around each battle.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Campaign, Chapter, Character, Course, Reward, line_up};
use crate::{
    content::{Condition, Entries, Level, Library, WrittenUnit, shipped},
    rules::{Fate, View},
};

/// The id of whoever speaks, and the words.
#[derive(Debug, PartialEq, Eq, Deserialize)]
pub struct Speech(pub String, pub String);

#[derive(Debug, Deserialize)]
pub enum When {
    Round(u32),
    /// The unit with this id is down.
    Down(String),
    /// Someone has fallen into a pit.
    Pit,
    /// The unit with this id has begun so many of its phases.
    Phase(String, usize),
}

#[derive(Debug, Deserialize)]
pub struct Remark(pub When, pub Speech);

/// All that is said around one battle.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Talk {
    pub before: Vec<Speech>,
    pub during: Vec<Remark>,
    pub after: Vec<Speech>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Story {
    /// Those who speak and are not heroes.
    others: Vec<WrittenUnit>,
    battles: Entries<String, Talk>,
    epilogue: Vec<Speech>,
}

static STORY: LazyLock<Story> = LazyLock::new(|| shipped("talk.ron"));

impl Talk {
    pub fn of(chapter: &Chapter) -> &'static Self {
        let found = STORY.battles.0.iter().find(|(level, _)| *level == chapter.level);
        &found.expect("each battle has its talk").1
    }

    /// A level with everyone who speaks, to draw their faces from.
    pub fn cast() -> Level {
        let mut heroes: Vec<&Character> =
            Course::shipped().chapters.iter().flat_map(Chapter::heroes).collect();
        heroes.sort_by_key(|hero| hero.id());
        heroes.dedup_by_key(|hero| hero.id());
        line_up(heroes.into_iter().map(|hero| &hero.0).chain(&STORY.others), Library::shipped())
            .expect("the shipped cast has no faults")
    }
}

impl Remark {
    /// Whether its moment has come. A hero says nothing who is down, or who stayed in camp.
    pub fn is_due(&self, chapter: &Chapter, view: &View) -> bool {
        let Self(when, Speech(speaker, _)) = self;
        let can_speak = view.unit_called(speaker).map_or_else(
            || STORY.others.iter().any(|other| other.id.as_ref() == Some(speaker)),
            |unit| unit.stands(),
        );
        can_speak
            && match when {
                When::Round(round) => view.turn.round == *round,
                When::Down(id) => view.unit_called(id).is_some_and(|unit| unit.is(Condition::DOWN)),
                When::Pit => view.units.iter().any(|unit| unit.health.down == Some(Fate::Fallen)),
                When::Phase(id, count) => {
                    let sheet = chapter.file().level.units.iter().find(|sheet| sheet.id == *id);
                    sheet.zip(view.unit_called(id)).is_some_and(|(sheet, unit)| {
                        sheet.phases.len() == unit.body.phases.len() + count
                    })
                }
            }
    }
}

impl Campaign {
    /// What is said in this camp: about the last battle, and then about the next.
    pub fn camp_talk(&self) -> Vec<&'static Speech> {
        let chapters = &Course::shipped().chapters;
        let last = chapters.iter().find(|chapter| Some(&chapter.level) == self.won.last());
        let after = last.into_iter().flat_map(|chapter| &Talk::of(chapter).after);
        let before = self.chapter().into_iter().flat_map(|chapter| &Talk::of(chapter).before);
        let epilogue = STORY.epilogue.iter().filter(|_| self.rewards.contains(&Reward::Epilogue));
        after.chain(before).chain(epilogue).collect()
    }
}
