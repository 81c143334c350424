//! Keeping the table's work safe: following its file on disk, autosaving, and offering back what a crash left.

use std::{path::Path, time::Duration};

use bevy_egui::egui::Context;
use web_time::Instant;

use crate::{
    client::{
        dialogs::ask,
        fight::Fight,
        gm::{ContentsKey, GmTable, requests::Request},
    },
    editor::{Autosave, Document, Recovered},
    session::Seat,
};

/// How often the disk is looked at, and how often a fight is autosaved while the AI plays.
const INTERVAL: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recovery {
    Restore,
    Discard,
    Later,
}

#[derive(Default)]
pub struct Autosaver {
    autosave: Option<Autosave>,
    /// The state of the table that the autosave holds; `None` while nothing is unsaved.
    kept: Option<(ContentsKey, Vec<Seat>, bool)>,
    /// The work of tables that ended without saving. The last is being offered.
    left: Vec<(Autosave, Recovered)>,
    /// The change on disk that was last dealt with.
    noticed: Option<u32>,
    last_check: Option<Instant>,
}

impl Autosaver {
    pub fn is_asking(&self) -> bool {
        !self.left.is_empty()
    }

    pub fn show(&self, context: &Context, requests: &mut Vec<Request>) {
        let Some((_, Recovered { draft, fight, .. })) = self.left.last() else { return };
        let work = match fight {
            Some(fight) => {
                format!("a fight in {}, round {}", fight.extras.name, fight.battle().turn().round)
            }
            None => format!("the scene {}", draft.level().name),
        };
        let answer = ask(
            context,
            "Restore unsaved work?",
            &format!("The table closed with unsaved changes to {work}."),
            &[
                ("Restore", Recovery::Restore),
                ("Discard", Recovery::Discard),
                ("Ask next time", Recovery::Later),
            ],
            Recovery::Later,
        );
        requests.extend(answer.map(Request::Recover));
    }
}

impl GmTable {
    pub fn start_autosaving(&mut self, folder: &Path) {
        for autosave in Autosave::left_in(folder) {
            match autosave.recover() {
                Ok(work) => self.autosaver.left.push((autosave, work)),
                Err(why) => self.notice = Some(Err(why)),
            }
        }
        match Autosave::new(folder) {
            Ok(autosave) => self.autosaver.autosave = Some(autosave),
            Err(error) => {
                self.notice = Some(Err(format!("cannot autosave in {}: {error}", folder.display())))
            }
        }
    }

    pub fn recover(&mut self, answer: Recovery, fight: &mut Option<Fight>) {
        let Some((mut autosave, work)) = self.autosaver.left.pop() else { return };
        match answer {
            Recovery::Later => {}
            Recovery::Discard => autosave.clear(),
            Recovery::Restore => {
                // The table holds one thing, so any others wait for the next start.
                self.autosaver = Autosaver { autosave: Some(autosave), ..Autosaver::default() };
                self.view = work.table_view;
                self.take_up(Document::Scene(Box::new(work.draft)), fight);
                if let Some(session) = work.fight {
                    (self.files.fight_path, self.files.fight_saved) = (None, None);
                    self.begin(session, fight);
                }
            }
        }
    }

    pub fn keep_safe(&mut self, fight: Option<&Fight>) {
        let is_due = self.autosaver.last_check.is_none_or(|last| last.elapsed() >= INTERVAL);
        if is_due {
            self.autosaver.last_check = Some(Instant::now());
        }
        if is_due && fight.is_none() && !self.is_asking() {
            self.follow_disk();
        }
        if is_due || self.files.exit.is_some() || !fight.is_some_and(Fight::is_moving) {
            self.autosave(fight);
        }
    }

    /// Reloads a scene whose files have changed, or asks if the scene has changed too.
    fn follow_disk(&mut self) {
        let change = self.scene.draft.change_on_disk();
        if std::mem::replace(&mut self.autosaver.noticed, change) == change || change.is_none() {
            return;
        }
        if self.scene.draft.is_saved() {
            self.notice = self.reload().transpose();
        } else {
            self.files.has_conflict = true;
        }
    }

    fn autosave(&mut self, fight: Option<&Fight>) {
        let (draft, session) = (&self.scene.draft, fight.map(|fight| &fight.session));
        let is_unsaved =
            !draft.is_saved() || fight.is_some_and(|fight| !self.files.has_saved(fight));
        let state = (is_unsaved && self.files.exit.is_none()).then(|| {
            (
                self.contents_key(fight),
                session.map(|session| session.seats.clone()).unwrap_or_default(),
                draft.is_saved(),
            )
        });
        let Autosaver { autosave: Some(autosave), kept, .. } = &mut self.autosaver else {
            return;
        };
        if *kept == state {
            return;
        }
        *kept = state;
        if kept.is_none() {
            autosave.clear();
        } else if let Err(why) = autosave.keep(draft, session, self.view) {
            self.notice = Some(Err(format!("the autosave failed: {why}")));
        }
    }
}
