//! Powers, and the modes in which they are used.

use serde::{Deserialize, Serialize};

use super::{Effect, Effects, Faults, Place, Psi, Scaled, Score, Talent};
use crate::{
    dice::Dice,
    grid::{Length, Shape},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Focus {
    #[default]
    C0,
    C1,
    C2,
    C3,
}

impl Focus {
    /// How many slots a mind has.
    pub const SLOTS: u8 = 2;

    pub fn slots(self) -> u8 {
        (self as u8).min(Self::SLOTS)
    }
}

/// How often a power's cost is paid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Period {
    #[default]
    Use,
    Round,
    Minute,
}

impl Period {
    pub const ROUNDS_IN_A_MINUTE: u32 = 12;

    pub fn rounds(self) -> Option<u32> {
        match self {
            Self::Use => None,
            Self::Round => Some(1),
            Self::Minute => Some(Self::ROUNDS_IN_A_MINUTE),
        }
    }
}

/// The part of a turn that something takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Time {
    Free,
    /// The minor action, or the action once that is spent.
    Minor,
    Action,
    WholeTurn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Targeting {
    Caster,
    Creature,
    /// A cell or a corner, for an area.
    Point,
    /// A free cell that the caster sees, to teleport to.
    Landing,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AreaSpec {
    Burst(Scaled<Length>),
    Dome(Scaled<Length>),
    Cone(Scaled<Length>),
    Line(Scaled<Length>),
    Wall(Scaled<Length>),
}

impl AreaSpec {
    pub fn at(&self, score: Score) -> Shape {
        match self {
            Self::Burst(radius) => Shape::Burst(*radius.at(score)),
            Self::Dome(radius) => Shape::Dome(*radius.at(score)),
            Self::Cone(length) => Shape::Cone(*length.at(score)),
            Self::Line(length) => Shape::Line(*length.at(score)),
            Self::Wall(length) => Shape::Run(*length.at(score)),
        }
    }

    /// Whether its aim is only a direction.
    pub fn starts_at_caster(&self) -> bool {
        matches!(self, Self::Cone(_) | Self::Line(_))
    }
}

/// Lets a power be used in answer to an attack roll on its caster.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reaction {
    /// Added to the defence against that attack.
    pub defence: Scaled<i32>,
}

/// One way of using a power or a weapon.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mode {
    pub name: String,
    pub focus: Focus,
    pub cost: Scaled<Psi>,
    pub per: Period,
    pub time: Time,
    /// `None` is touch.
    pub range: Option<Scaled<Length>>,
    pub target: Targeting,
    pub area: Option<AreaSpec>,
    pub reaction: Option<Reaction>,
    pub effects: Effects,
}

impl Mode {
    pub fn range_at(&self, score: Score) -> Length {
        self.range.as_ref().map_or(Length::ZERO, |range| *range.at(score))
    }

    pub fn is_attack(&self) -> bool {
        Effect::find(&self.effects, &|effect| matches!(effect, Effect::Attack { .. })).is_some()
    }

    /// The dice of the first damage that it deals at once.
    pub fn first_damage(&self, score: Score) -> Option<&Dice> {
        match Effect::find(&self.effects, &|effect| matches!(effect, Effect::Damage { .. }))? {
            Effect::Damage { amount, .. } => Some(amount.at(score)),
            _ => None,
        }
    }

    /// The effect that makes it a sustained power.
    pub fn lasting(&self) -> Option<&Effect> {
        Effect::find(&self.effects, &Effect::lasts)
    }

    fn check(&self, place: &Place, faults: &mut Faults) {
        let all = Effect::flatten(&self.effects);
        let any = |test: fn(&Effect) -> bool| all.iter().any(|effect| test(effect));
        let later: Vec<&Effect> =
            all.iter().flat_map(|effect| Effect::flatten(effect.later())).collect();
        let lasting = all.iter().filter(|effect| effect.lasts()).count();
        let is_zone = |effect: &Effect| matches!(effect, Effect::Zone { .. });
        let from_health = |effect: &&Effect| match effect {
            Effect::Inflict { condition, .. } => condition.follows_from_health(),
            Effect::Attach { conditions, .. } => conditions.iter().any(|c| c.follows_from_health()),
            _ => false,
        };
        let repeatable = |effect: &&Effect| {
            matches!(
                effect,
                Effect::Contest { .. } | Effect::Damage { .. } | Effect::Inflict { .. }
            )
        };
        let on_self = matches!(self.target, Targeting::Caster | Targeting::Landing);
        let rules = [
            (all.is_empty(), "a power needs at least one effect"),
            (lasting > 1, "a power can have one Attach or Zone, and no more"),
            (
                lasting == 0 && self.per != Period::Use,
                "a cost by the round or minute needs an Attach or a Zone to sustain",
            ),
            (any(is_zone) && self.area.is_none(), "a Zone needs an `area`"),
            (any(is_zone) && !self.effects.iter().any(is_zone), "a Zone cannot depend on a roll"),
            (
                self.target == Targeting::Point && self.area.is_none(),
                "`target: Point` needs an `area`",
            ),
            (
                self.target != Targeting::Point
                    && self.area.as_ref().is_some_and(|area| {
                        !matches!(area, AreaSpec::Burst(_) | AreaSpec::Dome(_))
                    }),
                "a Cone, Line or Wall needs `target: Point`",
            ),
            (
                any(|effect| *effect == Effect::Teleport) != (self.target == Targeting::Landing),
                "Teleport and `target: Landing` go together",
            ),
            (
                self.target == Targeting::Landing && self.area.is_some(),
                "`target: Landing` takes no `area`",
            ),
            (
                self.reaction.is_some() && (!on_self || self.is_attack()),
                "a reaction targets Caster or Landing, and is no attack",
            ),
            (
                !later.iter().all(repeatable),
                "`tick` and `contact` take only Contest, Damage and Inflict",
            ),
            (
                all.iter().chain(&later).any(from_health),
                "Down, Dead, Unconscious and Wounded follow from HP alone",
            ),
        ];
        for (_, cause) in rules.into_iter().filter(|&(broken, _)| broken) {
            faults.add(place.clone(), cause);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Power {
    pub id: String,
    pub name: String,
    /// One line of flavour. The numbers are described from the data.
    pub text: String,
    pub talent: Talent,
    pub rare: bool,
    /// Never empty; the first is the default.
    pub modes: Vec<Mode>,
}

impl Power {
    pub fn find_mode(&self, name: &str) -> Option<usize> {
        self.modes.iter().position(|mode| mode.name.eq_ignore_ascii_case(name))
    }
}

/// A power as it is written. Each of its `modes` is the same, with some fields replaced.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct WrittenPower {
    name: Option<String>,
    text: String,
    talent: Option<Talent>,
    rare: bool,
    focus: Option<Focus>,
    cost: Option<Scaled<Psi>>,
    per: Option<Period>,
    time: Option<Time>,
    range: Option<Scaled<Length>>,
    target: Option<Targeting>,
    area: Option<AreaSpec>,
    reaction: Option<Reaction>,
    effects: Option<Effects>,
    modes: Vec<WrittenPower>,
}

impl WrittenPower {
    pub fn check(&self, id: &str, place: &Place, faults: &mut Faults) -> Power {
        let mut modes: Vec<Mode> = Vec::new();
        for (index, written) in self.modes.iter().enumerate() {
            let place = place.field("modes").index(index);
            let name = written.name.clone().unwrap_or_default();
            if name.is_empty() || modes.iter().any(|mode| mode.name.eq_ignore_ascii_case(&name)) {
                faults.add(place.clone(), "each mode needs a `name` of its own");
            }
            if written.talent.is_some() || written.rare || !written.modes.is_empty() {
                faults.add(place.clone(), "`talent`, `rare` and `modes` belong to the whole power");
            }
            modes.push(written.mode(name, self, &place, faults));
        }
        if modes.is_empty() {
            modes.push(self.mode(String::new(), self, place, faults));
        }
        Power {
            id: id.into(),
            name: self.name.clone().unwrap_or_else(|| id.into()),
            text: self.text.clone(),
            talent: required(self.talent, Talent::Telek, "talent", place, faults),
            rare: self.rare,
            modes,
        }
    }

    fn mode(&self, name: String, base: &Self, place: &Place, faults: &mut Faults) -> Mode {
        fn either<T: Clone>(own: &Option<T>, base: &Option<T>) -> Option<T> {
            own.as_ref().or(base.as_ref()).cloned()
        }
        let focus = required(self.focus.or(base.focus), Focus::C1, "focus", place, faults);
        let target =
            required(self.target.or(base.target), Targeting::Caster, "target", place, faults);
        let area = either(&self.area, &base.area);
        let usual_time = match (focus, target, &area) {
            (Focus::C0, ..) => Time::Free,
            (Focus::C1, Targeting::Caster | Targeting::Landing, None) => Time::Minor,
            _ => Time::Action,
        };
        let mode = Mode {
            name,
            focus,
            cost: required(
                either(&self.cost, &base.cost),
                Scaled::fixed(Psi::ZERO),
                "cost",
                place,
                faults,
            ),
            per: self.per.or(base.per).unwrap_or_default(),
            time: self.time.or(base.time).unwrap_or(usual_time),
            range: either(&self.range, &base.range),
            target,
            area,
            reaction: either(&self.reaction, &base.reaction),
            effects: either(&self.effects, &base.effects).unwrap_or_default(),
        };
        mode.check(place, faults);
        mode
    }
}

/// The value, or after noting its absence a stand-in, so that checking can go on.
pub(super) fn required<T>(
    value: Option<T>,
    stand_in: T,
    field: &str,
    place: &Place,
    faults: &mut Faults,
) -> T {
    value.unwrap_or_else(|| {
        faults.add(place.clone(), format!("`{field}` is missing"));
        stand_in
    })
}
