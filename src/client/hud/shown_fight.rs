//! All that the panels read.

use bevy::prelude::Deref;

use crate::{
    client::{
        fight::Fight, keys::Action, playback::Playback, preferences::Preferences, states::Overlay,
    },
    session::Line,
};

#[derive(Deref)]
pub struct ShownFight<'a> {
    #[deref]
    pub fight: &'a Fight,
    /// The fight as far as the board has told it.
    pub playback: &'a Playback,
    pub preferences: &'a Preferences,
    pub overlay: Overlay,
}

impl ShownFight<'_> {
    pub fn key(&self, action: Action) -> String {
        let name = self.preferences.bindings.name(action);
        // On the GM's table that key is the players' view.
        if self.is_refereed() && name == "F2" { String::new() } else { name }
    }

    /// The game's own words, with each length in the unit that the player has chosen.
    pub fn in_units(&self, words: &str) -> String {
        self.preferences.ruler(&self.view()).reword(words)
    }

    /// As far as it has been played back.
    pub fn log(&self) -> &[Line] {
        self.playback.told(self.session.log(self.view().viewer))
    }

    /// Whether a lesson is waiting for this to be pressed.
    pub fn prompts(&self, action: Action) -> bool {
        self.coach.is_some()
            && self
                .prompt(&self.preferences.bindings)
                .is_some_and(|prompt| prompt.action == Some(action))
    }

    pub fn can_undo(&self) -> bool {
        self.fight.can_undo(self.preferences.rewind)
    }
}
