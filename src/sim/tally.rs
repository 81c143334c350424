//! What has happened in many fights. All is in whole numbers, so the order in which fights are added makes no difference.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    mem::take,
};

use serde::{Deserialize, Serialize};

use crate::{
    content::{Level, SideId, Weapon},
    grid::Cell,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitTally {
    /// Standing at the end, or escaped.
    pub survived: u64,
    /// To other sides. No blow counts for more than the HP that it took.
    pub dealt: u64,
    pub taken: u64,
    pub half_points: u64,
}

/// What came of a power, an item or the weapons of one name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
    /// Healed, or stopped by a barrier, armor, a resistance or temporary HP.
    pub spared: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    pub(super) fn add(&mut self, other: &Self) {
        self.survived += other.survived;
        self.dealt += other.dealt;
        self.taken += other.taken;
        self.half_points += other.half_points;
    }
}

impl MeansTally {
    /// Adds what `other` has counted, and leaves that empty.
    pub(super) fn drain(&mut self, other: &mut Self) {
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
            .flat_map(|unit| unit.phases.iter().map(|phase| &phase.form).chain([unit]))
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
