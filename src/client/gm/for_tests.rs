//! Ways for a test to reach every panel of the table without knowing where its buttons are.

use std::path::Path;

use super::{
    GmTable,
    editing::roster_requests::{RosterFileUse, RosterRequest},
    files::{FileAction, FilePurpose},
    requests::Request,
};
use crate::{
    content::Role,
    editor::Piece,
    session::{Commander, Seat},
};

impl GmTable {
    pub fn tab_count(is_fighting: bool) -> usize {
        Self::tabs(is_fighting).len()
    }

    /// Gives its name.
    pub fn open_tab(&mut self, place: usize, is_fighting: bool) -> String {
        self.tab = Self::tabs(is_fighting)[place];
        format!("{:?}", self.tab)
    }

    /// As clicks on it would, on whichever tab.
    pub fn pick(&mut self, piece: Option<Piece>) {
        let (contents, tools) = self.contents(None);
        let cell = piece.and_then(|piece| contents.cells_of(piece)).map(|place| place.first.into());
        tools.aiming.aim_from(&contents.view, cell);
        tools.pieces.chosen = piece;
    }

    pub fn edit_kept(&mut self, id: &str) {
        self.tools.roster.editing = Some(id.into());
    }

    pub fn start_fight_by_hand(&mut self) {
        let seats = vec![Seat::of(Commander::Person); self.scene.draft.level().sides.len()];
        self.tools.requests.push(Request::StartFight(Some(1), seats));
    }

    pub fn end_fight_unsaved(&mut self, carries_back: bool) {
        let [fight, wounds] = [false, carries_back].map(|saves| FileAction::Settle { saves });
        let actions = [FileAction::EndFight, fight, wounds];
        self.tools.requests.extend(actions.map(Request::File));
    }

    /// As if `path` were chosen in the dialog.
    pub fn keep_in_new_roster(&mut self, unit: usize, path: &Path) {
        self.tools.roster.file_use = Some(RosterFileUse::New(Some((unit, Role::Character))));
        let chosen = FileAction::Use(FilePurpose::NewRoster, path.into());
        self.tools.requests.push(Request::File(chosen));
    }

    /// Gives the side that it would be placed for, if that is not the first.
    pub fn side_to_place(&self) -> Option<&str> {
        self.tools.pieces.side.as_deref()
    }

    pub fn take_from_roster(&mut self, id: &str) {
        self.tools.requests.push(RosterRequest::Place(id.into()).into());
    }

    pub fn carry_back(&mut self) {
        self.tools.requests.push(RosterRequest::CarryBack.into());
    }
}
