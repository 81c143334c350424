//! Asking for the faces of dice that are rolled at a real table, one at a time.
//!
//! A command is rehearsed with the faces known so far, as far as the first die that is not.

use super::Session;
use crate::{
    ai::Plan,
    dice::Roller,
    rules::{Battle, Command, Die, Edit, Purpose, Refusal, UnitId, Viewer, narration},
};

/// A command, with the faces that have been typed for it.
#[derive(Clone, Debug)]
pub(super) struct PendingCommand {
    pub viewer: Viewer,
    pub plan: Plan,
    pub by_hand: bool,
    pub faces: Vec<(UnitId, i32)>,
}

impl PendingCommand {
    pub fn commands(&self) -> Vec<(Viewer, Command)> {
        let supplies = self.faces.chunk_by(|a, b| a.0 == b.0).map(|run| {
            (
                Viewer::All,
                Command::Edit(Edit::SupplyRolls(
                    run[0].0,
                    run.iter().map(|&(_, face)| face).collect(),
                )),
            )
        });
        supplies.chain([(self.viewer, self.plan.command.clone())]).collect()
    }
}

#[derive(Clone, Debug)]
pub struct DieRequest {
    pending: PendingCommand,
    pub die: Die,
    /// The face that it shows if nobody rolls it.
    by_chance: i32,
    pub purpose: Option<Purpose>,
    /// What has come of the command so far, for an all-seeing viewer.
    pub story: Vec<String>,
}

impl DieRequest {
    /// Whether a person gave the command, and so can think better of it.
    pub fn is_by_hand(&self) -> bool {
        self.pending.by_hand
    }

    /// The faces typed so far.
    pub fn faces(&self) -> impl Iterator<Item = i32> {
        self.pending.faces.iter().map(|&(_, face)| face)
    }
}

impl Session {
    pub fn question(&self) -> Option<&DieRequest> {
        self.question.as_ref()
    }

    /// Gives up the command that waits. Nothing of it has happened.
    pub fn withdraw(&mut self) {
        self.question = None;
    }

    /// Answers the die that is asked for, and those after it. `None` leaves one to chance. A face
    /// that does not fit, or is one too many, undoes all of these.
    pub fn answer_all(&mut self, faces: &[Option<i32>]) -> Result<(), String> {
        let mut pending = self.question.as_ref().ok_or("no die is asked for")?.pending.clone();
        for face in faces {
            let question = self.next_question(&pending).map_err(|refusal| refusal.to_string())?;
            let DieRequest { die, by_chance, .. } =
                question.ok_or("that is more faces than there are dice to roll")?;
            let face = face.unwrap_or(by_chance);
            if !(1..=die.sides).contains(&face) {
                return Err(format!("a d{} has no face {face}", die.sides));
            }
            pending.faces.push((die.unit, face));
        }
        self.pursue(pending).map_err(|refusal| refusal.to_string())
    }

    pub(super) fn pursue(&mut self, pending: PendingCommand) -> Result<(), Refusal> {
        self.question = self.next_question(&pending)?;
        if self.question.is_some() { Ok(()) } else { self.carry_out(&pending) }
    }

    fn next_question(&self, pending: &PendingCommand) -> Result<Option<DieRequest>, Refusal> {
        if self.seats.iter().all(|seat| !seat.real_dice) {
            return Ok(None);
        }
        let (all, now) = (self.view(Viewer::All), self.battle.snapshot());
        let (events, dice) =
            Battle::from_snapshot(now.clone()).rehearse(now, pending.commands())?;
        // A reinforcement that is arriving is in no view yet, and its dice are left to chance.
        let is_real = |die: &Die| {
            all.units.get(die.unit.0).is_some_and(|unit| self.seats[unit.side().0].real_dice)
        };
        Ok(dice.into_iter().find(is_real).map(|die| {
            let (before, after) = events.split_at(die.events_before);
            let purpose = after.iter().find_map(|event| event.purpose_for(die.unit));
            // A typed face draws nothing from the fight's own dice, which would give the same again and again.
            let mut chance = Roller::new(
                self.seed
                    ^ ((self.steps.len() as u64) << 32)
                    ^ ((pending.faces.len() as u64) << 20),
                1,
            );
            let by_chance = chance.roll(0, die.sides);
            DieRequest {
                pending: pending.clone(),
                die,
                by_chance,
                purpose,
                story: before.iter().map(|event| narration::narrate(&all, event)).collect(),
            }
        }))
    }
}
