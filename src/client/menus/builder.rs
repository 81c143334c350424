//! A character's sheet, with a button for each change. The rules say which are allowed.

use bevy_egui::egui::{Align2, Color32, Response, ScrollArea, Sense, Ui, vec2};

use super::layout::{column, options};
use crate::{
    campaign::{Character, CharacterChange, WEAPONS},
    client::{
        drawings::Paint,
        forms::{entry, named},
        theme,
        widgets::{ButtonStyle, button, first, heading, line_in, sentence, text},
    },
    content::{
        Calling, Glyph, Library, Power, PowerId, Score, Sheet, Stat, Summary, Talent, describe_gift,
    },
    picture::Icon,
};

type Changed = Result<Character, String>;

/// Its talents with their Scores, or its disciplines.
pub fn schools(sheet: &Sheet) -> impl Iterator<Item = String> {
    let talents = sheet.powers.talents.iter().map(|(talent, score)| format!("{talent:?} {score}"));
    talents
        .chain(sheet.powers.training.disciplines.iter().map(|discipline| format!("{discipline:?}")))
}

/// "Level 2, Pyro 4, 24 of 30 HP"
pub fn outline(character: &Character) -> String {
    let Ok(sheet) = character.sheet() else { return "Breaks the character rules".into() };
    let hp = if sheet.hurt > 0 {
        format!("{} of {} HP", sheet.hp - sheet.hurt, sheet.hp)
    } else {
        format!("{} HP", sheet.hp)
    };
    let unspent = (character.points().1 > 0).then(|| "has points to spend".to_owned());
    let spent = (sheet.psi_spent.halves() > 0).then(|| format!("{} psi left", character.psi()));
    [format!("Level {}", character.level())]
        .into_iter()
        .chain(schools(&sheet))
        .chain([hp])
        .chain(spent)
        .chain(unspent)
        .collect::<Vec<_>>()
        .join(", ")
}

struct Form<'a> {
    apply: &'a dyn Fn(CharacterChange) -> Changed,
    changed: Option<Changed>,
}

/// Unless it `is_free`, only talents and skills can change. Returns what a press has made of it.
pub fn show(
    ui: &mut Ui,
    character: &Character,
    is_free: bool,
    apply: &dyn Fn(CharacterChange) -> Changed,
) -> Option<Changed> {
    let sheet = character
        .sheet()
        .inspect_err(|why| _ = ui.label(text(sentence(why), theme::BODY, theme::HARM)))
        .ok()?;
    let (mut form, (for_talents, for_skills)) = (Form { apply, changed: None }, character.points());
    ui.horizontal_top(|ui| {
        column(ui, 300.0, |ui| form.show_body(ui, character, &sheet, is_free));
        ui.add_space(10.0);
        let pointed_talent = column(ui, 230.0, |ui| {
            let has_talents = matches!(sheet.career.calling, Calling::Psion | Calling::Latent);
            let title = format!("Talents: {for_talents} to spend");
            heading(ui, if has_talents { &title } else { "No talents" });
            let pointed =
                Talent::ALL.into_iter().filter(|_| has_talents).fold(None, |pointed, talent| {
                    let score = sheet.powers.talent(talent);
                    let is_pointed = form.row(
                        ui,
                        &format!("{talent:?}"),
                        score.map_or(0, Score::get),
                        Some((Icon(Glyph::of_talent(talent), None), theme::talent(talent))),
                        Some(&|by| CharacterChange::Talent(talent, by)),
                    );
                    let raw = Library::shipped()
                        .powers()
                        .iter()
                        .position(|power| power.raw && power.talent == Some(talent));
                    raw.filter(|_| is_pointed)
                        .map(|raw| (PowerId(raw), score.unwrap_or(Score::LOWEST)))
                        .or(pointed)
                });
            ui.label(text(explain(sheet.career.calling, is_free), theme::SMALL, theme::MUTED));
            pointed
        });
        ui.add_space(10.0);
        let pointed = column(ui, 330.0, |ui| {
            let kind = if sheet.career.calling == Calling::Adept { "Powers" } else { "Skills" };
            heading(ui, &format!("{kind}: {for_skills} to spend"));
            ScrollArea::vertical()
                .max_height(ui.available_height() - 8.0)
                .auto_shrink(false)
                .show(ui, |ui| form.show_skills(ui, &sheet))
                .inner
        });
        ui.add_space(10.0);
        let advice =
            "Point at a skill to read what it does. Press a dim button to learn why it is dim.";
        column(ui, 280.0, |ui| match pointed_talent.or(pointed) {
            Some((power, score)) => describe(ui, Library::shipped().power(power), score),
            None => _ = ui.label(text(advice, 14.0, theme::MUTED)),
        });
    });
    form.changed
}

impl Form<'_> {
    fn ask(&mut self, change: Option<CharacterChange>) {
        self.changed = change.map(self.apply).or(self.changed.take());
    }

    /// A name and a number, with buttons for less and more. Returns whether it is pointed at.
    fn row(
        &mut self,
        ui: &mut Ui,
        name: &str,
        value: i32,
        icon: Option<(Icon, Color32)>,
        step: Option<&dyn Fn(i32) -> CharacterChange>,
    ) -> bool {
        let row = ui.horizontal(|ui| {
            let (rect, _) =
                ui.allocate_exact_size(vec2(ui.available_width() - 76.0, 26.0), Sense::hover());
            if let Some((icon, colour)) = icon {
                icon.paint(ui.painter(), rect.left_center() + vec2(12.0, 0.0), 10.0, colour);
            }
            let colour = if value > 0 { theme::TEXT } else { theme::MUTED };
            line_in(
                ui,
                rect.with_min_x(rect.left() + if icon.is_some() { 32.0 } else { 0.0 }),
                Align2::LEFT_CENTER,
                name,
                theme::BODY,
                colour,
            );
            line_in(ui, rect, Align2::RIGHT_CENTER, &value.to_string(), theme::BODY, colour);
            let buttons: Vec<Response> = step
                .into_iter()
                .flat_map(|step| [("-", step(-1)), ("+", step(1))])
                .map(|(sign, change)| {
                    let is_allowed = ui.is_rect_visible(rect) && (self.apply)(change).is_ok();
                    let look = if is_allowed { ButtonStyle::Plain } else { ButtonStyle::Dim };
                    let response = button(ui, vec2(28.0, 26.0), sign, "", look);
                    self.ask(response.clicked().then_some(change));
                    if is_allowed { first(response) } else { response }
                })
                .collect();
            buttons.iter().any(Response::has_focus)
        });
        ui.rect_contains_pointer(row.response.rect)
            || (row.inner && !ui.input(|input| input.pointer.is_moving()))
    }

    fn show_body(&mut self, ui: &mut Ui, character: &Character, sheet: &Sheet, is_free: bool) {
        if is_free {
            heading(ui, "Name");
            if let Some(name) =
                entry(ui, "name", character.name(), 280.0).filter(|name| !name.trim().is_empty())
            {
                let mut named = character.clone();
                named.0.name = Some(name.trim().into());
                self.changed = Some(Ok(named));
            }
            let callings = [Calling::Psion, Calling::Latent, Calling::Adept].map(named);
            let calling = options(ui, &sheet.career.calling, callings)
                .filter(|&calling| calling != sheet.career.calling);
            self.ask(calling.map(CharacterChange::Calling));
            self.row(ui, "Level", character.level(), None, Some(&CharacterChange::Level));
        }
        ui.label(text(outline(character), 14.0, theme::GOLD));
        let title = format!("Stats: {} to spend", character.stat_points());
        heading(ui, if is_free { &title } else { "Stats" });
        for stat in Stat::ALL {
            let step = |by| CharacterChange::Stat(stat, by);
            self.row(
                ui,
                &format!("{stat}: {}", stat.purpose()),
                character.stat(stat),
                None,
                if is_free { Some(&step) } else { None },
            );
        }
        heading(ui, "Weapon");
        let held = sheet
            .weapon
            .as_ref()
            .and_then(|weapon| WEAPONS.iter().position(|&(name, ..)| name == weapon.name));
        let weapons = [(None, "Fists".into())]
            .into_iter()
            .chain((0..).zip(WEAPONS).map(|(place, (name, ..))| (Some(place), name.into())));
        let weapon = options(ui, &held, weapons.filter(|(weapon, _)| is_free || *weapon == held))
            .filter(|&weapon| weapon != held);
        self.ask(weapon.map(CharacterChange::Weapon));
    }

    /// Returns the one that is pointed at, with its Score.
    fn show_skills(&mut self, ui: &mut Ui, sheet: &Sheet) -> Option<(PowerId, Score)> {
        let library = Library::shipped();
        skills_offered(&library, sheet).into_iter().fold(None, |pointed, (id, power)| {
            let (score, step) = (sheet.powers.score(id), |by| CharacterChange::Skill(id, by));
            let note =
                [(power.raw, " (raw)"), (power.rare, " (Rare)"), (power.praxis, " (no psi)")]
                    .into_iter()
                    .find_map(|(is, note)| is.then_some(note))
                    .unwrap_or_default();
            let icon = Icon::of_power(&power.id).map(|icon| (icon, theme::school(power)));
            let is_pointed = self.row(
                ui,
                &format!("{}{note}", power.name),
                score.map_or(0, Score::get),
                icon,
                if power.raw { None } else { Some(&step) },
            );
            is_pointed.then_some((id, score.unwrap_or(Score::LOWEST))).or(pointed)
        })
    }
}

fn skills_offered<'l>(library: &'l Library, sheet: &Sheet) -> Vec<(PowerId, &'l Power)> {
    let mut open: Vec<(PowerId, &Power)> = (0..)
        .map(PowerId)
        .zip(library.powers())
        .filter(|(_, power)| sheet.powers.cap(power, sheet.career.calling).is_some())
        .collect();
    // The order ignores what is known, so that a purchase moves no row under the cursor.
    open.sort_by_key(|(_, power)| (power.talent.is_none(), power.school()));
    open
}

fn explain(calling: Calling, is_free: bool) -> String {
    let swap =
        if is_free { " With only one talent to have, + on another takes its place." } else { "" };
    const PSION: &str = "A Psion has a deep pool of psi. Each point of a talent strengthens its raw power, adds psi, and lets its skills rise as high.";
    const LATENT: &str = "A Latent has one talent, which grows slowly, and a small pool.";
    const ADEPT: &str = "An Adept learns the powers of a discipline, puts extra points into them, and counters other powers. A praxis is free to learn and to use.";
    match calling {
        Calling::Psion => format!("{PSION}{swap}"),
        Calling::Latent => format!("{LATENT}{swap}"),
        Calling::Adept | Calling::Mundane => ADEPT.into(),
    }
}

fn describe(ui: &mut Ui, power: &Power, score: Score) {
    ui.label(text(&power.name, theme::LARGE, theme::school(power)));
    ui.label(text(format!("{}. {}", power.school(), power.text), 14.0, theme::MUTED));
    for gift in power.gifts.iter() {
        ui.label(text(describe_gift(gift, score), 14.0, theme::TEXT));
    }
    for (mode, summary) in power.modes.iter().take(3).map(|mode| (mode, Summary::of(mode, score))) {
        let name = if power.modes.len() > 1 {
            format!("{}: ", mode.name.replace('_', " "))
        } else {
            String::new()
        };
        let terms = format!("{name}{}, {}, {}", summary.price(), summary.timing(), summary.reach());
        ui.label(text(sentence(&terms), 14.0, theme::GOLD));
        ui.label(text(summary.effects.join(" "), theme::SMALL, theme::TEXT));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buying_a_power_moves_no_row() {
        let library = Library::shipped();
        let adept =
            Character::new("Test").rebuilt(CharacterChange::Calling(Calling::Adept)).unwrap();
        let taught =
            adept.rebuilt(CharacterChange::Skill(library.find("fling").unwrap(), 1)).unwrap();
        let [before, after] = [adept, taught].map(|character| {
            let rows = skills_offered(&library, &character.sheet().unwrap());
            Vec::from_iter(rows.into_iter().map(|(id, _)| id))
        });
        assert!(before.len() > 30 && before == after);
    }
}
