//! Finding and reading level files.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{
    content::{
        Faults, Level, Library, Place, Source, fill_in, nearest_name, shipped_level,
        shipped_levels, written_as,
    },
    storage::{Bitmap, Portraits, store},
};

pub const ROSTER_ENDING: &str = "roster.ron";
pub(super) const LARGEST_LEVEL_MIB: u64 = 32;
const LARGEST_PICTURE_MIB: u64 = 384;

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: String, help: Option<String> },
    #[error("{} has faults", text.name)]
    Faulty { text: Source, faults: Faults },
}

impl LoadError {
    /// The error in one line.
    pub fn summary(&self) -> String {
        self.first_fault().map_or_else(
            || self.to_string(),
            |(file, line, cause)| format!("{file}:{line}: {cause}"),
        )
    }

    /// As [`Self::summary`], with a line for every fault.
    pub fn lines(&self) -> Vec<String> {
        let Self::Faulty { text, faults } = self else { return vec![self.to_string()] };
        let lines = faults.0.iter().map(|fault| (text.line_of(&fault.place), &fault.cause));
        lines.map(|(line, cause)| format!("{}:{line}: {cause}", text.name)).collect()
    }

    /// Its file, its line and its cause.
    pub fn first_fault(&self) -> Option<(&str, usize, &str)> {
        let Self::Faulty { text, faults } = self else { return None };
        faults.0.first().map(|fault| (&*text.name, text.line_of(&fault.place), &*fault.cause))
    }

    pub fn unreadable(path: &Path, cause: impl ToString) -> Self {
        Self::Unreadable { path: path.into(), cause: cause.to_string(), help: None }
    }
}

/// A level, with the text that it came from.
#[derive(Clone, Debug)]
pub struct LevelFile {
    pub source: Source,
    /// The files that it includes, in their order.
    pub included: Vec<Source>,
    pub level: Level,
    pub picture: Option<Bitmap>,
    pub portraits: Portraits,
    /// For a map that has just been imported: what was left out, and what will not work. For a scene, the portraits that cannot be read.
    pub warnings: Vec<String>,
}

impl LevelFile {
    /// For a level that includes no files.
    pub fn from_source(source: Source) -> Result<Self, LoadError> {
        Self::assemble(source, Vec::new())
    }

    /// From texts that have been read already. It has no picture or portraits yet.
    pub fn assemble(mut source: Source, included: Vec<Source>) -> Result<Self, LoadError> {
        if let Err(faults) = fill_in(&mut source) {
            return Err(LoadError::Faulty { text: source, faults });
        }
        match Level::read_with(&source, included_rules(&source, &included)?) {
            Ok(level) => {
                let (portraits, warnings) = Default::default();
                Ok(Self { source, included, level, picture: None, portraits, warnings })
            }
            Err(faults) => Err(LoadError::Faulty { text: source, faults }),
        }
    }

    /// Its library, without what the level itself adds.
    pub fn included_rules(&self) -> Result<Arc<Library>, LoadError> {
        included_rules(&self.source, &self.included)
    }

    /// Each roster that it includes, with its place and its name in `include`.
    pub fn rosters(&self) -> impl Iterator<Item = (usize, String, &Source)> {
        rosters_of(&self.source, &self.included)
    }

    /// As [`Self::open`], but a file that is made to be included is taken as a bare level that includes it.
    pub fn open_any(path: &Path) -> Result<Self, LoadError> {
        if !is_for_including(path) {
            return Self::open(path);
        }
        let name = written_as(&path.file_name().unwrap_or_default().to_string_lossy());
        let file = Self::assemble(
            Source::new(path.display().to_string(), format!(r#"(map: ["."], include: [{name}])"#)),
            vec![read_level_text(path)?],
        )?;
        file.with_portraits(path)
    }

    /// Opens a file, or where there is none, the shipped level of that name.
    pub fn open(path: &Path) -> Result<Self, LoadError> {
        Self::open_without_portraits(path)?.with_portraits(path)
    }

    /// As [`Self::open`], but a portrait that cannot be read is only a warning.
    pub fn open_to_edit(path: &Path) -> Result<Self, LoadError> {
        let mut file = Self::open_without_portraits(path)?;
        file.warnings = file.read_portraits(path).iter().flat_map(LoadError::lines).collect();
        Ok(file)
    }

    fn with_portraits(mut self, path: &Path) -> Result<Self, LoadError> {
        self.read_portraits(path).into_iter().next().map_or(Ok(self), Err)
    }

    /// Gives an error for each file that names one that cannot be read.
    fn read_portraits(&mut self, path: &Path) -> Vec<LoadError> {
        let mut errors = Vec::from_iter(self.portraits.read_for(&self.source, path, "").err());
        for (_, name, text) in rosters_of(&self.source, &self.included) {
            errors.extend(self.portraits.read_for(text, &path.with_file_name(&name), &name).err());
        }
        errors
    }

    fn open_without_portraits(path: &Path) -> Result<Self, LoadError> {
        let shipped = path.to_str().filter(|_| !store::is_file(path)).and_then(shipped_level);
        let source = shipped.map_or_else(|| read_level_text(path), Ok)?;
        if is_for_including(path) && Library::shipped().including(&source).is_ok() {
            let cause = if source.is_roster() {
                "it is a roster, and has no map; include it in a level, or open it on the table's Roster tab"
            } else {
                "it holds rules for levels to include, and no map; name a level instead"
            };
            return Err(LoadError::unreadable(path, cause));
        }
        let mut included = Vec::new();
        for (index, name) in Level::includes(&source).iter().enumerate() {
            let Some(path) = file_beside(path, name) else {
                let mut faults = Faults::default();
                faults.add(Place::top("include").index(index), not_beside(name));
                return Err(LoadError::Faulty { text: source, faults });
            };
            included.push(read_level_text(&path)?);
        }
        let mut file = Self::assemble(source, included)?;
        let Some(name) = file.level.placement.as_ref().map(|placement| &placement.file) else {
            return Ok(file);
        };
        let found = file_beside(path, name).ok_or(not_beside(name));
        let bitmap = found.and_then(|path| read_picture(&path));
        file.picture = Some(bitmap.map_err(|cause| file.picture_fault(cause))?);
        Ok(file)
    }

    /// Decodes the picture, which opening does not, since a large one takes seconds.
    pub fn check_picture(&self) -> Result<(), String> {
        self.picture.iter().try_for_each(|bitmap| bitmap.decode().map(drop))
    }

    pub fn picture_fault(&self, cause: String) -> LoadError {
        let mut faults = Faults::default();
        faults.add(Place::top("picture").field("file"), cause);
        LoadError::Faulty { text: self.source.clone(), faults }
    }
}

fn rosters_of<'a>(
    level: &Source,
    included: &'a [Source],
) -> impl Iterator<Item = (usize, String, &'a Source)> + use<'a> {
    // Finding the names parses the whole level.
    let has_any = included.iter().any(Source::is_roster);
    let names = if has_any { Level::includes(level) } else { Vec::new() };
    let all = names.into_iter().zip(included).enumerate();
    all.map(|(place, (name, text))| (place, name, text)).filter(|(.., text)| text.is_roster())
}

/// Rosters are read last, so that their units can have the powers and items of any included file.
fn included_rules(level: &Source, included: &[Source]) -> Result<Arc<Library>, LoadError> {
    let faulty = |text: &Source, faults| LoadError::Faulty { text: text.clone(), faults };
    let mut library = Library::shipped();
    for text in included {
        library = library.including(text).map_err(|faults| faulty(text, faults))?;
    }
    for (place, name, text) in rosters_of(level, included) {
        let added = Arc::make_mut(&mut library).add_roster(text, place, &name);
        added.map_err(|faults| faulty(text, faults))?;
    }
    Ok(library)
}

/// What a level calls a file in its folder or under it. Neither file need be there yet.
pub(crate) fn name_beside(level: &Path, file: &Path) -> Option<String> {
    let [folder, own] = [level, file].map(|path| store::real_path(&path.with_file_name(".")));
    let path = own?.strip_prefix(folder?).ok()?.join(file.file_name()?);
    Some(path.iter().map(|part| part.to_str()).collect::<Option<Vec<_>>>()?.join("/"))
}

/// A level from a stranger must not be able to read anything outside its own folder.
pub(crate) fn file_beside(level: &Path, name: &str) -> Option<PathBuf> {
    let path = level.with_file_name(".").join(name);
    let inside =
        store::real_path(&path)?.starts_with(store::real_path(&level.with_file_name("."))?);
    (inside && store::is_file(&path)).then(|| level.parent().unwrap_or(level).join(name))
}

pub fn read_bytes(path: &Path, most_mib: u64) -> Result<Vec<u8>, LoadError> {
    match store::read(path, (most_mib << 20) + 1) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let shipped = shipped_levels();
            let bare = path.to_str().filter(|name| !name.contains(['/', '.']));
            // Some editors add an ending, and some file managers hide it.
            let ended = ["ron", "txt", "ron.txt"]
                .map(|ending| path.with_added_extension(ending))
                .into_iter()
                .find(|ended| store::is_file(ended));
            let help = ended
                .map(|ended| format!("did you mean `{}`?", ended.display()))
                .or_else(|| nearest_name(bare?, shipped.iter().map(|level| level.name.as_str())));
            Err(LoadError::Unreadable {
                path: path.into(),
                cause: "there is no such file or shipped level".into(),
                help,
            })
        }
        Err(_) if store::is_folder(path) => {
            Err(LoadError::unreadable(path, "it is a folder; name one file in it"))
        }
        Err(error) => Err(LoadError::unreadable(path, error)),
        Ok(bytes) if bytes.len() as u64 > most_mib << 20 => {
            Err(LoadError::unreadable(path, format!("it is over {most_mib} MiB")))
        }
        Ok(bytes) => Ok(bytes),
    }
}

pub fn read_picture(path: &Path) -> Result<Bitmap, String> {
    Bitmap::new(read_bytes(path, LARGEST_PICTURE_MIB).map_err(|error| error.to_string())?)
}

/// A level, or a file that one includes.
pub(crate) fn read_level_text(path: &Path) -> Result<Source, LoadError> {
    read_text(path, LARGEST_LEVEL_MIB)
}

pub fn read_text(path: &Path, most_mib: u64) -> Result<Source, LoadError> {
    let bytes = read_bytes(path, most_mib)?;
    let (text, _, damaged) = encoding_rs::UTF_8.decode(&bytes);
    match text
        .find([char::REPLACEMENT_CHARACTER, '\0'])
        .filter(|&at| damaged || text[at..].starts_with('\0'))
    {
        Some(at) => {
            let line = text[..at].matches('\n').count() + 1;
            Err(LoadError::unreadable(
                path,
                format!("line {line} is not UTF-8 text; save the file as UTF-8"),
            ))
        }
        None => {
            // A carriage return alone ends a line too, though not for RON.
            let lines: Vec<String> =
                text.split("\r\n").map(|line| line.replace('\r', "\n")).collect();
            Ok(Source::new(path.display().to_string(), lines.join("\r\n")))
        }
    }
}

pub(super) fn is_for_including(path: &Path) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    name.ends_with(".rules.ron") || name.ends_with(&format!(".{ROSTER_ENDING}"))
}

fn not_beside(name: &str) -> String {
    format!(
        "there is no file {name:?} in this level's folder or under it, and a level reads nothing elsewhere; folders are joined with /"
    )
}
