//! Psi points, weights and spans of time.

use std::{
    fmt,
    ops::{Add, Sub},
};

use serde::{Deserialize, Serialize};

use super::formula::{self, Fraction};

/// An amount of psi, in half points.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(try_from = "f64", into = "f64")]
pub struct Psi(i32);

impl Psi {
    pub const ZERO: Self = Self(0);
    const MOST: i32 = 100_000;
    const RULE: &str = "psi comes in whole or half points, from 0 to 100000";

    pub const fn points(points: i32) -> Self {
        Self(points * 2)
    }

    pub const fn whole(points: u32) -> Self {
        Self::points(points.cast_signed())
    }

    pub const fn rounded_up(self) -> u32 {
        self.0.unsigned_abs().div_ceil(2)
    }

    pub const fn halves(self) -> i32 {
        self.0
    }

    pub(crate) fn from_fraction(points: Fraction) -> Result<Self, String> {
        let halves = points.numerator * 2;
        i32::try_from(halves / points.denominator)
            .ok()
            .filter(|whole| {
                halves % points.denominator == 0 && (0..=Self::MOST * 2).contains(whole)
            })
            .map(Self)
            .ok_or_else(|| Self::RULE.into())
    }
}

impl Add for Psi {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Psi {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl TryFrom<f64> for Psi {
    type Error = &'static str;

    fn try_from(points: f64) -> Result<Self, Self::Error> {
        let halves = points * 2.0;
        let fits = halves.fract() == 0.0 && (0.0..=f64::from(Self::MOST)).contains(&points);
        fits.then_some(Self(halves as i32)).ok_or(Self::RULE)
    }
}

impl From<Psi> for f64 {
    fn from(psi: Psi) -> Self {
        Self::from(psi.0) / 2.0
    }
}

impl fmt::Display for Psi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", f64::from(*self))
    }
}

/// A weight in hundredths of a pound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "WrittenWeight", into = "String")]
pub struct Weight(i64);

#[derive(Deserialize)]
#[serde(untagged, expecting = "a weight, such as \"170 lb\"")]
enum WrittenWeight {
    Pounds(f64),
    Text(String),
}

impl Weight {
    pub const fn pounds(pounds: i64) -> Self {
        Self(pounds * 100)
    }

    /// How many whole times `other` goes into it.
    pub fn count_of(self, other: Self) -> i64 {
        self.0 / other.0
    }

    /// Reads a formula that ends in its unit.
    pub(crate) fn from_formula(text: &str, score: Option<i32>) -> Result<Self, String> {
        let text = text.trim();
        let amount = text.trim_end_matches(char::is_alphabetic);
        let hundred_thousandths = match text[amount.len()..].to_lowercase().as_str() {
            "lb" | "lbs" | "pound" | "pounds" => 100_000,
            "kg" => 220_462,
            _ => return Err("a weight ends in its unit, lb or kg, as in \"170 lb\"".into()),
        };
        let amount = formula::evaluate(amount, score)?.number()?;
        let weight = i128::from(amount.numerator) * hundred_thousandths
            / (i128::from(amount.denominator) * 1000);
        i64::try_from(weight)
            .ok()
            .filter(|weight| (0..=100_000_000_000).contains(weight))
            .map(Self)
            .ok_or_else(|| "a weight must be from 0 to 1000000000 lb".into())
    }
}

impl TryFrom<WrittenWeight> for Weight {
    type Error = String;

    fn try_from(written: WrittenWeight) -> Result<Self, String> {
        match written {
            WrittenWeight::Pounds(pounds) => Self::from_formula(&format!("{pounds} lb"), None),
            WrittenWeight::Text(text) => Self::from_formula(&text, None),
        }
    }
}

impl std::str::FromStr for Weight {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::from_formula(text, None)
    }
}

impl From<Weight> for String {
    fn from(weight: Weight) -> Self {
        weight.to_string()
    }
}

impl fmt::Display for Weight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} lb", self.0 as f64 / 100.0)
    }
}

impl std::iter::Sum for Weight {
    fn sum<I: Iterator<Item = Self>>(weights: I) -> Self {
        Self(weights.map(|weight| weight.0).sum())
    }
}

/// A span of time, in rounds of five seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Rounds(pub u32);

impl Rounds {
    pub const SECONDS_EACH: u32 = 5;
    pub const MINUTE: Self = Self(12);
    pub const HOUR: Self = Self(60 * Self::MINUTE.0);
    pub const DAY: Self = Self(24 * Self::HOUR.0);
}

impl TryFrom<String> for Rounds {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let amount = text.trim().trim_end_matches(char::is_alphabetic);
        let unit = match text.trim()[amount.len()..].to_lowercase().trim_end_matches('s') {
            "round" => Self(1),
            "min" | "minute" => Self::MINUTE,
            "h" | "hr" | "hour" => Self::HOUR,
            "d" | "day" => Self::DAY,
            _ => {
                return Err(
                    "a time ends in its unit, one of rounds, min, h and days, as in \"15 min\""
                        .into(),
                );
            }
        };
        let amount = formula::evaluate(amount, None)?.number()?;
        let rounds = u32::try_from(amount.numerator * i64::from(unit.0) / amount.denominator).ok();
        rounds
            .filter(|&rounds| rounds <= 30 * Self::DAY.0)
            .map(Self)
            .ok_or_else(|| "a time must be from 0 to 30 days".into())
    }
}

impl From<Rounds> for String {
    fn from(rounds: Rounds) -> Self {
        rounds.to_string()
    }
}

impl fmt::Display for Rounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            1 => f.write_str("1 round"),
            rounds @ 1.. if rounds.is_multiple_of(Self::HOUR.0) => {
                write!(f, "{} h", rounds / Self::HOUR.0)
            }
            rounds @ 1.. if rounds.is_multiple_of(Self::MINUTE.0) => {
                write!(f, "{} min", rounds / Self::MINUTE.0)
            }
            rounds => write!(f, "{rounds} rounds"),
        }
    }
}
