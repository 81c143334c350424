//! Errors that point into a file, in the manner of a compiler.

use std::{
    fmt::Write as _,
    io::{self, Write},
    ops::Range,
};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::Error;
use crate::{
    content::Source,
    grid::Cell,
    rules::{Event, View, narration},
    script::{Failure, sketch},
    storage::{LevelFile, LoadError},
};

pub const MOST_FAULTS_SHOWN: usize = 100;
const EVENTS_SHOWN: usize = 12;
/// It has room for the longest list of choices.
const LONGEST_MESSAGE: usize = 600;

pub fn complain(text: &str) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{text}");
}

/// A message may quote a user's text, which can be of any length.
fn clipped(text: &str) -> String {
    match text.char_indices().nth(LONGEST_MESSAGE) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}

fn render(
    headline: &str,
    place: Option<(&Source, Range<usize>, &str)>,
    help: Option<&str>,
) -> String {
    let mut group = Group::with_title(Level::ERROR.primary_title(clipped(headline)));
    if let Some((source, span, label)) = place {
        let mark =
            AnnotationKind::Primary.span(span).label(Some(label).filter(|label| !label.is_empty()));
        group = group.element(Snippet::source(&source.text).path(&source.name).annotation(mark));
    }
    if let Some(help) = help {
        group = group.element(Level::HELP.message(clipped(help)));
    }
    Renderer::plain().render(&[group])
}

pub fn error(error: &Error) -> String {
    match error {
        Error::Load(error) => load_error(error),
        Error::Usage { cause, help } => render(cause, None, help.as_deref()),
        Error::Output(_) | Error::Write(_) | Error::Picture(_) => {
            render(&error.to_string(), None, None)
        }
    }
}

pub fn load_error(error: &LoadError) -> String {
    match error {
        LoadError::Unreadable { help, .. } => render(&error.to_string(), None, help.as_deref()),
        LoadError::Faulty { text, faults } => {
            let (shown, mut span) = (faults.0.iter().take(MOST_FAULTS_SHOWN), text.span_finder());
            let mut reports: Vec<String> = shown
                .map(|fault| {
                    render(
                        &fault.cause,
                        Some((text, span(&fault.place), "")),
                        fault.help.as_deref(),
                    )
                })
                .collect();
            if faults.0.len() > MOST_FAULTS_SHOWN {
                reports.push(format!(
                    "{} has {} more faults.",
                    text.name,
                    faults.0.len() - MOST_FAULTS_SHOWN
                ));
            }
            reports.join("\n\n") + "\n"
        }
    }
}

/// The step, what was expected and found, the last events with their dice, and the map.
pub fn failure(source: &Source, failure: &Failure, view: &View, log: &[Event]) -> String {
    let label = format!("expected {}, found {}", failure.expected, failure.found);
    let mut text =
        render(&failure.headline, Some((source, source.span(&failure.place), &label)), None);
    text += "\n\nThe last events:\n";
    let last = &log[log.len().saturating_sub(EVENTS_SHOWN)..];
    for line in narration::tell_each(view, last, narration::narrate) {
        let _ = writeln!(text, "  {line}");
    }
    let focus = view.active().and_then(|unit| unit.at).unwrap_or(Cell::new(0, 0));
    let _ = write!(text, "\nThe map:\n{}", sketch(view, focus, |_| None));
    for unit in view.units.iter().filter(|unit| !unit.stands()) {
        let _ = writeln!(text, "     {} is down", unit.identity.id);
    }
    text
}

pub fn print_warnings(file: &LevelFile) {
    for doubt in file.level.doubts().iter() {
        complain(&format!("warning: {}: {}", file.source.name, clipped(doubt)));
    }
}
