//! What can be chosen in the menus, and what that acts on.

use std::path::PathBuf;

use super::CampAction;
use crate::{
    ai::Skill,
    client::{
        fight::Fight,
        states::{Overlay, Screen},
    },
};

/// Where the player is. A choice may change any of it.
#[derive(Default)]
pub struct Place {
    pub screen: Screen,
    pub overlay: Overlay,
    pub fight: Option<Fight>,
}

impl Place {
    pub fn in_fight(fight: Fight) -> Self {
        Self { screen: Screen::Fight, overlay: Overlay::None, fight: Some(fight) }
    }

    pub fn on(screen: Screen) -> Self {
        Self { screen, ..Self::default() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum MenuAction {
    Open(Screen),
    Back,
    Cover(Overlay),
    /// A member of the campaign's squad.
    Train(usize),
    /// One of the player's own squads.
    Build(usize),
    Lesson(usize),
    NewCampaign,
    Camp(CampAction),
    /// To the campaign's next battle.
    March,
    Skirmish,
    Load(PathBuf),
    Save(String),
    /// From now on, and for the fight that is on.
    Difficulty(Skill),
    Restart,
    /// A member of one of the player's own squads.
    Dismiss {
        squad: usize,
        member: usize,
    },
    ResetKeys,
    /// To the question that is being asked.
    Answer(bool),
    Replay,
    /// From a finished fight.
    Onward,
    Leave,
    Quit,
}

impl MenuAction {
    /// For one that cannot be taken back: the question, what would be lost, and the button that goes ahead.
    pub(super) fn question(&self) -> Option<[&'static str; 3]> {
        match self {
            Self::Restart => Some([
                "Restart this battle?",
                "All that has happened in it will be lost.",
                "Restart",
            ]),
            Self::Dismiss { .. } => Some([
                "Dismiss this character?",
                "The character cannot be brought back.",
                "Dismiss",
            ]),
            Self::ResetKeys => Some([
                "Put the usual keys back?",
                "The keys that you chose will be lost.",
                "Put them back",
            ]),
            _ => None,
        }
    }
}
