//! Having the AI decide for a session: at once, or on a thread of its own so that a window stays alive.

use std::{
    sync::{
        Mutex,
        mpsc::{Receiver, Sender, channel},
    },
    thread,
};

use super::{Commander, Session, real_dice::PendingCommand};
use crate::{
    ai::{AiPlayer, AiSeed, Plan, Skill},
    content::SideId,
    rules::{Battle, Command, Edit, Snapshot, Viewer},
};

/// All that the AI is told besides its side's view.
struct AiRequest {
    side: SideId,
    skill: Skill,
    ai_seed: AiSeed,
    planned: Option<Command>,
    has_no_person: bool,
}

impl AiRequest {
    fn decide(self, ai_player: &mut AiPlayer, battle: &Battle) -> AiDecision {
        let plan = ai_player.carry_on(
            battle,
            (self.side, self.skill, self.ai_seed),
            self.planned,
            self.has_no_person,
        );
        plan.map_or((Viewer::All, Command::Edit(Edit::CallDraw).into()), |plan| {
            (Viewer::Side(self.side), plan)
        })
    }
}

type AiDecision = (Viewer, Plan);

impl Session {
    fn request(&self) -> Option<AiRequest> {
        let side = self.deciding_side()?;
        Some(AiRequest {
            side,
            skill: self.seats[side.0].commander.skill(),
            ai_seed: AiSeed { seed: self.seed, commands: self.moments[self.now].steps },
            planned: self.moments[self.now].planned.clone(),
            has_no_person: self.seats.iter().all(|seat| seat.commander != Commander::Person),
        })
    }

    /// Lets the AI make the next decision, whoever runs that side.
    pub fn let_ai_decide(&mut self, ai_player: &mut AiPlayer, by_hand: bool) {
        if let Some(request) = self.request() {
            self.obey(request.decide(ai_player, &self.battle), by_hand);
        }
    }

    fn obey(&mut self, (viewer, plan): AiDecision, by_hand: bool) {
        self.pursue(PendingCommand { viewer, plan, by_hand, faces: Vec::new() })
            .expect("the AI gives only commands that it has checked");
    }
}

/// The revision of the session that was asked about, with what was decided.
type AiAnswer = (u64, AiDecision);

/// Thinks for one session. Its thread ends when it is dropped.
pub struct AiThread {
    questions: Sender<(u64, AiRequest, Snapshot)>,
    answers: Mutex<Receiver<AiAnswer>>,
    is_thinking: bool,
}

impl Default for AiThread {
    fn default() -> Self {
        let ((questions, asked), (answer, answers)) =
            (channel::<(u64, AiRequest, Snapshot)>(), channel());
        thread::spawn(move || {
            let mut ai_player = AiPlayer::default();
            asked.into_iter().try_for_each(|(revision, request, snapshot)| {
                answer
                    .send((
                        revision,
                        request.decide(&mut ai_player, &Battle::from_snapshot(snapshot)),
                    ))
                    .ok()
            })
        });
        Self { questions, answers: Mutex::new(answers), is_thinking: false }
    }
}

impl AiThread {
    /// To be called until it returns true: the AI's next decision has then been given to `session`.
    /// One that was made for a state that has since changed is thrown away.
    pub fn poll(&mut self, session: &mut Session) -> bool {
        if !self.is_thinking {
            let question = session
                .request()
                .map(|request| (session.revision(), request, session.battle.snapshot()));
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
