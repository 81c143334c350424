//! A character, and the changes that the rules of its tradition allow.

use serde::{Deserialize, Serialize};

use crate::{
    content::{
        Calling, DamageKind, Entries, Library, Pool, Power, PowerId, Psi, Scaled, Score, Sheet,
        Stat, Talent, WrittenPsi, WrittenUnit, WrittenWeapon,
    },
    grid::{Cell, Length},
};

const HIGHEST_LEVEL: i32 = 8;
/// How many points may be spent on raising stats above the usual 2 each.
const STAT_POINTS: i32 = 8;
const HIGHEST_STAT: i32 = 5;
pub const WEAPONS: [(&str, &str, Option<Length>); 2] =
    [("Pistol", "2d6", Some(Length::yards(10))), ("Baton", "1d8", None)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CharacterChange {
    Calling(Calling),
    Level(i32),
    Stat(Stat, i32),
    Talent(Talent, i32),
    /// A Score more or less in a skill, or a discipline's power learnt or forgotten.
    Skill(PowerId, i32),
    /// By its place in [`WEAPONS`].
    Weapon(Option<usize>),
}

/// A unit with a level, and no side or place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Character(pub WrittenUnit);

fn step<K: PartialEq>(scores: &mut Entries<K, Score>, key: K, by: i32) -> Result<(), String> {
    let place = scores.0.iter().position(|(known, _)| *known == key);
    match (place, place.map_or(0, |place| scores.0[place].1.get()) + by) {
        (Some(place), 0) => _ = scores.0.remove(place),
        (Some(place), score) => scores.0[place].1 = score.try_into()?,
        (None, score) => scores.0.push((key, score.try_into()?)),
    }
    Ok(())
}

impl Character {
    pub fn new(name: &str) -> Self {
        let psi = Some(WrittenPsi::Psion {
            talents: Entries(vec![(Talent::Telek, Score::of_extra(1))]),
            skills: Entries::default(),
        });
        Self(WrittenUnit { name: Some(name.into()), level: Some(1), psi, ..WrittenUnit::default() })
            .with_its_hp()
    }

    pub fn id(&self) -> &str {
        self.0.id.as_deref().unwrap_or_default()
    }

    pub fn name(&self) -> &str {
        self.0.name.as_deref().or(self.0.id.as_deref()).unwrap_or("Nameless")
    }

    pub fn level(&self) -> i32 {
        self.0.level.unwrap_or(1)
    }

    pub fn stat(&self, stat: Stat) -> i32 {
        self.0
            .stats
            .0
            .iter()
            .find(|(own, _)| *own == stat)
            .map_or(Library::shipped().house.stat, |&(_, value)| value)
    }

    pub fn stat_points(&self) -> i32 {
        STAT_POINTS
            - Stat::ALL
                .into_iter()
                .map(|stat| self.stat(stat) - Library::shipped().house.stat)
                .sum::<i32>()
    }

    /// Goes past what the builder allows.
    pub(super) fn raise(&mut self, stat: Stat) {
        *self = self.clone().with_stat(stat, self.stat(stat) + 1).with_its_hp();
    }

    fn with_stat(mut self, stat: Stat, value: i32) -> Self {
        self.0.stats.0.retain(|(own, _)| *own != stat);
        self.0.stats.0.push((stat, value));
        self
    }

    fn with_its_hp(mut self) -> Self {
        self.0.hp = Some(14 + 3 * self.stat(Stat::Fit) + 2 * self.level());
        self
    }

    /// As the rules see it, or the first rule that it breaks.
    pub fn sheet(&self) -> Result<Sheet, String> {
        let unit = WrittenUnit {
            id: Some("character".into()),
            side: Some("blue".into()),
            at: Some(Cell::new(0, 0)),
            ..self.0.clone()
        };
        unit.arriving(&Library::shipped(), &["blue".into()])
            .map_err(|faults| faults.0[0].cause.replace('`', ""))
    }

    /// The psi that it has left. A Latent's pool is not known until a fight starts.
    pub fn psi(&self) -> Psi {
        match self.sheet() {
            Ok(Sheet { pool: Pool::Fixed(full), psi_spent, .. }) => full - psi_spent,
            _ => Psi::ZERO,
        }
    }

    /// What it has yet to spend on talents, and on skills or powers.
    pub fn points(&self) -> (i32, i32) {
        let of = |sheet: Sheet| {
            (
                sheet.career.talent_points(&sheet.powers, &Library::shipped().house),
                if sheet.career.calling == Calling::Mundane {
                    0
                } else {
                    sheet.career.skill_points
                },
            )
        };
        self.sheet().map_or((0, 0), of)
    }

    /// As in a skirmish, where a character above the first level is taken to have seen every Rare skill.
    pub fn rebuilt(&self, change: CharacterChange) -> Result<Self, String> {
        let mut taught = self.clone();
        if let CharacterChange::Skill(power, 1..) = change {
            taught.study(Library::shipped().power(power));
        }
        taught.with_change(change)
    }

    /// Returns whether it is a Rare skill that is new to it.
    pub(super) fn study(&mut self, power: &Power) -> bool {
        let is_new = power.rare && !self.0.studied.contains(&power.id);
        self.0.studied.extend(is_new.then(|| power.id.clone()));
        is_new
    }

    pub(super) fn with_change(&self, change: CharacterChange) -> Result<Self, String> {
        let (mut changed, library) = (self.clone(), Library::shipped());
        let unit = &mut changed.0;
        match (change, &mut unit.psi) {
            (CharacterChange::Skill(power, 1..), _)
                if library.power(power).rare
                    && !self.0.studied.contains(&library.power(power).id) =>
            {
                return Err(format!(
                    "{} is Rare, and can be learnt only once it has been seen in use",
                    library.power(power).name
                ));
            }
            (CharacterChange::Calling(Calling::Psion), psi) => *psi = Self::new("").0.psi,
            (CharacterChange::Calling(calling), psi) => *psi = WrittenPsi::novice(calling),
            (CharacterChange::Level(by), _)
                if !(1..=HIGHEST_LEVEL).contains(&(self.level() + by)) =>
            {
                return Err(format!("levels run from 1 to {HIGHEST_LEVEL}"));
            }
            (CharacterChange::Level(by), _) => unit.level = Some(self.level() + by),
            (CharacterChange::Stat(stat, by), _)
                if !(1..=HIGHEST_STAT).contains(&(self.stat(stat) + by)) =>
            {
                return Err(format!("a stat runs from 1 to {HIGHEST_STAT}"));
            }
            (CharacterChange::Stat(_, by), _) if by > self.stat_points().max(0) => {
                return Err("no stat point is left; lower another first".into());
            }
            (CharacterChange::Stat(stat, by), _) => {
                changed = changed.with_stat(stat, self.stat(stat) + by)
            }
            (CharacterChange::Weapon(weapon), _) => {
                let written = |(name, damage, range): (&str, &str, Option<Length>)| {
                    Ok::<_, String>(WrittenWeapon {
                        name: Some(name.into()),
                        damage: Scaled::parse(damage)?,
                        range,
                        kind: DamageKind::Physical,
                        subdual: false,
                    })
                };
                unit.weapon = weapon.map(|place| written(WEAPONS[place])).transpose()?;
            }
            // At the first level a Psion has one talent, so another takes its place.
            (CharacterChange::Talent(other, 1..), Some(WrittenPsi::Psion { talents, skills }))
                if self.level() == 1 && talents.0.iter().all(|&(own, _)| own != other) =>
            {
                for (own, _) in talents.0.iter_mut() {
                    *own = other;
                }
                skills.0.clear();
            }
            (CharacterChange::Talent(talent, by), Some(WrittenPsi::Psion { talents, .. })) => {
                step(talents, talent, by)?
            }
            (
                CharacterChange::Talent(other, by),
                Some(WrittenPsi::Latent { talent, score, .. }),
            ) if other == *talent => *score = (score.get() + by).try_into()?,
            (
                CharacterChange::Talent(other, 1..),
                Some(WrittenPsi::Latent { talent, skills, .. }),
            ) => (*talent, skills.0) = (other, Vec::new()),
            (
                CharacterChange::Skill(power, by),
                Some(WrittenPsi::Psion { skills, .. } | WrittenPsi::Latent { skills, .. }),
            ) => step(skills, library.power(power).id.clone(), by)?,
            (CharacterChange::Skill(power, 1..), Some(WrittenPsi::Adept { powers, .. })) => {
                powers.push(library.power(power).id.clone())
            }
            (CharacterChange::Skill(power, _), Some(WrittenPsi::Adept { powers, .. })) => {
                powers.retain(|own| library.find(own) != Some(power))
            }
            (CharacterChange::Talent(..) | CharacterChange::Skill(..), _) => {
                return Err("its calling has no such thing".into());
            }
        }
        let changed = changed.with_its_hp();
        if changed == *self {
            return Err("there is nothing to change".into());
        }
        changed.sheet().map(|_| changed)
    }
}
