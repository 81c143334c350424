//! Having the AI decide for a session: at once, or in a worker so that a window stays alive.

use serde::{Deserialize, Serialize};

use super::{Commander, Session, real_dice::PendingCommand};
use crate::{
    ai::{AiPlayer, AiSeed, Plan, Skill},
    content::SideId,
    rules::{Battle, Command, Edit, Snapshot, Viewer},
    task::{Asker, Service, Worker},
};

/// All that the AI is told besides its side's view.
#[derive(Serialize, Deserialize)]
pub struct AiRequest {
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
        self.carry_out_or_ask(PendingCommand { viewer, plan, by_hand, faces: Vec::new() })
            .expect("the AI gives only commands that it has checked");
    }
}

#[derive(Default)]
pub struct AiService(AiPlayer);

impl Service for AiService {
    type Question = (AiRequest, Snapshot);
    type Answer = AiDecision;

    fn answer(&mut self, (request, snapshot): Self::Question, asker: &Asker<AiDecision>) {
        asker.tell(request.decide(&mut self.0, &Battle::from_snapshot(snapshot)));
    }
}

/// Thinks for one session.
#[derive(Default)]
pub struct AiWorker {
    worker: Worker<AiService>,
    /// The revision of the session that it is thinking about.
    asked_at: Option<u64>,
}

impl AiWorker {
    /// To be called until it returns true: the AI's next decision has then been given to `session`.
    /// One that was made for a state that has since changed is thrown away.
    pub fn poll(&mut self, session: &mut Session) -> bool {
        if self.asked_at.is_none()
            && let Some(request) = session.request()
        {
            self.worker.ask((request, session.battle.snapshot()));
            self.asked_at = Some(session.revision());
        }
        let Some(decision) = self.worker.poll() else { return false };
        let is_fresh = self.asked_at.take() == Some(session.revision());
        if is_fresh {
            session.obey(decision, false);
        }
        is_fresh
    }
}
