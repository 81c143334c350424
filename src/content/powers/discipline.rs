//! The Discipline tradition: its six schools, what marks its powers, and what an Adept has.

use serde::{Deserialize, Serialize};

use crate::content::{Library, Power, PowerId, Psi, Rounds, Score};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Discipline {
    Illusion,
    Metabiosis,
    Metareality,
    Telepathy,
    Telekinesis,
    Clairvoyance,
}

impl Discipline {
    pub fn meets_psi_def(self) -> bool {
        matches!(self, Self::Illusion | Self::Telepathy)
    }
}

/// What a discipline's power has in place of a Talent's focus and upkeep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    pub discipline: Discipline,
    pub praxis: bool,
    /// Extra points can go into it, and its formulas read them as `extra`.
    pub increments: bool,
    pub concentration: bool,
    /// With neither this nor concentration, what it leaves stays until it is dissipated.
    pub duration: Option<Rounds>,
    /// Its target does not notice it.
    pub subtle: bool,
}

impl Manifest {
    /// Formulas are worked out for ten Scores, and the first stands for no extra point.
    pub const MOST_EXTRA: u32 = 9;

    /// How long what it leaves lasts, in words.
    pub fn span(self) -> String {
        match (self.concentration, self.duration) {
            (true, Some(duration)) => format!("concentration, up to {duration}"),
            (true, None) => "concentration".into(),
            (false, Some(duration)) => format!("lasts {duration}"),
            (false, None) => "lasts until dissipated".into(),
        }
    }
}

/// An Adept's training. Any other unit has none: no skill, and a limit of 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Training {
    pub psionics: i32,
    pub limit: u32,
    pub disciplines: Vec<Discipline>,
}

impl Training {
    pub const POOL_EACH_LEVEL: i32 = 4;

    pub fn psionics_at(level: i32) -> i32 {
        level + 1
    }

    pub fn limit_at(level: i32) -> u32 {
        3 + (level - 1).unsigned_abs() / 2
    }

    pub fn pool_at(level: i32) -> Psi {
        Psi::points(8 + Self::POOL_EACH_LEVEL * level)
    }

    pub fn disciplines_at(level: i32) -> usize {
        1 + (level - 1).unsigned_abs() as usize / 2
    }

    /// From `level` to the next.
    pub(crate) fn rise(&mut self, level: i32) {
        self.psionics += 1;
        self.limit += Self::limit_at(level + 1) - Self::limit_at(level);
    }

    /// The discipline that must be opened before `power` can be learnt, if one must.
    pub(crate) fn lacks(&self, power: &Power) -> Option<Discipline> {
        power.discipline.filter(|own| !power.praxis && !self.disciplines.contains(own))
    }
}

impl Library {
    /// The fewest points that a use of a power can have in it.
    pub fn least_points(&self, power: PowerId, score: Score) -> u32 {
        let costs = self.power(power).modes.iter().map(|mode| mode.cost.at(score).rounded_up());
        costs.min().unwrap_or(0)
    }
}
