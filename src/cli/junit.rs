//! The JUnit report of `mindfield run`.

use std::{fs, io, path::Path, time::Duration};

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{
    Error, ExitStatus,
    run::{FileResult, Verdict},
};
use crate::{
    import::ends_in,
    storage::{WriteError, check_writable, read_bytes, write_file},
};

/// Checks that the report can be written, before anything is run.
pub fn prepare(path: &Path) -> Result<(), Error> {
    if would_lose_work(path) {
        let help = "--junit takes the report's name first, as in `--junit report.xml fights/`";
        return Err(Error::Usage {
            cause: "the JUnit report would overwrite a file that is not a report".into(),
            help: Some(help.into()),
        });
    }
    check_writable(path)?;
    Ok(fs::create_dir_all(path.parent().unwrap_or(path)).map_err(|error| WriteError {
        path: path.into(),
        cause: format!("its folder cannot be made: {error}"),
    })?)
}

fn would_lose_work(path: &Path) -> bool {
    let is_report =
        || read_bytes(path, 256).is_ok_and(|bytes| bytes.is_empty() || bytes.starts_with(b"<?xml"));
    ends_in(path, &["ron"]) || (path.is_file() && !ends_in(path, &["xml"]) && !is_report())
}

pub fn write(path: &Path, results: &[FileResult]) -> Result<(), Error> {
    let time: Duration = results.iter().map(|result| result.time).sum();
    let mut suite = TestSuite::new("mindfield");
    suite.set_time(time).add_test_cases(results.iter().map(test_case));
    suite.extra.insert("skipped".into(), suite.disabled.to_string().into());
    let mut report = Report::new("mindfield");
    report.set_time(time).add_test_suite(suite);
    // XML has no way to write these two.
    let xml =
        report.to_string().map_err(io::Error::other)?.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    Ok(write_file(path, xml.as_bytes())?)
}

fn test_case(FileResult { name, verdict, time }: &FileResult) -> TestCase {
    let (mut status, file, line) = match verdict {
        Verdict::Passed => (TestCaseStatus::success(), name, 1),
        Verdict::CheckedNothing(_) => (TestCaseStatus::skipped(), name, 1),
        Verdict::Failed(failure) => {
            let kind = match failure.status {
                ExitStatus::ScriptFailed => NonSuccessKind::Failure,
                _ => NonSuccessKind::Error,
            };
            let mut status = TestCaseStatus::non_success(kind);
            status.set_description(failure.report.as_str());
            (status, &failure.file, failure.line)
        }
    };
    if let Some(message) = verdict.message() {
        status.set_message(message);
    }
    let mut case = TestCase::new(name, status);
    case.set_classname("mindfield").set_time(*time);
    case.extra.extend([("file".into(), file.into()), ("line".into(), line.to_string().into())]);
    case
}
