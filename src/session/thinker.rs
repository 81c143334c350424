//! Having the AI decide for a session: at once, or on a thread of its own so that a window stays alive.

use std::{
    sync::{
        Mutex,
        mpsc::{Receiver, Sender, channel},
    },
    thread,
};

use super::{Commander, Session, real_dice::Errand};
use crate::{
    ai::{Choice, Pilot, Skill, Whim},
    content::SideId,
    rules::{Battle, Command, Edit, Snapshot, Viewer},
};

/// All that the AI is told besides its side's view.
struct Brief {
    side: SideId,
    skill: Skill,
    whim: Whim,
    planned: Option<Command>,
    has_no_person: bool,
}

impl Brief {
    fn decide(self, pilot: &mut Pilot, battle: &Battle) -> Decision {
        let choice = pilot.carry_on(
            battle,
            (self.side, self.skill, self.whim),
            self.planned,
            self.has_no_person,
        );
        choice.map_or((Viewer::All, Command::Edit(Edit::CallDraw).into()), |choice| {
            (Viewer::Side(self.side), choice)
        })
    }
}

type Decision = (Viewer, Choice);

impl Session {
    fn brief(&self) -> Option<Brief> {
        let side = self.deciding_side()?;
        Some(Brief {
            side,
            skill: self.seats[side.0].commander.skill(),
            whim: Whim { seed: self.seed, commands: self.moments[self.now].steps },
            planned: self.moments[self.now].planned.clone(),
            has_no_person: self.seats.iter().all(|seat| seat.commander != Commander::Person),
        })
    }

    /// Lets the AI make the next decision, whoever runs that side.
    pub fn let_ai_decide(&mut self, pilot: &mut Pilot, by_hand: bool) {
        if let Some(brief) = self.brief() {
            self.obey(brief.decide(pilot, &self.battle), by_hand);
        }
    }

    fn obey(&mut self, (viewer, choice): Decision, by_hand: bool) {
        self.pursue(Errand { viewer, choice, by_hand, faces: Vec::new() })
            .expect("the AI gives only commands that it has checked");
    }
}

/// The revision of the session that was asked about, with what was decided.
type Answer = (u64, Decision);

/// Thinks for one session. Its thread ends when it is dropped.
pub struct Thinker {
    questions: Sender<(u64, Brief, Snapshot)>,
    answers: Mutex<Receiver<Answer>>,
    is_thinking: bool,
}

impl Default for Thinker {
    fn default() -> Self {
        let ((questions, asked), (answer, answers)) =
            (channel::<(u64, Brief, Snapshot)>(), channel());
        thread::spawn(move || {
            let mut pilot = Pilot::default();
            asked.into_iter().try_for_each(|(revision, brief, snapshot)| {
                answer
                    .send((revision, brief.decide(&mut pilot, &Battle::from_snapshot(snapshot))))
                    .ok()
            })
        });
        Self { questions, answers: Mutex::new(answers), is_thinking: false }
    }
}

impl Thinker {
    /// To be called until it returns true: the AI's next decision has then been given to `session`.
    /// One that was made for a state that has since changed is thrown away.
    pub fn poll(&mut self, session: &mut Session) -> bool {
        if !self.is_thinking {
            let question =
                session.brief().map(|brief| (session.revision(), brief, session.battle.snapshot()));
            self.is_thinking =
                question.is_some_and(|question| self.questions.send(question).is_ok());
        }
        let answer = match self.answers.get_mut().expect("it is never locked").try_recv() {
            Err(std::sync::mpsc::TryRecvError::Disconnected) => {
                panic!("the AI has failed, as said above")
            }
            answer => answer.ok(),
        };
        self.is_thinking &= answer.is_none();
        let fresh = answer.filter(|&(revision, _)| revision == session.revision());
        fresh.map(|(_, decision)| session.obey(decision, false)).is_some()
    }
}
