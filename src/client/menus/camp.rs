//! Between a campaign's battles: what has happened, the squad, and what comes next.

use bevy_egui::egui::{Align2, Ui, vec2};

use super::{
    MenuAction, Shell, builder,
    layout::{card, column, title},
    preview,
};
use crate::{
    campaign::{Campaign, Member},
    client::{
        states::Screen,
        theme,
        widgets::{ButtonStyle, button, first, heading, line_in, text},
    },
    content::{Level, SideId},
};

pub fn show(ui: &mut Ui, shell: &mut Shell) -> Option<MenuAction> {
    let campaign = shell.campaign.clone()?;
    let mut choice = title(ui, &campaign.title(), shell.notice.as_ref());
    let mut takes_advice = false;
    let next = campaign.chapter().map(|chapter| shell.shown(&chapter.level));
    let marching = |member: &&Member| next.is_some_and(|(file, _)| is_in(&file.level, member));
    let has_points = campaign.squad.iter().filter(marching).any(Member::can_grow);
    ui.horizontal_top(|ui| {
        column(ui, 440.0, |ui| {
            heading(ui, "The squad");
            for (place, member) in campaign.squad.iter().enumerate() {
                choice = show_member(ui, member, marching(&member))
                    .then_some(MenuAction::Train(place))
                    .or(choice.take());
            }
        });
        ui.add_space(16.0);
        column(ui, 730.0, |ui| {
            show_news(ui, &campaign);
            let Some((file, subject)) = next else {
                ui.label(text("The campaign is won.", 44.0, theme::GOOD));
                choice = first(button(
                    ui,
                    vec2(220.0, 40.0),
                    "Main menu",
                    "",
                    ButtonStyle::Lit(theme::GOLD),
                ))
                .clicked()
                .then_some(MenuAction::Back)
                .or(choice.take());
                return;
            };
            ui.label(text(format!("Next: {}", file.level.name), 24.0, theme::GOLD));
            ui.label(&file.level.briefing);
            preview::show(
                ui,
                subject,
                vec2(ui.available_width(), (ui.available_height() - 56.0).clamp(160.0, 380.0)),
            );
            ui.horizontal(|ui| {
                if has_points {
                    takes_advice = first(button(
                        ui,
                        vec2(260.0, 40.0),
                        "Spend their points for me",
                        "",
                        ButtonStyle::Lit(theme::GOLD),
                    ))
                    .clicked();
                }
                let march = first(button(
                    ui,
                    vec2(220.0, 40.0),
                    if has_points { "To battle, points unspent" } else { "To battle" },
                    "",
                    if has_points { ButtonStyle::Plain } else { ButtonStyle::Lit(theme::GOLD) },
                ));
                let save = button(ui, vec2(140.0, 40.0), "Save or load", "", ButtonStyle::Plain);
                choice = march
                    .clicked()
                    .then_some(MenuAction::March)
                    .or(save.clicked().then_some(MenuAction::Open(Screen::Saves)))
                    .or(choice.take());
            });
        });
    });
    if takes_advice {
        shell.campaign.as_mut()?.spend_as_advised();
        shell.autosave(None);
    }
    choice
}

fn is_in(level: &Level, member: &Member) -> bool {
    level.units.iter().any(|unit| unit.side == SideId(0) && unit.id == member.id())
}

fn show_news(ui: &mut Ui, campaign: &Campaign) {
    if let Some((story, rest)) = campaign.news.split_first() {
        ui.label(text(story, 17.0, theme::TEXT).italics());
        ui.label(text(rest.join(" "), 14.0, theme::GOOD));
        ui.add_space(6.0);
    }
}

/// Returns whether it was pressed.
fn show_member(ui: &mut Ui, member: &Member, marches: bool) -> bool {
    let name = format!(
        "{}{}",
        member.character.name(),
        if marches { "" } else { " (sits out the next battle)" }
    );
    let response = card(
        ui,
        (&name, &builder::outline(&member.character)),
        if marches { ButtonStyle::Plain } else { ButtonStyle::Dim },
    );
    line_in(
        ui,
        response.rect.shrink2(vec2(14.0, 10.0)),
        Align2::RIGHT_TOP,
        if member.can_grow() { "Points to spend" } else { "" },
        14.0,
        theme::GOLD,
    );
    response.clicked()
}

pub fn show_training(ui: &mut Ui, shell: &mut Shell) -> Option<MenuAction> {
    let member = shell.campaign.as_mut()?.squad.get_mut(shell.edited)?;
    let choice = title(ui, member.character.name(), shell.notice.as_ref());
    if let Some(changed) =
        builder::show(ui, &member.character, false, &|amendment| member.amended(amendment))
    {
        shell.notice = changed.map(|changed| member.character = changed).err().map(Err);
        shell.autosave(None);
    }
    choice
}
