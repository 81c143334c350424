//! Setting up a skirmish: the map, the squads, and who plays the other side.

pub mod squads;

use std::path::PathBuf;

use bevy_egui::egui::{DragValue, ScrollArea, Ui, vec2};

use super::{
    MenuAction, Shell, builder,
    layout::{column, options, title},
    preview,
    settings::difficulty_name,
};
use crate::{
    ai::Skill,
    campaign::{Band, Course, FreshSkirmishService, Squad, skirmish},
    client::{
        background::Background,
        fight::{PLAYER, fresh_seed},
        host::{FilePicker, Picked},
        playback::Subject,
        theme,
        widgets::{ButtonStyle, button, first, heading, sentence, text},
    },
    content::shipped_levels,
    editor::open_scene,
    import::MAP_ENDINGS,
    launch::Start,
    session::Commander,
    sim::{Running, Simulation},
    storage::LevelFile,
    task::Worker,
};

#[derive(Default)]
pub struct Setup {
    /// Opened when the screen first is.
    maps: Vec<LevelFile>,
    map: usize,
    /// For each side, a place among the presets and then the player's own. `None` is the map's own units.
    squads: [Option<usize>; 2],
    is_hot_seat: bool,
    /// Who is open in the builder.
    pub member: usize,
    /// The board and the odds for the choices above, until they change.
    preview: Option<Result<(Subject, Running), String>>,
    /// For a fresh map.
    seed: u32,
    picker: Option<FilePicker>,
    opening: Background<Result<LevelFile, String>>,
}

/// Short enough to tell a friend.
fn short_seed() -> u32 {
    (fresh_seed() % 10_000) as u32
}

fn all_squads(own: &[Squad]) -> impl Iterator<Item = &Squad> {
    Squad::presets().iter().chain(own)
}

impl Setup {
    pub fn is_browsing(&self) -> bool {
        self.picker.is_some() || self.opening.is_running()
    }

    fn level_file(&self, own: &[Squad]) -> Result<LevelFile, String> {
        skirmish(&self.maps[self.map], self.squads.map(|squad| all_squads(own).nth(squad?)))
    }

    pub fn start(&self, own: &[Squad], difficulty: Skill) -> Result<Start, String> {
        let file = self.level_file(own)?;
        let commanders = (0..file.level.sides.len())
            .map(|side| {
                if side == 0 || self.is_hot_seat {
                    Commander::Person
                } else {
                    Commander::Ai(difficulty)
                }
            })
            .collect();
        Ok(Start::Level(Box::new(file), Some(commanders)))
    }

    pub fn open_file(&mut self, path: PathBuf) {
        self.opening.start("Opening the map".into(), move || {
            open_scene(&path).map_err(|error| error.summary())
        });
    }

    fn open_maps(&mut self) {
        self.seed = short_seed();
        self.maps = shipped_levels()
            .into_iter()
            .filter_map(|source| LevelFile::from_source(source).ok())
            .collect();
        // The simplest come first: the fewest objectives, and then the fewest enemy powers.
        self.maps.sort_by_key(|file| {
            let enemies = file.level.units.iter().filter(|unit| unit.side != PLAYER);
            let powers: usize = enemies.map(|unit| unit.powers.skills.len()).sum();
            (file.level.objectives.len(), powers)
        });
        self.maps
            .extend(Course::shipped().chapters.iter().map(|chapter| Course::level(&chapter.level)));
    }

    /// Returns why a file that was picked cannot be used.
    fn show_maps(&mut self, ui: &mut Ui) -> Option<String> {
        heading(ui, "Map");
        ScrollArea::vertical().max_height(580.0).show(ui, |ui| {
            ui.add_space(2.0);
            for (place, file) in self.maps.iter().enumerate() {
                let (mark, look) = if place == self.map {
                    ("•", ButtonStyle::Lit(theme::GOLD))
                } else {
                    (" ", ButtonStyle::Plain)
                };
                if button(ui, vec2(196.0, 29.0), &file.level.name, mark, look).clicked() {
                    self.map = place;
                }
            }
            if button(ui, vec2(196.0, 29.0), "A file of your own...", " ", ButtonStyle::Plain)
                .clicked()
            {
                let endings = [&["ron"][..], &MAP_ENDINGS].concat();
                self.picker = Some(FilePicker::to_open("Open a level or a map", &endings, None));
            }
        });
        if let Some(picked) = self.picker.as_mut().and_then(|picker| picker.show(ui.ctx())) {
            self.picker = None;
            if let Picked::File(path) = picked {
                self.open_file(path);
            }
        }
        self.opening.show(ui.ctx());
        let opened = self.opening.finish()?.map(|file| {
            self.map = self.maps.len();
            self.maps.push(file);
        });
        opened.err()
    }

    fn show_fresh(&mut self, ui: &mut Ui, own: &[Squad]) {
        heading(ui, "A fresh map, with a band that is made to match your squad");
        ui.horizontal(|ui| {
            for band in Band::ALL {
                let asked =
                    button(ui, vec2(90.0, 30.0), &format!("{band:?}"), "", ButtonStyle::Plain);
                if asked.clicked()
                    && let Some(squad) = all_squads(own).nth(self.squads[0].unwrap_or(0)).cloned()
                {
                    let mut worker = Worker::<FreshSkirmishService>::default();
                    worker.ask((self.seed.into(), squad, band));
                    self.squads[1] = None;
                    self.opening.watch("Trying out enemy bands".into(), move || {
                        let read = |text| LevelFile::from_source(text).map_err(|why| why.summary());
                        Some(worker.poll()?.and_then(read))
                    });
                }
            }
            ui.add(DragValue::new(&mut self.seed).prefix("Seed "));
            if button(ui, vec2(130.0, 30.0), "Another seed", "", ButtonStyle::Plain).clicked() {
                self.seed = short_seed();
            }
        });
    }
}

fn show_odds(ui: &mut Ui, odds: &mut Running) {
    let words = match (odds.poll(), odds.tally()) {
        (None, Some(tally)) => format!(
            "With the Normal AI on both sides, you win {} of {} fights, in about {:.0} rounds.",
            tally.wins[PLAYER.0],
            tally.fights,
            tally.mean_rounds()
        ),
        (done, _) => {
            ui.ctx().request_repaint();
            format!("Working out the odds: {} fights so far.", done.unwrap_or(0))
        }
    };
    ui.label(text(words, theme::BODY, theme::PSI));
}

pub fn show(ui: &mut Ui, shell: &mut Shell) -> Option<MenuAction> {
    let mut choice = title(ui, "Skirmish", shell.notice.as_ref());
    if shell.setup.maps.is_empty() {
        shell.setup.open_maps();
    }
    let before = (shell.setup.map, shell.setup.squads);
    ui.horizontal_top(|ui| {
        shell.notice =
            column(ui, 212.0, |ui| shell.setup.show_maps(ui)).map(Err).or(shell.notice.take());
        column(ui, 590.0, |ui| {
            let setup = &mut shell.setup;
            let preview = setup.preview.take().unwrap_or_else(|| {
                setup.level_file(&shell.profile.records.squads).map(|file| {
                    (Subject::preview_of(&file), Running::start(Simulation::quick(file.level, 100)))
                })
            });
            let level = &setup.maps[setup.map].level;
            ui.label(text(&level.name, 24.0, theme::GOLD));
            match setup.preview.insert(preview) {
                Ok((subject, odds)) => {
                    preview::show(ui, subject, vec2(580.0, 330.0));
                    show_odds(ui, odds);
                }
                Err(why) => _ = ui.label(text(sentence(why), theme::BODY, theme::HARM)),
            }
            let briefing = if setup.squads == [None, None] {
                &level.briefing
            } else {
                "The last side standing wins."
            };
            // The buttons below stay where they are from map to map.
            let room = ScrollArea::vertical().id_salt("briefing").max_height(58.0);
            room.auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| ui.label(briefing));
            ui.add_space(6.0);
            let look = ButtonStyle::Lit(theme::GOLD);
            if first(button(ui, vec2(240.0, 42.0), "Start the fight", "", look)).clicked() {
                choice = Some(MenuAction::Skirmish);
            }
            ui.add_space(6.0);
            setup.show_fresh(ui, &shell.profile.records.squads);
        });
        choice = column(ui, 380.0, |ui| show_sides(ui, shell)).or(choice.take());
    });
    if before != (shell.setup.map, shell.setup.squads) || choice.is_some() {
        shell.setup.preview = None;
    }
    choice
}

fn show_sides(ui: &mut Ui, shell: &mut Shell) -> Option<MenuAction> {
    let (setup, own) = (&mut shell.setup, &mut shell.profile.records.squads);
    for (name, chosen) in ["Your squad", "Against"].into_iter().zip(&mut setup.squads) {
        heading(ui, name);
        let squads =
            all_squads(own).enumerate().map(|(place, squad)| (Some(place), squad.name.clone()));
        *chosen = options(ui, chosen, [(None, "The map's own".into())].into_iter().chain(squads))
            .unwrap_or(*chosen);
        for member in chosen
            .and_then(|place| all_squads(own).nth(place))
            .into_iter()
            .flat_map(|squad| &squad.members)
        {
            ui.label(text(
                format!("{}: {}", member.name(), builder::outline(member)),
                theme::SMALL,
                theme::MUTED,
            ));
        }
        ui.add_space(4.0);
    }
    heading(ui, "Played by");
    let skills = Skill::ALL.map(|skill| (Some(skill), difficulty_name(skill).into()));
    let opponents = skills.into_iter().chain([(None, "A friend".into())]);
    let now = Some(shell.launch.difficulty).filter(|_| !setup.is_hot_seat);
    if let Some(skill) = options(ui, &now, opponents) {
        setup.is_hot_seat = skill.is_none();
        shell.launch.difficulty = skill.unwrap_or(shell.launch.difficulty);
    }
    ui.add_space(10.0);
    let presets = Squad::presets();
    let editable = setup.squads[0].and_then(|place| place.checked_sub(presets.len()));
    let (builds, edits) = ui
        .horizontal(|ui| {
            (
                button(ui, vec2(170.0, 34.0), "Build a squad", "", ButtonStyle::Plain).clicked(),
                editable.is_some()
                    && button(ui, vec2(170.0, 34.0), "Change your squad", "", ButtonStyle::Plain)
                        .clicked(),
            )
        })
        .inner;
    if builds {
        let model = all_squads(own).nth(setup.squads[0].unwrap_or(0))?;
        own.push(Squad {
            name: format!("Squad {}", own.len() + 1),
            members: model.members.clone(),
        });
        setup.squads[0] = Some(presets.len() + own.len() - 1);
        shell.profile.store_records();
    }
    (builds || edits)
        .then(|| MenuAction::Build(setup.squads[0].unwrap_or_default() - presets.len()))
}
