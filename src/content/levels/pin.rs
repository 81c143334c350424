//! An area that a GM has pinned to a scene.

use serde::{Deserialize, Serialize};

use crate::{
    content::{
        AreaTemplate, Faults, Level, Library, Place, Score, ScriptStep, parse::rewrite::is_usual,
        written_as,
    },
    grid::{Cell, Length, Shape, Spot},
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
    /// The far end of a wall that starts at `at`, and whose caster is at `from`.
    #[serde(default)]
    pub to: Option<Spot>,
    /// In yards.
    #[serde(default)]
    pub height: Option<i32>,
    /// The id of a unit that it follows. Its points and its height then count from that unit's middle cell.
    #[serde(default)]
    pub unit: Option<String>,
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
    unit: Option<String>,
    #[serde(default, skip_serializing_if = "is_usual")]
    from: Option<WrittenSpot>,
    #[serde(default, skip_serializing_if = "is_usual")]
    at: Option<WrittenSpot>,
    #[serde(default, skip_serializing_if = "is_usual")]
    to: Option<WrittenSpot>,
    #[serde(default, skip_serializing_if = "is_usual")]
    height: Option<Length>,
    #[serde(default, skip_serializing_if = "is_usual")]
    colour: Tint,
    #[serde(default, skip_serializing_if = "is_usual")]
    hidden: bool,
}

impl Pin {
    /// As an item of a level's `areas`.
    pub fn text(&self, library: &Library) -> String {
        let Self { label, template, from, at, colour, hidden, to, height, unit } = self.clone();
        let [from, at, to] = [from, Some(at), to].map(|spot| spot.map(Into::into));
        let mut written = WrittenPin {
            label,
            shape: None,
            power: None,
            mode: None,
            score: None,
            extra: 0,
            unit,
            from,
            at,
            to,
            height: height.map(|yards| Length::yards(yards.into())),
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
        let template = match (self.shape, &self.power) {
            (Some(shape), None) => shape.checked().map(AreaTemplate::Plain).map_err(Into::into),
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
        let shape = template.shape(&level.library);
        let [from, at, to] = [self.from, self.at, self.to].map(|spot| spot.map(Spot::from));
        // An area that follows a unit starts at that unit, unless it says otherwise.
        let own = self.unit.as_ref().map(|_| Spot::Cell(Cell::new(0, 0)));
        let (from, at) = if shape.is_centred() { (from, at.or(own)) } else { (from.or(own), at) };
        let Some(at) = at else {
            faults.add(place.clone(), "an area needs `at`, where it is aimed");
            return None;
        };
        if from.is_none() && !shape.is_centred() {
            faults.add(place.clone(), "a cone, a line or a wall needs `from`, where it starts");
        }
        if to.is_some() && !shape.is_wall() {
            faults.add(place.field("to"), "only a wall has a `to`");
        }
        let mut starts = from.into_iter().chain((shape.is_centred() || to.is_some()).then_some(at));
        let on_map = own.is_some() || starts.all(|spot| level.map.holds(spot));
        if !on_map || ![from, Some(at), to].into_iter().flatten().all(Spot::is_near_a_map) {
            faults.add(place.clone(), format!("the area `{}` is off the map", self.label));
        }
        if let Some(id) = self.unit.as_ref().filter(|id| !has_unit(level, id)) {
            let cause = format!(
                "the area `{}` follows the unit `{id}`, which the level must have",
                self.label
            );
            faults.add(place.field("unit"), cause);
        }
        let height = self.height.map(|height| {
            let what = "an area's height, in yards,";
            faults.bounded(place.field("height"), what, height.whole_yards(), 0..=level.ceiling)
        });
        let Self { label, colour, hidden, unit, .. } = self;
        Some(Pin { label, template, from, at, colour, hidden, to, height, unit })
    }
}

/// From the start, or once its script brings it on.
fn has_unit(level: &Level, id: &str) -> bool {
    let brings = |step: &ScriptStep| matches!(step, ScriptStep::Reinforce(unit) if unit.id.as_deref() == Some(id));
    level.units.iter().any(|unit| unit.id == id) || level.script.iter().any(brings)
}
