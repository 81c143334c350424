//! The command line.

mod area;
mod check;
mod measure;
mod powers;
mod report;
mod run;

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use clap::{Args, Parser, Subcommand};

use crate::script::LoadError;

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
pub struct PlayArgs {
    /// The level; with none, the menu opens
    pub file: Option<PathBuf>,
    /// The dice's seed [default: the level's, or else a new one for each fight]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Also print each event to standard output, as a line of JSON
    #[arg(long)]
    pub json: bool,
}

/// Opens the window. A build without one has none to give.
pub type Window = fn(PlayArgs) -> Result<(), Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Load(#[from] LoadError),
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

pub fn main(window: Option<Window>) -> ExitCode {
    let out = &mut Output(io::stdout());
    let play = |args: PlayArgs| {
        let help = Some("use `mindfield run warehouse`, or build with the default features".into());
        window.ok_or(Error::Usage { cause: "this build has no window".into(), help })?(args)
    };
    let well = |()| Status::Well;
    let result = match Cli::parse().command {
        None => play(PlayArgs::default()).map(well),
        Some(Command::Play(args)) => play(args).map(well),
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
