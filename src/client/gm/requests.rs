//! What can be asked of the table, and carrying it out.

use super::{
    GmTable, Tab, Tools,
    areas::aiming::Aiming,
    editing::{pieces_tab::PieceLibrary, roster_requests::RosterRequest},
    files::{FileAction, autosaver::Recovery},
    subject_of,
};
use crate::{
    art::centre,
    client::fight::{Fight, GmPresence, PLAYER, fresh_seed},
    content::Pin,
    editor::{Change, Document, Draft},
    rules::{Command, Edit, Overrule, Viewer},
    session::{Seat, Session, TableView},
};

pub(super) enum Request {
    /// As one step of undo.
    Change(Vec<Change>),
    Overrule(Overrule),
    Pins(Vec<Pin>),
    Undo,
    Redo,
    View(TableView),
    Recover(Recovery),
    /// With this seed, or else the level's or a new one.
    StartFight(Option<u64>, Vec<Seat>),
    Seats(Vec<Seat>),
    /// The AI plays the rest of this turn.
    Delegate,
    /// Faces for the real dice that are asked for, or their total. None leaves the roll to chance.
    Faces(Vec<i32>),
    /// Gives up the command whose dice are asked for.
    Withdraw,
    File(FileAction),
    Roster(RosterRequest),
    Say(Result<String, String>),
    /// The last notice has been read.
    ClearNotice,
}

impl From<Change> for Request {
    fn from(change: Change) -> Self {
        Self::Change(vec![change])
    }
}

impl From<Overrule> for Request {
    fn from(overrule: Overrule) -> Self {
        Self::Overrule(overrule)
    }
}

/// What a field gave, or else its complaint.
pub(super) fn asked<T, R: Into<Request>>(
    answer: Option<Result<T, String>>,
    request: impl FnOnce(T) -> R,
) -> Option<Request> {
    answer.map(|answer| {
        answer.map_or_else(|why| Request::Say(Err(why)), |value| request(value).into())
    })
}

impl GmTable {
    /// Puts a scene or a fight on the table, in place of all that is there.
    pub fn take_up(&mut self, document: Document, fight: &mut Option<Fight>) {
        // The same people sit at the table, with the same dice.
        let tools = Tools { lineup: std::mem::take(&mut self.tools.lineup), ..Tools::default() };
        (self.tools, self.news.is_new, *fight) = (tools, true, None);
        let is_link = matches!(document, Document::Link(_));
        match document {
            Document::Scene(draft) | Document::Link(draft) => {
                self.files.warnings = draft.file().warnings.clone();
                self.tab = if draft.path.is_none()
                    && draft.level().map.walls().is_empty()
                    && draft.level().units.is_empty()
                {
                    Tab::Map
                } else {
                    Tab::Areas
                };
                self.scene.draft = *draft;
            }
            Document::Fight(session, path) => {
                self.scene.draft = session
                    .level_file()
                    .map_or_else(|_| Draft::blank(), |file| Draft::new(file, None));
                (self.files.fight_path, self.files.fight_saved) =
                    (Some(path), Some(session.revision()));
                // Opening a file never shows the players more than they were shown.
                if !self.view.for_players {
                    self.view = session.table_view;
                }
                self.begin(*session, fight);
            }
        }
        self.refresh();
        self.hide_traces(fight.as_mut());
        if is_link {
            self.show_pinned_answer();
        }
    }

    fn show_pinned_answer(&mut self) {
        let (contents, tools) = self.contents(None);
        tools.pins.refresh(&contents, &contents.extras.pins);
        let Some((point, answer)) = tools.pins.last_answer(&contents.view) else { return };
        drop(contents);
        self.tools.aiming.is_put_away = true;
        (self.tab, self.notice, self.news.close_on) = (Tab::Areas, Some(Ok(answer)), Some(point));
    }

    pub(super) fn begin(&mut self, mut session: Session, fight: &mut Option<Fight>) {
        session.table_view = self.view;
        fight.insert(Fight::of(session, self.view.viewer(), false)).gm = GmPresence::Watching;
        (self.tab, self.tools.pieces) = (Tab::Play, PieceLibrary::default());
    }

    /// Works the scene out again from its draft.
    pub(super) fn refresh(&mut self) {
        let draft = &self.scene.draft;
        self.view.for_players &= !draft.level().units.is_empty();
        (self.scene.subject, self.news.has_changed) = (subject_of(draft, self.view), true);
        self.epoch += 1;
    }

    /// While the players look, no camera, cursor or aim may stay where the GM left it, which could be on a hidden enemy.
    fn hide_traces(&mut self, fight: Option<&mut Fight>) {
        if !self.view.for_players {
            return;
        }
        let (contents, tools) = self.contents(fight.as_deref());
        let party = contents.view.active().into_iter().chain(&contents.view.units);
        let home = centre(
            party
                .filter(|unit| unit.side() == PLAYER)
                .find_map(|unit| unit.at)
                .unwrap_or((0, 0).into()),
        );
        tools.aiming = Aiming::default();
        self.news.jump_to = Some(home);
        if let Some(fight) = fight {
            fight.selection.cursor = None;
        }
    }

    pub(super) fn carry_out(&mut self, request: Request, fight: &mut Option<Fight>) {
        self.notice = self.attempt(request, fight).transpose();
    }

    fn attempt(
        &mut self,
        request: Request,
        slot: &mut Option<Fight>,
    ) -> Result<Option<String>, String> {
        let draft = &mut self.scene.draft;
        match (request, slot.as_mut()) {
            (Request::Say(words), _) => return words.map(Some),
            (Request::ClearNotice, _) => return Ok(None),
            (Request::File(file_action), _) => return self.do_file_action(file_action, slot),
            (Request::Roster(request), _) => return self.work_on_rosters(request, slot),
            (Request::Recover(answer), _) => self.recover(answer, slot),
            (Request::View(view), mut fight) => {
                let was_for_players = std::mem::replace(&mut self.view, view).for_players;
                self.refresh();
                if let Some(fight) = &mut fight {
                    fight.session.table_view = self.view;
                    fight.look_as(self.view.viewer());
                }
                if !was_for_players {
                    self.hide_traces(fight);
                }
                return Ok(None);
            }
            (request, Some(fight)) => {
                let is_overrule = matches!(request, Request::Overrule(_));
                attempt_in_fight(request, fight, self.view.viewer())?;
                // Real dice are asked for where the fight is played.
                if is_overrule && fight.session.question().is_some() {
                    self.tab = Tab::Play;
                }
                return Ok(None);
            }
            (Request::Change(changes), None) => draft.apply(changes)?,
            (Request::Pins(pins), None) => draft.apply([Change::Pins(pins)])?,
            (Request::Undo, None) => draft.undo(),
            (Request::Redo, None) => draft.redo(),
            (Request::StartFight(seed, seats), None) => {
                let seed = seed.or(draft.level().seed).unwrap_or_else(fresh_seed);
                let session = Session::start_seated(draft.file(), seed, seats)
                    .map_err(|refusal| refusal.to_string())?;
                (self.files.fight_path, self.files.fight_saved) = (None, Some(session.revision()));
                self.tools.roster.carried_at = Some(session.revision());
                self.begin(session, slot);
            }
            (_, None) => {}
        }
        self.refresh();
        Ok(None)
    }
}

fn attempt_in_fight(request: Request, fight: &mut Fight, viewer: Viewer) -> Result<(), String> {
    let session = &mut fight.session;
    match request {
        Request::Change(_) => {
            return Err("the map and its rules are fixed while a fight is on".into());
        }
        Request::Overrule(overrule) => {
            let sides = &session.view(Viewer::All).scenario.sides;
            let overrule = match overrule {
                Overrule::Reinforce(unit)
                    if !sides.iter().any(|side| unit.side.as_ref() == Some(side)) =>
                {
                    Overrule::NewSide(unit)
                }
                overrule => overrule,
            };
            fight
                .submit(Command::Edit(Edit::Overrule(overrule)))
                .map_err(|refusal| refusal.to_string())?
        }
        Request::Pins(pins) => session.set_pins(pins),
        Request::Undo | Request::Redo => {
            if matches!(request, Request::Undo) {
                session.undo()
            } else {
                session.redo()
            }
            fight.look_as(viewer);
        }
        Request::Seats(seats) => {
            session.seats = seats;
            session.withdraw();
        }
        Request::Delegate => fight.delegate(),
        Request::Withdraw => session.withdraw(),
        Request::Faces(faces) => {
            let answered = session.answer(&faces);
            fight.show_changes();
            answered?;
        }
        Request::View(_)
        | Request::Recover(_)
        | Request::StartFight(..)
        | Request::File(_)
        | Request::Roster(_)
        | Request::Say(_)
        | Request::ClearNotice => {}
    }
    Ok(())
}
