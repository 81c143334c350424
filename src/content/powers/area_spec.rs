//! A power's area, whose measures may depend on its Score.

use serde::{Deserialize, Serialize};

use crate::{
    content::{
        Scaled, Score,
        parse::{formula, scaled::Formulaic},
    },
    grid::{Angle, Length, Shape},
};

/// Each is as the [`Shape`] of that name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AreaSpec {
    Burst(Scaled<Length>),
    Dome(Scaled<Length>),
    Ring(Scaled<Length>, Scaled<Length>),
    Square(Scaled<Length>),
    Cone(
        Scaled<Length>,
        #[serde(default, skip_serializing_if = "Option::is_none")] Option<Scaled<Angle>>,
    ),
    Line(
        Scaled<Length>,
        #[serde(default, skip_serializing_if = "Option::is_none")] Option<Scaled<Length>>,
    ),
    Wall(Scaled<Length>),
}

impl AreaSpec {
    pub fn at(&self, score: Score) -> Shape {
        let at = |length: &Scaled<Length>| *length.at(score);
        match self {
            Self::Burst(radius) => Shape::Burst(at(radius)),
            Self::Dome(radius) => Shape::Dome(at(radius)),
            Self::Ring(inner, outer) => Shape::Ring(at(inner), at(outer)),
            Self::Square(side) => Shape::Square(at(side)),
            Self::Cone(length, angle) => {
                Shape::Cone(at(length), angle.as_ref().map(|angle| *angle.at(score)))
            }
            Self::Line(length, width) => Shape::Line(at(length), width.as_ref().map(at)),
            Self::Wall(length) => Shape::Run(at(length)),
        }
    }

    /// Whether its aim is only a direction.
    pub fn starts_at_caster(&self) -> bool {
        self.at(Score::LOWEST).starts_at_caster()
    }

    /// Why it makes no shape, at the first Score where it does not.
    pub(super) fn fault(&self) -> Option<String> {
        let mut scores = std::iter::successors(Some(Score::LOWEST), |score| score.plus(1));
        scores.find_map(|score| {
            let cause = self.at(score).checked().err()?;
            Some(if score == Score::LOWEST {
                cause.into()
            } else {
                format!("at Score {score}: {cause}")
            })
        })
    }
}

impl Formulaic for Angle {
    fn evaluate(text: &str, score: Option<i32>) -> Result<Self, String> {
        let degrees = formula::evaluate(text.trim().trim_end_matches('°'), score)?.number()?;
        Self::of(degrees.numerator, degrees.denominator).map_err(|error| error.to_string())
    }
}
