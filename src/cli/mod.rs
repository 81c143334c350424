//! The command line.

mod area;
mod board;
mod check;
mod completions;
mod export;
mod handout;
mod import;
mod junit;
mod measure;
mod odds;
mod play;
mod powers;
mod report;
mod run;
mod seats;
mod sim;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use board::open_board;
use clap::{CommandFactory, Parser, Subcommand};

use crate::{
    editor::{Document, Draft},
    launch::{OpenWindow, Opening, WindowError},
    picture::PictureError,
    rules::Snapshot,
    session::Session,
    storage::{LevelFile, LoadError, SceneExtras, WriteError, is_save},
};

#[derive(Parser)]
#[command(
    version,
    about,
    after_help = "With no command, the game opens at its menu.
A shipped level's name, such as `warehouse`, stands in for a FILE.
Exit status: 0 all is well, 1 a script or a band of wins failed, 2 bad usage or a bad file."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Play a level or a save in a window, or step through its script
    #[command(
        after_help = "Examples:\n  mindfield play warehouse\n  mindfield play warehouse --ai deep"
    )]
    Play(play::Args),
    /// Open the GM's table, to build a scene, see whom any area catches, and run a fight
    #[command(after_help = "Example:\n  mindfield gm warehouse")]
    Gm {
        /// A level, a save, a Universal VTT map or a Foundry scene; with none, a blank map
        file: Option<PathBuf>,
        /// Which scene of a Foundry module's .db, by its name or its number
        #[arg(long, value_name = "NAME", requires = "file")]
        scene: Option<String>,
    },
    /// Turn a Universal VTT map or a Foundry scene into a level
    #[command(after_help = "Example:\n  mindfield import keep.dd2vtt --out keep.ron")]
    Import(import::Args),
    /// Write a Universal VTT map, a clean picture, or a saved fight's log
    #[command(
        after_help = "Examples:\n  mindfield export duel --out duel.uvtt\n  mindfield export duel --out duel.png --cell-pixels 70"
    )]
    Export(export::Args),
    /// Run scripts, or have the AI fight out levels that have none
    #[command(
        after_help = "Examples:\n  mindfield run warehouse --seed 5\n  mindfield run fights --junit fights.xml"
    )]
    Run(run::Args),
    /// Play many fights between AIs, and give the odds
    #[command(
        after_help = "Examples:\n  mindfield sim warehouse --fights 20 --report warehouse.html\n  mindfield sim warehouse --fights 20 --ai red=random --expect-win blue=60..100"
    )]
    Sim(sim::Args),
    /// Give the odds of a script's last command
    #[command(after_help = "Example:\n  mindfield odds cover")]
    Odds(odds::Args),
    /// Validate levels without running them
    #[command(after_help = "Example:\n  mindfield check warehouse")]
    Check(check::Args),
    /// Show an area of effect, and who is caught in it
    #[command(
        after_help = "Examples:\n  mindfield area warehouse --from 7,6 --at 11,5 --power blast --score 3\n  mindfield area warehouse --from 5,6 --at 11,5 --cone 15ft --out cone.svg"
    )]
    Area(Box<area::Args>),
    /// Give the distance, shortest walk and cover between two cells
    #[command(after_help = "Example:\n  mindfield measure warehouse --from 3,7 --to 12,6")]
    Measure(measure::Args),
    /// List the powers, or explain one
    #[command(after_help = "Examples:\n  mindfield powers\n  mindfield powers blast --score 3")]
    Powers(powers::Args),
    /// Print a script that completes this program's commands in a shell
    #[command(after_help = "Example:\n  mindfield completions bash")]
    Completions { shell: clap_complete::Shell },
}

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

    /// For an `--out` that names a file that should be kept.
    fn needs_force(path: &Path, why: &str) -> Self {
        Self::Usage {
            cause: format!("{} {why}", path.display()),
            help: Some("choose another --out, or replace it with --force".into()),
        }
    }
}

/// The worst thing that happened decides the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum ExitStatus {
    Success,
    ScriptFailed,
    BadInput,
    /// The status that shells use for Ctrl-C.
    Interrupted = 130,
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

/// For a command that takes no save. `open` would read one as a level, and blame its fields.
fn open_level(
    path: &Path,
    open: fn(&Path) -> Result<LevelFile, LoadError>,
) -> Result<LevelFile, LoadError> {
    if is_save(path) && path.is_file() {
        return Err(LoadError::Unreadable {
            path: path.into(),
            cause: "it is a save, and this command takes a level".into(),
            help: Some(
                "`play`, `gm`, `run`, `sim`, `area`, `measure` and `export` take a save".into(),
            ),
        });
    }
    open(path)
}

/// A saved fight that can go on.
fn open_unfinished(path: &Path) -> Result<(Snapshot, SceneExtras), LoadError> {
    let session = Session::open(path)?;
    if session.battle().turn().outcome.is_some() {
        return Err(LoadError::unreadable(
            path,
            "its fight is over, so there is nothing to go on with",
        ));
    }
    Ok((session.battle().snapshot(), session.extras))
}

pub fn main(window: Option<OpenWindow>) -> ExitCode {
    let out = &mut Output(io::stdout());
    let open = |opening: Opening| {
        let help = Some("use `mindfield run warehouse`, or build with the default features".into());
        window.ok_or(Error::Usage { cause: "this build has no window".into(), help })?(opening)
            .map_err(|WindowError { cause, help }| Error::Usage { cause, help })
    };
    let play = |args: play::Args| open(args.opening()?);
    let success = |()| ExitStatus::Success;
    let result = match Cli::parse().command {
        None => play(play::Args::default()).map(success),
        Some(CliCommand::Play(args)) => play(args).map(success),
        Some(CliCommand::Gm { file, scene }) => {
            let document = match (file, scene) {
                (None, _) => Ok(Document::Scene(Box::new(Draft::blank()))),
                (Some(path), None) => Document::open(&path),
                (Some(path), Some(scene)) => Document::of_module(&path, &scene),
            };
            document
                .map_err(Error::from)
                .and_then(|document| open(Opening::Table(document)))
                .map(success)
        }
        Some(CliCommand::Import(args)) => import::run(&args, out).map(success),
        Some(CliCommand::Export(args)) => export::run(&args, out).map(success),
        Some(CliCommand::Run(args)) => run::run(&args, out),
        Some(CliCommand::Sim(args)) => sim::sim(&args, out),
        Some(CliCommand::Odds(args)) => odds::odds(&args, out),
        Some(CliCommand::Check(args)) => check::check(&args, out),
        Some(CliCommand::Area(args)) => area::area(&args, out).map(success),
        Some(CliCommand::Measure(args)) => measure::measure(&args, out).map(success),
        Some(CliCommand::Completions { shell }) => out
            .write_all(completions::script(shell, Cli::command()).as_bytes())
            .map(success)
            .map_err(Error::from),
        Some(CliCommand::Powers(args)) => powers::powers(&args, out).map(success),
    };
    let status = result.unwrap_or_else(|error| {
        report::complain(&report::error(&error));
        ExitStatus::BadInput
    });
    ExitCode::from(status as u8)
}
