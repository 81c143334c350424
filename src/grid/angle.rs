//! How wide a cone opens. No float decides a cell, so every machine agrees.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// More than nothing and at most a full turn, to a hundredth of a degree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Angle {
    hundredths: u16,
    /// The square of the cosine of half of it, with `BITS` binary places.
    cosine_squared: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an angle is a number of degrees, more than 0 and at most 360")]
pub struct AngleError;

const FULL_TURN: u16 = 36_000;
const BITS: u32 = 40;

impl Angle {
    /// `numerator / denominator` degrees.
    pub fn of(numerator: i64, denominator: i64) -> Result<Self, AngleError> {
        let hundredths = (i128::from(numerator) * 100)
            .checked_div(denominator.into())
            .and_then(|hundredths| u16::try_from(hundredths).ok())
            .filter(|hundredths| (1..=FULL_TURN).contains(hundredths))
            .ok_or(AngleError)?;
        Ok(Self { hundredths, cosine_squared: half_cosine_squared(hundredths) })
    }

    /// For drawing only.
    pub fn radians(self) -> f32 {
        (f32::from(self.hundredths) / 100.0).to_radians()
    }

    /// Whether two directions are at most half of this apart, given their dot product and the product of their squared lengths.
    pub(super) fn spans(self, ahead: i128, squares: i128) -> bool {
        let spare = (BITS + 2).saturating_sub(squares.leading_zeros());
        let own = (ahead.saturating_mul(ahead) >> spare) << BITS;
        let edge = (squares >> spare) * i128::from(self.cosine_squared);
        squares > 0
            && if self.hundredths <= FULL_TURN / 2 {
                ahead >= 0 && own >= edge
            } else {
                ahead >= 0 || own <= edge
            }
    }
}

/// By the cosine's series. It is summed with more places than are kept, so it is exact at 60°, 90° and
/// the other angles whose edges can run through the centres of cells.
fn half_cosine_squared(hundredths: u16) -> i64 {
    const PLACES: u32 = 60;
    const PI: i128 = 0x3243_F6A8_885A_308D;
    let turn = PI * i128::from(hundredths.min(FULL_TURN - hundredths)) / i128::from(FULL_TURN / 2);
    let (mut term, mut cosine) = (1_i128 << PLACES, 0);
    for power in (2..=40).step_by(2) {
        cosine += term;
        term = -((((term * turn) >> PLACES) * turn) >> PLACES) / (power * (power - 1));
    }
    let dropped = PLACES + 1 - BITS;
    (((1 << PLACES) + cosine + (1 << (dropped - 1))) >> dropped) as i64
}

impl FromStr for Angle {
    type Err = AngleError;

    fn from_str(text: &str) -> Result<Self, AngleError> {
        let (numerator, denominator) =
            super::length::decimal(text.trim().trim_end_matches('°')).ok_or(AngleError)?;
        Self::of(numerator, denominator)
    }
}

/// In degrees, without the `°`.
impl fmt::Display for Angle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f32::from(self.hundredths) / 100.0).fmt(f)
    }
}

impl TryFrom<String> for Angle {
    type Error = AngleError;

    fn try_from(text: String) -> Result<Self, AngleError> {
        text.parse()
    }
}

impl From<Angle> for String {
    fn from(angle: Angle) -> Self {
        angle.to_string()
    }
}
