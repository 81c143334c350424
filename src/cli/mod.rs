//! The command line.

mod area;
mod check;
mod import;
mod measure;
mod powers;
mod report;
mod run;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use atomic_write_file::AtomicWriteFile;
use clap::{Args, Parser, Subcommand};

use crate::{
    import::{import, is_universal_vtt},
    picture::PictureError,
    script::{LevelFile, LoadError},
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
    /// Play a level in a window, or step through its script
    Play(PlayArgs),
    /// Open the GM's table, to see whom any area catches
    Gm {
        /// A level, or a Universal VTT map
        file: PathBuf,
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
    /// The level; with none, the menu opens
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
        file: Option<LevelFile>,
        seed: Option<u64>,
        json: bool,
    },
    Table(LevelFile),
}

/// Opens the window. A build without one has none to give.
pub type Window = fn(Opening) -> Result<(), Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error(transparent)]
    Picture(#[from] PictureError),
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

/// A level, or a Universal VTT map as it would be imported.
fn open_scene(path: &Path) -> Result<LevelFile, Error> {
    Ok(if is_universal_vtt(path) { import(path, "picture") } else { LevelFile::open(path) }?)
}

/// Writes a file whole or not at all.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = || {
        // A pipe or a device, such as /dev/stdout, must be written to rather than replaced.
        if path.exists() && !path.is_file() {
            return std::fs::write(path, bytes);
        }
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(|error| Error::usage(format!("cannot write {}: {error}", path.display())))
}

pub fn main(window: Option<Window>) -> ExitCode {
    let out = &mut Output(io::stdout());
    let open = |opening: Opening| {
        let help = Some("use `mindfield run warehouse`, or build with the default features".into());
        window.ok_or(Error::Usage { cause: "this build has no window".into(), help })?(opening)
    };
    let play = |PlayArgs { file, seed, json }| {
        open(Opening::Game { file: file.as_deref().map(LevelFile::open).transpose()?, seed, json })
    };
    let well = |()| Status::Well;
    let result = match Cli::parse().command {
        None => play(PlayArgs::default()).map(well),
        Some(Command::Play(args)) => play(args).map(well),
        Some(Command::Gm { file }) => {
            open_scene(&file).and_then(|file| open(Opening::Table(file))).map(well)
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
