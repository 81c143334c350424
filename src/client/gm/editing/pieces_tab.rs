//! Units, props and items: the library to place them from, and the one that is chosen.

use bevy::math::Vec2;
use bevy_egui::egui::{Button, Ui};

use super::roster_tab::{show_kept_form, show_own_form};
use crate::{
    art::cell_under,
    client::{
        fight::PLAYER,
        forms::{entry, list, note, number, parsed, row},
        gm::{
            ContentsKey, Tab, TableContents,
            requests::{Request, asked},
        },
        input::placing::place_over,
        theme,
        widgets::{heading, text},
    },
    content::{
        Role, RosterEntry, SideId, Weight, WrittenUnit, capitalised, shipped_props, shipped_units,
        written_as,
    },
    editor::{Change, LibraryPiece, Piece},
    grid::{Footprint, Size},
    rules::Overrule,
};

#[derive(Clone, Debug, PartialEq, Eq)]
enum ToPlace {
    New(LibraryPiece),
    Copy(Piece),
}

#[derive(Default)]
pub struct PieceLibrary {
    /// What a click on a free cell puts there.
    held: Option<ToPlace>,
    /// The side that a new unit joins; with none, the first.
    pub side: Option<String>,
    pub chosen: Option<Piece>,
    /// The chosen unit's own text, which is too slow to find on every frame.
    written: Option<((ContentsKey, Piece), WrittenUnit)>,
}

impl PieceLibrary {
    pub fn advice(&self, tab: Tab) -> &'static str {
        match (&self.held, tab) {
            (Some(_), _) => "Click free cells to place it. Esc or a right click stops placing.",
            (None, Tab::Overrule) => {
                "Click a unit to overrule it, or drag a unit or a prop to another cell. The AI waits while you are here."
            }
            (None, _) => {
                "Take something from the library, or click what is on the map to edit it. Drag moves it, and Delete removes it."
            }
        }
    }

    pub fn put_down(&mut self) {
        self.held = None;
    }

    /// Holds one of a roster's units, to be placed: a character with the party, and a monster against it.
    pub fn take_up(&mut self, entry: RosterEntry, sides: &[String]) {
        let hostile = self.side.take().filter(|side| sides.first() != Some(side));
        if entry.role == Role::Monster {
            self.side = hostile.or(sides.get(1).cloned());
        }
        (self.held, self.chosen) = (Some(ToPlace::New(LibraryPiece::Kept(Box::new(entry)))), None);
    }

    pub fn is_holding(&self) -> bool {
        self.held.is_some()
    }

    fn side(&self, contents: &TableContents) -> String {
        let sides = contents.sides();
        self.side
            .clone()
            .filter(|side| sides.contains(side) || contents.session.is_some())
            .or(sides.into_iter().next())
            .unwrap_or_default()
    }

    /// Where a click would put what is held.
    pub fn place_for(&self, contents: &TableContents, pointer: Vec2) -> Option<Footprint> {
        let size = match *self.held.as_ref()? {
            ToPlace::New(ref piece) => piece.size(),
            ToPlace::Copy(piece) => contents
                .draft
                .pieces()
                .find(|&(other, _)| other == piece)
                .map_or(Size::ONE, |(_, place)| place.size()),
        };
        Some(size.at(place_over(size, pointer, |cell| contents.has_room(None, size.at(cell)))))
    }

    pub fn click(&mut self, contents: &TableContents, pointer: Vec2) -> Option<Request> {
        let cell = cell_under(pointer);
        let (there, side) = (contents.piece_at(cell), self.side(contents));
        let Some(held) = self.held.clone().filter(|_| there.is_none()) else {
            // A unit that is off the map cannot be dragged, so a click brings it back.
            let absent = self.chosen.filter(|&piece| {
                there.is_none() && contents.session.is_some() && contents.cells_of(piece).is_none()
            });
            (self.chosen, self.held) = (there.or(absent), None);
            return absent.map(|piece| contents.moving(piece, cell));
        };
        let cell = self.place_for(contents, pointer)?.first;
        if matches!(&held, ToPlace::New(LibraryPiece::Kept(entry)) if entry.role == Role::Character)
        {
            self.held = None;
        }
        let is_taken = |id: &str| {
            contents.view.unit_called(id).is_some() || contents.view.library().is_character(id)
        };
        Some(match held {
            ToPlace::New(piece) if contents.session.is_some() => {
                Overrule::Reinforce(Box::new(piece.unit(side, cell, is_taken)?)).into()
            }
            ToPlace::Copy(piece) if contents.session.is_some() => {
                let unit = WrittenUnit { at: Some(cell), ..written_unit(contents, piece)? };
                Overrule::Reinforce(Box::new(unit.clone().numbered(unit.id.as_deref()?, is_taken)))
                    .into()
            }
            ToPlace::New(piece) => Change::Add(piece, side, cell).into(),
            ToPlace::Copy(piece) => Change::Copy(piece, cell).into(),
        })
    }

    pub fn remove_chosen(&mut self) -> Option<Request> {
        self.held = None;
        self.chosen.take().map(|piece| Change::Remove(piece).into())
    }

    fn offer(&mut self, ui: &mut Ui, name: &str, held: ToPlace) {
        let is_held = self.held.as_ref() == Some(&held);
        if ui.add(Button::new(capitalised(name)).truncate().selected(is_held)).clicked() {
            self.held = (!is_held).then_some(held);
        }
    }

    /// Offers a copy of a piece, if the scene has its text.
    pub fn offer_copy(&mut self, ui: &mut Ui, contents: &TableContents, piece: Piece) {
        if contents.draft.pieces().any(|(other, _)| other == piece) {
            self.offer(ui, "Place copies", ToPlace::Copy(piece));
        }
    }

    pub fn show_units(&mut self, ui: &mut Ui, contents: &TableContents) {
        ui.horizontal_wrapped(|ui| {
            note(ui, "For");
            let own = self.side(contents);
            for (place, side) in contents.sides().into_iter().enumerate() {
                let colour = if side == own { theme::TEXT } else { theme::side(SideId(place)) };
                if ui
                    .add(Button::selectable(side == own, text(&side, 14.0, colour)).truncate())
                    .clicked()
                {
                    self.side = Some(side);
                }
            }
        });
        let library = contents.view.library();
        for role in [Role::Character, Role::Monster] {
            let entries = library.roster.iter().filter(|entry| entry.role == role);
            let mut entries =
                entries.filter(|entry| contents.can_place(role, entry.id())).peekable();
            if entries.peek().is_none() {
                continue;
            }
            ui.horizontal_wrapped(|ui| {
                note(ui, &capitalised(role.list()));
                for entry in entries {
                    let held = ToPlace::New(LibraryPiece::Kept(Box::new(entry.clone())));
                    self.offer(ui, entry.name(), held);
                }
            });
        }
        ui.horizontal_wrapped(|ui| {
            self.offer(ui, "person", ToPlace::New(LibraryPiece::Unit(None)));
            for (id, _) in
                shipped_units().iter().filter(|(id, _)| library.roster_entry(id).is_none())
            {
                self.offer(ui, id, ToPlace::New(LibraryPiece::Unit(Some(id.clone()))));
            }
        });
    }

    pub fn show(&mut self, ui: &mut Ui, contents: &TableContents, requests: &mut Vec<Request>) {
        self.chosen = self.chosen.filter(|&piece| contents.cells_of(piece).is_some());
        let Some(piece) = self.chosen else { return self.show_library(ui, contents) };
        ui.horizontal(|ui| {
            if ui.button("Back to the library").clicked() {
                (self.chosen, self.held) = (None, None);
            }
            self.offer_copy(ui, contents, piece);
            if ui.button("Remove").clicked() {
                requests.extend(self.remove_chosen());
            }
        });
        ui.separator();
        ui.push_id(piece, |ui| match (piece, piece.thing(contents.draft.level())) {
            (Piece::Unit(unit), _) => self.show_unit(ui, contents, unit, requests),
            (Piece::Prop(_), Some(prop)) => {
                let name = row(ui, "Name", |ui| entry(ui, "name", &prop.name, 220.0));
                requests.extend(
                    name.map(|name| Change::Set(piece, "name", Some(written_as(&name))).into()),
                );
                let weight = row(ui, "Weight", |ui| {
                    parsed(ui, "weight", &prop.weight, 80.0, str::parse::<Weight>)
                });
                requests.extend(asked(weight, |weight| {
                    Change::Set(piece, "weight", Some(written_as(&weight)))
                }));
                let (across, down) = (i32::from(prop.size.across), i32::from(prop.size.down));
                let sized = |size: (i32, i32)| Change::Set(piece, "size", Some(written_as(&size)));
                row(ui, "Size", |ui| {
                    requests.extend(asked(number(ui, "across", across), |across| {
                        sized((across, down))
                    }));
                    note(ui, "across, and");
                    requests.extend(asked(number(ui, "down", down), |down| sized((across, down))));
                    note(ui, "down");
                    if across != down && ui.button("Turn").clicked() {
                        requests.push(sized((down, across)).into());
                    }
                });
            }
            (_, Some(item)) => _ = ui.label(format!("{}, {}", item.name, item.weight)),
            (_, None) => {}
        });
    }

    fn show_library(&mut self, ui: &mut Ui, contents: &TableContents) {
        heading(ui, "Units");
        self.show_units(ui, contents);
        note(ui, "The first side placed is the players' party.");
        ui.separator();
        heading(ui, "Props");
        ui.horizontal_wrapped(|ui| {
            for (kind, prop) in shipped_props().iter() {
                let size = prop.size_on(contents.view.map);
                self.offer(
                    ui,
                    kind,
                    ToPlace::New(LibraryPiece::Prop(kind.clone(), prop.weight, size)),
                );
            }
        });
        ui.separator();
        heading(ui, "Items");
        ui.horizontal_wrapped(|ui| {
            for gear in contents.view.library().gear.iter() {
                self.offer(ui, &gear.name, ToPlace::New(LibraryPiece::Item(gear.id.clone())));
            }
        });
    }

    fn show_unit(
        &mut self,
        ui: &mut Ui,
        contents: &TableContents,
        place: usize,
        requests: &mut Vec<Request>,
    ) {
        let (level, piece) = (contents.draft.level(), Piece::Unit(place));
        if self.written.as_ref().is_none_or(|(key, _)| *key != (contents.key, piece)) {
            self.written = written_unit(contents, piece).map(|unit| ((contents.key, piece), unit));
        }
        let Some(((_, unit), sheet)) = self.written.as_ref().zip(level.units.get(place)) else {
            return;
        };
        row(ui, "Side", |ui| {
            let typed = entry(ui, "side", &level.sides[sheet.side.0], 140.0);
            let side = list(
                ui,
                "sides",
                "Change",
                contents.sides().into_iter().map(|side| (side.clone(), side)),
            )
            .or(typed);
            requests.extend(
                side.map(|side| Change::Set(piece, "side", Some(written_as(&side))).into()),
            );
        });
        if sheet.side != PLAYER && row(ui, "", |ui| ui.button("Make its side the party").clicked())
        {
            requests.push(Change::Lead(place).into());
            self.chosen = Some(Piece::Unit(0));
        }
        let WrittenUnit { id, like, side, at, overwatch, .. } = unit.clone();
        // A character's sheet is its roster's, unless the scene's text changes some of it.
        let is_as_kept = like == id
            && *unit == WrittenUnit { id, like, side, at, overwatch, ..WrittenUnit::default() };
        let mut characters = contents.draft.rosters().characters();
        match characters.find(|kept| is_as_kept && kept.sheet.id == sheet.id) {
            Some(kept) => show_kept_form(ui, contents, kept, requests),
            None => show_own_form(ui, contents, place, unit, requests),
        }
    }
}

fn written_unit(contents: &TableContents, piece: Piece) -> Option<WrittenUnit> {
    piece.written(&contents.draft.file().source)
}
