//! Counting what happens. All is in whole numbers, so the order in which fights are added makes no difference.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    mem::take,
};

use super::blame::Blame;
use crate::{
    content::{Condition, Level, PowerId, Sheet, SideId, Weapon},
    grid::Cell,
    rules::{Event, Fate, Outcome, UnitId, View},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UnitTally {
    /// Standing at the end, or escaped.
    pub survived: u64,
    /// To other sides. No blow counts for more than the HP that it took.
    pub dealt: u64,
    pub taken: u64,
    pub half_points: u64,
}

/// What came of a power, an item or the weapons of one name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MeansTally {
    pub name: String,
    /// That of a power.
    pub id: Option<String>,
    pub uses: u64,
    pub half_points: u64,
    /// To other sides, and to its user's own.
    pub damage: u64,
    pub friendly_damage: u64,
    pub downs: u64,
    pub conditions: u64,
    /// Healed, or soaked by a barrier.
    pub spared: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub fights: u64,
    /// For each side.
    pub wins: Vec<u64>,
    pub draws: u64,
    /// The draws that were called because the level's `max_rounds` had passed.
    pub out_of_rounds: u64,
    /// Of standing units.
    pub turns: u64,
    /// How many fights lasted so many rounds.
    pub rounds: BTreeMap<u32, u64>,
    pub units: Vec<UnitTally>,
    /// The library's powers, then its gear, then the weapons.
    pub means: Vec<MeansTally>,
    /// How many units of a side went down in a cell.
    pub falls: BTreeMap<(Cell, SideId), u64>,
    /// The lowest seed that each side wins, and then that is drawn.
    pub first_seeds: Vec<Option<u64>>,
    pub longest: Option<(u32, Reverse<u64>)>,
}

impl UnitTally {
    fn add(&mut self, other: &Self) {
        self.survived += other.survived;
        self.dealt += other.dealt;
        self.taken += other.taken;
        self.half_points += other.half_points;
    }
}

impl MeansTally {
    /// Adds what `other` has counted, and leaves that empty.
    fn drain(&mut self, other: &mut Self) {
        self.uses += take(&mut other.uses);
        self.half_points += take(&mut other.half_points);
        self.damage += take(&mut other.damage);
        self.friendly_damage += take(&mut other.friendly_damage);
        self.downs += take(&mut other.downs);
        self.conditions += take(&mut other.conditions);
        self.spared += take(&mut other.spared);
    }
}

impl Tally {
    pub fn new(level: &Level) -> Self {
        let library = &level.library;
        let weapons: BTreeSet<String> = level
            .units
            .iter()
            .filter_map(|unit| unit.weapon.clone())
            .chain([Weapon::fists(&library.house)])
            .map(|weapon| weapon.name)
            .collect();
        let powers =
            library.powers().iter().map(|power| (power.name.clone(), Some(power.id.clone())));
        let mundane = library
            .gear
            .iter()
            .map(|gear| gear.name.clone())
            .chain(weapons)
            .map(|name| (name, None));
        Self {
            fights: 0,
            wins: vec![0; level.sides.len()],
            draws: 0,
            out_of_rounds: 0,
            turns: 0,
            rounds: BTreeMap::new(),
            units: vec![UnitTally::default(); level.units.len()],
            means: powers
                .chain(mundane)
                .map(|(name, id)| MeansTally { name, id, ..MeansTally::default() })
                .collect(),
            falls: BTreeMap::new(),
            first_seeds: vec![None; level.sides.len() + 1],
            longest: None,
        }
    }

    pub(super) fn merged(mut self, mut other: Self) -> Self {
        self.fights += other.fights;
        self.draws += other.draws;
        self.out_of_rounds += other.out_of_rounds;
        self.turns += other.turns;
        self.longest = self.longest.max(other.longest);
        for (wins, more) in self.wins.iter_mut().zip(other.wins) {
            *wins += more;
        }
        for (unit, more) in self.units.iter_mut().zip(&other.units) {
            unit.add(more);
        }
        for (means, more) in self.means.iter_mut().zip(&mut other.means) {
            means.drain(more);
        }
        for (first, seed) in self.first_seeds.iter_mut().zip(other.first_seeds) {
            *first = first.iter().copied().chain(seed).min();
        }
        for (rounds, more) in other.rounds {
            *self.rounds.entry(rounds).or_default() += more;
        }
        for (place, more) in other.falls {
            *self.falls.entry(place).or_default() += more;
        }
        self
    }
}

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
        self.count(means, |means| means.uses += 1);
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
        self.count(self.acting, |means| {
            *if is_friendly { &mut means.friendly_damage } else { &mut means.damage } += lost
        });
    }

    pub fn note(&mut self, events: &[Event]) {
        let (level, powers) = (self.level, self.level.library.powers().len());
        for event in events {
            self.blame.note(event);
            match *event {
                Event::TurnBegan { unit } => {
                    (self.turns, self.units[unit.0].means, self.acting, self.triggered) =
                        (self.turns + 1, None, None, None)
                }
                Event::Used { unit, power, .. } => self.note_use(unit, Some(power.0)),
                Event::UsedItem { unit, thing, .. } => {
                    self.note_use(unit, level.things[thing.0].gear.map(|gear| powers + gear))
                }
                Event::Attacked { unit, ref weapon, .. } => {
                    self.note_use(unit, self.means.iter().rposition(|means| means.name == *weapon))
                }
                Event::Triggered { power, .. } => {
                    (self.acting, self.triggered) = (Some(power.0), Some(power))
                }
                Event::Collided { .. } => self.triggered = None,
                Event::Moved { unit, ref path, .. } => {
                    self.units[unit.0].at = path.last().copied().unwrap_or(self.units[unit.0].at)
                }
                Event::Damaged { unit, by, hp, .. } => self.note_damage(unit, by, hp),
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
                Event::Paid { unit, power, psi, .. } => {
                    self.units[unit.0].counted.half_points +=
                        u64::from(psi.halves().unsigned_abs());
                    self.count(Some(power.0), |means| {
                        means.half_points += u64::from(psi.halves().unsigned_abs())
                    });
                }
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
