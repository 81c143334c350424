//! The table's files: what can be asked of them, and the dialogs that are open.

mod actions;
pub mod autosaver;
mod export_form;
mod picking;
mod scene_menu;
mod writing;

use std::path::{Path, PathBuf};

use bevy_egui::egui::Context;
use export_form::{Answer, ExportForm};
pub use picking::FilePurpose;
use scene_menu::ask_for_scene;

use super::requests::Request;
use crate::{
    client::{
        background::Background,
        dialogs::ask,
        fight::Fight,
        host::{FilePicker, Picked},
    },
    editor::Document,
    import::SceneEntry,
    storage::Bitmap,
};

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
    /// An action that would lose unsaved work, and which work, while the GM is asked about it.
    waiting: Option<(FileAction, FilePurpose)>,
    /// The unsaved work that the GM has answered for already.
    settled: Vec<FilePurpose>,
    /// The scene has changed both here and on disk, and the GM is asked which to keep.
    pub has_conflict: bool,
    /// About a map that has just been imported or exported. They stay until they are read.
    pub warnings: Vec<String>,
    pub fight_path: Option<PathBuf>,
    /// The fight's revision when it was last saved, opened or started.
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

    /// Starts slow work on a file, under a dialog that says `verb` and the file's name.
    fn start(
        &mut self,
        verb: &str,
        path: PathBuf,
        work: impl FnOnce(PathBuf) -> Result<FileResult, String> + Send + 'static,
    ) {
        self.work.start(format!("{verb} {}", name_of(&path)), move || work(path));
    }

    fn forget(&mut self) {
        (self.dialog, self.waiting, self.settled) = (None, None, Vec::new());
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
            let title = "The scene's file has changed on disk.";
            let words = "It no longer matches the scene on the table. If you load it, Undo brings the table's scene back.";
            let answers = [
                ("Load the file", FileAction::Reload),
                ("Save as...", FileAction::Choose(FilePurpose::Scene)),
                ("Replace the file", FileAction::Overwrite),
                ("Cancel", FileAction::Cancel),
            ];
            requests.extend(
                ask(context, title, words, &answers, FileAction::Cancel).map(Request::File),
            );
        } else if !self.warnings.is_empty() {
            if ask(context, "About this scene", &self.warnings.join("\n"), &[("Go on", ())], ())
                .is_some()
            {
                self.warnings.clear();
            }
        } else if let Some((_, FilePurpose::Roster)) = self.waiting {
            let title = "Carry the party's wounds back to the roster?";
            let words =
                "The next scene will then start with the HP, psi and items that the party has now.";
            let answers = [
                ("Carry them back", FileAction::Settle { saves: true }),
                ("Leave the roster", FileAction::Settle { saves: false }),
                ("Cancel", FileAction::Cancel),
            ];
            requests.extend(
                ask(context, title, words, &answers, FileAction::Cancel).map(Request::File),
            );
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
                &title,
                "It has changes that are not saved.",
                &answers,
                FileAction::Cancel,
            );
            requests.extend(answer.map(Request::File));
        }
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
