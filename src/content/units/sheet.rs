//! A unit's sheet, and the written form that it is checked from.

use bevy::ecs::component::Component;
use serde::{Deserialize, Serialize};

use super::{
    phase::{Phase, WrittenPhase, check_phases},
    written_psi::{WrittenPsi, check_praxis_and_innate},
};
use crate::{
    content::{
        Career, Condition, DamageKind, Effect, Effects, Entries, Faults, House, Library, Mode,
        Place, Powers, Psi, Rounds, Scaled, Stat, Stats, Targeting, Weight, capitalised,
        parse::rewrite::is_usual, shipped_units,
    },
    dice::Dice,
    grid::{Cell, Length, Size},
};

pub(super) const MOST_HP: i32 = 100_000;
pub(super) const MOST_ARMOR: i32 = 1000;
/// In cells a side.
const LARGEST_UNIT: i32 = 4;

/// A unit's place in its level's list.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct UnitId(pub usize);

impl UnitId {
    /// Stands, in what a side is told, for a unit that it does not see.
    pub const SOMEONE: Self = Self(u32::MAX as usize);
}

/// A side's place among a level's sides. The first is the player's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SideId(pub usize);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Weapon {
    pub name: String,
    pub mode: Mode,
}

impl Weapon {
    pub fn fists(house: &House) -> Self {
        let name = Some("Fists".into());
        WrittenWeapon {
            name,
            damage: house.fists.clone(),
            range: None,
            kind: DamageKind::Physical,
            subdual: true,
        }
        .into()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WrittenWeapon {
    #[serde(default, skip_serializing_if = "is_usual")]
    pub name: Option<String>,
    pub damage: Scaled<Dice>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub range: Option<Length>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub kind: DamageKind,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub subdual: bool,
}

impl From<WrittenWeapon> for Weapon {
    fn from(WrittenWeapon { name, damage, range, kind, subdual }: WrittenWeapon) -> Self {
        let (adds, plus_half) =
            if range.is_some() { (Stat::Ref, None) } else { (Stat::Agi, Some(Stat::Str)) };
        let hit = Effects::from([Effect::damage(damage, kind, subdual, plus_half)]);
        let mode = Mode::mundane(
            range,
            Targeting::Creature,
            Effects::from([Effect::Attack { adds: Some(adds), hit, by: None }]),
        );
        Self { name: name.unwrap_or_else(|| "Weapon".into()), mode }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pool {
    Fixed(Psi),
    /// A Latent's, rolled as the fight starts.
    Rolled(Dice),
}

/// A unit as a level sets it up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sheet {
    pub id: String,
    pub name: String,
    pub side: SideId,
    pub at: Cell,
    pub hp: i32,
    pub hurt: i32,
    pub stats: Stats,
    pub armor: i32,
    pub armor_penalty: i32,
    pub psi_def: i32,
    pub speed: Length,
    pub weight: Weight,
    #[serde(default)]
    pub size: Size,
    pub weapon: Option<Weapon>,
    pub conditions: Vec<Condition>,
    pub pool: Pool,
    pub psi_spent: Psi,
    /// How long it has held C1 powers today.
    pub focus_used: Rounds,
    pub powers: Powers,
    pub career: Career,
    /// The kinds of item in its hands, and in its pocket dimension.
    pub items: Vec<String>,
    pub stored: Vec<String>,
    #[serde(default)]
    pub overwatch: bool,
    #[serde(default)]
    pub never_dies: bool,
    #[serde(default)]
    pub phases: Vec<Phase>,
    /// A picture's name from the level's folder.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub portrait: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WrittenUnit {
    #[serde(default, skip_serializing_if = "is_usual")]
    pub id: Option<String>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub like: Option<String>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub side: Option<String>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub at: Option<Cell>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub hp: Option<i32>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub hurt: i32,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub stats: Entries<Stat, i32>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub armor: Option<i32>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub armor_penalty: Option<i32>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub psi_def: Option<i32>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub speed: Option<Length>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub weight: Option<Weight>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub size: Option<i32>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub portrait: Option<String>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub weapon: Option<WrittenWeapon>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub psi: Option<WrittenPsi>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub praxis: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub innate: Option<Entries<String, i32>>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub is: Vec<Condition>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub psi_spent: Psi,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub focus_used: Rounds,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub level: Option<i32>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub studied: Vec<String>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub items: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub stored: Vec<String>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub overwatch: bool,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub never_dies: bool,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub phases: Vec<WrittenPhase>,
}

impl WrittenUnit {
    /// Its own fields, with those of the unit that it is like where it has none.
    pub fn filled_in(&self, library: &Library) -> Self {
        fn or<T: Default + PartialEq>(own: T, like: T) -> T {
            if is_usual(&own) { like } else { own }
        }
        let like = self.template(library, &Place::default(), &mut Faults::default());
        let (own, like) = (self.clone(), like.cloned().unwrap_or_default());
        Self {
            name: own.name.or(like.name),
            hp: own.hp.or(like.hp),
            stats: stats_over(&own.stats, like.stats),
            armor: own.armor.or(like.armor),
            armor_penalty: own.armor_penalty.or(like.armor_penalty),
            psi_def: own.psi_def.or(like.psi_def),
            speed: own.speed.or(like.speed),
            weight: own.weight.or(like.weight),
            size: own.size.or(like.size),
            weapon: own.weapon.or(like.weapon),
            psi: own.psi.or(like.psi),
            praxis: own.praxis.or(like.praxis),
            innate: own.innate.or(like.innate),
            items: own.items.or(like.items),
            portrait: own.portrait.or(like.portrait),
            level: own.level.or(like.level),
            hurt: or(own.hurt, like.hurt),
            is: or(own.is, like.is),
            psi_spent: or(own.psi_spent, like.psi_spent),
            focus_used: or(own.focus_used, like.focus_used),
            studied: or(own.studied, like.studied),
            stored: or(own.stored, like.stored),
            overwatch: own.overwatch || like.overwatch,
            never_dies: own.never_dies || like.never_dies,
            phases: or(own.phases, like.phases),
            ..own
        }
    }

    /// With its id and name from [`free_name`].
    pub fn numbered(self, kind: &str, is_taken: impl Fn(&str) -> bool) -> Self {
        let (id, name) = free_name(kind, self.name.as_deref(), is_taken);
        Self { id: Some(id), name: Some(name), ..self }
    }

    /// Checks a unit that joins one of the sides of a fight that has begun.
    pub fn arriving(&self, library: &Library, sides: &[String]) -> Result<Sheet, Faults> {
        let (mut faults, place) = (Faults::default(), Place::default());
        let sheet = self.clone().check(library, &mut sides.to_vec(), &place, &mut faults);
        if let Some(side) = self.side.as_ref().filter(|_| sheet.side.0 >= sides.len()) {
            faults.unknown(place.clone(), "side", side, sides.iter().map(String::as_str));
        }
        for kind in sheet.items.iter().chain(&sheet.stored) {
            library.find_gear(kind, &place, &mut faults);
        }
        faults.or(sheet)
    }

    /// Checks the unit by itself. A side that is new is added to `sides`.
    pub fn check(
        self,
        library: &Library,
        sides: &mut Vec<String>,
        place: &Place,
        faults: &mut Faults,
    ) -> Sheet {
        let (house, known_faults) = (&library.house, faults.0.len());
        self.template(library, place, faults);
        let unit = self.filled_in(library);
        let mut stats = Stats::all(house.stat);
        for &(stat, value) in &unit.stats.0 {
            let place = place.field("stats").field(stat);
            stats[stat] = faults.bounded(place, &stat.to_string(), value, 0..=Stat::HIGHEST);
        }
        let mut number = |field: &str, value: Option<i32>, usual: i32, least: i32, most: i32| {
            faults.bounded(
                place.field(field),
                &format!("`{field}`"),
                value.unwrap_or(usual),
                least..=most,
            )
        };
        let hp = number("hp", unit.hp, house.hp, 1, MOST_HP);
        let hurt = number("hurt", Some(unit.hurt), 0, 0, hp - 1);
        let armor = number("armor", unit.armor, 0, 0, MOST_ARMOR);
        let armor_penalty = number("armor_penalty", unit.armor_penalty, 0, 0, Stat::HIGHEST);
        let psi_def = number("psi_def", unit.psi_def, 0, 0, Stat::HIGHEST);
        let size = Size::square(number("size", unit.size, 1, 1, LARGEST_UNIT) as u8);
        let level = number("level", unit.level, 1, 1, 100);
        let side = faults.required(unit.side, String::new(), "side", place);
        let mut sheet = Sheet {
            hp,
            hurt,
            armor,
            armor_penalty,
            psi_def,
            id: faults.required(unit.id.clone(), String::new(), "id", place),
            name: unit.name.or(unit.id.clone()).unwrap_or_default(),
            side: side_named(side, sides, place, faults),
            at: faults.required(unit.at, Cell::new(0, 0), "at", place),
            stats,
            speed: unit.speed.unwrap_or(house.speed),
            weight: unit.weight.unwrap_or(house.weight),
            size,
            weapon: None,
            conditions: unit.is,
            pool: Pool::Fixed(Psi::ZERO),
            psi_spent: unit.psi_spent,
            focus_used: unit.focus_used,
            powers: Powers::default(),
            career: Career { level, ..Career::default() },
            items: unit.items.unwrap_or_default(),
            stored: unit.stored,
            overwatch: unit.overwatch,
            never_dies: unit.never_dies,
            phases: Vec::new(),
            portrait: unit.portrait,
        };
        if unit.id.is_some_and(|id| id.trim().is_empty()) {
            faults.add(place.field("id"), "an id cannot be empty");
        }
        library.check_conditions(sheet.conditions.iter().copied(), &place.field("is"), faults);
        if let Some(&condition) =
            sheet.conditions.iter().find(|condition| !condition.can_be_inflicted())
        {
            let (cause, help) = if condition.follows_from_health() {
                ("follows from HP", "use `hurt: N` to start a unit below its full HP")
            } else {
                ("comes only from a power", "have a unit use that power in the script")
            };
            faults.add_with_help(
                place.field("is"),
                format!("{condition} {cause}"),
                Some(help.into()),
            );
        }
        if let Some(weapon) = unit.weapon {
            if weapon.damage.constant().is_none() {
                faults.add(place.field("weapon").field("damage"), "only a power has a `score`");
            }
            sheet.weapon = Some(weapon.into());
        }
        if let Some(psi) = unit.psi {
            psi.check(&mut sheet, library, &place.field("psi"), faults);
        }
        let praxis = unit.praxis.unwrap_or_default();
        let innate = unit.innate.unwrap_or_default();
        check_praxis_and_innate(&praxis, &innate, &mut sheet, library, place, faults);
        for (index, name) in unit.studied.iter().enumerate() {
            sheet.career.studied.extend(library.find_or_fault(
                name,
                place.field("studied").index(index),
                faults,
            ));
        }
        if unit.level.is_some()
            && let Err(cause) = sheet.career.account_for(&sheet.powers, library)
        {
            faults.add(place.field("level"), cause);
        }
        if matches!(sheet.pool, Pool::Fixed(full) if sheet.psi_spent > full) {
            faults.add(place.field("psi_spent"), "`psi_spent` is more than the unit's whole pool");
        }
        if sheet.overwatch && sheet.weapon.is_none() {
            faults.add(place.field("overwatch"), "only a unit with a weapon can be on overwatch");
        }
        if faults.0.len() == known_faults && !unit.phases.is_empty() {
            // A phase's form must not inherit the phases again.
            let whole = Self { like: None, ..self.filled_in(library) };
            sheet.phases = check_phases(whole, &sheet, library, sides, place, faults);
        }
        sheet
    }

    /// A roster's unit comes before a shipped one of the same id.
    fn template<'a>(
        &self,
        library: &'a Library,
        place: &Place,
        faults: &mut Faults,
    ) -> Option<&'a Self> {
        let name = self.like.as_ref()?;
        let known = || {
            let kept = library.roster.iter().map(|entry| (entry.id(), &entry.unit));
            kept.chain(shipped_units().iter().map(|(id, unit)| (id.as_str(), unit)))
        };
        let found = known().find(|(id, _)| id.eq_ignore_ascii_case(name));
        if found.is_none() {
            let kind = if library.roster.is_empty() { "shipped unit" } else { "unit" };
            faults.unknown(place.field("like"), kind, name, known().map(|(id, _)| id));
        }
        found.map(|(_, template)| template)
    }
}

/// The stats of `own`, and those of `base` that it leaves out.
pub(super) fn stats_over(
    own: &Entries<Stat, i32>,
    mut base: Entries<Stat, i32>,
) -> Entries<Stat, i32> {
    base.0.retain(|(stat, _)| own.0.iter().all(|(other, _)| other != stat));
    base.0.extend(&own.0);
    base
}

fn side_named(name: String, sides: &mut Vec<String>, place: &Place, faults: &mut Faults) -> SideId {
    let folded = |name: &str| name.trim().to_lowercase();
    let Some(known) = sides.iter().position(|side| folded(side) == folded(&name)) else {
        sides.push(name);
        return SideId(sides.len() - 1);
    };
    if sides[known] != name {
        let cause = format!("the side `{name}` is nearly the side `{}`", sides[known]);
        let help = "spell them alike if they are one side, or name them apart".into();
        faults.add_with_help(place.field("side"), cause, Some(help));
    }
    SideId(known)
}

/// The first of `id`, `id2`, `id3` and so on that is free, with a name to match.
pub fn free_name(
    id: &str,
    name: Option<&str>,
    is_taken: impl Fn(&str) -> bool,
) -> (String, String) {
    let stem = |text: &str| {
        text.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end().to_owned()
    };
    let name = name.map_or_else(|| capitalised(&stem(id)), stem);
    let numbered =
        (2_u32..).map(|number| (format!("{}{number}", stem(id)), format!("{name} {number}")));
    [(id.to_owned(), name.clone())]
        .into_iter()
        .chain(numbered)
        .find(|(id, _)| !is_taken(id))
        .unwrap_or_default()
}
