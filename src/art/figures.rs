//! Which figure stands for a unit. It goes by what the viewer knows, so a hidden talent does not show.

use bevy::math::{Vec2, vec2};

use super::{Drawing, palette};
use crate::{
    content::{Awareness, Score, SideId, shipped_text},
    grid::{Length, Size},
    rules::{UnitView, View},
};

/// A weapon that reaches this far is drawn as a rifle.
const RIFLE_RANGE: Length = Length::yards(20);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pose {
    #[default]
    Stand,
    StepLeft,
    StepRight,
    Strike,
    Hurt,
    Float,
    Fallen,
}

impl Pose {
    pub const ALL: [Self; 7] = [
        Self::Stand,
        Self::StepLeft,
        Self::StepRight,
        Self::Strike,
        Self::Hurt,
        Self::Float,
        Self::Fallen,
    ];

    fn style(self) -> &'static str {
        let name = match self {
            Self::Stand => "stand",
            Self::StepLeft => "step-left",
            Self::StepRight => "step-right",
            Self::Strike => "strike",
            Self::Hurt => "hurt",
            Self::Float => "float",
            Self::Fallen => "fallen",
        };
        shipped_text(&format!("art/poses/{name}.css")).expect("each pose is shipped")
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figure {
    /// Its file in `assets/art/figures`.
    pub name: String,
    pub side: SideId,
    /// Cells a side.
    pub size: u8,
    /// The colour of its school.
    psi: Option<u32>,
}

impl Figure {
    /// How large it is shown, so that it hides little of the cell behind.
    pub const SCALE: f32 = 0.9;

    pub fn of(view: &View, unit: &UnitView) -> Self {
        let (school, size) = (school_of(view, unit), unit.body.size.across);
        let own = format!("named/{}", unit.name().to_lowercase());
        let is_named = unit.name().chars().all(char::is_alphabetic)
            && Drawing::new(format!("figures/{own}")).exists();
        let range =
            unit.arms.weapon.as_ref().map(|weapon| {
                weapon.mode.range.as_ref().map(|_| weapon.mode.range_at(Score::LOWEST))
            });
        let name = match (&school, range) {
            _ if !unit.has_been_met()
                || (unit.sighting.awareness == Awareness::Sensed && !unit.sighting.is_named) =>
            {
                "stranger"
            }
            _ if is_named => &own,
            (Some((school, _)), _) => school,
            (_, Some(Some(_))) if size > 1 => "walker",
            _ if size > 1 && matches!(unit.name(), "Frame" | "Walker") => "walker",
            _ if size > 1 => "brute",
            (_, Some(Some(range))) if range >= RIFLE_RANGE => "marksman",
            (_, Some(Some(_))) => "guard",
            (_, Some(None)) => "bruiser",
            (_, None) => "civilian",
        };
        Self { name: name.into(), side: unit.side(), size, psi: school.map(|(_, colour)| colour) }
    }

    /// One of `figures/named`, on the player's side.
    pub fn hero(name: &str) -> Self {
        Self { name: format!("named/{name}"), side: SideId(0), size: 1, psi: None }
    }

    /// Its origin is between its feet, and it faces right.
    pub fn drawing(&self, pose: Pose) -> Drawing {
        let psi =
            self.psi.map(|psi| format!(".psi{{fill:#{psi:06x}}}.psi-line{{stroke:#{psi:06x}}}"));
        let side = palette::side(self.side);
        Drawing {
            name: format!("figures/{}", self.name),
            style: format!(".side{{fill:#{side:06x}}}{}{}", psi.unwrap_or_default(), pose.style()),
            enlargement: self.size,
        }
    }
}

/// The name and colour of its highest talent, or else of the discipline in which it has most powers.
fn school_of(view: &View, unit: &UnitView) -> Option<(String, u32)> {
    let powers = || unit.powers.skills.iter().map(|&(power, _)| view.library().power(power));
    let highest = unit.powers.talents.iter().rev().max_by_key(|(_, score)| *score);
    let talent =
        highest.map(|&(talent, _)| talent).or_else(|| powers().find_map(|power| power.talent));
    let discipline =
        powers().rev().filter_map(|power| power.discipline).max_by_key(|&discipline| {
            powers().filter(|power| power.discipline == Some(discipline)).count()
        });
    let (name, colour) = talent
        .map(|talent| (format!("{talent:?}"), palette::talent(talent)))
        .or(discipline.map(|own| (format!("{own:?}"), palette::discipline(own))))?;
    Some((name.to_lowercase(), colour))
}

/// Where a unit's feet are, from the middle of its cells.
pub fn feet_of(size: Size) -> Vec2 {
    vec2(0.0, 0.16 * f32::from(size.down))
}

/// What a unit stands in. Each side has a shape as well as a colour, and the player's is round.
pub fn side_ring(side: SideId, size: Size) -> Drawing {
    let thinning = f32::from(size.across).powf(-0.8);
    let shape = ["round", "diamond", "square", "hexagon"][palette::side_look(side)];
    Drawing {
        name: format!("marks/side-{shape}"),
        style: format!(
            "svg{{color:#{:06x}}}.edge{{stroke-width:{}}}.shade{{stroke-width:{}}}",
            palette::side(side),
            5.5 * thinning,
            10.0 * thinning
        ),
        enlargement: size.across,
    }
}
