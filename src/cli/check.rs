//! `mindfield check`

use std::{io::Write, path::PathBuf};

use serde_json::{Value, json};

use super::{Error, ExitStatus, open_level, report};
use crate::storage::{LevelFile, LoadError, level_paths};

#[derive(clap::Args)]
pub struct Args {
    /// Level files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print one line of JSON for each file, with its faults
    #[arg(long)]
    json: bool,
}

/// Every level under `paths`, with the name to report it by.
pub fn open_all(paths: &[PathBuf]) -> impl Iterator<Item = (String, Result<LevelFile, LoadError>)> {
    paths.iter().flat_map(|path| {
        let (paths, error) =
            level_paths(path).map_or_else(|error| (Vec::new(), Some(error)), |paths| (paths, None));
        let opened = paths.into_iter().map(|path| {
            (
                path.display().to_string(),
                open_level(&path, LevelFile::open_any).inspect(report::print_warnings),
            )
        });
        opened.chain(error.map(|error| (path.display().to_string(), Err(error))))
    })
}

fn faults_json(error: &LoadError) -> Vec<Value> {
    match error {
        LoadError::Unreadable { path, cause, help } => {
            vec![
                json!({"file": path.display().to_string(), "line": null, "column": null, "cause": cause, "help": help}),
            ]
        }
        LoadError::Faulty { text, faults } => {
            let mut span = text.span_finder();
            Vec::from_iter(faults.0.iter().take(report::MOST_FAULTS_SHOWN).map(|fault| {
                let (line, column) = text.line_and_column(span(&fault.place).start);
                json!({"file": text.name, "line": line, "column": column, "cause": fault.cause, "help": fault.help})
            }))
        }
    }
}

pub fn check(args: &Args, out: &mut impl Write) -> Result<ExitStatus, Error> {
    let mut status = ExitStatus::Success;
    for (name, opened) in open_all(&args.paths) {
        let opened =
            opened.and_then(|file| file.check_picture().map_err(|cause| file.picture_fault(cause)));
        if let Err(error) = &opened {
            status = ExitStatus::BadInput;
            report::complain(&report::load_error(error));
        }
        if args.json {
            let faults = opened.as_ref().err().map(faults_json).unwrap_or_default();
            writeln!(out, "{}", json!({"file": name, "ok": opened.is_ok(), "faults": faults}))?;
        } else if opened.is_ok() {
            writeln!(out, "ok    {name}")?;
        }
    }
    Ok(status)
}
