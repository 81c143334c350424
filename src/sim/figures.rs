//! From counts to the figures that are shown.

use std::{cmp::Reverse, collections::BTreeMap, fmt};

use serde::Serialize;

use super::{MeansTally, Tally};
use crate::content::Level;

/// A count out of some fights, with its 95% Wilson interval. All are from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Share {
    pub rate: f64,
    pub low: f64,
    pub high: f64,
}

impl Share {
    pub fn of(count: u64, fights: u64) -> Self {
        const Z: f64 = 1.959_964;
        if fights == 0 {
            return Self { rate: 0.0, low: 0.0, high: 1.0 };
        }
        let (rate, n) = (count as f64 / fights as f64, fights as f64);
        let (middle, spread) = (
            rate + Z * Z / (2.0 * n),
            Z * (rate * (1.0 - rate) / n + Z * Z / (4.0 * n * n)).sqrt(),
        );
        let rounded = |share: f64| (share.clamp(0.0, 1.0) * 10_000.0).round() / 10_000.0;
        Self {
            rate: rounded(rate),
            low: rounded((middle - spread) / (1.0 + Z * Z / n)),
            high: rounded((middle + spread) / (1.0 + Z * Z / n)),
        }
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}% ({:.1} to {:.1})", self.rate * 100.0, self.low * 100.0, self.high * 100.0)
    }
}

/// The least value that at least `percent` of the counts are at or below.
pub fn quantile(counts: &BTreeMap<u32, u64>, percent: u64) -> u32 {
    let (all, mut below) = (counts.values().sum::<u64>(), 0);
    let reaches = |(_, count): &(&u32, &u64)| {
        below += **count;
        below * 100 >= all * percent
    };
    counts.iter().find(reaches).map_or(0, |(&value, _)| value)
}

impl Tally {
    /// A total, for each fight.
    pub fn mean(&self, total: u64) -> f64 {
        total as f64 / self.fights.max(1) as f64
    }

    pub fn share(&self, count: u64) -> Share {
        Share::of(count, self.fights)
    }

    pub fn mean_rounds(&self) -> f64 {
        self.mean(self.rounds.iter().map(|(&rounds, count)| u64::from(rounds) * count).sum())
    }

    /// Those that were used, the most used first.
    pub fn used_means(&self) -> Vec<&MeansTally> {
        let mut used: Vec<&MeansTally> = self.means.iter().filter(|means| means.uses > 0).collect();
        used.sort_by_key(|means| Reverse(means.uses));
        used
    }

    /// Fights worth a look, each with what it shows and its seed.
    pub fn examples(&self, level: &Level) -> Vec<(String, u64)> {
        let names = level.sides.iter().map(|side| format!("{side} wins")).chain(["a draw".into()]);
        let firsts = names.zip(&self.first_seeds).filter_map(|(name, seed)| Some((name, (*seed)?)));
        firsts
            .chain(
                self.longest
                    .map(|(rounds, Reverse(seed))| (format!("the longest, {rounds} rounds"), seed)),
            )
            .collect()
    }
}

impl MeansTally {
    /// A total, for each use.
    pub fn each(&self, total: u64) -> f64 {
        total as f64 / self.uses.max(1) as f64
    }
}
