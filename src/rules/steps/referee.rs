//! What most systems need: dice to roll, a log to write, and steps to queue.

use bevy::ecs::system::SystemInput;
use serde::{Deserialize, Serialize};

use super::{
    features::ActiveFeatures,
    forks::{Forks, UNROLLED},
    table::Steps,
};
use crate::{
    content::{SideId, UnitId},
    dice::{Bias, Dice},
    rules::{
        combat::bonus::Bonus,
        events::{
            event::Event,
            log::{Die, Log},
            roll::{Purpose, Roll, Why},
        },
        state::{Turn, UnitDice},
        steps::table::Step,
    },
};

/// A d20 as it fell, before anything is added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct D20 {
    pub unit: UnitId,
    pub face: i32,
    dropped: Option<i32>,
}

impl D20 {
    pub fn plus(self, bonus: Bonus) -> Roll {
        let total = self.face + bonus.total();
        Roll {
            unit: self.unit,
            dice: vec![(20, self.face)],
            dropped: self.dropped,
            modifiers: bonus.0,
            total,
        }
    }
}

impl Roll {
    /// A number that stands in place of a roll, such as a force.
    pub(crate) fn fixed(unit: UnitId, bonus: Bonus) -> Self {
        Self { unit, dice: Vec::new(), dropped: None, total: bonus.total(), modifiers: bonus.0 }
    }
}

/// It is lent to each system as its input, which costs less than fetching it from the world.
pub struct Referee {
    pub dice: UnitDice,
    pub log: Log,
    pub steps: Steps,
    pub features: ActiveFeatures,
    /// An offer has yet to be answered.
    pub is_waiting: bool,
    /// The side that commands each unit.
    pub teams: Vec<SideId>,
    /// Whether each unit is down or has escaped.
    pub is_out: Vec<bool>,
    /// In a dry run, these decide every roll in place of the dice.
    pub forks: Option<Forks>,
}

/// A system's input: what its step holds, and the referee.
pub struct StepInput<'r, T = ()>(pub T, pub &'r mut Referee);

impl<T: 'static> SystemInput for StepInput<'_, T> {
    type Param<'i> = StepInput<'i, T>;
    type Inner<'i> = (T, &'i mut Referee);

    fn wrap((input, referee): Self::Inner<'_>) -> StepInput<'_, T> {
        StepInput(input, referee)
    }
}

impl Referee {
    pub fn new(dice: UnitDice, steps: Steps, turn: &Turn) -> Self {
        Self {
            dice,
            steps,
            is_waiting: turn.offer.is_some(),
            log: Log::default(),
            features: ActiveFeatures::default(),
            teams: Vec::new(),
            is_out: Vec::new(),
            forks: None,
        }
    }

    #[inline]
    pub fn log(&mut self, event: Event) {
        self.log.events.push(event);
    }

    #[inline]
    pub fn next(&mut self, steps: impl IntoIterator<Item = Step, IntoIter: DoubleEndedIterator>) {
        self.steps.next(steps);
    }

    #[inline]
    pub fn first(&mut self, step: Step) {
        self.steps.next([step]);
    }

    /// The next step that can run.
    #[inline]
    pub fn pop_step(&mut self) -> Option<Step> {
        if self.is_waiting {
            self.steps.pop_answer()
        } else {
            self.steps.pop_if(&self.features, |_| true)
        }
    }

    /// Forgets every step that is waiting.
    pub fn stop(&mut self) {
        self.steps = Steps::default();
    }

    fn die(&mut self, unit: UnitId, sides: i32, place: usize, disadvantage: bool) -> i32 {
        if self.forks.is_some() {
            return UNROLLED;
        }
        if let Log { events, dice: Some(dice), .. } = &mut self.log
            && self.dice.0.is_open(unit.0)
        {
            dice.push(Die { unit, sides, place, disadvantage, events_before: events.len() });
        }
        self.dice.roll(unit, sides)
    }

    /// A d20 that may serve for several tests.
    pub fn d20(&mut self, unit: UnitId, disadvantage: bool) -> D20 {
        if let Some(forks) = &mut self.forks {
            let face = forks.shared_d20(disadvantage);
            return D20 { unit, face, dropped: disadvantage.then_some(face) };
        }
        let first = self.die(unit, 20, 0, disadvantage);
        match disadvantage.then(|| self.die(unit, 20, 1, true)) {
            Some(second) => D20 { unit, face: first.min(second), dropped: Some(first.max(second)) },
            None => D20 { unit, face: first, dropped: None },
        }
    }

    /// A d20 for one test.
    fn single_d20(&mut self, unit: UnitId, bonus: Bonus) -> Roll {
        D20 { unit, face: self.die(unit, 20, 0, false), dropped: None }.plus(bonus)
    }

    /// At a disadvantage, the lowest two of three. They serve for one test.
    pub fn two_d12(&mut self, unit: UnitId, disadvantage: bool, bonus: Bonus) -> Roll {
        let mut dice: Vec<(i32, i32)> = (0..2 + usize::from(disadvantage))
            .map(|place| (12, self.die(unit, 12, place, disadvantage)))
            .collect();
        let highest = (0..dice.len()).max_by_key(|&place| dice[place]).filter(|_| disadvantage);
        let dropped = highest.map(|place| dice.remove(place).1);
        let total = dice.iter().map(|&(_, face)| face).sum::<i32>() + bonus.total();
        Roll { unit, dice, dropped, modifiers: bonus.0, total }
    }

    /// Rolls the dice of an amount. Its fixed part must be in `bonus`.
    pub fn amount(&mut self, purpose: Purpose, unit: UnitId, dice: &Dice, bonus: Bonus) -> i32 {
        let faces: Vec<(i32, i32)> = dice
            .each_die()
            .enumerate()
            .map(|(place, sides)| (sides, self.die(unit, sides, place, false)))
            .collect();
        let rolled = match &mut self.forks {
            Some(forks) => forks.total(dice),
            None => faces.iter().map(|&(_, face)| face).sum(),
        };
        let total = (rolled + bonus.total()).max(0);
        self.log(Event::Rolled {
            purpose,
            roll: Roll { unit, dice: faces, dropped: None, modifiers: bonus.0, total },
        });
        total
    }

    /// Rolls an amount to which nothing is added but its own fixed part.
    pub fn roll_dice(&mut self, purpose: Purpose, unit: UnitId, dice: &Dice) -> i32 {
        self.amount(purpose, unit, dice, Bonus::default().with(Why::Base, dice.bonus))
    }

    pub fn check(&mut self, purpose: Purpose, unit: UnitId, bonus: Bonus, dc: i32) -> bool {
        let roll = self.single_d20(unit, bonus);
        self.check_roll(purpose, roll, dc)
    }

    /// Whether `roll` is at least `other`. Every test comes down to this, so that a dry run can follow both answers.
    pub fn meets(&mut self, roll: &Roll, other: &Roll) -> bool {
        match &mut self.forks {
            Some(forks) => forks.meets(roll, other),
            None => roll.total >= other.total,
        }
    }

    pub fn meets_dc(&mut self, roll: &Roll, dc: i32) -> bool {
        self.meets(roll, &Roll { total: dc, ..Roll::fixed(roll.unit, Bonus::default()) })
    }

    /// Whether a roll that is already made meets a DC.
    pub fn check_roll(&mut self, purpose: Purpose, roll: Roll, dc: i32) -> bool {
        let passed = self.meets_dc(&roll, dc);
        self.log(Event::Check { purpose, roll, dc, passed });
        passed
    }

    /// Whether `roll` beats the resisting unit's, which wins ties.
    pub fn contest(
        &mut self,
        purpose: Purpose,
        roll: Roll,
        resister: UnitId,
        bonus: Bonus,
    ) -> bool {
        let against = self.single_d20(resister, bonus);
        let won = !self.meets(&against, &roll);
        self.log(Event::Contest { purpose, roll, against, won });
        won
    }
}

pub(crate) fn load_dice(StepInput((unit, bias), referee): StepInput<(UnitId, Bias)>) {
    referee.dice.0.set_bias(unit.0, bias);
}

pub(crate) fn supply_rolls(StepInput((unit, faces), referee): StepInput<(UnitId, Vec<i32>)>) {
    referee.dice.0.supply(unit.0, &faces);
}
