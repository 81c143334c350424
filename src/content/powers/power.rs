//! Powers, and the modes in which they are used.

use serde::{Deserialize, Serialize};

use crate::{
    content::{
        AreaSpec, Condition, Discipline, Effect, Effects, Gift, Manifest, Order, Psi, Rounds,
        Scaled, Score, Talent, Weight,
    },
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
    pub fn rounds(self) -> Option<u32> {
        match self {
            Self::Use => None,
            Self::Round => Some(1),
            Self::Minute => Some(Rounds::MINUTE.0),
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
    /// The action of this many turns in a row.
    Rounds(u32),
    /// Only in answer to an attack.
    Reaction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Targeting {
    Caster,
    Creature,
    /// A unit of the caster's own side; the caster, if none is named.
    Friend,
    /// A cell or a corner, for an area.
    Point,
    /// A free cell that the caster sees, to teleport to.
    Landing,
    /// A free cell that the caster's side has ever seen, to teleport to.
    Remembered,
    /// Any cell, for an item or a form to go to.
    Cell,
    /// A loose thing, a door or a lever; for `Carry`, perhaps a unit.
    Object,
}

impl Targeting {
    pub fn is_landing(self) -> bool {
        matches!(self, Self::Landing | Self::Remembered)
    }
}

/// Lets a power be used in answer to an attack roll on its caster.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reaction {
    /// Added to the defence against that attack.
    pub defence: Scaled<i32>,
}

/// Lets a power's user choose the hit location.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Called {
    /// Added to the roll of a called shot.
    pub bonus: i8,
    /// There is no penalty, and the torso is meant unless another location is named.
    pub free: bool,
}

/// One way of using a power, a weapon or an item.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mode {
    pub name: String,
    pub focus: Focus,
    pub cost: Scaled<Psi>,
    pub per: Period,
    pub time: Time,
    /// `None` is touch, or with `sight` as far as the caster sees.
    pub range: Option<Scaled<Length>>,
    /// The caster must see the target.
    pub sight: bool,
    /// It works only while its target stays in range.
    pub keeps_range: bool,
    /// Its target must be another unit that has psi.
    #[serde(default)]
    pub links: bool,
    /// The most that it can lift, send, store or destroy.
    pub weight: Option<Scaled<Weight>>,
    pub target: Targeting,
    pub area: Option<AreaSpec>,
    pub called: Option<Called>,
    pub reaction: Option<Reaction>,
    /// Only for a discipline's power.
    pub manifest: Option<Manifest>,
    pub effects: Effects,
}

impl Mode {
    /// Farther than any map is wide.
    const SIGHT: Length = Length::yards(1_760_000);

    /// An action that costs nothing and takes no focus.
    pub fn mundane(range: Option<Length>, target: Targeting, effects: Effects) -> Self {
        Self {
            name: String::new(),
            focus: Focus::C0,
            cost: Scaled::fixed(Psi::ZERO),
            per: Period::Use,
            time: Time::Action,
            range: range.map(Scaled::fixed),
            sight: false,
            keeps_range: false,
            links: false,
            weight: None,
            target,
            area: None,
            called: None,
            reaction: None,
            manifest: None,
            effects,
        }
    }

    /// The points of a discipline's power, before any extra.
    pub fn listed_points(&self) -> u32 {
        self.cost.at(Score::LOWEST).rounded_up()
    }

    /// The Score that its numbers take, where its user has `score` and puts `extra` points into it.
    pub fn rank(&self, score: Score, extra: u32) -> Score {
        self.manifest.map_or(score, |_| Score::of_extra(extra))
    }

    /// Whether Magnify adds to its length, since it is a Talent's cone with no damage to add to.
    pub fn is_lengthened(&self) -> bool {
        self.manifest.is_none()
            && matches!(self.area, Some(AreaSpec::Cone(..)))
            && self.first_damage(Score::LOWEST).is_none()
    }

    /// Its area, where its user has `score` and puts `extra` points into it.
    pub fn shape(&self, score: Score, extra: u32) -> Option<Shape> {
        let shape = self.area.as_ref()?.at(self.rank(score, extra));
        Some(if extra > 0 && self.is_lengthened() {
            shape.with_size(shape.size().times(1 + i64::from(extra)))
        } else {
            shape
        })
    }

    pub fn needs_concentration(&self) -> bool {
        self.manifest.is_some_and(|manifest| manifest.concentration)
            || matches!(self.time, Time::Rounds(_))
    }

    pub fn is_subtle(&self) -> bool {
        self.manifest.is_some_and(|manifest| manifest.subtle)
    }

    pub fn range_at(&self, score: Score) -> Length {
        let unstated = if self.sight { Self::SIGHT } else { Length::ZERO };
        self.range.as_ref().map_or(unstated, |range| *range.at(score))
    }

    /// How far from its user it can catch someone.
    pub fn reach(&self, score: Score) -> Length {
        match self.area.as_ref().map(|area| area.at(score)) {
            Some(shape) if shape.starts_at_caster() => shape.length(),
            Some(shape) => self.range_at(score).plus(shape.length()),
            None => self.range_at(score),
        }
    }

    /// A C1 power for a friend is quicker on oneself.
    pub fn time_on(&self, oneself: bool) -> Time {
        let quicker = oneself && self.target == Targeting::Friend && self.focus == Focus::C1;
        if quicker && self.time == Time::Action { Time::Minor } else { self.time }
    }

    pub fn has(&self, test: impl Fn(&Effect) -> bool) -> bool {
        Effect::find(&self.effects, &test).is_some()
    }

    /// Those that happen at once, and then those that happen later, with all their branches.
    pub(crate) fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        Effect::flatten(&self.effects).into_iter().chain(Effect::flatten_later(&self.effects))
    }

    /// Every condition that its effects name, now or later.
    pub(crate) fn conditions(&self) -> impl Iterator<Item = Condition> {
        self.all_effects().flat_map(Effect::conditions).copied()
    }

    pub(crate) fn is_called(&self, name: &str) -> bool {
        self.name.replace(' ', "_").eq_ignore_ascii_case(&name.replace(' ', "_"))
    }

    pub fn is_ranged(&self) -> bool {
        self.range.is_some() || self.sight || self.area.is_some()
    }

    pub fn is_attack(&self) -> bool {
        self.effects.summary().attacks
    }

    pub fn is_hostile(&self) -> bool {
        self.effects.summary().is_hostile
    }

    /// The dice of the first damage that it deals.
    pub fn first_damage(&self, score: Score) -> Option<&Dice> {
        Effect::first_damage(&self.effects, score).map(|(dice, _)| dice)
    }

    /// The effect that makes it a sustained power.
    pub fn lasting(&self) -> Option<&Effect> {
        self.effects.summary().lasts.then(|| Effect::find(&self.effects, &Effect::lasts))?
    }

    /// Whether even someone who sees it used cannot tell where it is aimed.
    pub fn is_covert(&self) -> bool {
        matches!(self.target, Targeting::Landing | Targeting::Remembered | Targeting::Cell)
    }

    pub fn needs_second_point(&self) -> bool {
        self.effects.summary().has_special_aim
            && self.has(|effect| matches!(effect, Effect::Suggest(Order::Go | Order::OpenDoor)))
    }

    pub fn takes_second_point(&self) -> bool {
        matches!(self.area, Some(AreaSpec::Wall(_)))
            || self.needs_second_point()
            || self.has(|effect| matches!(effect, Effect::Carry { .. }))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Power {
    pub id: String,
    pub name: String,
    /// One line of flavour. The numbers are described from the data.
    pub text: String,
    /// With neither of these it is a general skill, which any Psion can learn.
    pub talent: Option<Talent>,
    pub discipline: Option<Discipline>,
    /// It costs nothing, and needs no access to its discipline.
    pub praxis: bool,
    /// It comes with its talent, at the talent's Score.
    pub raw: bool,
    pub rare: bool,
    /// What knowing it gives, at all times.
    pub gifts: Vec<Gift>,
    /// The first is the default. A skill that only gives gifts has none.
    pub modes: Vec<Mode>,
}

impl Power {
    pub fn find_mode(&self, name: &str) -> Option<usize> {
        self.modes.iter().position(|mode| mode.is_called(name))
    }

    pub fn is_subtle(&self) -> bool {
        self.modes.iter().any(Mode::is_subtle)
    }

    pub fn school(&self) -> String {
        match (self.talent, self.discipline) {
            (Some(talent), _) => format!("{talent:?}"),
            (_, Some(discipline)) => format!("{discipline:?}"),
            _ => "General".into(),
        }
    }
}
