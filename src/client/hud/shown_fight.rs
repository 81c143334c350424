//! All that the panels read.

use bevy::prelude::Deref;
use bevy_egui::egui::{Response, Ui, Vec2};

use crate::{
    client::{
        fight::Fight,
        input::{InputQueue, PlayerInput},
        keys::Action,
        playback::Playback,
        preferences::Preferences,
        states::Overlay,
        widgets::{ButtonStyle, button},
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
        if self.has_gm() && name == "F2" { String::new() } else { name }
    }

    /// A button that shows an action's key, and does what that key does.
    pub fn key_button(
        &self,
        ui: &mut Ui,
        size: Vec2,
        label: &str,
        action: Action,
        look: ButtonStyle,
        inputs: &mut InputQueue,
    ) -> Response {
        let response = button(ui, size, label, &self.key(action), look);
        if response.clicked() {
            inputs.push(PlayerInput::Key(action));
        }
        response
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
