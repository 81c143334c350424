//! The menu of levels, and the dialogs that cover a fight.

use bevy::prelude::Resource;
use bevy_egui::egui::{
    Align2, CentralPanel, Context, Frame, Grid, Modal, Rect, Stroke, Ui, Vec2, pos2, vec2,
};

use super::widgets::{Look, button, line_in, text, tile};
use crate::{
    ai::Skill,
    client::{
        board::paint_thumbnail,
        controls::{Action, CONTROLS},
        fight::{Fight, Overlay, PLAYER},
        intents::{Intent, Intents},
        theme,
    },
    content::shipped_levels,
    rules::{Outcome, Viewer},
    script::LevelFile,
    session::{Line, Tone},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Level(usize),
    /// The next one.
    Difficulty,
    Resume,
    Restart,
    Open(Overlay),
    /// Back to the menu of levels.
    Leave,
    Quit,
}

#[derive(Resource)]
pub struct Menu {
    pub levels: Vec<LevelFile>,
    pub highlighted: usize,
}

impl Default for Menu {
    fn default() -> Self {
        let mut levels: Vec<LevelFile> = shipped_levels()
            .into_iter()
            .filter_map(|source| LevelFile::from_source(source).ok())
            .collect();
        // Plain fights come first, and the sooner the fewer powers are against the player.
        levels.sort_by_key(|file| {
            file.level
                .units
                .iter()
                .filter(|unit| unit.side != PLAYER)
                .map(|unit| unit.powers.skills.len())
                .sum::<usize>()
                + 100 * file.level.objectives.len()
        });
        Self { levels, highlighted: 0 }
    }
}

impl Menu {
    /// What can be picked just now. Nothing, while a fight has the keys.
    pub fn choices(&self, fight: Option<&Fight>) -> Vec<Choice> {
        match fight.map(|fight| fight.overlay) {
            None => (0..self.levels.len())
                .map(Choice::Level)
                .chain([Choice::Difficulty, Choice::Quit])
                .collect(),
            Some(Some(Overlay::Menu)) => vec![
                Choice::Resume,
                Choice::Restart,
                Choice::Open(Overlay::Help),
                Choice::Difficulty,
                Choice::Leave,
                Choice::Quit,
            ],
            Some(Some(Overlay::Outcome)) => vec![Choice::Restart, Choice::Leave, Choice::Resume],
            Some(Some(Overlay::Help)) => vec![Choice::Resume],
            Some(None) => Vec::new(),
        }
    }

    pub fn press(&mut self, action: Action, choices: &[Choice]) -> Option<Choice> {
        let step = match action {
            Action::Confirm => return choices.get(self.highlighted).copied(),
            Action::Slot(slot) => return choices.get(usize::from(slot)).copied(),
            Action::Cancel | Action::Help => return Some(Choice::Resume),
            Action::Cursor(dx, dy) => isize::from(dx + dy),
            Action::NextTarget => 1,
            _ => 0,
        };
        self.highlighted =
            (self.highlighted + choices.len()).saturating_add_signed(step) % choices.len();
        None
    }

    fn look(&self, index: usize) -> Look {
        if index == self.highlighted { Look::Lit(theme::GOLD) } else { Look::Plain }
    }

    pub fn show_levels(&self, root: &mut Ui, difficulty: Skill, intents: &mut Intents) {
        const CARD: Vec2 = vec2(302.0, 244.0);
        const COLUMNS: usize = 4;
        const GAP: f32 = 14.0;
        CentralPanel::default().frame(Frame::new().fill(theme::NIGHT)).show(root, |ui| {
            ui.add_space(((ui.available_height() - 690.0) / 2.0).max(0.0));
            let title = pos2(ui.max_rect().center().x, ui.cursor().top() + 45.0);
            for ring in 1..=9_u8 {
                let opacity = 0.2 - 0.02 * f32::from(ring);
                ui.painter().circle_stroke(
                    title,
                    f32::from(ring).powf(1.5) * 34.0,
                    Stroke::new(1.5, theme::faded(theme::PSI, opacity)),
                );
            }
            ui.vertical_centered(|ui| {
                ui.label(text("MINDFIELD", 58.0, theme::TEXT).extra_letter_spacing(14.0));
                ui.label(text(
                    "Tactical psionic combat. Choose a battle.",
                    theme::LARGE,
                    theme::MUTED,
                ));
            });
            ui.add_space(20.0);
            for (row, files) in self.levels.chunks(COLUMNS).enumerate() {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = GAP;
                    ui.add_space(
                        (ui.available_width() - (CARD.x + GAP) * files.len() as f32 + GAP) / 2.0,
                    );
                    for (index, file) in (row * COLUMNS..).zip(files) {
                        let card = tile(ui, CARD, self.look(index));
                        paint_card(ui, card.rect.shrink(12.0), index, file);
                        intents
                            .extend(card.clicked().then_some(Intent::Pick(Choice::Level(index))));
                    }
                });
                ui.add_space(GAP - 4.0);
            }
            ui.horizontal(|ui| {
                ui.add_space((ui.available_width() - 386.0) / 2.0);
                for (place, (choice, label, width)) in [
                    (Choice::Difficulty, difficulty_label(difficulty), 240.0),
                    (Choice::Quit, "Quit", 140.0),
                ]
                .into_iter()
                .enumerate()
                {
                    let pressed = button(
                        ui,
                        vec2(width, 34.0),
                        label,
                        "",
                        self.look(self.levels.len() + place),
                    )
                    .clicked();
                    intents.extend(pressed.then_some(Intent::Pick(choice)));
                }
            });
        });
    }

    pub fn show_overlay(&self, context: &Context, fight: &Fight, intents: &mut Intents) {
        let Some(overlay) = fight.overlay else { return };
        Modal::new(format!("{overlay:?}").into()).frame(theme::dialog()).show(context, |ui| {
            ui.set_width(if overlay == Overlay::Help { 880.0 } else { 320.0 });
            ui.vertical_centered(|ui| {
                match overlay {
                    Overlay::Menu => drop(ui.label(text("Paused", theme::TITLE, theme::TEXT))),
                    Overlay::Help => show_help(ui),
                    Overlay::Outcome => show_outcome(ui, fight),
                }
                ui.add_space(12.0);
                for (index, choice) in self.choices(Some(fight)).into_iter().enumerate() {
                    let label = match choice {
                        Choice::Resume if overlay == Overlay::Outcome => "Look at the board",
                        Choice::Resume => "Back to the fight",
                        Choice::Restart => "Restart this battle",
                        Choice::Open(_) => "How to play",
                        Choice::Leave | Choice::Level(_) => "Choose another battle",
                        Choice::Difficulty => difficulty_label(
                            fight
                                .session
                                .seats
                                .last()
                                .map_or(Skill::Quick, |seat| seat.commander.skill()),
                        ),
                        Choice::Quit => "Quit",
                    };
                    let pressed = button(
                        ui,
                        vec2(260.0, 36.0),
                        label,
                        &(index + 1).to_string(),
                        self.look(index),
                    )
                    .clicked();
                    intents.extend(pressed.then_some(Intent::Pick(choice)));
                }
            });
        });
    }
}

fn difficulty_label(skill: Skill) -> &'static str {
    match skill {
        Skill::Random => "Enemy: easy (random AI)",
        Skill::Quick => "Enemy: normal (quick AI)",
        Skill::Deep => "Enemy: hard (deep AI)",
    }
}

fn paint_card(ui: &Ui, rect: Rect, index: usize, LevelFile { level, .. }: &LevelFile) {
    let (picture, words) = rect.split_top_bottom_at_y(rect.top() + 104.0);
    ui.painter().rect_filled(picture, 4.0, theme::NIGHT);
    paint_thumbnail(
        ui,
        picture,
        &level.map,
        level.units.iter().filter(|unit| unit.side == PLAYER).map(|unit| (unit.at, unit.side)),
    );
    let (title, briefing) = words.split_top_bottom_at_y(words.top() + 32.0);
    let own = level.units.iter().filter(|unit| unit.side == PLAYER).count();
    line_in(
        ui,
        title,
        Align2::LEFT_CENTER,
        &format!("{}  {}", index + 1, level.name),
        theme::LARGE,
        theme::TEXT,
    );
    line_in(
        ui,
        title,
        Align2::RIGHT_CENTER,
        &format!("{own} against {}", level.units.len() - own),
        theme::BODY,
        theme::GOLD,
    );
    let galley = ui.painter().layout(
        level.briefing.clone(),
        theme::font(theme::SMALL),
        theme::MUTED,
        briefing.width(),
    );
    ui.painter().galley(briefing.min, galley, theme::MUTED);
}

fn show_outcome(ui: &mut Ui, fight: &Fight) {
    let (word, colour) = match fight.outcome() {
        Some(Outcome::Victory(side)) if fight.view().viewer == Viewer::All => {
            (format!("{} wins", fight.view().setting.sides[side.0]), theme::side(side))
        }
        Some(Outcome::Victory(PLAYER)) => ("Victory".into(), theme::GOOD),
        Some(Outcome::Victory(_)) => ("Defeat".into(), theme::HARM),
        _ => ("Draw".into(), theme::GOLD),
    };
    let view = fight.view();
    let own = || view.units.iter().filter(|unit| unit.side() == PLAYER);
    let standing = own().filter(|unit| unit.stands()).count();
    ui.label(text(word, 44.0, colour));
    ui.label(format!(
        "Round {}, with {standing} of your {} standing.",
        view.turn.round,
        own().count()
    ));
    for Line(_, words) in fight.log().iter().filter(|line| line.0 == Tone::Decisive) {
        ui.label(text(words, 14.0, theme::MUTED));
    }
}

fn show_help(ui: &mut Ui) {
    const BASICS: [(&str, &str); 6] = [
        (
            "The goal",
            "Put every enemy down, or meet the objective. Your units are round and blue. Dark cells are out of your sight.",
        ),
        (
            "A turn",
            "Walk (in as many parts as you like), take one action and one minor action, then end the turn.",
        ),
        (
            "Cover",
            "Crates, bodies and corners in the line of fire add to defence. Point at a target to see the odds.",
        ),
        (
            "Psi",
            "Powers cost psi, which does not come back in a fight. A sustained Talent is paid for again each round.",
        ),
        (
            "Focus",
            "A mind has two slots. C1 powers take one and C2 powers take both, even for an instant.",
        ),
        (
            "Adepts",
            "They put extra points into powers, up to a limit, and can counter a power that they see start.",
        ),
    ];
    ui.label(text("How to play", theme::TITLE, theme::TEXT));
    ui.add_space(8.0);
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(340.0);
            for (topic, words) in BASICS {
                ui.label(text(topic, theme::BODY, theme::GOLD));
                ui.label(words);
                ui.add_space(5.0);
            }
        });
        ui.add_space(24.0);
        Grid::new("controls").spacing([14.0, 7.0]).show(ui, |ui| {
            for (keys, what) in CONTROLS {
                ui.label(text(keys, theme::BODY, theme::GOLD));
                ui.label(what);
                ui.end_row();
            }
        });
    });
}
