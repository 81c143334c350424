//! The command line.

mod area;
mod check;
mod import;
mod measure;
mod powers;
mod report;
mod run;

use std::{
    io,
    io::Write,
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{Args, Parser, Subcommand};

use crate::{
    editor::{Document, Draft, open_scene},
    picture::PictureError,
    rules::Battle,
    script::{Dressing, LevelFile, LoadError, WriteError},
    session::{Session, is_save},
};

#[derive(Parser)]
#[command(
    version,
    about,
    after_help = "With no command, the game opens at its menu.
A shipped level's name, such as `warehouse`, stands in for a FILE.
Exit status: 0 all is well, 1 a script failed, 2 bad usage or a bad file."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a level or a save in a window, or step through its script
    Play(PlayArgs),
    /// Open the GM's table, to build a scene, see whom any area catches, and run a fight
    Gm {
        /// A level, a save or a Universal VTT map; with none, a blank map
        file: Option<PathBuf>,
    },
    /// Turn a Universal VTT map into a level
    Import(import::Args),
    /// Run scripts, or have the AI fight out levels that have none
    Run(run::Args),
    /// Validate levels without running them
    Check(check::Args),
    /// Show an area of effect, and who is caught in it
    Area(area::Args),
    /// Give the distance, shortest walk and cover between two cells
    Measure(measure::Args),
    /// List the powers, or explain one
    Powers(powers::Args),
}

#[derive(Args, Default)]
struct PlayArgs {
    /// The level or the save; with none, the menu opens
    file: Option<PathBuf>,
    /// The dice's seed [default: the level's, or else a new one for each fight]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Also print each event to standard output, as a line of JSON
    #[arg(long)]
    json: bool,
}

/// What a window opens on.
pub enum Opening {
    /// With no file, the menu.
    Game {
        start: Option<Start>,
        seed: Option<u64>,
        json: bool,
    },
    Table(Document),
}

pub enum Start {
    Level(Box<LevelFile>),
    Save(Box<Session>, PathBuf),
}

/// Opens the window. A build without one has none to give.
pub type Window = fn(Opening) -> Result<(), Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error(transparent)]
    Picture(#[from] PictureError),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("{cause}")]
    Usage { cause: String, help: Option<String> },
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl Error {
    pub fn usage(cause: impl ToString) -> Self {
        Self::Usage { cause: cause.to_string(), help: None }
    }
}

/// The worst thing that happened decides the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Well,
    ScriptFailed,
    BadInput,
}

/// Standard output, which goes quiet once its reader has left, so that the exit status still
/// tells how the work went.
struct Output(io::Stdout);

impl Output {
    fn unless_closed<T>(result: io::Result<T>, closed: T) -> io::Result<T> {
        result.or_else(|error| {
            if error.kind() == io::ErrorKind::BrokenPipe { Ok(closed) } else { Err(error) }
        })
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Self::unless_closed(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Self::unless_closed(self.0.flush(), ())
    }
}

/// What a level, a save or a Universal VTT map has on its board.
fn open_board(path: &Path) -> Result<(Battle, Dressing), Error> {
    if is_save(path) {
        let session = Session::open(path)?;
        return Ok((Battle::from_snapshot(session.battle().snapshot()), session.dressing));
    }
    let file = open_scene(path)?;
    Ok((Battle::unstarted(&file.level), file.dressing()))
}

pub fn main(window: Option<Window>) -> ExitCode {
    let out = &mut Output(io::stdout());
    let open = |opening: Opening| {
        let help = Some("use `mindfield run warehouse`, or build with the default features".into());
        window.ok_or(Error::Usage { cause: "this build has no window".into(), help })?(opening)
    };
    let play = |PlayArgs { file, seed, json }| {
        let start = |path: PathBuf| {
            if is_save(&path) {
                Session::open(&path).map(|session| Start::Save(Box::new(session), path))
            } else {
                LevelFile::open(&path).map(|file| Start::Level(Box::new(file)))
            }
        };
        open(Opening::Game { start: file.map(start).transpose()?, seed, json })
    };
    let well = |()| Status::Well;
    let result = match Cli::parse().command {
        None => play(PlayArgs::default()).map(well),
        Some(Command::Play(args)) => play(args).map(well),
        Some(Command::Gm { file }) => {
            let document = file.map_or_else(
                || Ok(Document::Scene(Box::new(Draft::blank()))),
                |path| Document::open(&path),
            );
            document
                .map_err(Error::from)
                .and_then(|document| open(Opening::Table(document)))
                .map(well)
        }
        Some(Command::Import(args)) => import::run(&args, out).map(well),
        Some(Command::Run(args)) => run::run(&args, out),
        Some(Command::Check(args)) => check::check(&args, out),
        Some(Command::Area(args)) => area::area(&args, out).map(well),
        Some(Command::Measure(args)) => measure::measure(&args, out).map(well),
        Some(Command::Powers(args)) => powers::powers(&args, out).map(well),
    };
    let status = result.unwrap_or_else(|error| {
        report::complain(&report::error(&error));
        Status::BadInput
    });
    ExitCode::from(status as u8)
}
