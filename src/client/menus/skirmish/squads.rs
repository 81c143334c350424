//! Building a squad of one's own. Each change is kept at once.

use bevy_egui::egui::{Ui, vec2};

use crate::{
    campaign::{Character, LARGEST_SQUAD},
    client::{
        forms::entry,
        menus::{
            MenuAction, Shell, builder,
            layout::{options, title},
        },
        widgets::{ButtonStyle, button},
    },
};

pub fn show(ui: &mut Ui, shell: &mut Shell) -> Option<MenuAction> {
    let place = shell.edited;
    let mut choice = title(ui, "Squad builder: changes are kept as you go", shell.notice.as_ref());
    let (squad, chosen) = (shell.profile.records.squads.get_mut(place)?, &mut shell.setup.member);
    let before = squad.clone();
    ui.horizontal(|ui| {
        ui.set_min_height(30.0);
        ui.label("Squad");
        if let Some(name) =
            entry(ui, "squad", &squad.name, 170.0).filter(|name| !name.trim().is_empty())
        {
            squad.name = name.trim().into();
        }
        if squad.members.len() < LARGEST_SQUAD
            && button(ui, vec2(70.0, 30.0), "Add", "", ButtonStyle::Plain).clicked()
        {
            *chosen = squad.members.len();
            squad.members.push(Character::new(&format!("Recruit {}", *chosen + 1)));
        }
        if *chosen < squad.members.len()
            && squad.members.len() > 1
            && button(ui, vec2(90.0, 30.0), "Dismiss", "", ButtonStyle::Plain).clicked()
        {
            choice = Some(MenuAction::Dismiss { squad: place, member: *chosen });
        }
        *chosen = (*chosen).min(squad.members.len().saturating_sub(1));
    });
    if let Some(other) =
        options(ui, chosen, squad.members.iter().map(|member| member.name().into()).enumerate())
    {
        (*chosen, shell.notice) = (other, None);
    }
    ui.add_space(8.0);
    if let Some(member) = squad.members.get_mut(*chosen)
        && let Some(changed) = ui
            .push_id(*chosen, |ui| {
                builder::show(ui, member, true, &|change| member.rebuilt(change))
            })
            .inner
    {
        shell.notice = changed.map(|changed| *member = changed).err().map(Err);
    }
    if *squad != before {
        shell.notice = None;
        shell.profile.store_records();
    }
    choice
}
