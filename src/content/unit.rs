//! A unit's sheet, and the written form that it is checked from.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Condition, DamageKind, Effect, Entries, Faults, Focus, House, Library, Mode, Period, Place,
    PowerId, Psi, Scaled, Score, Stat, Stats, Talent, Targeting, Time, Weight, library::templates,
    power::required,
};
use crate::{
    dice::Dice,
    grid::{Cell, Length},
};

const MOST_HP: i32 = 100_000;
const MOST_ARMOR: i32 = 1000;
const PSION_POOL_BASE: i32 = 6;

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
        let hit = Arc::from([Effect::Damage { amount: damage, kind, subdual, plus_half }]);
        let mode = Mode {
            name: String::new(),
            focus: Focus::C0,
            cost: Scaled::fixed(Psi::ZERO),
            per: Period::Use,
            time: Time::Action,
            range: range.map(Scaled::fixed),
            target: Targeting::Creature,
            area: None,
            reaction: None,
            effects: Arc::from([Effect::Attack { adds: Some(adds), hit }]),
        };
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
    pub talents: Vec<(Talent, Score)>,
    pub skills: Vec<(PowerId, Score)>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
enum WrittenPsi {
    Psion {
        talents: Entries<Talent, Score>,
        #[serde(default)]
        skills: Entries<String, Score>,
    },
    Latent {
        talent: Talent,
        score: Score,
        #[serde(default)]
        pool: Option<Psi>,
        #[serde(default)]
        skills: Entries<String, Score>,
    },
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
    is: Vec<Condition>,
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
        let mut sheet = Sheet {
            hp,
            hurt: number("hurt", Some(self.hurt), 0, 0, hp - 1),
            armor: number("armor", self.armor.or(like.armor), 0, 0, MOST_ARMOR),
            armor_penalty: number(
                "armor_penalty",
                self.armor_penalty.or(like.armor_penalty),
                0,
                0,
                Stat::HIGHEST,
            ),
            psi_def: number("psi_def", self.psi_def.or(like.psi_def), 0, 0, Stat::HIGHEST),
            id: required(self.id.clone(), String::new(), "id", place, faults),
            name: self.name.or(self.id.clone()).unwrap_or_default(),
            side: side_named(
                required(self.side, String::new(), "side", place, faults),
                sides,
                place,
                faults,
            ),
            at: required(self.at, Cell::new(0, 0), "at", place, faults),
            stats,
            speed: self.speed.or(like.speed).unwrap_or(house.speed),
            weight: self.weight.or(like.weight).unwrap_or(house.weight),
            weapon: None,
            conditions: self.is,
            pool: Pool::Fixed(Psi::ZERO),
            talents: Vec::new(),
            skills: Vec::new(),
        };
        if self.id.is_some_and(|id| id.trim().is_empty()) {
            faults.add(place.field("id"), "an id cannot be empty");
        }
        if let Some(condition) =
            sheet.conditions.iter().find(|condition| condition.follows_from_health())
        {
            let help = "use `hurt: N` to start a unit below its full HP".into();
            faults.add_with_help(
                place.field("is"),
                format!("{condition} follows from HP"),
                Some(help),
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

impl WrittenPsi {
    fn check(self, sheet: &mut Sheet, library: &Library, place: &Place, faults: &mut Faults) {
        let will = sheet.stats[Stat::Wil];
        let skills = match self {
            Self::Psion { talents, skills } => {
                let highest = talents.0.iter().map(|(_, score)| score.get()).max();
                if highest.is_none() {
                    faults.add(place.field("talents"), "a Psion needs at least one talent");
                }
                sheet.pool =
                    Pool::Fixed(Psi::points((PSION_POOL_BASE + will) * highest.unwrap_or(0)));
                sheet.talents = talents.0;
                skills
            }
            Self::Latent { talent, score, pool, skills } => {
                let dice = Dice { bonus: will * score.get(), ..Dice::new(score.get(), 6) };
                sheet.pool = pool.map_or(Pool::Rolled(dice), Pool::Fixed);
                sheet.talents = vec![(talent, score)];
                skills
            }
        };
        for (name, score) in skills.0 {
            let place = place.field("skills").field(&name);
            let Some(id) = library.find_or_fault(&name, place.clone(), faults) else { continue };
            let talent = library.power(id).talent;
            match sheet.talents.iter().find(|&&(own, _)| own == talent) {
                None => faults.add(
                    place,
                    format!("`{name}` needs the talent {talent:?}, which this unit lacks"),
                ),
                Some(&(_, cap)) if score > cap => {
                    faults.add(
                        place,
                        format!(
                            "the skill `{name}` is {score}, above its talent, {talent:?} {cap}"
                        ),
                    );
                }
                Some(_) if sheet.skills.iter().any(|&(known, _)| known == id) => {
                    faults.add(place, format!("the skill `{name}` is given twice"));
                }
                Some(_) => sheet.skills.push((id, score)),
            }
        }
    }
}
