//! A fight's log as text.

use crate::{
    rules::Viewer,
    session::{Line, Session, Tone},
};

/// What `viewer` was told, with each turn under its round and each event under its turn.
pub fn log_text(session: &Session, viewer: Viewer) -> String {
    let plain = |words: &str| words.replace(char::is_control, " ");
    let line = |Line(tone, words): &Line| {
        let before = match tone {
            Tone::Heading => "\n",
            Tone::Turn(_) => "  ",
            Tone::Harm(_) | Tone::Notable | Tone::Decisive | Tone::Deed | Tone::Detail => "    ",
        };
        format!("{before}{}\n", plain(words))
    };
    let lines: String = session.log(viewer).iter().map(line).collect();
    format!("{}\n{lines}", plain(&session.extras.name))
}
