//! Saving under a name, and opening a save.

use bevy_egui::egui::{Key, ScrollArea, TextEdit, Ui, vec2};

use super::{
    MenuAction, Shell,
    layout::{card, title},
};
use crate::{
    client::{
        host::{FilePicker, Picked},
        theme,
        widgets::{ButtonStyle, button, first, heading, text},
    },
    profile::SaveEntry,
    storage::{SAVE_ENDING, store},
};

pub fn show(ui: &mut Ui, shell: &mut Shell) -> Option<MenuAction> {
    let mut choice = title(ui, "Saved games", shell.notice.as_ref());
    ui.set_max_width(760.0);
    if shell.is_fighting || shell.campaign.is_some() {
        let id = ui.id().with("name");
        let mut name = ui
            .data_mut(|data| data.remove_temp::<String>(id))
            .unwrap_or_else(|| shell.profile.free_name("Game"));
        heading(ui, "Save as");
        let saves = ui.horizontal(|ui| {
            let field = ui.add(
                TextEdit::singleline(&mut name)
                    .desired_width(420.0)
                    .font(theme::font(theme::LARGE))
                    .margin(5.0),
            );
            let is_taken = store::exists(&shell.profile.save_path(&name));
            // Replacing a save takes a press of the button itself.
            let is_entered =
                !is_taken && field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let label = if is_taken { "Replace that save" } else { "Save" };
            first(button(ui, vec2(170.0, 32.0), label, "", ButtonStyle::Lit(theme::GOLD))).clicked()
                || is_entered
        });
        if saves.inner {
            choice = Some(MenuAction::Save(name));
        } else {
            ui.data_mut(|data| data.insert_temp(id, name));
        }
        ui.add_space(8.0);
    }
    heading(ui, "Open");
    if button(ui, vec2(170.0, 32.0), "Open a file...", "", ButtonStyle::Plain).clicked() {
        shell.picker = Some(FilePicker::to_open("Open a saved game", &[SAVE_ENDING], None));
    }
    if let Some(picked) = shell.picker.as_mut().and_then(|picker| picker.show(ui.ctx())) {
        shell.picker = None;
        if let Picked::File(path) = picked {
            choice = Some(MenuAction::Load(path));
        }
    }
    if shell.saves.is_empty() {
        ui.label(text(
            "Nothing is saved yet. Campaigns and fights save themselves as you play.",
            theme::BODY,
            theme::MUTED,
        ));
    }
    ScrollArea::vertical().max_height(ui.available_height() - 4.0).show(ui, |ui| {
        ui.add_space(2.0);
        for save in &shell.saves {
            let words = save.title.as_ref().map_or_else(
                |why| format!("Cannot be opened: {why}. It is kept as it is."),
                |title| format!("{title}. {}", age(save)),
            );
            let look = if save.title.is_ok() { ButtonStyle::Plain } else { ButtonStyle::Dim };
            if first(card(ui, &save.name, &words, look)).clicked() {
                choice = Some(MenuAction::Load(save.path.clone()));
            }
        }
    });
    choice
}

fn age(save: &SaveEntry) -> String {
    match save.saved_at.and_then(|time| time.elapsed().ok()).map(|age| age.as_secs() / 60) {
        None => String::new(),
        Some(0..2) => "Saved just now.".into(),
        Some(minutes @ 2..120) => format!("Saved {minutes} minutes ago."),
        Some(minutes @ 120..2880) => format!("Saved {} hours ago.", minutes / 60),
        Some(minutes) => format!("Saved {} days ago.", minutes / 1440),
    }
}
