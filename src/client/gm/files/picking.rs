//! Choosing a file: what for, and under what name.

use std::path::PathBuf;

use crate::{
    client::{gm::GmTable, host::FilePicker},
    import::MAP_ENDINGS,
    picture::PictureKind,
    storage::{LevelFile, SAVE_ENDING, store},
};

pub(super) const PICTURES: [&str; 4] = ["png", "jpg", "jpeg", "webp"];

/// What a file is chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilePurpose {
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

impl GmTable {
    pub(super) fn choose(&mut self, purpose: FilePurpose) {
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
        let picture = self.files.export_form.as_ref().map(|form| form.spec.options.kind);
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
}

/// The dialog has asked about replacing only the name that was typed, not one with an ending added.
pub(super) fn with_ending(path: PathBuf, purpose: FilePurpose) -> Result<PathBuf, String> {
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
