//! Following the events of one fight, and crediting each to what caused it.

use std::cmp::Reverse;

use super::{
    blame::Blame,
    magnify::Magnified,
    tally::{MeansTally, Tally, UnitTally},
};
use crate::{
    content::{Condition, Effect, Level, PowerId, Psi, Sheet, SideId, UnitId},
    grid::Cell,
    rules::{Event, Fate, Modifier, Outcome, Purpose, View, Why},
};

/// One unit in the fight in hand.
#[derive(Clone, Copy)]
struct TrackedUnit {
    at: Cell,
    hp: i32,
    /// What it last used, as a place among the tally's means.
    means: Option<usize>,
    counted: UnitTally,
}

/// Counts one fight at a time, so that one that is cut short counts for nothing.
pub(super) struct FightCounter<'l> {
    level: &'l Level,
    units: Vec<TrackedUnit>,
    means: Vec<MeansTally>,
    /// Those of `means` that have anything in them.
    touched: Vec<usize>,
    falls: Vec<(Cell, SideId)>,
    turns: u64,
    /// What is acting now, and a lasting power that has been set off in the middle of that.
    acting: Option<usize>,
    triggered: Option<PowerId>,
    magnified: Option<Magnified>,
    blame: Blame<'l>,
}

impl<'l> FightCounter<'l> {
    pub fn new(level: &'l Level) -> Self {
        Self {
            level,
            units: Vec::new(),
            means: Tally::new(level).means,
            touched: Vec::new(),
            falls: Vec::new(),
            turns: 0,
            acting: None,
            triggered: None,
            magnified: None,
            blame: Blame::new(level),
        }
    }

    pub fn begin(&mut self) {
        let track = |sheet: &Sheet| TrackedUnit {
            at: sheet.at,
            hp: sheet.hp - sheet.hurt,
            means: None,
            counted: UnitTally::default(),
        };
        (self.units, self.turns) = (self.level.units.iter().map(track).collect(), 0);
        self.blame.begin();
    }

    fn count(&mut self, means: Option<usize>, change: impl FnOnce(&mut MeansTally)) {
        if let Some(means) = means {
            self.touched.push(means);
            change(&mut self.means[means]);
        }
    }

    fn note_use(&mut self, unit: UnitId, means: Option<usize>) {
        (self.units[unit.0].means, self.acting, self.triggered) = (means, means, None);
        // Another's reaction comes in the middle of a use, and does not end it.
        self.magnified.take_if(|magnified| magnified.unit == unit);
        self.count(means, |means| means.uses += 1);
    }

    fn note_magnifying(&mut self) {
        if let Some(magnified) = &mut self.magnified
            && !std::mem::replace(&mut magnified.is_counted, true)
        {
            let skill = magnified.skill.0;
            self.count(Some(skill), |means| means.uses += 1);
        }
    }

    fn note_payment(&mut self, unit: UnitId, power: PowerId, psi: Psi) {
        let halves = |psi: Psi| u64::from(psi.halves().max(0).unsigned_abs());
        self.units[unit.0].counted.half_points += halves(psi);
        let magnified =
            self.magnified.filter(|magnified| magnified.unit == unit && psi > magnified.own_cost);
        if let Some(magnified) = magnified {
            self.note_magnifying();
            self.count(Some(magnified.skill.0), |means| {
                means.half_points += halves(psi - magnified.own_cost)
            });
        }
        self.count(Some(power.0), |means| {
            means.half_points += halves(magnified.map_or(psi, |magnified| magnified.own_cost))
        });
    }

    /// A barrier is left out, since it tells of what it soaks by itself.
    fn note_protection(&mut self, reductions: &[Modifier]) {
        for &Modifier { why, amount } in reductions {
            if let Why::Power(power) = why
                && self
                    .level
                    .library
                    .power(power)
                    .modes
                    .iter()
                    .any(|mode| matches!(mode.lasting(), Some(Effect::Attach { .. })))
            {
                self.count(Some(power.0), |means| {
                    means.spared += u64::from(amount.min(0).unsigned_abs())
                });
            }
        }
    }

    fn note_damage(&mut self, unit: UnitId, by: UnitId, hp: i32) {
        let powers = &self.level.units[by.0].powers;
        let own = self.triggered.filter(|&power| powers.score(power).is_some());
        self.acting = own.map(|power| power.0).or(self.units[by.0].means);
        self.note_loss(unit, by, hp);
    }

    /// It counts for what is acting.
    fn note_loss(&mut self, unit: UnitId, by: UnitId, hp: i32) {
        let sheets = &self.level.units;
        let lost =
            u64::from((std::mem::replace(&mut self.units[unit.0].hp, hp) - hp).unsigned_abs());
        let is_friendly = sheets[by.0].side == sheets[unit.0].side;
        self.units[unit.0].counted.taken += lost;
        self.units[by.0].counted.dealt += if is_friendly { 0 } else { lost };
        let magnified =
            self.magnified.filter(|magnified| magnified.unit == by && self.triggered.is_none());
        let part = magnified.map_or(0, |magnified| magnified.part_of(lost));
        for (means, lost) in
            [(self.acting, lost - part), (magnified.map(|magnified| magnified.skill.0), part)]
        {
            self.count(means, |means| {
                *if is_friendly { &mut means.friendly_damage } else { &mut means.damage } += lost
            });
        }
    }

    pub fn note(&mut self, events: &[Event]) {
        let (level, powers) = (self.level, self.level.library.powers().len());
        for event in events {
            self.blame.note(event);
            match *event {
                Event::TurnBegan { unit } => {
                    (self.turns, self.units[unit.0].means, self.acting, self.triggered) =
                        (self.turns + 1, None, None, None);
                    self.magnified = None;
                }
                Event::Used { unit, power, mode, .. } => {
                    self.note_use(unit, Some(power.0));
                    self.magnified = Magnified::of(level, unit, power, mode).or(self.magnified);
                }
                Event::Rolled { purpose: Purpose::Damage, ref roll } => {
                    let own =
                        self.magnified.as_mut().filter(|magnified| magnified.unit == roll.unit);
                    if own.is_some_and(|magnified| magnified.note_roll(roll)) {
                        self.note_magnifying();
                    }
                }
                Event::UsedItem { unit, thing, .. } => {
                    self.note_use(unit, level.things[thing.0].gear.map(|gear| powers + gear))
                }
                Event::Attacked { unit, ref weapon, .. } => {
                    self.note_use(unit, self.means.iter().rposition(|means| means.name == *weapon))
                }
                Event::Triggered { power, .. } => {
                    (self.acting, self.triggered) = (Some(power.0), Some(power))
                }
                Event::Collided { .. } => (self.triggered, self.magnified) = (None, None),
                Event::Moved { unit, ref path, .. } => {
                    self.units[unit.0].at = path.last().copied().unwrap_or(self.units[unit.0].at)
                }
                Event::Damaged { unit, by, hp, ref reductions, ref absorbed, .. } => {
                    self.note_damage(unit, by, hp);
                    self.note_protection(reductions);
                    for &(power, amount) in absorbed {
                        self.count(Some(power.0), |means| {
                            means.spared += u64::from(amount.unsigned_abs())
                        });
                    }
                }
                Event::Bled { unit, condition, hp, .. } => {
                    let source = self.blame.source_of(unit, condition);
                    (self.acting, self.triggered) = (source.map(|(_, means)| means), None);
                    self.note_loss(unit, source.map_or(unit, |(by, _)| by), hp);
                }
                Event::Healed { unit, amount, hp } => {
                    self.units[unit.0].hp = hp;
                    self.count(self.acting, |means| {
                        means.spared += u64::from(amount.unsigned_abs())
                    });
                }
                Event::Soaked { power, amount, .. } => self
                    .count(Some(power.0), |means| means.spared += u64::from(amount.unsigned_abs())),
                Event::Paid { unit, power, psi, .. } => self.note_payment(unit, power, psi),
                Event::Opposed { unit, psi, .. } => {
                    self.units[unit.0].counted.half_points += u64::from(psi.halves().unsigned_abs())
                }
                Event::Afflicted { .. } => self.count(self.acting, |means| means.conditions += 1),
                Event::Sustained { unit, power, target: Some(target), .. }
                    if level.units[unit.0].side != level.units[target.0].side =>
                {
                    self.count(Some(power.0), |means| means.conditions += 1)
                }
                Event::Downed { unit, fate } if fate != Fate::Escaped => {
                    self.falls.push((self.units[unit.0].at, level.units[unit.0].side));
                    self.count(self.acting, |means| means.downs += 1);
                }
                _ => {}
            }
        }
    }

    /// `view` is of the fight that has ended.
    pub fn add_to(&mut self, tally: &mut Tally, view: &View, seed: u64) {
        let winner = if let Some(Outcome::Victory(side)) = view.turn.outcome {
            side.0
        } else {
            tally.wins.len()
        };
        *tally.wins.get_mut(winner).unwrap_or(&mut tally.draws) += 1;
        tally.first_seeds[winner] = tally.first_seeds[winner].into_iter().chain([seed]).min();
        // A draw is called as the round after the last begins.
        let rounds = view.turn.round.min(view.scenario.max_rounds);
        *tally.rounds.entry(rounds).or_default() += 1;
        tally.out_of_rounds +=
            u64::from(view.turn.outcome == Some(Outcome::Draw) && view.turn.round > rounds);
        (tally.fights, tally.turns, tally.longest) = (
            tally.fights + 1,
            tally.turns + self.turns,
            tally.longest.max(Some((rounds, Reverse(seed)))),
        );
        for ((total, track), unit) in tally.units.iter_mut().zip(&self.units).zip(&view.units) {
            total.add(&UnitTally { survived: (!unit.is(Condition::DOWN)).into(), ..track.counted });
        }
        for means in self.touched.drain(..) {
            tally.means[means].drain(&mut self.means[means]);
        }
        for place in self.falls.drain(..) {
            *tally.falls.entry(place).or_default() += 1;
        }
    }
}
