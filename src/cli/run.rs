//! `mindfield run`

use std::{
    io,
    io::Write,
    path::{Path, PathBuf},
    time::Instant,
};

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde_json::json;

use super::{Error, Status, check, report};
use crate::{
    ai::{Pilot, Skill},
    rules::{Battle, Event, View, Viewer, join_steps},
    script::{LevelFile, Runner, event_json, fight_began_json, read_bytes, write_file},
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

/// Why a file did not pass: in a line, and in full.
struct Complaint {
    status: Status,
    summary: String,
    report: String,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<Status, Error> {
    if args.junit.as_deref().is_some_and(would_lose_work) {
        let help = Some(
            "--junit takes the report's name first, as in `--junit report.xml fights/`".into(),
        );
        return Err(Error::Usage {
            cause: "the JUnit report would overwrite a file that is no report".into(),
            help,
        });
    }
    let mut suite = TestSuite::new("mindfield");
    let mut worst = Status::Well;
    for (name, opened) in check::open_all(&args.paths) {
        let started = Instant::now();
        let complaint = match &opened {
            Ok(file) => run_file(args, &name, file, out)?,
            Err(error) => Some(Complaint {
                status: Status::BadInput,
                summary: error.summary(),
                report: report::load_error(error),
            }),
        };
        if args.json {
            let (passed, message) =
                (complaint.is_none(), complaint.as_ref().map(|complaint| &complaint.summary));
            writeln!(
                out,
                "{}",
                json!({"event": "result", "file": name, "passed": passed, "message": message})
            )?;
        } else {
            writeln!(out, "{}  {name}", if complaint.is_some() { "FAIL" } else { "ok  " })?;
        }
        let mut case = TestCase::new(
            name,
            complaint.as_ref().map_or_else(TestCaseStatus::success, junit_status),
        );
        case.set_classname("mindfield").set_time(started.elapsed());
        suite.add_test_case(case);
        if let Some(complaint) = complaint {
            worst = worst.max(complaint.status);
            report::complain(&complaint.report);
        }
    }
    if !args.json {
        let failed = suite.failures + suite.errors;
        writeln!(out, "{} passed, {failed} failed", suite.tests - failed)?;
    }
    if let Some(path) = &args.junit {
        write_junit(path, suite)?;
    }
    Ok(worst)
}

fn would_lose_work(path: &Path) -> bool {
    let ends_in =
        |ending: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
    let is_report =
        || read_bytes(path, 256).is_ok_and(|bytes| bytes.is_empty() || bytes.starts_with(b"<?xml"));
    ends_in("ron") || (path.is_file() && !ends_in("xml") && !is_report())
}

fn run_file(
    args: &Args,
    name: &str,
    LevelFile { source, level, .. }: &LevelFile,
    out: &mut impl Write,
) -> io::Result<Option<Complaint>> {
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
    Ok(result.err().map(|failure| Complaint {
        status: Status::ScriptFailed,
        summary: format!(
            "line {}: {}: expected {}, found {}",
            source.line_and_column(source.span(&failure.place).start).0,
            failure.headline,
            failure.expected,
            failure.found
        ),
        report: report::failure(source, &failure, &view, &log),
    }))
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

fn junit_status(complaint: &Complaint) -> TestCaseStatus {
    let kind = if complaint.status == Status::ScriptFailed {
        NonSuccessKind::Failure
    } else {
        NonSuccessKind::Error
    };
    let mut status = TestCaseStatus::non_success(kind);
    status.set_message(complaint.summary.as_str()).set_description(complaint.report.as_str());
    status
}

fn write_junit(path: &Path, suite: TestSuite) -> Result<(), Error> {
    let mut report = Report::new("mindfield");
    report.add_test_suite(suite);
    Ok(write_file(path, report.to_string().map_err(io::Error::other)?.as_bytes())?)
}
