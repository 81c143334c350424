//! An area by itself, with nobody paying for it: a plain shape, or a power's at some strength.

use std::mem::discriminant;

use serde::{Deserialize, Serialize};

use crate::{
    content::{Library, Mode, PowerId, Score, Summary, Targeting},
    grid::{GridRules, Length, Shape},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AreaTemplate {
    Plain(Shape),
    /// For a discipline's power, `score` stands for its extra points.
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

    /// One for each mode of a power that has a range and no area.
    pub fn ranges_of(
        library: &Library,
        power: PowerId,
        score: Score,
    ) -> impl Iterator<Item = Self> {
        let modes = library.power(power).modes.iter().enumerate().filter(|(_, mode)| {
            mode.area.is_none() && (mode.target != Targeting::Caster || mode.range.is_some())
        });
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

    /// Whether both are the same mode of one power, or the same kind of shape, at whatever size.
    pub fn is_like(self, other: Self) -> bool {
        match (self, other) {
            (Self::Plain(own), Self::Plain(theirs)) => discriminant(&own) == discriminant(&theirs),
            (Self::Power { power, mode, .. }, Self::Power { score, .. }) => {
                other == Self::Power { power, mode, score }
            }
            _ => false,
        }
    }

    pub fn has_area(self, library: &Library) -> bool {
        self.mode(library).is_none_or(|(mode, _)| mode.area.is_some())
    }

    /// A power with no area is a point.
    pub fn shape(self, library: &Library) -> Shape {
        match (
            self,
            self.mode(library).and_then(|(mode, score)| Some(mode.area.as_ref()?.at(score))),
        ) {
            (Self::Plain(shape), _) | (_, Some(shape)) => shape,
            _ => Shape::Burst(Length::ZERO),
        }
    }

    /// "Shield (one focus slot)", or "Plain".
    pub fn title(self, library: &Library) -> String {
        let Self::Power { power, mode, .. } = self else { return "Plain".into() };
        let power = library.power(power);
        match power.modes[mode].title() {
            title if title.is_empty() => power.name.clone(),
            title => format!("{} ({title})", power.name),
        }
    }

    /// "Flash at Score 3", or "Plain".
    pub fn name(self, library: &Library) -> String {
        let title = self.title(library);
        match self.mode(library) {
            Some((Mode { manifest: None, .. }, score)) => format!("{title} at Score {score}"),
            Some((_, score)) => format!("{title} with {} extra", score.get() - 1),
            None => title,
        }
    }

    /// Its name and its shape, or with no area its range. Lengths are given in the map's own unit too.
    pub fn describe(self, library: &Library, grid: &GridRules) -> String {
        let measures = if self.has_area(library) {
            Some(self.shape(library).describe(|length| in_both_units(length, grid)))
        } else {
            self.describe_range(library, grid).map(|range| format!("range {range}"))
        };
        format!("{}: {}", self.name(library), measures.unwrap_or_default())
    }

    /// `None` for a plain shape, and for an area that starts at its caster.
    pub fn describe_range(self, library: &Library, grid: &GridRules) -> Option<String> {
        let (mode, score) = self.mode(library)?;
        let is_own = mode.target == Targeting::Caster && mode.area.is_some();
        (!is_own && !self.shape(library).starts_at_caster()).then(|| match &mode.range {
            Some(range) => in_both_units(*range.at(score), grid),
            None => Summary::of(mode, score).range,
        })
    }
}

fn in_both_units(length: Length, grid: &GridRules) -> String {
    match grid.cell.natural_unit() {
        unit if unit == length.natural_unit() => length.to_string(),
        unit => format!("{length} ({})", length.show_scaled(1000, unit)),
    }
}
