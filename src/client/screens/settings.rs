//! The settings. Each takes effect, and is kept, at once.

use bevy::input::keyboard::KeyCode;
use bevy_egui::egui::{Ui, vec2};

use super::{
    MenuAction, Shell,
    layout::{column, options, title},
};
use crate::{
    ai::Skill,
    client::{
        Preferences,
        input::bindings::{ACTIONS, bindable_keys},
        theme,
        widgets::{ButtonStyle, button, first, heading, text},
    },
    content::capitalised,
    profile::Pace,
};

pub fn difficulty_name(skill: Skill) -> &'static str {
    match skill {
        Skill::Random => "Easy AI",
        Skill::Quick => "Normal AI",
        Skill::Deep => "Hard AI",
    }
}

impl Shell {
    pub(super) fn apply_settings(&mut self) {
        self.preferences = Preferences::of(&self.profile.settings);
        self.profile.store_settings();
    }

    /// Gives a key to the action that is waiting for one. Returns whether one was.
    pub(super) fn hear_key(&mut self, pressed: Option<KeyCode>) -> bool {
        let Some(action) = self.rebinding.take().filter(|_| self.screen == super::Screen::Settings)
        else {
            return false;
        };
        match pressed.filter(|&key| bindable_keys().any(|known| known == key)) {
            Some(KeyCode::Escape) if action != crate::client::controls::Action::Cancel => {}
            Some(key) => {
                let before = self.preferences.keys.clone();
                self.preferences.keys.bind(action, key);
                let swapped = ACTIONS.into_iter().find(|&(other, ..)| {
                    other != action && before.name(other) != self.preferences.keys.name(other)
                });
                self.notice = swapped.map(|(other, name, _)| {
                    Ok(format!(
                        "That key was for {name}, which is now {}.",
                        self.preferences.keys.name(other)
                    ))
                });
                self.profile.settings.keys = self.preferences.keys.written();
                self.apply_settings();
            }
            None => self.rebinding = Some(action),
        }
        self.has_heard_key = self.rebinding.is_none();
        true
    }
}

pub fn show(ui: &mut Ui, shell: &mut Shell) -> Option<MenuAction> {
    // The key that has just been bound must not press a button as well.
    let is_deaf = std::mem::take(&mut shell.has_heard_key);
    let mut choice = title(ui, "Settings", shell.notice.as_ref());
    let mut settings = shell.profile.settings.clone();
    ui.horizontal_top(|ui| {
        column(ui, 360.0, |ui| {
            let explain = |ui: &mut Ui, words: &str| { ui.label(text(words, theme::SMALL, theme::MUTED)); ui.add_space(10.0); };
            heading(ui, "Size of type and panels");
            settings.scale = options(ui, &settings.scale, [80, 90, 100, 115, 130].map(|scale| (scale, format!("{scale}%")))).unwrap_or(settings.scale);
            explain(ui, "They are never made larger than fits the window.");
            heading(ui, "Animation");
            settings.pace = options(ui, &settings.pace, [Pace::Normal, Pace::Fast, Pace::Instant].map(|pace| (pace, format!("{pace:?}")))).unwrap_or(settings.pace);
            explain(ui, "In a fight, a click hurries it and a second skips it.");
            heading(ui, "Difficulty");
            if let Some(skill) = options(ui, &shell.launch.difficulty, Skill::ALL.map(|skill| (skill, difficulty_name(skill).into()))) {
                (settings.difficulty, choice) = (skill, Some(MenuAction::Difficulty(skill)));
            }
            explain(ui, "Easy acts at random, and Hard looks ahead. None of them sees more than its side does.");
            heading(ui, "Rewind");
            settings.rewind = options(ui, &settings.rewind, [(false, "Off".into()), (true, "On".into())]).unwrap_or(settings.rewind);
            explain(ui, "Undo is always free until a die is rolled or something is revealed. With Rewind it goes further, and the same dice come again.");
            if button(ui, vec2(200.0, 32.0), "Put the usual keys back", "", ButtonStyle::Plain).clicked() {
                choice = Some(MenuAction::ResetKeys);
            }
        });
        ui.add_space(12.0);
        for (place, actions) in ACTIONS.chunks(ACTIONS.len().div_ceil(3)).enumerate() {
            column(ui, 262.0, |ui| {
                heading(ui, if place == 0 { "Keys: press one to change it" } else { " " });
                for &(action, name, _) in actions {
                    let (key, look) = if shell.rebinding == Some(action) { ("Press a key".into(), ButtonStyle::Lit(theme::GOLD)) } else { (shell.preferences.keys.name(action), ButtonStyle::Plain) };
                    if first(button(ui, vec2(256.0, 29.0), &capitalised(name), &key, look)).clicked() && !is_deaf {
                        shell.rebinding = Some(action);
                    }
                }
            });
        }
    });
    if settings != shell.profile.settings {
        shell.profile.settings = settings;
        shell.apply_settings();
    }
    choice
}
