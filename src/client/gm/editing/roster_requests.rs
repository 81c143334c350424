//! What can be asked of a scene's rosters, and carrying it out.

use std::path::{Path, PathBuf};

use crate::{
    client::{
        fight::{Fight, fresh_seed},
        gm::{
            GmTable, Tab,
            files::{FileAction, FilePurpose},
            requests::Request,
        },
    },
    content::{Role, Rounds},
    editor::KeptChange,
    rules::Viewer,
    storage::ROSTER_ENDING,
};

pub enum RosterRequest {
    /// Asks for a file, for this.
    Choose(RosterFileUse),
    /// One of the scene's units, to the roster at that place in `include`.
    Keep {
        unit: usize,
        role: Role,
        roster: usize,
    },
    Change(String, KeptChange),
    /// Takes up the unit with this id, to be placed.
    Place(String),
    Drop(usize),
    CarryBack,
    Rest(Rounds),
}

pub enum RosterFileUse {
    /// With one of the scene's units to keep in it.
    New(Option<(usize, Role)>),
    Open,
    /// For one of the scene's units.
    Portrait(usize),
    /// For the roster's unit with this id.
    KeptPortrait(String),
}

impl From<RosterRequest> for Request {
    fn from(request: RosterRequest) -> Self {
        Self::Roster(request)
    }
}

impl GmTable {
    pub fn work_on_rosters(
        &mut self,
        request: RosterRequest,
        fight: &mut Option<Fight>,
    ) -> Result<Option<String>, String> {
        let (draft, panel) = (&mut self.scene.draft, &mut self.tools.roster);
        if let Some(save) = self.files.fight_path.as_ref().filter(|_| draft.path.is_none()) {
            draft.find_rosters_beside(save);
        }
        let said = match request {
            RosterRequest::Choose(file_use) => {
                let purpose = match file_use {
                    RosterFileUse::New(_) => FilePurpose::NewRoster,
                    RosterFileUse::Open => FilePurpose::Roster,
                    RosterFileUse::Portrait(_) | RosterFileUse::KeptPortrait(_) => {
                        FilePurpose::Portrait
                    }
                };
                panel.file_use = Some(file_use);
                return self.do_file_action(FileAction::Choose(purpose), fight);
            }
            RosterRequest::Place(id) => {
                let contents = self.contents(fight.as_ref()).0;
                let entry = contents.view.library().roster_entry(&id).cloned();
                let sides = contents.sides();
                self.tools.pieces.take_up(
                    entry.ok_or("it was not in the roster when this fight began")?,
                    &sides,
                );
                self.tab = if fight.is_some() { Tab::Overrule } else { Tab::Pieces };
                return Ok(None);
            }
            RosterRequest::Keep { unit, role, roster } => {
                draft.keep(unit, role, roster)?;
                Some(format!("{} is kept in the roster.", draft.level().units[unit].name))
            }
            RosterRequest::Change(id, change) => draft.change_kept(&id, change).map(|()| None)?,
            RosterRequest::Drop(roster) => draft.drop_roster(roster).map(|()| None)?,
            RosterRequest::CarryBack => {
                let battle = fight.as_ref().map(|fight| fight.session.battle());
                let battle =
                    battle.or(panel.last_fight.as_deref()).ok_or("no fight has been run")?;
                let said = draft.carry_back(&battle.view(Viewer::All))?;
                panel.carried_at = fight.as_ref().map(|fight| fight.session.revision());
                Some(said)
            }
            RosterRequest::Rest(time) => {
                draft.rest(time, fresh_seed())?;
                Some(format!("The characters have rested for {time}."))
            }
        };
        self.refresh();
        Ok(said)
    }

    /// Uses the file that was asked for by [`RosterRequest::Choose`].
    pub fn use_roster_file(&mut self, path: &Path) -> Result<Option<String>, String> {
        let draft = &mut self.scene.draft;
        let done = match self.tools.roster.file_use.take() {
            None => Ok(None),
            Some(RosterFileUse::New(unit)) => {
                let path = with_roster_ending(path);
                let roster = draft.new_roster(&path)?;
                let kept = unit.map_or(Ok(()), |(unit, role)| draft.keep(unit, role, roster));
                kept.map(|()| Some(format!("Wrote {}.", path.display())))
            }
            Some(RosterFileUse::Open) => {
                draft.open_roster(path)?;
                self.files.warnings = draft.file().warnings.clone();
                Ok(None)
            }
            Some(RosterFileUse::Portrait(unit)) => draft.give_portrait(unit, path).map(|()| None),
            Some(RosterFileUse::KeptPortrait(id)) => {
                draft.give_kept_portrait(&id, path).map(|()| None)
            }
        };
        self.refresh();
        done
    }
}

/// The ending keeps `run` and `check` from taking it for a level.
fn with_roster_ending(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for ending in ROSTER_ENDING.rsplit('.') {
        if path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending)) {
            path.set_extension("");
        }
    }
    path.with_added_extension(ROSTER_ENDING)
}
