//! An area by itself, with nobody paying for it: a plain shape, or a power's at some strength.

use serde::{Deserialize, Serialize};

use crate::{
    content::{Library, Mode, PowerId, Score},
    grid::{GridRules, Length, Shape},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AreaTemplate {
    Plain(Shape),
    /// A mode that has an area. For a discipline's power, `score` stands for its extra points.
    Power {
        power: PowerId,
        mode: usize,
        score: Score,
    },
}

impl AreaTemplate {
    /// One for each mode of a power that has an area.
    pub fn all_of(library: &Library, power: PowerId, score: Score) -> impl Iterator<Item = Self> {
        let modes =
            library.power(power).modes.iter().enumerate().filter(|(_, mode)| mode.area.is_some());
        modes.map(move |(mode, _)| Self::Power { power, mode, score })
    }

    /// A Talent's power takes a Score, and a discipline's takes extra points. With no `mode`, it is the first that has an area.
    pub fn of_power(
        library: &Library,
        id: PowerId,
        mode: Option<&str>,
        (score, extra): (Option<Score>, Option<u32>),
    ) -> Result<Self, String> {
        let (power, name) = (library.power(id), &library.power(id).name);
        let score = match (power.discipline, score, extra) {
            (Some(_), None, extra) => Score::of_extra(extra.unwrap_or(0)),
            (None, score, None) => score.unwrap_or(Score::LOWEST),
            (Some(_), ..) => return Err(format!("{name} has no Score; it takes extra points")),
            (None, ..) => return Err(format!("{name} takes a Score, not extra points")),
        };
        let wanted = mode
            .map(|mode| power.find_mode(mode).ok_or_else(|| format!("{name} has no mode `{mode}`")))
            .transpose()?;
        let is_wanted = |template: &Self| {
            wanted.is_none_or(|mode| *template == Self::Power { power: id, mode, score })
        };
        Self::all_of(library, id, score)
            .find(is_wanted)
            .ok_or_else(|| format!("{name} has no area"))
    }

    pub fn mode(self, library: &Library) -> Option<(&Mode, Score)> {
        let Self::Power { power, mode, score } = self else { return None };
        Some((&library.power(power).modes[mode], score))
    }

    pub fn shape(self, library: &Library) -> Shape {
        match (
            self,
            self.mode(library).and_then(|(mode, score)| Some(mode.area.as_ref()?.at(score))),
        ) {
            (Self::Plain(shape), _) | (_, Some(shape)) => shape,
            _ => Shape::Burst(Length::ZERO),
        }
    }

    /// "Blast at Score 3", or "Plain".
    pub fn name(self, library: &Library) -> String {
        let Self::Power { power, mode, score } = self else { return "Plain".into() };
        let power = library.power(power);
        let strength = power
            .discipline
            .map_or(format!("at Score {score}"), |_| format!("with {} extra", score.get() - 1));
        let name = format!("{} {}", power.name, power.modes[mode].name.replace('_', " "));
        format!("{} {strength}", name.trim_end())
    }

    /// Its name and its shape, with the length in the map's own unit too.
    pub fn describe(self, library: &Library, grid: &GridRules) -> String {
        let (shape, unit) = (self.shape(library), grid.cell.natural_unit());
        let converted = (shape.length().natural_unit() != unit)
            .then(|| format!(" ({})", shape.length().show_scaled(1000, unit)));
        format!("{}: {shape}{}", self.name(library), converted.unwrap_or_default())
    }
}
