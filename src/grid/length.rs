//! Exact lengths, and the units that they are written in.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// A length in micrometres, of which feet, yards, metres and miles are all whole numbers.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(try_from = "String", into = "String")]
pub struct Length(i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LengthUnit {
    Foot,
    Yard,
    Metre,
    Mile,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LengthError {
    #[error("a length ends in its unit, one of yd, ft, m and mi, as in \"10 ft\"")]
    Unit,
    #[error("a length starts with a number such as 10 or 1.5")]
    Number,
    #[error("a length must be from 0 to 1000 mi")]
    Bounds,
}

impl LengthUnit {
    const fn micrometres(self) -> i64 {
        match self {
            Self::Foot => 304_800,
            Self::Yard => 914_400,
            Self::Metre => 1_000_000,
            Self::Mile => 1_609_344_000,
        }
    }

    fn symbol(self) -> &'static str {
        match self {
            Self::Foot => "ft",
            Self::Yard => "yd",
            Self::Metre => "m",
            Self::Mile => "mi",
        }
    }

    /// Splits "1.5 metres" into "1.5" and its unit.
    pub fn split(text: &str) -> Result<(&str, Self), LengthError> {
        let text = text.trim();
        let amount = text.trim_end_matches(char::is_alphabetic);
        let unit = match text[amount.len()..].to_lowercase().as_str() {
            "ft" | "foot" | "feet" => Self::Foot,
            "yd" | "yds" | "yard" | "yards" => Self::Yard,
            "m" | "metre" | "metres" | "meter" | "meters" => Self::Metre,
            "mi" | "mile" | "miles" => Self::Mile,
            _ => return Err(LengthError::Unit),
        };
        Ok((amount.trim_end(), unit))
    }
}

impl Length {
    pub const ZERO: Self = Self(0);
    const LONGEST: i64 = 1000 * LengthUnit::Mile.micrometres();

    pub const fn yards(count: i64) -> Self {
        Self(count * LengthUnit::Yard.micrometres())
    }

    pub const fn metres(count: i64) -> Self {
        Self(count * 1_000_000)
    }

    pub const fn feet(count: i64) -> Self {
        Self(count * LengthUnit::Foot.micrometres())
    }

    /// `numerator / denominator` units, to the micrometre.
    pub fn of(numerator: i64, denominator: i64, unit: LengthUnit) -> Result<Self, LengthError> {
        (i128::from(numerator) * i128::from(unit.micrometres()))
            .checked_div(i128::from(denominator))
            .and_then(|length| i64::try_from(length).ok())
            .filter(|length| (0..=Self::LONGEST).contains(length))
            .map(Self)
            .ok_or(LengthError::Bounds)
    }

    pub const fn micrometres(self) -> i64 {
        self.0
    }

    /// How many whole times `part` goes into this.
    pub fn count_of(self, part: Self) -> i64 {
        self.0.checked_div(part.0).unwrap_or(0)
    }

    pub fn half(self) -> Self {
        Self(self.0 / 2)
    }

    /// It saturates, so that many raises cannot overflow.
    pub fn percent(self, percent: i64) -> Self {
        Self(self.0.saturating_mul(percent) / 100)
    }

    pub fn thousandths(self, count: i64) -> Self {
        Self(self.0.saturating_mul(count) / 1000)
    }

    pub fn times(self, count: i64) -> Self {
        Self(self.0 * count)
    }

    pub fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    /// The difference, or nothing where `other` is longer.
    pub fn less(self, other: Self) -> Self {
        Self((self.0 - other.0).max(0))
    }

    /// The longest length that is shorter than this.
    pub(super) fn just_short(self) -> Option<Self> {
        (self.0 > 0).then_some(Self(self.0 - 1))
    }

    /// To the nearest whole yard, as heights are kept.
    pub fn whole_yards(self) -> i32 {
        self.plus(Self::yards(1).half()).count_of(Self::yards(1)) as i32
    }

    /// The unit in which this length is a round number.
    pub fn natural_unit(self) -> LengthUnit {
        use LengthUnit::{Foot, Metre, Mile, Yard};
        let divides = |unit: LengthUnit, parts: i64| self.0 * parts % unit.micrometres() == 0;
        [(Mile, 1), (Yard, 1), (Foot, 1), (Metre, 1), (Yard, 2), (Foot, 100)]
            .into_iter()
            .find(|&(unit, parts)| divides(unit, parts) && (self.0 > 0 || unit == Yard))
            .map_or(Metre, |(unit, _)| unit)
    }

    /// This length taken `thousandths / 1000` times, to one decimal place, for people to read.
    pub fn show_scaled(self, thousandths: i64, unit: LengthUnit) -> String {
        let per_tenth = i128::from(unit.micrometres()) * 100;
        let tenths = (i128::from(self.0) * i128::from(thousandths) + per_tenth / 2) / per_tenth;
        match tenths % 10 {
            0 => format!("{} {}", tenths / 10, unit.symbol()),
            tenth => format!("{}.{tenth} {}", tenths / 10, unit.symbol()),
        }
    }
}

impl FromStr for Length {
    type Err = LengthError;

    fn from_str(text: &str) -> Result<Self, LengthError> {
        let (amount, unit) = LengthUnit::split(text)?;
        let (numerator, denominator) = decimal(amount).ok_or(LengthError::Number)?;
        Self::of(numerator, denominator, unit)
    }
}

/// "1.5" as 15 over 10.
pub(super) fn decimal(text: &str) -> Option<(i64, i64)> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let digits = format!("{whole}{fraction}").parse().ok()?;
    Some((digits, 10_i64.checked_pow(fraction.len().try_into().ok()?)?))
}

/// Exact, so that what is written reads back the same.
impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = self.natural_unit();
        let size = unit.micrometres();
        let fraction = format!(".{:06}", self.0 % size * 1_000_000 / size);
        let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
        write!(f, "{}{fraction} {}", self.0 / size, unit.symbol())
    }
}

impl TryFrom<String> for Length {
    type Error = LengthError;

    fn try_from(text: String) -> Result<Self, LengthError> {
        text.parse()
    }
}

impl From<Length> for String {
    fn from(length: Length) -> Self {
        length.to_string()
    }
}
