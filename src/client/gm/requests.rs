//! What can be asked of the table, and carrying it out.

use super::{GmTable, Scene, Tab, Tools, files::Errand, pieces_tab::Shelf};
use crate::{
    client::fight::{Fight, PLAYER, fresh_seed},
    content::Pin,
    editor::{Change, Document, Draft},
    rules::{Command, Edit, Overrule, Viewer},
    session::{Seat, Session},
};

pub(super) enum Request {
    /// As one step of undo.
    Change(Vec<Change>),
    Overrule(Overrule),
    Pins(Vec<Pin>),
    Undo,
    Redo,
    PlayersView(bool),
    /// With this seed, or else the level's or a new one.
    StartFight(Option<u64>, Vec<Seat>),
    Seats(Vec<Seat>),
    /// The AI plays the rest of this turn.
    Delegate,
    /// Faces for the real dice that are asked for; `None` leaves one to chance.
    Faces(Vec<Option<i32>>),
    /// Gives up the command whose dice are asked for.
    Withdraw,
    File(Errand),
    Say(Result<String, String>),
    /// The last notice has been read.
    Hush,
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
        (self.tools, *fight) = (Tools::default(), None);
        match document {
            Document::Scene(draft) => {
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
                self.files.fight_saved = Some((path, session.revision()));
                self.begin(*session, fight);
            }
        }
        self.refresh();
    }

    /// Files of the player's own that could not be read.
    pub fn tell_of(&mut self, complaints: Vec<String>) {
        self.notice = complaints.into_iter().next().map(Err);
    }

    fn begin(&mut self, session: Session, fight: &mut Option<Fight>) {
        let begun = fight.insert(Fight::of(session, self.viewer, false));
        (begun.is_refereed, begun.fog.is_thick, begun.backdrop) =
            (true, true, self.tools.surface.backdrop.clone());
        begun.camera.fit();
        (self.tab, self.tools.shelf) = (Tab::Play, Shelf::default());
    }

    /// Works the scene out again from its draft.
    pub(super) fn refresh(&mut self) {
        let draft = &self.scene.draft;
        if draft.level().units.is_empty() {
            self.viewer = Viewer::All;
        }
        (self.scene.battle, self.scene.playback, self.scene.dressing) =
            Scene::parts(draft, self.viewer);
        self.epoch += 1;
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
            (Request::Hush, _) => return Ok(None),
            (Request::File(errand), _) => return self.run_errand(errand, slot),
            (Request::PlayersView(safe), fight) => {
                self.viewer = if safe { Viewer::Side(PLAYER) } else { Viewer::All };
                fight.into_iter().for_each(|fight| fight.look_as(self.viewer));
            }
            (request, Some(fight)) => return referee(request, fight, self.viewer).map(|()| None),
            (Request::Change(changes), None) => draft.apply(changes)?,
            (Request::Pins(pins), None) => draft.apply([Change::Pins(pins)])?,
            (Request::Undo, None) => draft.undo(),
            (Request::Redo, None) => draft.redo(),
            (Request::StartFight(seed, seats), None) => {
                let mut session = Session::start(
                    draft.file(),
                    seed.or(draft.level().seed).unwrap_or_else(fresh_seed),
                );
                session.seats = seats;
                self.files.fight_saved = None;
                self.begin(session, slot);
            }
            (_, None) => {}
        }
        self.refresh();
        Ok(None)
    }
}

fn referee(request: Request, fight: &mut Fight, viewer: Viewer) -> Result<(), String> {
    let session = &mut fight.session;
    match request {
        Request::Change(_) => {
            return Err("the map and its rules are fixed while a fight is on".into());
        }
        Request::Overrule(overrule) => fight
            .submit(Command::Edit(Edit::Overrule(overrule)))
            .map_err(|refusal| refusal.to_string())?,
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
            let answered = session.answer_all(&faces);
            fight.show_changes();
            answered?;
        }
        Request::PlayersView(_)
        | Request::StartFight(..)
        | Request::File(_)
        | Request::Say(_)
        | Request::Hush => {}
    }
    Ok(())
}
