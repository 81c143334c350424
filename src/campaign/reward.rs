//! What an optional goal or an errand brings.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Campaign, Character};
use crate::content::{Library, Stat};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reward {
    /// So many of a kind of item.
    Supplies(usize, String),
    /// Everyone may learn this Rare skill.
    Skill(String),
    /// Everyone gains a point of it.
    Stat(Stat),
    /// Every collar lets so much more psi through.
    Psi(i32),
    /// More is said after the last battle.
    Epilogue,
}

impl Reward {
    pub(super) fn improve(&self, character: &mut Character) {
        let library = Library::shipped();
        match self {
            Self::Skill(id) => {
                if let Some(power) = library.find(id) {
                    character.study(library.power(power));
                }
            }
            Self::Stat(stat) => character.raise(*stat),
            Self::Supplies(..) | Self::Psi(_) | Self::Epilogue => {}
        }
    }
}

impl fmt::Display for Reward {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let library = Library::shipped();
        match self {
            Self::Supplies(count, kind) => {
                let gear = library.gear.iter().find(|gear| gear.id == *kind);
                let name = gear.map_or(kind, |gear| &gear.name).to_lowercase();
                write!(f, "{count} {name}{}", if *count == 1 { "" } else { "s" })
            }
            Self::Skill(id) => {
                let name = library.find(id).map_or(id, |power| &library.power(power).name);
                write!(f, "the Rare skill {name} can be learnt")
            }
            Self::Stat(stat) => write!(f, "+1 {stat} ({}) for everyone", stat.purpose()),
            Self::Psi(points) => write!(f, "every collar allows {points} more psi"),
            Self::Epilogue => f.write_str("a better ending"),
        }
    }
}

impl Campaign {
    pub(super) fn gain(&mut self, reward: &Reward) {
        if let Reward::Supplies(count, kind) = reward {
            self.supplies.extend(vec![kind.clone(); *count]);
            return;
        }
        for member in &mut self.squad {
            reward.improve(&mut member.character);
        }
        self.rewards.push(reward.clone());
    }

    /// As in "2 grenades, 1 medkit".
    pub fn supplies_in_words(&self) -> String {
        let mut kinds = self.supplies.clone();
        kinds.sort();
        let heaps = kinds.chunk_by(String::eq);
        Vec::from_iter(heaps.map(|heap| Reward::Supplies(heap.len(), heap[0].clone()).to_string()))
            .join(", ")
    }
}
