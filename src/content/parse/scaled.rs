//! Numbers that depend on a Score. Each is worked out for every Score as it is read.

use std::{fmt, sync::Arc};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::formula;
use crate::{
    content::{Psi, Weight},
    dice::Dice,
    grid::{Length, LengthUnit},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "i32", into = "i32")]
pub struct Score(u8);

impl Score {
    pub const LOWEST: Self = Self(1);
    const HIGHEST: u8 = 10;

    pub fn get(self) -> i32 {
        self.0.into()
    }

    /// What the formulas of a discipline's power take, with this many extra points in it.
    pub fn of_extra(extra: u32) -> Self {
        Self(1 + extra.min(u32::from(Self::HIGHEST) - 1) as u8)
    }

    /// `None` beyond either end of the scale.
    pub fn plus(self, steps: i32) -> Option<Self> {
        Self::try_from(self.get() + steps).ok()
    }
}

impl TryFrom<i32> for Score {
    type Error = String;

    fn try_from(score: i32) -> Result<Self, String> {
        let fits = |score: &u8| (1..=Self::HIGHEST).contains(score);
        let known = u8::try_from(score).ok().filter(fits);
        known.map(Self).ok_or_else(|| format!("a Score runs from 1 to 10, not {score}"))
    }
}

impl From<Score> for i32 {
    fn from(score: Score) -> Self {
        score.get()
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Something that a formula can come to.
pub trait Formulaic: Sized {
    fn evaluate(text: &str, score: Option<i32>) -> Result<Self, String>;
}

impl Formulaic for i32 {
    fn evaluate(text: &str, score: Option<i32>) -> Result<Self, String> {
        formula::evaluate(text, score)?.number()?.to_whole()
    }
}

impl Formulaic for Psi {
    fn evaluate(text: &str, score: Option<i32>) -> Result<Self, String> {
        Self::from_fraction(formula::evaluate(text, score)?.number()?)
    }
}

impl Formulaic for Weight {
    fn evaluate(text: &str, score: Option<i32>) -> Result<Self, String> {
        Self::from_formula(text, score)
    }
}

impl Formulaic for Dice {
    fn evaluate(text: &str, score: Option<i32>) -> Result<Self, String> {
        formula::evaluate(text, score)?.dice()
    }
}

impl Formulaic for Length {
    fn evaluate(text: &str, score: Option<i32>) -> Result<Self, String> {
        let (amount, unit) = LengthUnit::split(text).map_err(|error| error.to_string())?;
        let amount = formula::evaluate(amount, score)?.number()?;
        Self::of(amount.numerator, amount.denominator, unit).map_err(|error| error.to_string())
    }
}

#[derive(Debug, PartialEq, Eq)]
struct Worked<T> {
    text: String,
    /// One for each Score, or one for all where the formula does not name it.
    values: Vec<T>,
}

/// A formula, with its value at each Score.
#[derive(Debug, PartialEq, Eq)]
pub struct Scaled<T>(Arc<Worked<T>>);

impl<T> Clone for Scaled<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Scaled<T> {
    pub fn at(&self, score: Score) -> &T {
        self.0.values.get(usize::from(score.0) - 1).unwrap_or(&self.0.values[0])
    }

    /// The value, if it is the same at every Score.
    pub fn constant(&self) -> Option<&T> {
        self.0.values.first().filter(|_| self.0.values.len() == 1)
    }

    pub fn fixed(value: T) -> Self
    where
        T: fmt::Display,
    {
        Self(Arc::new(Worked { text: value.to_string(), values: vec![value] }))
    }
}

impl<T: Formulaic> Scaled<T> {
    pub fn parse(text: &str) -> Result<Self, String> {
        let values = match T::evaluate(text, None) {
            Ok(value) => vec![value],
            Err(_) => (1..=Score::HIGHEST)
                .map(|score| {
                    T::evaluate(text, Some(score.into())).map_err(|cause| match score {
                        1 => format!("this formula is wrong: {cause}"),
                        _ => format!("this formula is wrong at Score {score}: {cause}"),
                    })
                })
                .collect::<Result<_, _>>()?,
        };
        Ok(Self(Arc::new(Worked { text: text.into(), values })))
    }
}

impl<T> Serialize for Scaled<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.text)
    }
}

impl<'de, T: Formulaic> Deserialize<'de> for Scaled<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}
