//! A unit's sheet, and the written form that it is checked from.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Career, Condition, DamageKind, Effect, Entries, Faults, House, Library, Mode, Place, Powers,
    Psi, Rounds, Scaled, Stat, Stats, Targeting, Weight,
    library::templates,
    written_psi::{WrittenPsi, check_gifts},
};
use crate::{
    dice::Dice,
    grid::{Cell, Length},
};

const MOST_HP: i32 = 100_000;
const MOST_ARMOR: i32 = 1000;

/// A unit's place in its level's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct UnitId(pub usize);

impl UnitId {
    /// Stands, in what a side is told, for a unit that it does not see.
    pub const SOMEONE: Self = Self(u32::MAX as usize);
}

/// A side's place among a level's sides. The first is the player's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenWeapon {
    #[serde(default)]
    name: Option<String>,
    damage: Scaled<Dice>,
    #[serde(default)]
    range: Option<Length>,
    #[serde(default)]
    kind: DamageKind,
    #[serde(default)]
    subdual: bool,
}

impl From<WrittenWeapon> for Weapon {
    fn from(WrittenWeapon { name, damage, range, kind, subdual }: WrittenWeapon) -> Self {
        let (adds, plus_half) =
            if range.is_some() { (Stat::Ref, None) } else { (Stat::Agi, Some(Stat::Str)) };
        let hit = Arc::from([Effect::damage(damage, kind, subdual, plus_half)]);
        let mode = Mode::mundane(
            range,
            Targeting::Creature,
            Arc::from([Effect::Attack { adds: Some(adds), hit, by: None }]),
        );
        Self { name: name.unwrap_or_else(|| "Weapon".into()), mode }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pool {
    Fixed(Psi),
    /// A Latent's, rolled as the fight starts.
    Rolled(Dice),
}

/// A unit as a level sets it up.
#[derive(Clone, Debug, PartialEq, Eq)]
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
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct WrittenUnit {
    id: Option<String>,
    name: Option<String>,
    like: Option<String>,
    side: Option<String>,
    at: Option<Cell>,
    hp: Option<i32>,
    hurt: i32,
    stats: Entries<Stat, i32>,
    armor: Option<i32>,
    armor_penalty: Option<i32>,
    psi_def: Option<i32>,
    speed: Option<Length>,
    weight: Option<Weight>,
    weapon: Option<WrittenWeapon>,
    psi: Option<WrittenPsi>,
    praxis: Option<Vec<String>>,
    innate: Option<Entries<String, i32>>,
    is: Vec<Condition>,
    psi_spent: Psi,
    focus_used: Rounds,
    level: Option<i32>,
    studied: Vec<String>,
    items: Option<Vec<String>>,
    stored: Vec<String>,
}

impl WrittenUnit {
    /// Checks the unit by itself. A side that is new is added to `sides`.
    pub fn check(
        self,
        library: &Library,
        sides: &mut Vec<String>,
        place: &Place,
        faults: &mut Faults,
    ) -> Sheet {
        let house = &library.house;
        let blank = Self::default();
        let like = self.template(place, faults).unwrap_or(&blank);
        let mut stats = Stats::all(house.stat);
        for &(stat, value) in like.stats.0.iter().chain(&self.stats.0) {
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
        let hp = number("hp", self.hp.or(like.hp), house.hp, 1, MOST_HP);
        let hurt = number("hurt", Some(self.hurt), 0, 0, hp - 1);
        let armor = number("armor", self.armor.or(like.armor), 0, 0, MOST_ARMOR);
        let armor_penalty =
            number("armor_penalty", self.armor_penalty.or(like.armor_penalty), 0, 0, Stat::HIGHEST);
        let psi_def = number("psi_def", self.psi_def.or(like.psi_def), 0, 0, Stat::HIGHEST);
        let level = number("level", self.level, 1, 1, 100);
        let side = faults.required(self.side, String::new(), "side", place);
        let mut sheet = Sheet {
            hp,
            hurt,
            armor,
            armor_penalty,
            psi_def,
            id: faults.required(self.id.clone(), String::new(), "id", place),
            name: self.name.or(self.id.clone()).unwrap_or_default(),
            side: side_named(side, sides, place, faults),
            at: faults.required(self.at, Cell::new(0, 0), "at", place),
            stats,
            speed: self.speed.or(like.speed).unwrap_or(house.speed),
            weight: self.weight.or(like.weight).unwrap_or(house.weight),
            weapon: None,
            conditions: self.is,
            pool: Pool::Fixed(Psi::ZERO),
            psi_spent: self.psi_spent,
            focus_used: self.focus_used,
            powers: Powers::default(),
            career: Career { level, ..Career::default() },
            items: self.items.or_else(|| like.items.clone()).unwrap_or_default(),
            stored: self.stored,
        };
        if self.id.is_some_and(|id| id.trim().is_empty()) {
            faults.add(place.field("id"), "an id cannot be empty");
        }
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
        if let Some(weapon) = self.weapon.or_else(|| like.weapon.clone()) {
            if weapon.damage.constant().is_none() {
                faults.add(place.field("weapon").field("damage"), "only a power has a `score`");
            }
            sheet.weapon = Some(weapon.into());
        }
        if let Some(psi) = self.psi.or_else(|| like.psi.clone()) {
            psi.check(&mut sheet, library, &place.field("psi"), faults);
        }
        let praxis = self.praxis.or_else(|| like.praxis.clone()).unwrap_or_default();
        let innate = self.innate.or_else(|| like.innate.clone()).unwrap_or_default();
        check_gifts((&praxis, &innate), &mut sheet, library, place, faults);
        for (index, name) in self.studied.iter().enumerate() {
            sheet.career.studied.extend(library.find_or_fault(
                name,
                place.field("studied").index(index),
                faults,
            ));
        }
        if self.level.is_some()
            && let Err(cause) = sheet.career.account_for(&sheet.powers, library)
        {
            faults.add(place.field("level"), cause);
        }
        if matches!(sheet.pool, Pool::Fixed(full) if sheet.psi_spent > full) {
            faults.add(place.field("psi_spent"), "`psi_spent` is more than the unit's whole pool");
        }
        sheet
    }

    fn template(&self, place: &Place, faults: &mut Faults) -> Option<&'static Self> {
        let name = self.like.as_ref()?;
        let found = templates().iter().find(|(id, _)| id.eq_ignore_ascii_case(name));
        if found.is_none() {
            faults.unknown(
                place.field("like"),
                "shipped unit",
                name,
                templates().iter().map(|(id, _)| id.as_str()),
            );
        }
        found.map(|(_, template)| template)
    }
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
