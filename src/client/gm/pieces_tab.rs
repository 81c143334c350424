//! Units, props and items: the library to place them from, and the one that is chosen.

use bevy_egui::egui::{Button, Ui};

use super::{
    Stage, StageKey, Tab,
    requests::{Request, asked},
};
use crate::{
    client::{
        fight::PLAYER,
        forms::{Amendment, entry, list, note, parsed, row, unit_form},
        panels::widgets::{heading, text},
        theme,
    },
    content::{
        SideId, Source, Weight, WrittenUnit, capitalised, shipped_props, shipped_units, written_as,
    },
    editor::{Change, Piece, Stock},
    grid::Cell,
    rules::{Overrule, UnitId, Viewer},
};

#[derive(Clone, Debug, PartialEq, Eq)]
enum Held {
    Stock(Stock),
    Copy(Piece),
}

#[derive(Default)]
pub(super) struct Shelf {
    /// What a click on a free cell puts there.
    held: Option<Held>,
    /// That of a new unit; with none, the first.
    side: Option<String>,
    pub chosen: Option<Piece>,
    /// The chosen unit's own text, which is too slow to find on every frame.
    written: Option<((StageKey, Piece), WrittenUnit)>,
}

impl Stage<'_> {
    /// In a fight only units can be taken hold of, and players can point only at those that they see.
    pub(super) fn piece_at(&self, cell: Cell) -> Option<Piece> {
        let unit = self
            .view
            .standing_at(cell)
            .or_else(|| self.view.units.iter().find(|unit| unit.at == Some(cell)));
        let things = Piece::all(self.draft.level())
            .filter(|_| self.session.is_none() && self.view.viewer == Viewer::All);
        unit.map(|unit| Piece::Unit(unit.id.0))
            .or(things.filter(|&(_, at)| at == cell).map(|(piece, _)| piece).next())
    }

    pub(super) fn cell_of(&self, piece: Piece) -> Option<Cell> {
        match piece {
            Piece::Unit(unit) => self.view.units.get(unit)?.at,
            _ => piece.thing(self.draft.level())?.at(),
        }
    }

    pub(super) fn moving(&self, piece: Piece, to: Cell) -> Request {
        match (piece, self.session) {
            (Piece::Unit(unit), Some(_)) => Overrule::Place(UnitId(unit), to).into(),
            _ => Change::Move(piece, to).into(),
        }
    }

    /// The scene's sides, and one more that it could have.
    fn sides(&self) -> Vec<String> {
        let mut sides = self.view.setting.sides.clone();
        let spare = ["blue", "red", "gold", "green"].into_iter().filter(|name| {
            self.session.is_none() && sides.iter().all(|side| !side.eq_ignore_ascii_case(name))
        });
        sides.extend(
            spare
                .take(2_usize.saturating_sub(sides.len()).max(1))
                .map(String::from)
                .collect::<Vec<_>>(),
        );
        sides
    }
}

impl Shelf {
    pub fn advice(&self, tab: Tab) -> &'static str {
        match (&self.held, tab) {
            (Some(_), _) => "Click free cells to place it. Esc or a right click stops placing.",
            (None, Tab::Overrule) => {
                "Click a unit to overrule it, or drag it to another cell. The AI waits while you are here."
            }
            (None, _) => {
                "Take something from the library, or click what is on the map to edit it. Drag moves it, and Delete removes it."
            }
        }
    }

    pub fn put_down(&mut self) {
        self.held = None;
    }

    pub fn is_holding(&self) -> bool {
        self.held.is_some()
    }

    fn side(&self, stage: &Stage) -> String {
        let sides = stage.sides();
        self.side
            .clone()
            .filter(|side| sides.contains(side))
            .or(sides.into_iter().next())
            .unwrap_or_default()
    }

    pub fn click(&mut self, stage: &Stage, cell: Cell) -> Option<Request> {
        let (there, side) = (stage.piece_at(cell), self.side(stage));
        let Some(held) = self.held.clone().filter(|_| there.is_none()) else {
            // A unit that is off the map cannot be dragged, so a click brings it back.
            let absent = self.chosen.filter(|&piece| {
                there.is_none() && stage.session.is_some() && stage.cell_of(piece).is_none()
            });
            (self.chosen, self.held) = (there.or(absent), None);
            return absent.map(|piece| stage.moving(piece, cell));
        };
        Some(match held {
            Held::Stock(stock) if stage.session.is_some() => Overrule::Reinforce(Box::new(
                stock.unit(side, cell, |id| stage.view.unit_called(id).is_some())?,
            ))
            .into(),
            Held::Copy(piece) if stage.session.is_some() => {
                let unit = WrittenUnit { at: Some(cell), ..written_unit(stage, piece)? };
                Overrule::Reinforce(Box::new(
                    unit.clone()
                        .numbered(unit.id.as_deref()?, |id| stage.view.unit_called(id).is_some()),
                ))
                .into()
            }
            Held::Stock(stock) => Change::Add(stock, side, cell).into(),
            Held::Copy(piece) => Change::Copy(piece, cell).into(),
        })
    }

    pub fn remove_chosen(&mut self) -> Option<Request> {
        self.held = None;
        self.chosen.take().map(|piece| Change::Remove(piece).into())
    }

    fn offer(&mut self, ui: &mut Ui, name: &str, held: Held) {
        let is_held = self.held.as_ref() == Some(&held);
        if ui.add(Button::new(capitalised(name)).selected(is_held)).clicked() {
            self.held = (!is_held).then_some(held);
        }
    }

    /// Offers a copy of a piece, if the scene has its text.
    pub fn offer_copy(&mut self, ui: &mut Ui, stage: &Stage, piece: Piece) {
        if Piece::all(stage.draft.level()).any(|(other, _)| other == piece) {
            self.offer(ui, "Place copies", Held::Copy(piece));
        }
    }

    pub fn show_units(&mut self, ui: &mut Ui, stage: &Stage) {
        ui.horizontal_wrapped(|ui| {
            note(ui, "For");
            let own = self.side(stage);
            for (place, side) in stage.sides().into_iter().enumerate() {
                if ui
                    .selectable_label(
                        side == own,
                        text(
                            &side,
                            14.0,
                            if side == own { theme::TEXT } else { theme::side(SideId(place)) },
                        ),
                    )
                    .clicked()
                {
                    self.side = Some(side);
                }
            }
        });
        ui.horizontal_wrapped(|ui| {
            self.offer(ui, "person", Held::Stock(Stock::Unit(None)));
            shipped_units()
                .iter()
                .for_each(|(id, _)| self.offer(ui, id, Held::Stock(Stock::Unit(Some(id.clone())))));
        });
    }

    pub fn show(&mut self, ui: &mut Ui, stage: &Stage, requests: &mut Vec<Request>) {
        self.chosen = self.chosen.filter(|&piece| stage.cell_of(piece).is_some());
        let Some(piece) = self.chosen else { return self.show_library(ui, stage) };
        ui.horizontal(|ui| {
            if ui.button("Back to the library").clicked() {
                (self.chosen, self.held) = (None, None);
            }
            self.offer_copy(ui, stage, piece);
            requests.extend(ui.button("Remove").clicked().then(|| self.remove_chosen()).flatten());
        });
        ui.separator();
        ui.push_id(piece, |ui| match (piece, piece.thing(stage.draft.level())) {
            (Piece::Unit(unit), _) => self.show_unit(ui, stage, unit, requests),
            (Piece::Prop(_), Some(prop)) => {
                let name = row(ui, "Name", |ui| entry(ui, "name", &prop.name, 220.0));
                requests.extend(
                    name.map(|name| Change::Set(piece, "name", Some(written_as(&name))).into()),
                );
                let weight = row(ui, "Weight", |ui| {
                    parsed(ui, "weight", (&prop.weight, 80.0), str::parse::<Weight>)
                });
                requests.extend(asked(weight, |weight| {
                    Change::Set(piece, "weight", Some(written_as(&weight)))
                }));
            }
            (_, item) => item
                .into_iter()
                .for_each(|item| _ = ui.label(format!("{}, {}", item.name, item.weight))),
        });
    }

    fn show_library(&mut self, ui: &mut Ui, stage: &Stage) {
        heading(ui, "Units");
        self.show_units(ui, stage);
        note(ui, "The first side placed is the players' party.");
        ui.separator();
        heading(ui, "Props");
        ui.horizontal_wrapped(|ui| {
            shipped_props().iter().for_each(|(kind, weight)| {
                self.offer(ui, kind, Held::Stock(Stock::Prop(kind.clone(), *weight)))
            })
        });
        ui.separator();
        heading(ui, "Items");
        ui.horizontal_wrapped(|ui| {
            stage.view.library().gear.iter().for_each(|gear| {
                self.offer(ui, &gear.name, Held::Stock(Stock::Item(gear.id.clone())))
            })
        });
    }

    fn show_unit(&mut self, ui: &mut Ui, stage: &Stage, place: usize, requests: &mut Vec<Request>) {
        let (level, piece) = (stage.draft.level(), Piece::Unit(place));
        if self.written.as_ref().is_none_or(|(key, _)| *key != (stage.key, piece)) {
            self.written = written_unit(stage, piece).map(|unit| ((stage.key, piece), unit));
        }
        let Some(((_, unit), sheet)) = self.written.as_ref().zip(level.units.get(place)) else {
            return;
        };
        row(ui, "Side", |ui| {
            let typed = entry(ui, "side", &level.sides[sheet.side.0], 80.0);
            let side = list(
                ui,
                "sides",
                "Change",
                stage.sides().into_iter().map(|side| (side.clone(), side)),
            )
            .or(typed);
            requests.extend(
                side.map(|side| Change::Set(piece, "side", Some(written_as(&side))).into()),
            );
            if sheet.side != PLAYER && ui.button("Make it the party").clicked() {
                requests.push(Change::Lead(place).into());
                self.chosen = Some(Piece::Unit(0));
            }
        });
        requests.extend(asked(unit_form(ui, &level.library, unit, sheet), |amendment| {
            match amendment {
                Amendment::Field(field, value) => Change::Set(piece, field, value),
                Amendment::Whole(unit) => Change::Rewrite(place, unit),
            }
        }));
    }
}

fn written_unit(stage: &Stage, piece: Piece) -> Option<WrittenUnit> {
    Source::new("", stage.draft.file().source.get(&piece.place())?).parse().ok()
}
