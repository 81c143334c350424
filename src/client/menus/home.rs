//! The first screen.

use bevy_egui::egui::{Color32, Painter, Rect, Sense, Ui, vec2};

use super::{
    MenuAction, Shell,
    layout::{card, column},
};
use crate::{
    art::{Drawing, Figure, Pose},
    campaign::Course,
    client::{
        drawings::paint_part,
        host::HAS_WINDOWS,
        states::Screen,
        theme,
        widgets::{ButtonStyle, first, text},
    },
    content::Talent,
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
    ]);
    let quit = ("Quit", "A fight or a campaign saves itself as you play.".into(), MenuAction::Quit);
    let entries = entries.chain(HAS_WINDOWS.then_some(quit));
    ui.add_space(10.0);
    ui.label(text("MINDFIELD", 64.0, theme::TEXT).extra_letter_spacing(14.0));
    ui.label(text("Tactical psionic combat", theme::LARGE, theme::PSI));
    ui.add_space(20.0);
    ui.horizontal_top(|ui| {
        let choice = column(ui, 400.0, |ui| {
            let mut choice = None;
            for (place, (name, words, action)) in entries.enumerate() {
                let response = card(ui, name, &words, ButtonStyle::lit_if(place == 0));
                let response = if place == 0 { first(response) } else { response };
                if response.clicked() {
                    choice = Some(action);
                }
            }
            if let Some(Err(why)) = &shell.notice {
                ui.label(text(why, 14.0, theme::HARM));
            }
            choice
        });
        ui.add_space(20.0);
        let (rect, _) = ui.allocate_exact_size(vec2(770.0, 490.0), Sense::hover());
        paint_heroes(ui.painter(), rect);
        choice
    })
    .inner
}

/// From back to front: who, in what light, where their feet are, and how many points make a cell.
const HEROES: [(&str, Talent, Pose, (f32, f32), f32); 5] = [
    ("sable", Talent::Telepath, Pose::Float, (0.3, 0.56), 190.0),
    ("kit", Talent::Port, Pose::Stand, (0.66, 0.6), 190.0),
    ("bram", Talent::Soma, Pose::Stand, (0.15, 0.86), 240.0),
    ("ode", Talent::Telek, Pose::Strike, (0.78, 0.88), 240.0),
    ("mara", Talent::Pyro, Pose::Stand, (0.47, 0.96), 290.0),
];

pub(super) fn paint_heroes(painter: &Painter, rect: Rect) {
    let glow = Drawing::new("effects/glow");
    for (name, talent, pose, place, scale) in HEROES {
        let (feet, light) = (rect.lerp_inside(place), theme::talent(talent));
        for (middle, size, opacity) in
            [(feet - vec2(0.0, scale * 0.6), vec2(1.9, 1.9), 0.3), (feet, vec2(1.5, 0.36), 0.55)]
        {
            paint_part(
                painter,
                Rect::from_center_size(middle, size * scale),
                &glow,
                glow.bounds(),
                theme::faded(light, opacity),
            );
        }
        let drawing = Figure::hero(name).drawing(pose);
        let [from, to] = [drawing.bounds().min, drawing.bounds().max]
            .map(|end| feet + vec2(end.x, end.y) * scale);
        paint_part(
            painter,
            Rect::from_min_max(from, to),
            &drawing,
            drawing.bounds(),
            Color32::WHITE,
        );
    }
}
