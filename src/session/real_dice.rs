//! Asking for the dice that are rolled at a real table, one roll at a time.
//!
//! A command is rehearsed with the faces known so far, as far as the first die that is not.

use super::{Seat, Session};
use crate::{
    ai::Plan,
    content::Sheet,
    dice::{Dice, Group, Roller},
    rules::{Battle, Command, Die, Edit, Event, Overrule, Purpose, Refusal, UnitId, Viewer},
    storage::LevelFile,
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

/// One roll, such as 2d12, that a command waits for.
#[derive(Clone, Debug)]
pub struct DiceRequest {
    pending: PendingCommand,
    pub unit: UnitId,
    pub dice: Dice,
    /// The highest of them is dropped.
    pub disadvantage: bool,
    /// What has come of the command so far, for an all-seeing viewer.
    pub(super) before: Vec<Event>,
    /// How the rehearsal went on. Its dice are not those that will fall, and must not be shown.
    pub(super) after: Vec<Event>,
}

impl DiceRequest {
    /// Whether a person gave the command, and so can think better of it.
    pub fn is_by_hand(&self) -> bool {
        self.pending.by_hand
    }

    pub fn command(&self) -> &Command {
        &self.pending.plan.command
    }

    /// Whether one number can stand for several dice.
    pub fn takes_a_total(&self) -> bool {
        self.dice.each_die().count() > 1 && !self.disadvantage
    }

    /// Takes this roll's faces from the front of `numbers`. One number alone is their total, and is shared out evenly.
    fn take_faces(&self, numbers: &mut &[i32]) -> Result<Vec<i32>, String> {
        let (dice, sides) = (&self.dice, Vec::from_iter(self.dice.each_die()));
        if let [total] = **numbers
            && self.takes_a_total()
        {
            if !(dice.least()..=dice.most()).contains(&total) {
                return Err(format!("{dice} cannot come to {total}"));
            }
            let mut faces = vec![1; sides.len()];
            let pips = (2..).flat_map(|face| {
                sides.iter().enumerate().filter(move |&(_, &sides)| face <= sides)
            });
            for (die, _) in pips.take((total - dice.least()) as usize) {
                faces[die] += 1;
            }
            *numbers = &[];
            return Ok(faces);
        }
        let faces = numbers
            .split_off(..sides.len())
            .ok_or_else(|| format!("{dice} needs {} faces", sides.len()))?;
        match faces.iter().zip(sides).find(|&(face, sides)| !(1..=sides).contains(face)) {
            Some((face, sides)) => Err(format!("a d{sides} has no face {face}")),
            None => Ok(faces.to_vec()),
        }
    }
}

impl Session {
    pub fn question(&self) -> Option<&DiceRequest> {
        self.question.as_ref()
    }

    /// Gives up the command that waits. Nothing of it has happened.
    pub fn withdraw(&mut self) {
        self.question = None;
    }

    /// Starts a fight, and asks for the initiative of the units that have real dice, unless the order is fixed.
    pub fn start_seated(file: &LevelFile, seed: u64, seats: Vec<Seat>) -> Result<Self, Refusal> {
        let is_asked = |sheet: &Sheet| seats[sheet.side.0].real_dice && file.level.order.is_none();
        let units = file.level.units.iter().enumerate().filter(|(_, sheet)| is_asked(sheet));
        let units = Vec::from_iter(units.map(|(place, _)| UnitId(place)));
        // The rules cannot start without an order. What they roll for these units is replaced, and so is not told.
        let mut session = Self::start_telling(file, seed, |event| match event {
            Event::Rolled { purpose: Purpose::Initiative, roll } => !units.contains(&roll.unit),
            Event::TurnBegan { .. } => units.is_empty(),
            _ => true,
        });
        session.seats = seats;
        if !units.is_empty() {
            let ask = Command::Edit(Edit::Overrule(Overrule::RollInitiative(units)));
            session.give(Viewer::All, ask, true)?;
        }
        Ok(session)
    }

    /// Answers the roll that is asked for, and with more numbers those after it. None leaves it to chance.
    /// A number that does not fit, or is one too many, undoes all of these.
    pub fn answer(&mut self, mut numbers: &[i32]) -> Result<(), String> {
        let mut question = self.question.clone().ok_or("no die is asked for")?;
        loop {
            let faces = match numbers {
                [] => self.by_chance(&question),
                _ => question.take_faces(&mut numbers)?,
            };
            let (unit, mut pending) = (question.unit, question.pending);
            pending.faces.extend(faces.into_iter().map(|face| (unit, face)));
            if numbers.is_empty() {
                return self.carry_out_or_ask(pending).map_err(|refusal| refusal.to_string());
            }
            question = self
                .next_question(&pending)
                .map_err(|refusal| refusal.to_string())?
                .ok_or("that is more faces than there are dice to roll")?;
        }
    }

    /// Not from the fight's own dice: supplied faces do not advance those, so each roll would be the same.
    fn by_chance(&self, DiceRequest { dice, pending, .. }: &DiceRequest) -> Vec<i32> {
        let (steps, faces) = (self.moments[self.now].steps as u64, pending.faces.len() as u64);
        let mut roller = Roller::new(self.seed ^ (steps << 32) ^ (faces << 20), 1);
        dice.each_die().map(|sides| roller.roll(0, sides)).collect()
    }

    pub(super) fn carry_out_or_ask(&mut self, pending: PendingCommand) -> Result<(), Refusal> {
        self.question = self.next_question(&pending)?;
        if self.question.is_some() { Ok(()) } else { self.carry_out(&pending) }
    }

    fn next_question(&self, pending: &PendingCommand) -> Result<Option<DiceRequest>, Refusal> {
        if self.seats.iter().all(|seat| !seat.real_dice) {
            return Ok(None);
        }
        let (all, now) = (self.view(Viewer::All), self.battle.snapshot());
        let (mut before, dice) =
            Battle::from_snapshot(now.clone()).rehearse(now, pending.commands())?;
        // A reinforcement that is arriving is in no view yet, and its dice are left to chance.
        let is_real = |die: &Die| {
            all.units.get(die.unit.0).is_some_and(|unit| self.seats[unit.side().0].real_dice)
        };
        let mut rolls = dice.chunk_by(|die, next| next.unit == die.unit && next.place > 0);
        Ok(rolls.find(|roll| is_real(&roll[0])).map(|roll| {
            let groups = roll
                .chunk_by(|die, next| die.sides == next.sides)
                .map(|alike| Group { count: alike.len() as i32, sides: alike[0].sides });
            let Die { unit, disadvantage, events_before, .. } = roll[0];
            DiceRequest {
                pending: pending.clone(),
                unit,
                dice: Dice { groups: groups.collect(), bonus: 0 },
                disadvantage,
                after: before.split_off(events_before),
                before,
            }
        }))
    }
}
