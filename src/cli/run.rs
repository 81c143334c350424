//! `mindfield run`

use std::{
    io,
    io::Write,
    path::PathBuf,
    time::{Duration, Instant},
};

use serde_json::json;

use super::{Error, Status, check, junit, report};
use crate::{
    ai::{Pilot, Skill},
    content::ScriptStep,
    rules::{Battle, Event, View, Viewer, join_steps},
    script::{LevelFile, LoadError, Runner, event_json, fight_began_json},
};

#[derive(clap::Args)]
pub struct Args {
    /// Level files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The dice's seed [default: the level's, or else 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print each event as a line of JSON
    #[arg(long)]
    json: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Narrate scripted fights too
    #[arg(long, short)]
    verbose: bool,
}

pub(super) struct FileResult {
    pub name: String,
    pub verdict: Verdict,
    pub time: Duration,
}

pub(super) enum Verdict {
    Passed,
    /// With why.
    CheckedNothing(&'static str),
    Failed(Complaint),
}

/// Why a file did not pass: in a line, and in full.
pub(super) struct Complaint {
    pub status: Status,
    pub summary: String,
    pub report: String,
    /// Where the fault is, which may be in an included file.
    pub file: String,
    pub line: usize,
}

impl Verdict {
    pub fn message(&self) -> Option<&str> {
        match self {
            Self::Passed => None,
            Self::CheckedNothing(why) => Some(why),
            Self::Failed(complaint) => Some(&complaint.summary),
        }
    }

    fn unopened(name: &str, error: &LoadError) -> Self {
        let (file, line) = error.first_fault().map_or((name, 1), |(file, line, _)| (file, line));
        Self::Failed(Complaint {
            status: Status::BadInput,
            summary: error.summary(),
            report: report::load_error(error),
            file: file.into(),
            line,
        })
    }
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<Status, Error> {
    if let Some(path) = &args.junit {
        junit::prepare(path)?;
    }
    let (mut results, mut worst) = (Vec::new(), Status::Well);
    for (name, opened) in check::open_all(&args.paths) {
        let started = Instant::now();
        let verdict = match &opened {
            Ok(file) => run_file(args, &name, file, out)?,
            Err(error) => Verdict::unopened(&name, error),
        };
        print_verdict(args, &name, &verdict, out)?;
        if let Verdict::Failed(complaint) = &verdict {
            worst = worst.max(complaint.status);
            report::complain(&complaint.report);
        }
        results.push(FileResult { name, verdict, time: started.elapsed() });
    }
    if !args.json {
        print_totals(&results, out)?;
    }
    if let Some(path) = &args.junit {
        junit::write(path, &results)?;
    }
    Ok(worst)
}

fn print_verdict(
    args: &Args,
    name: &str,
    verdict: &Verdict,
    out: &mut impl Write,
) -> io::Result<()> {
    if args.json {
        let passed = !matches!(verdict, Verdict::Failed(_));
        let checked = !matches!(verdict, Verdict::CheckedNothing(_));
        let json = json!({"event": "result", "file": name, "passed": passed, "checked": checked, "message": verdict.message()});
        return writeln!(out, "{json}");
    }
    match verdict {
        Verdict::Passed => writeln!(out, "ok    {name}"),
        Verdict::CheckedNothing(why) => writeln!(out, "ran   {name}: {why}"),
        Verdict::Failed(_) => writeln!(out, "FAIL  {name}"),
    }
}

fn print_totals(results: &[FileResult], out: &mut impl Write) -> io::Result<()> {
    let count = |is: fn(&Verdict) -> bool| results.iter().filter(|file| is(&file.verdict)).count();
    let passed = count(|verdict| matches!(verdict, Verdict::Passed));
    let failed = count(|verdict| matches!(verdict, Verdict::Failed(_)));
    match results.len() - passed - failed {
        0 => writeln!(out, "{passed} passed, {failed} failed"),
        rest => writeln!(out, "{passed} passed, {failed} failed, {rest} checked nothing"),
    }
}

fn run_file(
    args: &Args,
    name: &str,
    LevelFile { source, level, .. }: &LevelFile,
    out: &mut impl Write,
) -> io::Result<Verdict> {
    let seed = args.seed.or(level.seed).unwrap_or(0);
    let (mut battle, mut log) = Battle::start(level, seed);
    let mut result = Ok(());
    if !level.script.is_empty() {
        result = Runner::new(level).run_to_end(&mut battle, &mut log);
    } else if level.has_an_end() {
        Pilot::default().fight_out(
            &mut battle,
            &vec![Skill::Quick; level.sides.len()],
            seed,
            |events| {
                log.extend_from_slice(events);
                true
            },
        );
        log = join_steps(log);
    }
    let view = battle.view(Viewer::All);
    if args.json {
        writeln!(out, "{}", fight_began_json(name, level, seed))?;
        log.iter().try_for_each(|event| writeln!(out, "{}", event_json(&view, event)))?;
    } else if level.script.is_empty() && !level.has_an_end() {
        writeln!(
            out,
            "{} has no script, no second side and no objective, so there is nothing to fight out.",
            level.name
        )?;
    } else if level.script.is_empty() || args.verbose {
        writeln!(out, "{}, seed {seed}", level.name)?;
        narrate(&view, &log, out)?;
    }
    Ok(match result {
        Ok(()) if level.script.is_empty() => {
            Verdict::CheckedNothing("it has no script, so it checked nothing")
        }
        Ok(()) if !level.script.iter().any(ScriptStep::is_expectation) => Verdict::CheckedNothing(
            "its script has no Expect or Refused step, so it checked nothing",
        ),
        Ok(()) => Verdict::Passed,
        Err(failure) => {
            let line = source.line_of(&failure.place);
            Verdict::Failed(Complaint {
                status: Status::ScriptFailed,
                summary: format!(
                    "line {line}: {}: expected {}, found {}",
                    failure.headline, failure.expected, failure.found
                ),
                report: report::failure(source, &failure, &view, &log),
                file: name.into(),
                line,
            })
        }
    })
}

fn narrate(view: &View, log: &[Event], out: &mut impl Write) -> io::Result<()> {
    log.iter().try_for_each(|event| {
        let indent = match event {
            Event::RoundBegan { .. } | Event::FightEnded { .. } => "\n",
            Event::TurnBegan { .. } => "  ",
            _ => "    ",
        };
        writeln!(out, "{indent}{}", view.narrate(event))
    })
}
