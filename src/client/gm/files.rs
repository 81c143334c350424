//! Opening and saving, and asking before anything unsaved is lost.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy_egui::egui::Context;

use super::{
    GmTable, Tab,
    export_form::{Answer, ExportForm},
    exports::write_vtt,
    pieces_tab::PieceLibrary,
    requests::Request,
    scene_menu::ask_for_scene,
};
use crate::{
    client::{
        background::Background,
        dialogs::ask,
        fight::Fight,
        host::{FilePicker, Picked},
    },
    editor::{Document, Draft, laid},
    export::{log_text, picture_file, write_export},
    import::{MAP_ENDINGS, SceneEntry, is_module, scenes_in},
    picture::PictureKind,
    session::TableView,
    storage::{Bitmap, LevelFile, SAVE_ENDING, read_picture, store, write_file},
};

const PICTURES: [&str; 4] = ["png", "jpg", "jpeg", "webp"];

/// What a file is chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FilePurpose {
    Open,
    Picture,
    Scene,
    Fight,
    Script,
    Png,
    Svg,
    Vtt,
    Log,
    Report,
    NewRoster,
    Roster,
    Portrait,
}

impl FilePurpose {
    /// Its dialog's title, and the ending of what is written.
    fn terms(self) -> (&'static str, Option<&'static str>) {
        match self {
            Self::Open => {
                ("Open a scene, a saved fight, a Universal VTT map or a Foundry scene", None)
            }
            Self::Picture => ("Lay a picture under the grid", None),
            Self::NewRoster => {
                ("Make a roster, in the folder of the scenes that will use it", Some("ron"))
            }
            Self::Roster => ("Open a roster", None),
            Self::Portrait => ("Choose a portrait", None),
            Self::Scene => ("Save the scene", Some("ron")),
            Self::Fight => ("Save the fight", Some(SAVE_ENDING)),
            Self::Script => ("Save as a scripted fight", Some("ron")),
            Self::Report => ("Save the report", Some("html")),
            Self::Png => ("Export a picture", Some("png")),
            Self::Svg => ("Export a drawing", Some("svg")),
            Self::Vtt => ("Export a Universal VTT map", Some("uvtt")),
            Self::Log => ("Export the fight's log", Some("txt")),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum FileAction {
    Choose(FilePurpose),
    /// The file that was chosen for that purpose.
    Use(FilePurpose, PathBuf),
    /// The fight if one is on, and otherwise the scene.
    Save,
    /// A file that was chosen or dropped, whatever it is.
    Take(PathBuf),
    /// One scene of a Foundry module, by its number.
    TakeScene(PathBuf, usize),
    /// Asks what a picture is to show.
    PlanPicture {
        for_players: bool,
    },
    New,
    EndFight,
    Exit(Exit),
    /// The answer for something unsaved: save it, or let it go.
    Settle {
        saves: bool,
    },
    /// The answers for a scene that has changed both here and on disk.
    Reload,
    Overwrite,
    Cancel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Exit {
    MainMenu,
    Quit,
}

/// What slow work on a file has come to.
enum FileResult {
    Opened(Document),
    /// With its file's name.
    ReadPicture(String, Bitmap),
    Listed(PathBuf, Vec<SceneEntry>),
    Planned(Box<ExportForm>),
    /// With what its format could not hold.
    Exported(PathBuf, Vec<String>),
}

#[derive(Default)]
pub(super) struct Files {
    work: Background<Result<FileResult, String>>,
    dialog: Option<(FilePurpose, FilePicker)>,
    /// A module and its scenes, while the GM chooses one.
    scenes: Option<(PathBuf, Vec<SceneEntry>)>,
    /// It stays while a name is chosen for its picture.
    export_form: Option<Box<ExportForm>>,
    /// What would lose something, with what that is, while the GM is asked or is saving it.
    waiting: Option<(FileAction, FilePurpose)>,
    /// What the GM has agreed to lose to it.
    given_up: Vec<FilePurpose>,
    /// The scene has changed both here and on disk, and the GM is asked which to keep.
    pub has_conflict: bool,
    /// Those of a map that has just been imported or exported, until they are read.
    pub warnings: Vec<String>,
    pub fight_path: Option<PathBuf>,
    /// The revision of the fight that has nothing to lose.
    pub fight_saved: Option<u64>,
    folder: Option<PathBuf>,
    pub exit: Option<Exit>,
}

impl Files {
    pub fn is_asking(&self) -> bool {
        self.dialog.is_some()
            || self.work.is_running()
            || self.scenes.is_some()
            || self.export_form.is_some()
            || self.waiting.is_some()
            || self.has_conflict
            || !self.warnings.is_empty()
    }

    pub fn is_working(&self) -> bool {
        self.work.is_running()
    }

    pub fn has_saved(&self, fight: &Fight) -> bool {
        self.fight_saved == Some(fight.session.revision())
    }

    fn forget(&mut self) {
        (self.dialog, self.waiting, self.given_up) = (None, None, Vec::new());
        (self.scenes, self.export_form, self.has_conflict) = (None, None, false);
    }

    pub fn show(&mut self, context: &Context, requests: &mut Vec<Request>) {
        self.work.show(context);
        if let Some((purpose, dialog)) = &mut self.dialog {
            match dialog.show(context) {
                Some(Picked::File(path)) => {
                    let is_taken_up = matches!(purpose, FilePurpose::Open | FilePurpose::Picture);
                    self.folder = path.parent().map(Path::to_owned);
                    requests.push(Request::File(if is_taken_up {
                        FileAction::Take(path)
                    } else {
                        FileAction::Use(*purpose, path)
                    }));
                    self.dialog = None;
                }
                Some(Picked::Nothing) => self.forget(),
                None => {}
            }
        } else if self.work.is_running() {
            // Whatever is asked next waits for it.
        } else if let Some(form) = &mut self.export_form {
            requests.extend(form.show(context).map(|answer| {
                Request::File(match answer {
                    Answer::Png => FileAction::Choose(FilePurpose::Png),
                    Answer::Svg => FileAction::Choose(FilePurpose::Svg),
                    Answer::ForPlayers(for_players) => FileAction::PlanPicture { for_players },
                    Answer::Cancel => FileAction::Cancel,
                })
            }));
        } else if let Some((path, scenes)) = &self.scenes {
            if let Some(answer) = ask_for_scene(context, &name_of(path), scenes) {
                let action = answer.map(|number| FileAction::TakeScene(path.clone(), number));
                requests.push(Request::File(action.unwrap_or(FileAction::Cancel)));
            }
        } else if self.has_conflict {
            let question = (
                "The scene's file has changed on disk.",
                "It no longer matches the scene on the table. If you load it, Undo brings the table's scene back.",
            );
            let answers = [
                ("Load the file", FileAction::Reload),
                ("Save as...", FileAction::Choose(FilePurpose::Scene)),
                ("Replace the file", FileAction::Overwrite),
                ("Cancel", FileAction::Cancel),
            ];
            requests
                .extend(ask(context, question, &answers, FileAction::Cancel).map(Request::File));
        } else if !self.warnings.is_empty() {
            if ask(context, ("About this scene", &self.warnings.join("\n")), &[("Go on", ())], ())
                .is_some()
            {
                self.warnings.clear();
            }
        } else if let Some((_, unsaved)) = self.waiting {
            let title = format!(
                "Save the {}?",
                if unsaved == FilePurpose::Fight { "fight" } else { "scene" }
            );
            let answers = [
                ("Save", FileAction::Settle { saves: true }),
                ("Do not save", FileAction::Settle { saves: false }),
                ("Cancel", FileAction::Cancel),
            ];
            let answer = ask(
                context,
                (&title, "It has changes that are not saved."),
                &answers,
                FileAction::Cancel,
            );
            requests.extend(answer.map(Request::File));
        }
    }
}

impl GmTable {
    pub(super) fn do_file_action(
        &mut self,
        file_action: FileAction,
        fight: &mut Option<Fight>,
    ) -> Result<Option<String>, String> {
        let done = self.try_file_action(file_action, fight);
        done.inspect_err(|_| self.files.forget())
    }

    pub(super) fn finish_work(&mut self, fight: &mut Option<Fight>) {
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
        file_action: FileAction,
        fight: &mut Option<Fight>,
    ) -> Result<Option<String>, String> {
        self.files.has_conflict = false;
        match file_action {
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
                if let Some((file_action, _)) = self.files.waiting.take() {
                    self.try_file_action(file_action, fight)?;
                }
                return Ok((!is_still_writing).then(|| hand_over(&path)));
            }
            FileAction::Settle { saves } => {
                let Some((file_action, unsaved)) = self.files.waiting.clone() else {
                    return Ok(None);
                };
                if saves {
                    return self.save(unsaved, fight);
                }
                self.files.waiting = None;
                self.files.given_up.push(unsaved);
                return self.try_file_action(file_action, fight);
            }
            FileAction::Take(path)
                if path.extension().is_some_and(|ending| {
                    PICTURES.iter().any(|own| ending.eq_ignore_ascii_case(own))
                }) =>
            {
                let words = format!("Opening {}", name_of(&path));
                self.files.work.start(words, move || {
                    Ok(FileResult::ReadPicture(name_of(&path), read_picture(&path)?))
                });
            }
            FileAction::Take(path) if is_module(&path) => {
                self.files.work.start(format!("Opening {}", name_of(&path)), move || {
                    let scenes = scenes_in(&path).map_err(|error| error.summary())?;
                    Ok(FileResult::Listed(path, scenes))
                });
            }
            FileAction::PlanPicture { for_players } => {
                let options = self.files.export_form.take().map(|form| form.order.options);
                let order =
                    self.picture_order(for_players, options.unwrap_or_default(), fight.as_ref());
                let may_change_view =
                    !self.view.for_players && !order.subject.view().units.is_empty();
                self.files.work.start("Drawing the map".into(), move || {
                    Ok(FileResult::Planned(Box::new(ExportForm::new(order, may_change_view)?)))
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
        self.tools.shelf = PieceLibrary::default();
        self.refresh();
        Ok(Some("Loaded the file, which had changed on disk. Undo goes back.".into()))
    }

    /// Does what puts the fight or the scene away, once nothing unsaved would go with it.
    fn leave(
        &mut self,
        file_action: FileAction,
        fight: &mut Option<Fight>,
    ) -> Result<Option<String>, String> {
        (self.files.scenes, self.files.export_form) = (None, None);
        let unsaved = [
            fight
                .as_ref()
                .is_some_and(|fight| !self.files.has_saved(fight))
                .then_some(FilePurpose::Fight),
            (!self.scene.draft.is_saved() && !matches!(file_action, FileAction::EndFight))
                .then_some(FilePurpose::Scene),
        ];
        if let Some(unsaved) =
            unsaved.into_iter().flatten().find(|purpose| !self.files.given_up.contains(purpose))
        {
            (self.files.dialog, self.files.waiting) = (None, Some((file_action, unsaved)));
            return Ok(None);
        }
        self.files.forget();
        match file_action {
            FileAction::Take(path) => {
                let words = format!("Opening {}", name_of(&path));
                self.files.work.start(words, move || {
                    Document::open(&path).map(FileResult::Opened).map_err(|error| error.summary())
                })
            }
            FileAction::TakeScene(path, number) => {
                self.files.work.start(format!("Opening {}", name_of(&path)), move || {
                    let document = Document::of_module(&path, &number.to_string());
                    document.map(FileResult::Opened).map_err(|error| error.summary())
                })
            }
            FileAction::New => self.take_up(Document::Scene(Box::new(Draft::blank())), fight),
            FileAction::EndFight => {
                (*fight, self.tab, self.tools.shelf) = (None, Tab::Fight, PieceLibrary::default());
                self.refresh();
            }
            FileAction::Exit(exit) => self.files.exit = Some(exit),
            _ => {}
        }
        Ok(None)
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

    fn choose(&mut self, purpose: FilePurpose) {
        let open = self.scene.draft.path.as_ref().or(self.files.fight_path.as_ref());
        let beside = open.and_then(|path| Some(store::absolute(path).parent()?.to_owned()));
        let folder = self.files.folder.clone().or(beside);
        let dialog = match purpose.terms() {
            (title, Some(ending)) => {
                let name = format!("{}.{ending}", self.usual_stem(purpose));
                FilePicker::to_save(title, &name, folder.as_deref())
            }
            (title, None) => {
                let endings = match purpose {
                    FilePurpose::Picture | FilePurpose::Portrait => PICTURES.to_vec(),
                    FilePurpose::Roster => vec!["ron"],
                    _ => [&["ron", SAVE_ENDING][..], &MAP_ENDINGS].concat(),
                };
                FilePicker::to_open(title, &endings, folder.as_deref())
            }
        };
        self.files.dialog = Some((purpose, dialog));
    }

    /// The name that is offered for a new file, without its ending.
    fn usual_stem(&self, purpose: FilePurpose) -> String {
        let draft = &self.scene.draft;
        let name = draft.level().name.to_lowercase();
        let words = name.split(|letter: char| !letter.is_alphanumeric());
        let scene = match draft.path.as_ref().and_then(|path| path.file_stem()) {
            Some(stem) => stem.to_string_lossy().into(),
            None => Vec::from_iter(words.filter(|word| !word.is_empty())).join("-"),
        };
        let picture = self.files.export_form.as_ref().map(|form| form.order.options.kind);
        match (purpose, picture) {
            (FilePurpose::NewRoster, _) => "party.roster".into(),
            (FilePurpose::Script, _) => scene + "-fight",
            (FilePurpose::Log, _) => scene + "-log",
            (_, Some(PictureKind::CleanMap)) => scene + "-map",
            (_, Some(PictureKind::AreasAlone)) => scene + "-areas",
            (_, Some(PictureKind::Handout)) => scene + "-handout",
            (_, None) => scene,
        }
    }

    fn write(
        &mut self,
        purpose: FilePurpose,
        path: &Path,
        fight: Option<&Fight>,
    ) -> Result<(), String> {
        let session = || fight.map(|fight| &fight.session).ok_or("no fight is on");
        let is =
            |other: Option<PathBuf>| other.is_some_and(|other| store::is_same_file(path, &other));
        let draft = &mut self.scene.draft;
        let picture = draft
            .path
            .as_ref()
            .zip(draft.level().underlay.as_ref())
            .map(|(level, underlay)| level.with_file_name(&underlay.file));
        if purpose != FilePurpose::Scene && (is(draft.path.clone()) || is(picture)) {
            return Err(format!(
                "{} is part of the open scene; choose another name",
                path.display()
            ));
        }
        match purpose {
            FilePurpose::Scene => draft.save(path),
            FilePurpose::Fight => {
                let session = session()?;
                session.save(path).map(|()| {
                    (self.files.fight_path, self.files.fight_saved) =
                        (Some(path.into()), Some(session.revision()))
                })
            }
            FilePurpose::Report => {
                let report = self.tools.simulator.report(Arc::clone(&self.scene.subject.extras))?;
                self.export(path, move |path| {
                    write_file(path, report()?.as_bytes()).map_err(|error| error.to_string())?;
                    Ok(Vec::new())
                });
                Ok(())
            }
            FilePurpose::Script => session()?.as_script()?.write(path),
            FilePurpose::Log => {
                write_export(path, log_text(session()?, self.view.viewer()).as_bytes(), false)
            }
            FilePurpose::Vtt => {
                let subject = self.subject_for(TableView::default(), fight);
                self.export(path, move |path| write_vtt(path, &subject));
                Ok(())
            }
            _ => {
                let order = self.files.export_form.take().ok_or("no picture is chosen")?.order;
                self.export(path, move |path| {
                    let bytes = order.draw(|picture| picture_file(path, &picture))?;
                    write_export(path, &bytes, false).map_err(|error| error.to_string())?;
                    Ok(Vec::new())
                });
                Ok(())
            }
        }
        .map_err(|error| error.to_string())
    }

    fn export(
        &mut self,
        path: &Path,
        write: impl FnOnce(&Path) -> Result<Vec<String>, String> + Send + 'static,
    ) {
        let (words, path) = (format!("Exporting {}", name_of(path)), path.to_owned());
        self.files.work.start(words, move || {
            write(&path).map(|warnings| FileResult::Exported(path, warnings))
        });
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Gives the words that say so.
fn hand_over(path: &Path) -> String {
    store::hand_over(path);
    format!("Wrote {}.", path.display())
}

/// The dialog has asked about replacing only the name that was typed, not one with an ending added.
fn with_ending(path: PathBuf, purpose: FilePurpose) -> Result<PathBuf, String> {
    let ending = purpose.terms().1.unwrap_or_default();
    if path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
        || (purpose == FilePurpose::Scene
            && store::is_file(&path)
            && LevelFile::open(&path).is_ok())
    {
        return Ok(path);
    }
    let path = path.with_added_extension(ending);
    if store::exists(&path) {
        Err(format!("{} is there already; to replace it, give its whole name", path.display()))
    } else {
        Ok(path)
    }
}
