//! Between a campaign's battles: the talk, the night's choice, who goes, and where they start.

use bevy_egui::egui::{Align2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::talk::Speakers;
use crate::{
    art::{cell_under, corner},
    campaign::{CampChoice, Campaign, Chapter, Course, Member},
    client::{
        menus::{
            CampAction, MenuAction, Shell, builder, home,
            layout::{card, column, title},
            preview,
        },
        playback::Subject,
        states::Screen,
        theme,
        widgets::{ButtonStyle, button, first, heading, line_in, sentence, text, tile},
    },
    content::Library,
    grid::Cell,
};

/// What is shown of a campaign, which is too slow to work out in every frame.
pub struct Camp {
    campaign: Campaign,
    morning: Campaign,
    /// For each member, whether it has points to spend.
    can_grow: Vec<bool>,
    /// `None` with no battle left, or nobody to send to it.
    battle: Option<Subject>,
}

impl Camp {
    fn of(campaign: &Campaign, earlier: Option<Self>) -> Self {
        let mut battle = campaign.battle().ok().map(|file| Subject::preview_of(&file));
        // Sharing these keeps the board that is on the screen.
        if let Some((now, before)) = battle.as_mut().zip(earlier.and_then(|camp| camp.battle))
            && now.extras == before.extras
        {
            now.extras = before.extras;
        }
        Self {
            campaign: campaign.clone(),
            morning: campaign.in_the_morning(),
            can_grow: campaign.squad.iter().map(Member::can_grow).collect(),
            battle,
        }
    }
}

pub fn show(ui: &mut Ui, shell: &mut Shell) -> Option<MenuAction> {
    let campaign = shell.campaign.as_ref()?;
    if shell.camp.as_ref().is_none_or(|camp| camp.campaign != *campaign) {
        shell.camp = Some(Camp::of(campaign, shell.camp.take()));
    }
    let back = title(ui, &campaign.title(), shell.notice.as_ref());
    let picked = shell.picked.as_deref().filter(|id| campaign.goes(id));
    let mut page =
        Page { camp: shell.camp.as_ref()?, speakers: &shell.speakers, picked, chosen: back };
    ui.horizontal_top(|ui| {
        column(ui, 440.0, |ui| page.show_squad(ui));
        ui.add_space(16.0);
        column(ui, 730.0, |ui| {
            if !campaign.news.is_empty() {
                ui.label(text(campaign.news.join(" "), 14.0, theme::TEXT));
            }
            match campaign.chapter() {
                Some(chapter) => page.show_battle(ui, chapter),
                None => page.show_ending(ui),
            }
        });
    });
    let heard = shell.speakers.show_dialog(ui.ctx(), &shell.unheard());
    page.offer(heard > 0, CampAction::Hear(heard));
    page.chosen
}

struct Page<'a> {
    camp: &'a Camp,
    speakers: &'a Speakers,
    picked: Option<&'a str>,
    chosen: Option<MenuAction>,
}

impl Page<'_> {
    fn offer(&mut self, is_pressed: bool, action: impl Into<MenuAction>) {
        if is_pressed {
            self.chosen = Some(action.into());
        }
    }

    fn show_squad(&mut self, ui: &mut Ui) {
        let morning = &self.camp.morning;
        let words = morning.chapter().map_or("The squad".into(), |chapter| {
            format!("Who goes: {} of {}", morning.party().len(), chapter.heroes().len())
        });
        heading(ui, &words);
        for (place, member) in morning.squad.iter().enumerate() {
            ui.horizontal(|ui| self.show_member(ui, place, member));
        }
        if morning.chapter().is_some() {
            let words = "A collar keeps a hero's psi far below a full pool. Spend it with care.";
            ui.label(text(words, theme::SMALL, theme::MUTED));
        }
        if morning.chapter().is_some() && !morning.supplies.is_empty() {
            let words = format!("Those who go share {}.", morning.supplies_in_words());
            ui.label(text(words, theme::SMALL, theme::MUTED));
        }
    }

    fn show_member(&mut self, ui: &mut Ui, place: usize, member: &Member) {
        let (id, morning) = (member.id().to_owned(), &self.camp.morning);
        let turn = morning.party().iter().position(|(own, _)| *own == id);
        let look = match turn {
            _ if self.picked == Some(member.id()) => ButtonStyle::Lit(theme::GOLD),
            None if morning.chapter().is_some() => ButtonStyle::Dim,
            _ => ButtonStyle::Plain,
        };
        let card = tile(ui, vec2(290.0, 54.0), look);
        let face = Rect::from_min_size(card.rect.min + vec2(4.0, 4.0), Vec2::splat(46.0));
        self.speakers.paint_face(ui, face, &id, if look == ButtonStyle::Dim { 0.5 } else { 1.0 });
        let words = card.rect.shrink2(vec2(8.0, 5.0)).with_min_x(face.right() + 8.0);
        let (name, ink) = (member.character.name(), look.ink(theme::TEXT));
        let name = turn.map_or(name.into(), |turn| format!("{name} (turn {})", turn + 1));
        line_in(ui, words, Align2::LEFT_TOP, &name, theme::LARGE, ink);
        if let Ok(sheet) = member.character.sheet() {
            let schools = builder::schools(&sheet).next().unwrap_or_default();
            line_in(ui, words, Align2::RIGHT_TOP, &schools, theme::SMALL, theme::MUTED);
            let hp = format!("{} of {} HP", sheet.hp - sheet.hurt, sheet.hp);
            let colour = if sheet.hurt > 0 { theme::HARM } else { theme::GOOD };
            line_in(ui, words, Align2::LEFT_BOTTOM, &hp, theme::SMALL, colour);
        }
        let is_held =
            morning.chapter().is_some() && morning.collar(member) == Some(member.character.psi());
        let psi = format!(
            "{} psi{}",
            member.character.psi(),
            if is_held { ", all the collar allows" } else { "" }
        );
        line_in(ui, words, Align2::RIGHT_BOTTOM, &psi, theme::SMALL, theme::PSI);
        if morning.chapter().is_some() {
            let (label, pressed, toggle) = match turn {
                Some(_) => ("Leave", CampAction::Pick(id.clone()), CampAction::LeaveBehind(id)),
                None => ("Bring", CampAction::Bring(id.clone()), CampAction::Bring(id)),
            };
            self.offer(card.clicked(), pressed);
            let toggled = button(ui, vec2(62.0, 54.0), label, "", ButtonStyle::Plain);
            self.offer(toggled.clicked(), toggle);
        }
        let (label, look) = if self.camp.can_grow[place] {
            ("Train", ButtonStyle::Lit(theme::GOLD))
        } else {
            ("Sheet", ButtonStyle::Plain)
        };
        self.offer(
            button(ui, vec2(62.0, 54.0), label, "", look).clicked(),
            MenuAction::Train(place),
        );
    }

    fn show_battle(&mut self, ui: &mut Ui, chapter: &Chapter) {
        self.show_choice(ui);
        let level = &chapter.file().level;
        ui.label(text(format!("Next: {}", level.name), 24.0, theme::GOLD));
        ui.label(text(&level.briefing, 14.0, theme::TEXT));
        let goal = chapter.goal.describe(level);
        let goal = format!("Optional: {goal}. Reward: {}.", chapter.reward);
        ui.label(text(goal, 14.0, theme::GOLD));
        let size = vec2(ui.available_width(), (ui.available_height() - 72.0).clamp(160.0, 420.0));
        self.show_map(ui, chapter, size);
        let advice = match self.picked.and_then(|id| self.camp.campaign.member(id)) {
            Some(member) => format!("Click a blue cell to put {} there.", member.character.name()),
            None => "To move a hero, click them and then a blue cell. All your heroes act before any enemy.".into(),
        };
        ui.label(text(advice, theme::SMALL, theme::MUTED));
        ui.horizontal(|ui| self.show_buttons(ui));
    }

    fn show_choice(&mut self, ui: &mut Ui) {
        let campaign = &self.camp.campaign;
        let Some(errand) = campaign.errand() else { return };
        let sleep = format!("Sleep for {}", Library::shipped().house.full_rest);
        let gain = format!("{}; only {} of rest", errand.reward, Course::shipped().short_rest);
        ui.horizontal_top(|ui| {
            for (choice, width, name, words) in [
                (CampChoice::Sleep, 290.0, &sleep, "Everyone regains HP and psi.".into()),
                (CampChoice::Errand, 430.0, &errand.name, sentence(&gain)),
            ] {
                let (mark, look) = if choice == campaign.choice {
                    ("• ", ButtonStyle::Lit(theme::GOLD))
                } else {
                    ("Or: ", ButtonStyle::Plain)
                };
                let name = format!("{mark}{name}");
                let card = column(ui, width, |ui| card(ui, &name, &words, look));
                self.offer(card.clicked(), CampAction::Choose(choice));
            }
        });
    }

    fn show_map(&mut self, ui: &mut Ui, chapter: &Chapter, size: Vec2) {
        let Some(subject) = &self.camp.battle else {
            let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
            let words = "Bring someone, to see the map.";
            return line_in(ui, rect, Align2::CENTER_CENTER, words, theme::BODY, theme::MUTED);
        };
        let map = preview::show(ui, subject, size);
        let Some(framing) = preview::framing(ui, subject) else { return };
        let party = self.camp.campaign.party();
        for cell in chapter.start_cells() {
            let [from, to] = [cell, Cell::new(cell.x + 1, cell.y + 1)].map(corner);
            let square = Rect::from_min_max(framing.to_screen(from), framing.to_screen(to));
            let hero = party.iter().find(|&&(_, at)| at == cell).map(|(id, _)| id.as_str());
            let (fill, edge) = match hero {
                Some(_) if hero == self.picked => (0.0, Stroke::new(2.0, theme::GOLD)),
                Some(_) => continue,
                None => (0.16, Stroke::new(1.0, theme::faded(theme::MOVE, 0.7))),
            };
            let fill = theme::faded(theme::MOVE, fill);
            ui.painter().rect(square.shrink(2.0), 3.0, fill, edge, StrokeKind::Inside);
        }
        if let Some(pointer) = map.interact_pointer_pos() {
            self.offer(map.clicked(), CampAction::Click(cell_under(framing.to_board(pointer))));
        }
    }

    fn show_buttons(&mut self, ui: &mut Ui) {
        let (campaign, lit) = (&self.camp.campaign, ButtonStyle::Lit(theme::GOLD));
        let mut members = campaign.squad.iter().zip(&self.camp.can_grow);
        let has_points = members.any(|(member, &can_grow)| can_grow && campaign.goes(member.id()));
        if has_points {
            let advice = first(button(ui, vec2(260.0, 40.0), "Spend their points for me", "", lit));
            self.offer(advice.clicked(), CampAction::SpendAsAdvised);
        }
        let (label, look) = if has_points {
            ("To battle, points unspent", ButtonStyle::Plain)
        } else {
            ("To battle", lit)
        };
        self.offer(
            first(button(ui, vec2(220.0, 40.0), label, "", look)).clicked(),
            MenuAction::March,
        );
        let save = button(ui, vec2(140.0, 40.0), "Save or load", "", ButtonStyle::Plain);
        self.offer(save.clicked(), MenuAction::Open(Screen::Saves));
    }

    fn show_ending(&mut self, ui: &mut Ui) {
        ui.label(text("The campaign is won.", 44.0, theme::GOOD));
        let (picture, _) = ui.allocate_exact_size(vec2(730.0, 440.0), Sense::hover());
        home::paint_heroes(ui.painter(), picture);
        let home = button(ui, vec2(220.0, 40.0), "Main menu", "", ButtonStyle::Lit(theme::GOLD));
        self.offer(first(home).clicked(), MenuAction::Back);
    }
}

pub fn show_training(ui: &mut Ui, shell: &mut Shell) -> Option<MenuAction> {
    let member = shell.campaign.as_mut()?.squad.get_mut(shell.edited)?;
    let choice = title(ui, member.character.name(), shell.notice.as_ref());
    if let Some(changed) =
        builder::show(ui, &member.character, false, &|change| member.with_change(change))
    {
        shell.notice = changed.map(|changed| member.character = changed).err().map(Err);
        shell.autosave(None);
    }
    choice
}
