//! Opening and saving, and asking before anything unsaved is lost.

use std::path::Path;

use super::{
    FileAction, FilePurpose, FileResult,
    export_form::ExportForm,
    name_of,
    picking::{PICTURES, with_ending},
};
use crate::{
    client::gm::editing::roster_requests::RosterRequest,
    client::{
        fight::Fight,
        gm::{GmTable, Tab, editing::pieces_tab::PieceLibrary, requests::Request},
    },
    editor::{Document, Draft, laid},
    import::{is_module, scenes_in},
    rules::Viewer,
    storage::{read_picture, store},
};

impl GmTable {
    pub(in crate::client::gm) fn do_file_action(
        &mut self,
        action: FileAction,
        fight: &mut Option<Fight>,
    ) -> Result<Option<String>, String> {
        self.try_file_action(action, fight).inspect_err(|_| self.files.forget())
    }

    pub fn finish_work(&mut self, fight: &mut Option<Fight>) {
        match self.files.work.finish() {
            None => {}
            Some(Err(why)) => {
                self.files.export_form = None;
                self.notice = Some(Err(why));
            }
            Some(Ok(FileResult::Opened(document))) => self.take_up(document, fight),
            Some(Ok(FileResult::ReadPicture(name, bitmap))) => {
                self.tools.requests.push(laid(&self.scene.draft.level().map, name, bitmap).into());
                self.tab = Tab::Map;
            }
            Some(Ok(FileResult::Listed(path, scenes))) if scenes.len() == 1 => {
                self.tools.requests.push(Request::File(FileAction::TakeScene(path, 1)))
            }
            Some(Ok(FileResult::Listed(path, scenes))) => self.files.scenes = Some((path, scenes)),
            Some(Ok(FileResult::Planned(form))) => self.files.export_form = Some(form),
            Some(Ok(FileResult::Exported(path, warnings))) => {
                (self.notice, self.files.warnings) = (Some(Ok(hand_over(&path))), warnings)
            }
        }
    }

    fn try_file_action(
        &mut self,
        action: FileAction,
        fight: &mut Option<Fight>,
    ) -> Result<Option<String>, String> {
        self.files.has_conflict = false;
        match action {
            FileAction::Cancel => self.files.forget(),
            FileAction::Reload => {
                self.files.forget();
                return self.reload();
            }
            FileAction::Overwrite => {
                self.scene.draft.ignore_change_on_disk();
                return self.save(FilePurpose::Scene, fight);
            }
            FileAction::Use(FilePurpose::Scene, path)
                if self.scene.draft.would_overwrite(&path) =>
            {
                self.files.has_conflict = true
            }
            FileAction::Choose(FilePurpose::Vtt) if self.view.for_players => {
                return Err(
                    "that file holds the whole map; turn the players' view off first".into()
                );
            }
            FileAction::Use(
                FilePurpose::NewRoster | FilePurpose::Roster | FilePurpose::Portrait,
                path,
            ) => return self.use_roster_file(&path),
            FileAction::Choose(purpose) => self.choose(purpose),
            FileAction::Save => {
                return self.save(
                    if fight.is_some() { FilePurpose::Fight } else { FilePurpose::Scene },
                    fight,
                );
            }
            FileAction::Use(purpose, path) => {
                let path = with_ending(path, purpose)?;
                self.write(purpose, &path, fight.as_ref())?;
                let is_still_writing = self.files.work.is_running();
                if let Some((action, _)) = self.files.waiting.take() {
                    self.try_file_action(action, fight)?;
                }
                return Ok((!is_still_writing).then(|| hand_over(&path)));
            }
            FileAction::Settle { saves } => {
                let Some((action, unsaved)) = self.files.waiting.clone() else {
                    return Ok(None);
                };
                let said = match unsaved {
                    _ if !saves => None,
                    FilePurpose::Roster => self.work_on_rosters(RosterRequest::CarryBack, fight)?,
                    _ => return self.save(unsaved, fight),
                };
                self.files.waiting = None;
                self.files.settled.push(unsaved);
                return Ok(self.try_file_action(action, fight)?.or(said));
            }
            FileAction::Take(path)
                if path.extension().is_some_and(|ending| {
                    PICTURES.iter().any(|own| ending.eq_ignore_ascii_case(own))
                }) =>
            {
                self.files.start("Opening", path, move |path| {
                    Ok(FileResult::ReadPicture(name_of(&path), read_picture(&path)?))
                });
            }
            FileAction::Take(path) if is_module(&path) => {
                self.files.start("Opening", path, move |path| {
                    let scenes = scenes_in(&path).map_err(|error| error.summary())?;
                    Ok(FileResult::Listed(path, scenes))
                });
            }
            FileAction::PlanPicture { for_players } => {
                let options = self.files.export_form.take().map(|form| form.spec.options);
                let spec =
                    self.picture_spec(for_players, options.unwrap_or_default(), fight.as_ref());
                let may_change_view =
                    !self.view.for_players && !spec.subject.view().units.is_empty();
                self.files.work.start("Drawing the map".into(), move || {
                    Ok(FileResult::Planned(Box::new(ExportForm::new(spec, may_change_view)?)))
                });
            }
            leaving => return self.leave(leaving, fight),
        }
        Ok(None)
    }

    pub(super) fn reload(&mut self) -> Result<Option<String>, String> {
        self.scene
            .draft
            .reload()
            .map_err(|error| format!("the changed file cannot be loaded: {}", error.summary()))?;
        self.files.warnings = self.scene.draft.file().warnings.clone();
        // What was chosen may now be another piece, or none.
        self.tools.pieces = PieceLibrary::default();
        self.refresh();
        Ok(Some("Loaded the file, which had changed on disk. Undo goes back.".into()))
    }

    /// Carries out an action that closes the fight or the scene, after asking about unsaved work.
    fn leave(
        &mut self,
        action: FileAction,
        fight: &mut Option<Fight>,
    ) -> Result<Option<String>, String> {
        (self.files.scenes, self.files.export_form) = (None, None);
        let unsaved = [
            fight
                .as_ref()
                .is_some_and(|fight| !self.files.has_saved(fight))
                .then_some(FilePurpose::Fight),
            fight
                .as_ref()
                .is_some_and(|fight| self.would_lose_wounds(&action, fight))
                .then_some(FilePurpose::Roster),
            (!self.scene.draft.is_saved() && !matches!(action, FileAction::EndFight))
                .then_some(FilePurpose::Scene),
        ];
        if let Some(unsaved) =
            unsaved.into_iter().flatten().find(|purpose| !self.files.settled.contains(purpose))
        {
            (self.files.dialog, self.files.waiting) = (None, Some((action, unsaved)));
            return Ok(None);
        }
        self.files.forget();
        match action {
            FileAction::Take(path) => self.files.start("Opening", path, move |path| {
                Document::open(&path).map(FileResult::Opened).map_err(|error| error.summary())
            }),
            FileAction::TakeScene(path, number) => self.files.start("Opening", path, move |path| {
                let document = Document::of_module(&path, &number.to_string());
                document.map(FileResult::Opened).map_err(|error| error.summary())
            }),
            FileAction::New => self.take_up(Document::Scene(Box::new(Draft::blank())), fight),
            FileAction::EndFight => {
                (*fight, self.tab, self.tools.pieces) = (None, Tab::Fight, PieceLibrary::default());
                self.refresh();
            }
            FileAction::Exit(exit) => self.files.exit = Some(exit),
            _ => {}
        }
        Ok(None)
    }

    /// A fight that is saved to be finished later keeps them.
    fn would_lose_wounds(&self, action: &FileAction, fight: &Fight) -> bool {
        let goes_on = self.files.has_saved(fight)
            && fight.outcome().is_none()
            && !matches!(action, FileAction::EndFight);
        let (all, revision) = (fight.session.view(Viewer::All), fight.session.revision());
        let mut characters = self.scene.draft.rosters().characters();
        !goes_on
            && self.tools.roster.carried_at != Some(revision)
            && characters.any(|kept| all.unit_called(&kept.sheet.id).is_some())
    }

    fn save(
        &mut self,
        purpose: FilePurpose,
        fight: &mut Option<Fight>,
    ) -> Result<Option<String>, String> {
        let known = if purpose == FilePurpose::Fight {
            self.files.fight_path.clone()
        } else {
            self.scene.draft.path.clone()
        };
        let Some(path) = known else {
            return self.try_file_action(FileAction::Choose(purpose), fight);
        };
        self.try_file_action(FileAction::Use(purpose, path), fight)
    }
}

/// Hands a written file to the player, and gives the notice for it.
fn hand_over(path: &Path) -> String {
    store::hand_over(path);
    format!("Wrote {}.", path.display())
}
