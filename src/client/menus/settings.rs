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
        audio,
        forms::named,
        keys::{ACTIONS, Action, Bindings, bindable_keys},
        theme,
        widgets::{ButtonStyle, button, first, heading, text},
    },
    content::capitalised,
    preview::LengthsIn,
    profile::{Pace, Settings},
};

const ABOUT_DIFFICULTY: &str =
    "Easy acts at random, and Hard looks ahead. None of them sees more than its side does.";
const ABOUT_REWIND: &str = "Undo is always free until a die is rolled or something is revealed. With Rewind it goes further, and the same dice come again.";

pub fn difficulty_name(skill: Skill) -> &'static str {
    match skill {
        Skill::Random => "Easy AI",
        Skill::Quick => "Normal AI",
        Skill::Deep => "Hard AI",
    }
}

impl Shell {
    fn bindings(&self) -> Bindings {
        Bindings::read(&self.profile.settings.keys).0
    }

    /// Gives a key to the action that is waiting for one. Returns whether one was.
    pub(super) fn hear_key(&mut self, pressed: Option<KeyCode>) -> bool {
        let Some(action) = self.rebinding.take() else {
            return false;
        };
        match pressed.filter(|&key| bindable_keys().any(|known| known == key)) {
            Some(KeyCode::Escape) if action != Action::Cancel => {}
            Some(key) => {
                let (before, mut after) = (self.bindings(), self.bindings());
                after.bind(action, key);
                let swapped = ACTIONS.into_iter().find(|&(other, ..)| {
                    other != action && before.name(other) != after.name(other)
                });
                self.notice = swapped.map(|(other, name, _)| {
                    Ok(format!("That key was for {name}, which is now {}.", after.name(other)))
                });
                self.profile.settings.keys = after.written();
                self.profile.store_settings();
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
    let (mut settings, bindings) = (shell.profile.settings.clone(), shell.bindings());
    ui.horizontal_top(|ui| {
        column(ui, 380.0, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            show_looks(ui, &mut settings);
            show_sound(ui, &mut settings);
            let skills = Skill::ALL.map(|skill| (skill, difficulty_name(skill).into()));
            heading(ui, "Difficulty");
            if let Some(skill) = options(ui, &shell.launch.difficulty, skills) {
                (settings.difficulty, choice) = (skill, Some(MenuAction::Difficulty(skill)));
            }
            explain(ui, ABOUT_DIFFICULTY);
            switch(ui, "End a turn that has nothing left to do", &mut settings.ends_turns);
            switch(ui, "Rewind", &mut settings.rewind);
            explain(ui, ABOUT_REWIND);
        });
        ui.add_space(4.0);
        for (place, actions) in ACTIONS.chunks(ACTIONS.len().div_ceil(3)).enumerate() {
            column(ui, 258.0, |ui| {
                heading(ui, if place == 0 { "Keys: press one to change it" } else { " " });
                for &(action, name, _) in actions {
                    let (key, look) = if shell.rebinding == Some(action) {
                        ("Press a key".into(), ButtonStyle::Lit(theme::GOLD))
                    } else {
                        (bindings.name(action), ButtonStyle::Plain)
                    };
                    let response = button(ui, vec2(256.0, 29.0), &capitalised(name), &key, look);
                    if first(response).clicked() && !is_deaf {
                        shell.rebinding = Some(action);
                    }
                }
                let reset = "Put the usual keys back";
                if place == 2
                    && button(ui, vec2(256.0, 29.0), reset, "", ButtonStyle::Plain).clicked()
                {
                    choice = Some(MenuAction::ResetKeys);
                }
            });
        }
    });
    if settings != shell.profile.settings {
        shell.profile.settings = settings;
        shell.profile.store_settings();
    }
    choice
}

fn explain(ui: &mut Ui, words: &str) {
    ui.label(text(words, theme::SMALL, theme::MUTED));
    ui.add_space(2.0);
}

fn switch(ui: &mut Ui, name: &str, is_on: &mut bool) {
    heading(ui, name);
    *is_on = options(ui, is_on, [(false, "Off".into()), (true, "On".into())]).unwrap_or(*is_on);
}

fn percent(ui: &mut Ui, name: &str, value: &mut u32, all: [u32; 5]) {
    heading(ui, name);
    *value = options(ui, value, all.map(|share| (share, format!("{share}%")))).unwrap_or(*value);
}

fn show_looks(ui: &mut Ui, settings: &mut Settings) {
    percent(ui, "Size of type and panels", &mut settings.scale, [80, 90, 100, 115, 130]);
    explain(ui, "They are never made larger than fits the window.");
    heading(ui, "Animation");
    let paces = [Pace::Normal, Pace::Fast, Pace::Instant].map(named);
    settings.pace = options(ui, &settings.pace, paces).unwrap_or(settings.pace);
    explain(ui, "In a fight, a click hurries it and a second skips it.");
    ui.horizontal(|ui| {
        column(ui, 150.0, |ui| switch(ui, "Shake", &mut settings.shake));
        column(ui, 150.0, |ui| switch(ui, "Flashes", &mut settings.flashes));
    });
    heading(ui, "Lengths");
    let units = [LengthsIn::Cells, LengthsIn::Yards, LengthsIn::Feet, LengthsIn::Metres].map(named);
    settings.lengths = options(ui, &settings.lengths, units).unwrap_or(settings.lengths);
}

fn show_sound(ui: &mut Ui, settings: &mut Settings) {
    percent(ui, "Sound effects", &mut settings.effects_volume, [0, 25, 50, 75, 100]);
    percent(ui, "Background sound", &mut settings.ambience_volume, [0, 25, 50, 75, 100]);
    explain(
        ui,
        if audio::IS_BUILT_IN {
            ""
        } else {
            "This copy has no sound. Build it with --features sound."
        },
    );
}
