//! `mindfield run`

use std::{
    io::{self, Write},
    path::PathBuf,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use super::{Error, ExitStatus, check, junit, report};
use crate::{
    ai::{AiPlayer, Skill},
    content::ScriptStep,
    rules::{Battle, Event, Snapshot, View, Viewer, join_steps, narration},
    script::{Runner, fight_began_json, json_lines},
    storage::{LevelFile, LoadError, is_save},
};

#[derive(clap::Args)]
pub struct Args {
    /// Level files, folders of them, or saved fights to go on from
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The dice's seed [default: the level's, or else 0; a save goes on with its own dice]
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
    /// With the reason.
    CheckedNothing(&'static str),
    Failed(FailureReport),
}

/// Why a file did not pass: in a line, and in full.
pub(super) struct FailureReport {
    pub status: ExitStatus,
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
            Self::Failed(failure) => Some(&failure.summary),
        }
    }

    fn unopened(name: &str, error: &LoadError) -> Self {
        let (file, line) = error.first_fault().map_or((name, 1), |(file, line, _)| (file, line));
        Self::Failed(FailureReport {
            status: ExitStatus::BadInput,
            summary: error.summary(),
            report: report::load_error(error),
            file: file.into(),
            line,
        })
    }
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitStatus, Error> {
    if let Some(path) = &args.junit {
        junit::prepare(path)?;
    }
    let (mut results, mut worst) = (Vec::new(), ExitStatus::Success);
    let mut record = |name: String, verdict: Verdict, started: Instant, out: &mut _| {
        print_verdict(args, &name, &verdict, out)?;
        if let Verdict::Failed(failure) = &verdict {
            worst = worst.max(failure.status);
            report::complain(&failure.report);
        }
        results.push(FileResult { name, verdict, time: started.elapsed() });
        io::Result::Ok(())
    };
    for path in &args.paths {
        if is_save(path) {
            let (name, started) = (path.display().to_string(), Instant::now());
            let verdict = match super::open_unfinished(path) {
                Ok((saved, extras)) => run_save(args, &name, saved, &extras.name, out)?,
                Err(error) => Verdict::unopened(&name, &error),
            };
            record(name, verdict, started, &mut *out)?;
            continue;
        }
        for (name, opened) in check::open_all(std::slice::from_ref(path)) {
            let started = Instant::now();
            let verdict = match &opened {
                Ok(file) => run_file(args, &name, file, out)?,
                Err(error) => Verdict::unopened(&name, error),
            };
            record(name, verdict, started, &mut *out)?;
        }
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
        log.extend(fight_out(&mut battle, seed));
    }
    let view = battle.view(Viewer::All);
    if args.json {
        print_json(&view, fight_began_json(name, level, seed), &log, out)?;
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
            Verdict::Failed(FailureReport {
                status: ExitStatus::ScriptFailed,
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

/// The quick AI plays every side from where the fight was saved.
fn run_save(
    args: &Args,
    name: &str,
    saved: Snapshot,
    title: &str,
    out: &mut impl Write,
) -> io::Result<Verdict> {
    let (level, mut battle) = (saved.as_level(title), Battle::from_snapshot(saved));
    if let Some(seed) = args.seed {
        battle.reseed(seed);
    }
    let (seed, round) = (args.seed.unwrap_or(0), battle.turn().round);
    let log = if level.has_an_end() { fight_out(&mut battle, seed) } else { Vec::new() };
    let view = battle.view(Viewer::All);
    if args.json {
        print_json(&view, fight_began_json(name, &level, seed), &log, out)?;
    } else {
        writeln!(out, "{title}, from round {round}")?;
        narrate(&view, &log, out)?;
    }
    Ok(Verdict::CheckedNothing("it is a save, so it checked nothing"))
}

fn fight_out(battle: &mut Battle, seed: u64) -> Vec<Event> {
    let skills = vec![Skill::Quick; battle.view(Viewer::All).scenario.sides.len()];
    let mut log = Vec::new();
    AiPlayer::default().fight_out(battle, &skills, seed, |events| {
        log.extend_from_slice(events);
        true
    });
    join_steps(log)
}

fn print_json(view: &View, first: Value, log: &[Event], out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{first}")?;
    json_lines(view, log).iter().try_for_each(|line| writeln!(out, "{line}"))
}

fn narrate(view: &View, log: &[Event], out: &mut impl Write) -> io::Result<()> {
    let lines = narration::tell_each(view, log, narration::narrate);
    log.iter().zip(lines).try_for_each(|(event, line)| {
        let indent = match event {
            Event::RoundBegan { .. } | Event::FightEnded { .. } => "\n",
            Event::TurnBegan { .. } => "  ",
            _ => "    ",
        };
        writeln!(out, "{indent}{line}")
    })
}
