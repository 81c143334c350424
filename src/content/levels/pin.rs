//! An area that a GM has pinned to a scene.

use serde::{Deserialize, Serialize};

use crate::{
    content::{
        AreaTemplate, Faults, Level, Library, Place, Score, parse::rewrite::is_usual, written_as,
    },
    grid::{Cell, Shape, Spot},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tint {
    #[default]
    Orange,
    Green,
    Purple,
    Pink,
    Yellow,
    Blue,
    Red,
    Teal,
    Grey,
}

impl Tint {
    /// Those that the GM's table offers for a pin.
    pub const FOR_PINS: [Self; 6] =
        [Self::Orange, Self::Green, Self::Purple, Self::Pink, Self::Yellow, Self::Blue];

    pub fn rgb(self) -> u32 {
        [0xff9a45, 0x72dd94, 0xc09bff, 0xff8fb8, 0xffd166, 0x5fd0ff, 0xff6f6b, 0x7fe3d4, 0xa3aec6]
            [self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pin {
    pub label: String,
    pub template: AreaTemplate,
    pub from: Option<Spot>,
    pub at: Spot,
    pub colour: Tint,
    pub hidden: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum WrittenSpot {
    Cell(i32, i32),
    Corner(i32, i32),
}

impl From<Spot> for WrittenSpot {
    fn from(spot: Spot) -> Self {
        match spot {
            Spot::Cell(Cell { x, y }) => Self::Cell(x, y),
            Spot::Corner(Cell { x, y }) => Self::Corner(x, y),
        }
    }
}

impl From<WrittenSpot> for Spot {
    fn from(spot: WrittenSpot) -> Self {
        match spot {
            WrittenSpot::Cell(x, y) => Self::Cell(Cell { x, y }),
            WrittenSpot::Corner(x, y) => Self::Corner(Cell { x, y }),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WrittenPin {
    #[serde(default, skip_serializing_if = "is_usual")]
    label: String,
    #[serde(default, skip_serializing_if = "is_usual")]
    shape: Option<Shape>,
    #[serde(default, skip_serializing_if = "is_usual")]
    power: Option<String>,
    #[serde(default, skip_serializing_if = "is_usual")]
    mode: Option<String>,
    #[serde(default, skip_serializing_if = "is_usual")]
    score: Option<Score>,
    #[serde(default, skip_serializing_if = "is_usual")]
    extra: u32,
    #[serde(default, skip_serializing_if = "is_usual")]
    from: Option<WrittenSpot>,
    at: WrittenSpot,
    #[serde(default, skip_serializing_if = "is_usual")]
    colour: Tint,
    #[serde(default, skip_serializing_if = "is_usual")]
    hidden: bool,
}

impl Pin {
    /// As an item of a level's `areas`.
    pub fn text(&self, library: &Library) -> String {
        let Self { label, template, from, at, colour, hidden } = self.clone();
        let (from, at) = (from.map(Into::into), at.into());
        let mut written = WrittenPin {
            label,
            shape: None,
            power: None,
            mode: None,
            score: None,
            extra: 0,
            from,
            at,
            colour,
            hidden,
        };
        match template {
            AreaTemplate::Plain(shape) => written.shape = Some(shape),
            AreaTemplate::Power { power, mode, score } => {
                let power = library.power(power);
                written.power = Some(power.id.clone());
                written.mode = Some(power.modes[mode].name.clone()).filter(|name| !name.is_empty());
                match power.discipline {
                    Some(_) => written.extra = score.get().unsigned_abs() - 1,
                    None => written.score = Some(score),
                }
            }
        }
        written_as(&written)
    }
}

impl WrittenPin {
    pub fn check(self, level: &Level, place: &Place, faults: &mut Faults) -> Option<Pin> {
        let (from, at): (Option<Spot>, Spot) = (self.from.map(Into::into), self.at.into());
        let template = match (self.shape, &self.power) {
            (Some(shape), None) => Ok(AreaTemplate::Plain(shape)),
            (None, Some(name)) => {
                let power = level.library.find_or_fault(name, place.field("power"), faults)?;
                let extra = Some(self.extra).filter(|&extra| extra > 0);
                AreaTemplate::of_power(
                    &level.library,
                    power,
                    self.mode.as_deref(),
                    (self.score, extra),
                )
            }
            _ => Err("an area has either a `shape` or a `power`".into()),
        };
        let template = template.map_err(|cause| faults.add(place.clone(), cause)).ok()?;
        let is_centred = template.shape(&level.library).is_centred();
        if from.is_none() && !is_centred {
            faults.add(place.clone(), "a cone, a line or a wall needs `from`, where it starts");
        }
        let on_map =
            from.into_iter().chain(is_centred.then_some(at)).all(|spot| level.map.holds(spot));
        if !on_map || !at.is_near_a_map() {
            faults.add(place.clone(), format!("the area `{}` is off the map", self.label));
        }
        Some(Pin {
            label: self.label,
            template,
            from,
            at,
            colour: self.colour,
            hidden: self.hidden,
        })
    }
}
