//! Editing a scene. Each change is made to the level's text, which is then read again, so what is
//! shown is what is saved, a typed file keeps its comments, and no change can leave it faulty.

mod autosave;
mod disk;
mod ground;
mod picture;
mod pieces;
mod roster_units;
mod rosters;
mod walls;

use std::{
    borrow::Cow,
    path::{Path, PathBuf},
};

pub use autosave::{Autosave, Recovered};
use disk::Fingerprint;
pub use picture::{aligned, laid};
pub use pieces::{LibraryPiece, Piece};
pub use roster_units::KeptChange;
use rosters::RosterFiles;
pub use rosters::{Kept, Rosters};

use crate::{
    content::{CRATE_LETTER, Level, MapPicture, Pin, Place, Source, WrittenUnit, written_as},
    grid::{Cell, Door, Footprint, Terrain, WallKind},
    import::{Edge, Vertex, import, import_checked, is_map},
    session::Session,
    storage::{
        Bitmap, LevelFile, LoadError, Portrait, Portraits, WriteError, is_save, name_beside, store,
    },
};

const BLANK_SIZE: (usize, usize) = (24, 16);

#[derive(Clone, Debug)]
pub enum Change {
    /// One of the level's own fields, as it is written.
    Field(&'static str, Option<String>),
    Paint(Vec<Cell>, Terrain),
    /// Floor, with a loose crate on each cell.
    PaintCrates(Vec<Cell>),
    /// At the right and at the bottom.
    Resize(i32, i32),
    DrawWall(WallKind, Edge),
    DrawGlazedDoor(Edge),
    /// The thin wall, window or door nearest a point.
    EraseWall(Vertex),
    SwingDoor(Door),
    /// With the side that a unit is to be on.
    Add(LibraryPiece, String, Cell),
    Move(Piece, Cell),
    Copy(Piece, Cell),
    Remove(Piece),
    /// One of a piece's fields, as it is written.
    Set(Piece, &'static str, Option<String>),
    /// A unit's whole entry.
    Rewrite(usize, Box<WrittenUnit>),
    /// Makes a unit's side the first, which is the players'.
    Lead(usize),
    Pins(Vec<Pin>),
    /// With no bitmap, the picture that is there is moved.
    Picture(MapPicture, Option<Bitmap>),
}

/// All that a scene is made from.
#[derive(Clone)]
struct Version {
    source: Source,
    included: Vec<Source>,
    picture: Option<Bitmap>,
    portraits: Portraits,
    /// No two versions of a draft have the same.
    number: u64,
}

impl Version {
    fn of(file: &LevelFile, number: u64) -> Self {
        Self {
            source: file.source.clone(),
            included: file.included.clone(),
            picture: file.picture.clone(),
            portraits: file.portraits.clone(),
            number,
        }
    }

    fn read(self) -> Result<LevelFile, LoadError> {
        let file = LevelFile::assemble(self.source, self.included)?;
        let picture = self.picture.filter(|_| file.level.placement.is_some());
        Ok(LevelFile { picture, portraits: self.portraits, ..file })
    }
}

pub struct Draft {
    file: LevelFile,
    /// Where it is saved, if it has been.
    pub path: Option<PathBuf>,
    versions: Vec<Version>,
    now: usize,
    /// The revision that is on disk.
    saved: Option<u64>,
    on_disk: Option<Fingerprint>,
    /// The loose crates of `file`, which are too slow to find on every frame.
    crates: Vec<Cell>,
    /// The units of its rosters, kept for the same reason.
    rosters: Rosters,
    roster_files: RosterFiles,
}

impl Draft {
    pub fn new(file: LevelFile, path: Option<PathBuf>) -> Self {
        let (versions, on_disk) =
            (vec![Version::of(&file, 0)], path.as_ref().map(|path| Fingerprint::of(path, &file)));
        let mut draft = Self {
            crates: ground::crates(&file.source),
            rosters: Rosters::of(&file),
            roster_files: RosterFiles::new(),
            file,
            path,
            versions,
            now: 0,
            saved: Some(0),
            on_disk,
        };
        if let Some(path) = draft.path.clone() {
            draft.note_rosters_beside(&path);
        }
        draft
    }

    pub fn blank() -> Self {
        let rows = format!("        \"{}\",\n", ".".repeat(BLANK_SIZE.0)).repeat(BLANK_SIZE.1);
        let text =
            format!("(\n    format: 1,\n    name: \"New scene\",\n    map: [\n{rows}    ],\n)");
        Self::new(
            LevelFile::from_source(Source::new("New scene", text)).expect("a blank map is sound"),
            None,
        )
    }

    /// A level or a map. Neither a map nor a shipped level is ever written back.
    pub fn open(path: &Path) -> Result<Self, LoadError> {
        if is_map(path) {
            return Ok(Self::new(import_checked(path, "picture", None)?, None));
        }
        let file = LevelFile::open_to_edit(path)?;
        file.check_picture().map_err(|cause| LoadError::unreadable(path, cause))?;
        Ok(Self::new(file, Some(path.into()).filter(|_| store::is_file(path))))
    }

    pub fn file(&self) -> &LevelFile {
        &self.file
    }

    pub fn level(&self) -> &Level {
        &self.file.level
    }

    /// Each piece with its cells, the one on top first.
    pub fn pieces(&self) -> impl Iterator<Item = (Piece, Footprint)> {
        Piece::all(self.level(), &self.crates)
    }

    /// Differs for any two states that it has been in.
    pub fn revision(&self) -> u64 {
        self.versions[self.now].number
    }

    pub fn is_saved(&self) -> bool {
        self.saved == Some(self.revision())
    }

    pub fn can_undo(&self) -> bool {
        self.now > 0
    }

    pub fn can_redo(&self) -> bool {
        self.now + 1 < self.versions.len()
    }

    pub fn undo(&mut self) {
        self.go_to(self.now.saturating_sub(1));
    }

    pub fn redo(&mut self) {
        self.go_to((self.now + 1).min(self.versions.len() - 1));
    }

    fn go_to(&mut self, place: usize) {
        self.file =
            self.versions[place].clone().read().expect("every version was read when it was made");
        (self.now, self.crates) = (place, ground::crates(&self.file.source));
        self.rosters = Rosters::of(&self.file);
    }

    fn next_number(&self) -> u64 {
        self.versions.last().map_or(0, |last| last.number + 1)
    }

    /// A copy of the present one, to be changed.
    fn next_version(&self) -> Version {
        Version { number: self.next_number(), ..self.versions[self.now].clone() }
    }

    fn push(&mut self, version: Version, file: LevelFile) {
        self.versions.truncate(self.now + 1);
        self.versions.push(version);
        (self.crates, self.rosters) = (ground::crates(&file.source), Rosters::of(&file));
        (self.file, self.now) = (file, self.now + 1);
    }

    /// Makes the changes as one step of undo, or else says why not and makes none.
    pub fn apply(&mut self, changes: impl IntoIterator<Item = Change>) -> Result<(), String> {
        let mut version = self.next_version();
        let mut file = Cow::Borrowed(&self.file);
        for change in changes {
            if let Change::Picture(placement, Some(bitmap)) = &change {
                bitmap.decode().map_err(|error| format!("{}: {error}", placement.file))?;
                version.picture = Some(bitmap.clone());
            }
            rewrite(&mut version.source, &file.level, change)?;
            file = Cow::Owned(version.clone().read().map_err(explain)?);
        }
        if (&version.source, &version.picture)
            != (&self.file.source, &self.versions[self.now].picture)
        {
            self.push(version, file.into_owned());
        }
        Ok(())
    }

    /// A picture from outside the scene's folder is copied into it when the scene is saved.
    pub fn give_portrait(&mut self, unit: usize, picture: &Path) -> Result<(), String> {
        let portrait = Portrait::read(picture).map_err(|error| error.summary())?;
        let name = self.path.as_ref().and_then(|scene| name_beside(scene, picture));
        let mut name = name.or(name_beside(picture, picture)).unwrap_or_default();
        let mut version = self.next_version();
        while version.portraits.0.get(&name).is_some_and(|other| *other != portrait) {
            name = format!("new-{}", name.replace('/', "-"));
        }
        pieces::set(&mut version.source, Piece::Unit(unit), "portrait", Some(&written_as(&name)))?;
        version.portraits.0.insert(name, portrait);
        let file = version.clone().read().map_err(explain)?;
        self.push(version, file);
        Ok(())
    }

    pub fn save(&mut self, path: &Path) -> Result<(), WriteError> {
        if self.would_overwrite(path) {
            return Err(WriteError {
                path: path.into(),
                cause: "another program has changed it".into(),
            });
        }
        let kept_at = self.settle_rosters(path);
        self.file.write_sharing(path, &kept_at)?;
        self.note_rosters_beside(path);
        self.on_disk = Some(Fingerprint::of(path, &self.file));
        self.versions[self.now] = Version::of(&self.file, self.revision());
        self.rosters = Rosters::of(&self.file);
        (self.path, self.saved) = (Some(path.into()), Some(self.revision()));
        Ok(())
    }
}

/// A level, or a map as it would be imported.
pub fn open_scene(path: &Path) -> Result<LevelFile, LoadError> {
    if is_map(path) { import(path, "picture") } else { LevelFile::open(path) }
}

/// Why a change is refused, for someone who is not looking at the text.
fn explain(error: LoadError) -> String {
    let LoadError::Faulty { faults, .. } = &error else { return error.to_string() };
    let Some(fault) = faults.0.first() else { return error.to_string() };
    match fault.place.section() {
        Some(part @ ("script" | "objectives" | "locks" | "levers")) => {
            format!("it would break the level's {part}: {}", fault.cause)
        }
        _ => fault.cause.clone(),
    }
}

fn rewrite(source: &mut Source, level: &Level, change: Change) -> Result<(), String> {
    let top = &Place::default();
    match change {
        Change::Field(field, value) => source.set(top, field, value.as_deref()),
        Change::Paint(cells, terrain) => ground::paint(source, &cells, terrain.letter()),
        Change::PaintCrates(cells) => ground::paint(source, &cells, CRATE_LETTER),
        Change::Resize(width, height) => ground::resize(source, level, width, height)?,
        Change::DrawWall(kind, edge) => walls::draw(source, kind, edge, false),
        Change::DrawGlazedDoor(edge) => walls::draw(source, WallKind::ClosedDoor, edge, true),
        Change::EraseWall(near) => walls::erase(source, near)?,
        Change::SwingDoor(door) => walls::swing(source, &level.map, door),
        Change::Add(piece, side, at) => pieces::add(source, level, &piece, side, at),
        Change::Move(Piece::Crate(from), to) => {
            ground::remove_crate(source, from)?;
            ground::put_crate(source, &level.map, to)?
        }
        Change::Copy(Piece::Crate(_), to) => ground::put_crate(source, &level.map, to)?,
        Change::Remove(Piece::Crate(at)) => ground::remove_crate(source, at)?,
        Change::Move(piece, to) => pieces::set(source, piece, "at", Some(&written_as(&to)))?,
        Change::Copy(piece, to) => pieces::copy(source, level, piece, to),
        Change::Remove(piece) => pieces::remove(source, level, piece),
        Change::Set(piece, field, value) => pieces::set(source, piece, field, value.as_deref())?,
        Change::Rewrite(place, unit) => {
            source.splice("units", |index| (index == place).then(|| vec![written_as(&unit)]))
        }
        Change::Lead(unit) => pieces::lead(source, unit),
        Change::Pins(pins) => {
            // Where one is taken out, those after it keep their own text.
            let gone = (pins.len() < level.pins.len())
                .then(|| pins.iter().zip(&level.pins).take_while(|(new, old)| new == old).count());
            source.splice("areas", |index| {
                match pins.get(index - usize::from(gone.is_some_and(|gone| index > gone))) {
                    Some(pin) if gone != Some(index) => {
                        (*pin != level.pins[index]).then(|| vec![pin.text(&level.library)])
                    }
                    _ => Some(Vec::new()),
                }
            });
            for pin in pins.iter().skip(level.pins.len()) {
                source.push("areas", &pin.text(&level.library));
            }
        }
        Change::Picture(placement, _) => source.set(top, "picture", Some(&written_as(&placement))),
    }
    Ok(())
}

/// What the GM's table can open.
pub enum Document {
    Scene(Box<Draft>),
    /// A scene that was sent as a link, for the sake of its pinned areas.
    Link(Box<Draft>),
    Fight(Box<Session>, PathBuf),
}

impl Document {
    /// One scene of a Foundry module, by its name or its number.
    pub fn of_module(path: &Path, scene: &str) -> Result<Self, LoadError> {
        Ok(Self::Scene(Box::new(Draft::new(import_checked(path, "picture", Some(scene))?, None))))
    }

    pub fn open(path: &Path) -> Result<Self, LoadError> {
        Ok(if is_save(path) {
            Self::Fight(Box::new(Session::open(path)?), path.into())
        } else {
            Self::Scene(Box::new(Draft::open(path)?))
        })
    }
}
