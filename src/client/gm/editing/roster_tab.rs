//! The scene's rosters: who is in them and how they are, carrying a fight back, and resting.

use std::sync::Arc;

use bevy_egui::egui::{Align2, Button, Color32, Sense, Ui, vec2};

use super::roster_requests::{RosterFileUse, RosterRequest};
use crate::{
    client::{
        forms::{SheetEdit, list, note, parsed, row, unit_form},
        gm::{
            TableContents,
            requests::{Request, asked},
        },
        portraits::paint_picture,
        theme,
        widgets::{heading, line_in},
    },
    content::{Pool, Psi, Role, Rounds, Sheet, WrittenUnit},
    editor::{Change, Kept, KeptChange, Piece},
    rules::Battle,
};

#[derive(Default)]
pub struct RosterPanel {
    /// The id of the unit whose sheet is open.
    pub editing: Option<String>,
    /// With none, a full rest.
    rest: Option<Rounds>,
    /// What the file dialog is open for.
    pub file_use: Option<RosterFileUse>,
    /// It can still be carried back after it has been ended.
    pub last_fight: Option<Arc<Battle>>,
    /// A revision of the fight that has nothing to carry back.
    pub carried_at: Option<u64>,
}

impl RosterPanel {
    pub fn show(&mut self, ui: &mut Ui, contents: &TableContents, requests: &mut Vec<Request>) {
        let rosters = contents.draft.rosters();
        self.editing.take_if(|id| rosters.get(id).is_none());
        if let Some(kept) = self.editing.as_ref().and_then(|id| rosters.get(id)) {
            return self.show_sheet(ui, contents, kept, requests);
        }
        ui.horizontal(|ui| {
            for (label, file_use) in [
                ("New roster...", RosterFileUse::New(None)),
                ("Open a roster...", RosterFileUse::Open),
            ] {
                if ui.button(label).clicked() {
                    requests.push(RosterRequest::Choose(file_use).into());
                }
            }
        });
        if rosters.units.is_empty() {
            note(
                ui,
                "A roster keeps characters and monsters between scenes. To add one, click a unit on the Units tab and choose Keep in a roster.",
            );
        }
        if rosters.characters().next().is_some() {
            ui.separator();
            self.show_recovery(ui, contents, requests);
        }
        for (place, name) in &rosters.names {
            ui.separator();
            ui.horizontal(|ui| {
                let (rect, _) =
                    ui.allocate_exact_size(vec2(ui.available_width() - 56.0, 20.0), Sense::hover());
                line_in(ui, rect, Align2::LEFT_CENTER, name, theme::BODY, theme::GOLD);
                let hint = "This scene stops using the roster. Its file stays.";
                if ui.button("Close").on_hover_text(hint).clicked() {
                    requests.push(RosterRequest::Drop(*place).into());
                }
            });
            for kept in rosters.units.iter().filter(|kept| kept.file == *place) {
                self.show_line(ui, contents, kept, requests);
            }
        }
    }

    fn show_recovery(
        &mut self,
        ui: &mut Ui,
        contents: &TableContents,
        requests: &mut Vec<Request>,
    ) {
        heading(ui, "After a fight");
        let has_fight = contents.session.is_some() || self.last_fight.is_some();
        let carry = ui.add_enabled(has_fight, Button::new("Carry back wounds, psi and items"));
        if carry.on_disabled_hover_text("Run a fight first.").clicked() {
            requests.push(RosterRequest::CarryBack.into());
        }
        let full_rest = contents.draft.level().library.house.full_rest;
        ui.horizontal(|ui| {
            let is_asked = ui.button("Rest for").clicked();
            let time = self.rest.unwrap_or(full_rest);
            match parsed(ui, "rest", &time, 60.0, |typed| Rounds::try_from(typed.to_owned())) {
                Some(Err(why)) => return requests.push(Request::Say(Err(why))),
                Some(Ok(typed)) => self.rest = Some(typed),
                None => {}
            }
            if is_asked {
                requests.push(RosterRequest::Rest(self.rest.unwrap_or(time)).into());
            }
            note(ui, &format!("Wounds heal in {full_rest}."));
        });
    }

    fn show_line(
        &mut self,
        ui: &mut Ui,
        contents: &TableContents,
        kept: &Kept,
        requests: &mut Vec<Request>,
    ) {
        let sheet = &kept.sheet;
        ui.horizontal(|ui| {
            show_face(ui, contents, sheet);
            let (rect, _) =
                ui.allocate_exact_size(vec2(ui.available_width() - 100.0, 34.0), Sense::hover());
            let (name, state) = rect.split_top_bottom_at_fraction(0.55);
            line_in(ui, name, Align2::LEFT_CENTER, &sheet.name, theme::BODY, theme::TEXT);
            line_in(ui, state, Align2::LEFT_CENTER, &state_of(kept), 12.0, theme::MUTED);
            let place =
                ui.add_enabled(contents.can_place(kept.role, &sheet.id), Button::new("Place"));
            if place.on_disabled_hover_text("It is on the map.").clicked() {
                requests.push(RosterRequest::Place(sheet.id.clone()).into());
            }
            if ui.button("Edit").clicked() {
                self.editing = Some(sheet.id.clone());
            }
        });
    }

    fn show_sheet(
        &mut self,
        ui: &mut Ui,
        contents: &TableContents,
        kept: &Kept,
        requests: &mut Vec<Request>,
    ) {
        ui.horizontal(|ui| {
            if ui.button("Back to the roster").clicked() {
                self.editing = None;
            }
            let hint = "A scene that still has it will not open until it is put back.";
            if ui.button("Remove from the roster").on_hover_text(hint).clicked() {
                requests
                    .push(RosterRequest::Change(kept.sheet.id.clone(), KeptChange::Remove).into());
            }
        });
        ui.separator();
        ui.push_id(&kept.sheet.id, |ui| show_kept_form(ui, contents, kept, requests));
    }
}

fn state_of(Kept { role, sheet, .. }: &Kept) -> String {
    if *role == Role::Monster {
        return format!("Monster, size {}, {} HP", sheet.size.across, sheet.hp);
    }
    let mut words = format!("HP {}/{}", sheet.hp - sheet.hurt, sheet.hp);
    if let Pool::Fixed(full) = sheet.pool
        && full > Psi::ZERO
    {
        words += &format!(", psi {}/{full}", full - sheet.psi_spent);
    }
    match sheet.items.len() + sheet.stored.len() {
        0 => words,
        1 => words + ", 1 item",
        count => format!("{words}, {count} items"),
    }
}

fn show_face(ui: &mut Ui, contents: &TableContents, sheet: &Sheet) {
    let (rect, _) = ui.allocate_exact_size(vec2(30.0, 30.0), Sense::hover());
    ui.painter().rect_filled(rect, 4.0, theme::RAISED);
    if let Some(portrait) = contents.draft.file().portraits.get(sheet.portrait.as_deref()) {
        paint_picture(ui.painter(), rect, portrait, Color32::WHITE);
    }
}

/// Gives true when Choose is pressed, and false when Take it off is.
fn portrait_row(
    ui: &mut Ui,
    contents: &TableContents,
    unit: &WrittenUnit,
    sheet: &Sheet,
) -> Option<bool> {
    row(ui, "Portrait", |ui| {
        show_face(ui, contents, sheet);
        let is_asked = ui.button("Choose...").clicked();
        let is_removed = unit.portrait.is_some() && ui.button("Take it off").clicked();
        if let Some(name) = &sheet.portrait
            && contents.draft.file().portraits.get(Some(name)).is_none()
        {
            note(ui, &format!("Cannot read {name}"));
        }
        (is_asked || is_removed).then_some(is_asked)
    })
}

/// The sheet of a roster's unit. Its changes go to the roster.
pub(super) fn show_kept_form(
    ui: &mut Ui,
    contents: &TableContents,
    kept: &Kept,
    requests: &mut Vec<Request>,
) {
    let (library, id) = (&contents.draft.level().library, &kept.sheet.id);
    let change = |change| RosterRequest::Change(id.clone(), change);
    note(ui, "Changes are written to the roster, for every scene.");
    requests.extend(portrait_row(ui, contents, &kept.written, &kept.sheet).map(|is_asked| {
        Request::from(if is_asked {
            RosterRequest::Choose(RosterFileUse::KeptPortrait(id.clone()))
        } else {
            change(KeptChange::Set("portrait", None))
        })
    }));
    requests.extend(asked(unit_form(ui, library, &kept.written, &kept.sheet), |edit| {
        change(match edit {
            SheetEdit::Field(field, value) => KeptChange::Set(field, value),
            SheetEdit::Whole(unit) => KeptChange::Rewrite(unit),
        })
    }));
}

/// The sheet of one of the scene's units, with the way into a roster.
pub(super) fn show_own_form(
    ui: &mut Ui,
    contents: &TableContents,
    place: usize,
    unit: &WrittenUnit,
    requests: &mut Vec<Request>,
) {
    let (level, piece) = (contents.draft.level(), Piece::Unit(place));
    let sheet = &level.units[place];
    if !level.library.is_character(&sheet.id) {
        requests.extend(row(ui, "", |ui| keep_menu(ui, contents, place)).map(Request::from));
    }
    requests.extend(portrait_row(ui, contents, unit, sheet).map(|is_asked| {
        if is_asked {
            Request::from(RosterRequest::Choose(RosterFileUse::Portrait(place)))
        } else {
            Change::Set(piece, "portrait", None).into()
        }
    }));
    requests.extend(asked(unit_form(ui, &level.library, unit, sheet), |edit| match edit {
        SheetEdit::Field(field, value) => Change::Set(piece, field, value),
        SheetEdit::Whole(unit) => Change::Rewrite(place, unit),
    }));
}

fn keep_menu(ui: &mut Ui, contents: &TableContents, unit: usize) -> Option<RosterRequest> {
    let (names, mut choices) = (&contents.draft.rosters().names, Vec::new());
    for (role, word) in [(Role::Character, "character"), (Role::Monster, "monster")] {
        choices.extend(names.iter().map(|&(roster, ref name)| {
            (RosterRequest::Keep { unit, role, roster }, format!("As a {word}, in {name}"))
        }));
        if names.is_empty() {
            let request = RosterRequest::Choose(RosterFileUse::New(Some((unit, role))));
            choices.push((request, format!("As a {word}, in a new roster...")));
        }
    }
    list(ui, "keep", "Keep in a roster", choices)
}
