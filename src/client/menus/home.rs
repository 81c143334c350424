//! The first screen.

use bevy_egui::egui::{Ui, vec2};

use super::{
    MenuAction, Shell,
    layout::{card, column},
    preview,
};
use crate::{
    campaign::Course,
    client::{
        states::Screen,
        theme,
        widgets::{ButtonStyle, first, text},
    },
};

pub fn show(ui: &mut Ui, shell: &mut Shell) -> Option<MenuAction> {
    let course = Course::shipped();
    let latest = shell.saves.iter().find_map(|save| {
        Some(("Continue", save.title.clone().ok()?, MenuAction::Load(save.path.clone())))
    });
    let done = course
        .lessons
        .iter()
        .filter(|lesson| shell.profile.records.lessons.contains(*lesson))
        .count();
    let lessons = if done == 0 {
        "New here? Start with these. Each takes a minute or two.".into()
    } else {
        format!("{done} of {} done.", course.lessons.len())
    };
    let entries = latest.into_iter().chain([
        ("Lessons", lessons, MenuAction::Open(Screen::Lessons)),
        (
            "New campaign",
            format!(
                "{}: {} battles, with a squad that grows.",
                course.campaign,
                course.chapters.len()
            ),
            MenuAction::NewCampaign,
        ),
        (
            "Skirmish",
            "Any map and any squads, against the AI or a friend.".into(),
            MenuAction::Open(Screen::Skirmish),
        ),
        (
            "GM's table",
            "See whom an area catches on your own map, and run a fight.".into(),
            MenuAction::Open(Screen::Table),
        ),
        (
            "Saved games",
            "Go on with a campaign or a fight.".into(),
            MenuAction::Open(Screen::Saves),
        ),
        (
            "Settings",
            "Size, speed, sound, difficulty and keys.".into(),
            MenuAction::Open(Screen::Settings),
        ),
        ("Quit", "A fight or a campaign saves itself as you play.".into(), MenuAction::Quit),
    ]);
    ui.add_space(10.0);
    ui.label(text("MINDFIELD", 64.0, theme::TEXT).extra_letter_spacing(14.0));
    ui.label(text("Tactical psionic combat", theme::LARGE, theme::PSI));
    ui.add_space(20.0);
    ui.horizontal_top(|ui| {
        let choice = column(ui, 400.0, |ui| {
            let choice =
                entries.enumerate().fold(None, |pressed, (place, (name, words, choice))| {
                    let response = if place == 0 {
                        first(card(ui, (name, &words), ButtonStyle::Lit(theme::GOLD)))
                    } else {
                        card(ui, (name, &words), ButtonStyle::Plain)
                    };
                    response.clicked().then_some(choice).or(pressed)
                });
            for why in shell.notice.iter().filter_map(|notice| notice.as_ref().err()) {
                ui.label(text(why, 14.0, theme::HARM));
            }
            choice
        });
        ui.add_space(20.0);
        preview::show(ui, &shell.shown("culvert").1, vec2(770.0, 490.0));
        choice
    })
    .inner
}
