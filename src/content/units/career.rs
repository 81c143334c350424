//! The character rules: what a Psion, a Latent or an Adept may know, and how that grows with level.

use bevy::ecs::component::Component;
use serde::{Deserialize, Serialize};

use crate::{
    content::{House, Library, Power, PowerId, Score, Talent, Training},
    dice::Dice,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Calling {
    #[default]
    Mundane,
    Latent,
    Psion,
    Adept,
}

impl Calling {
    /// The pool that `points` of highest talent, or of an Adept's level, add.
    pub fn pool_dice(self, will: i32, points: i32) -> Dice {
        match self {
            Self::Mundane => Dice::default(),
            Self::Adept => Dice { bonus: Training::POOL_EACH_LEVEL * points, ..Dice::default() },
            Self::Latent => Dice { bonus: will * points, ..Dice::new(points, 6) },
            Self::Psion => Dice { bonus: (6 + will) * points, ..Dice::default() },
        }
    }
}

#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Powers {
    pub talents: Vec<(Talent, Score)>,
    /// Raw talents come last.
    pub skills: Vec<(PowerId, Score)>,
    raw_count: usize,
    pub training: Training,
    /// Those of `skills` that cost no psi, each with its uses between rests.
    pub innate: Vec<(PowerId, u32)>,
}

impl Powers {
    pub fn score(&self, power: PowerId) -> Option<Score> {
        self.skills.iter().find(|&&(known, _)| known == power).map(|&(_, score)| score)
    }

    pub fn talent(&self, talent: Talent) -> Option<Score> {
        self.talents.iter().find(|&&(own, _)| own == talent).map(|&(_, score)| score)
    }

    pub fn highest_talent(&self) -> i32 {
        self.talents.iter().map(|(_, score)| score.get()).max().unwrap_or(0)
    }

    fn talent_total(&self) -> i32 {
        self.talents.iter().map(|(_, score)| score.get()).sum()
    }

    /// The highest Score that this unit could have in `power`, if it could have it at all.
    pub fn cap(&self, power: &Power, calling: Calling) -> Option<Score> {
        match power.talent {
            Some(talent) => self.talent(talent),
            None if power.discipline.is_some() => {
                (calling == Calling::Adept).then_some(Score::LOWEST)
            }
            None => self.highest_talent().try_into().ok().filter(|_| calling == Calling::Psion),
        }
    }

    /// These talents with their raw talents, and no skills.
    pub fn talents_only(&self) -> Self {
        Self {
            skills: self.skills[self.skills.len() - self.raw_count..].to_vec(),
            innate: Vec::new(),
            ..self.clone()
        }
    }

    pub fn set_skill(&mut self, power: PowerId, score: Score) {
        match self.skills.iter_mut().find(|(known, _)| *known == power) {
            Some(known) => known.1 = score,
            None => self.skills.insert(self.skills.len() - self.raw_count, (power, score)),
        }
    }

    /// A talent brings its raw talent with it.
    pub fn set_talent(&mut self, talent: Talent, score: Score, library: &Library) {
        match self.talents.iter_mut().find(|(own, _)| *own == talent) {
            Some(own) => own.1 = score,
            None => self.talents.push((talent, score)),
        }
        for (id, _) in library
            .powers()
            .iter()
            .enumerate()
            .filter(|(_, power)| power.raw && power.talent == Some(talent))
        {
            self.raw_count += usize::from(self.score(PowerId(id)).is_none());
            self.skills.retain(|&(known, _)| known != PowerId(id));
            self.skills.push((PowerId(id), score));
        }
    }
}

#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Career {
    pub calling: Calling,
    pub level: i32,
    /// Still to spend.
    pub character_points: i32,
    pub skill_points: i32,
    /// The Rare skills that it has been taught or has seen used, and so may learn.
    pub studied: Vec<PowerId>,
}

/// One step of advancement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Growth {
    /// A Psion names the talent that rises with the level.
    LevelUp(Option<Talent>),
    /// Spends a character point on a talent, new or old.
    Raise(Talent),
    /// Spends a skill point on a skill, new or old.
    Learn(PowerId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Untrainable(pub &'static str);

impl Career {
    pub fn grow(
        &mut self,
        powers: &mut Powers,
        growth: Growth,
        library: &Library,
    ) -> Result<(), Untrainable> {
        let require = |holds: bool, why: &'static str| holds.then_some(()).ok_or(Untrainable(why));
        let above = |score: Option<Score>| {
            score
                .map_or(Some(Score::LOWEST), |score| score.plus(1))
                .ok_or(Untrainable("no Score goes above 10"))
        };
        match growth {
            Growth::LevelUp(talent) => {
                let can_rise = self.calling == Calling::Psion
                    && powers.talents.iter().any(|(_, score)| score.plus(1).is_some());
                require(
                    talent.is_some() == can_rise,
                    "a Psion, and only a Psion, raises one talent with each level",
                )?;
                if let Some(talent) = talent {
                    require(
                        powers.talent(talent).is_some(),
                        "a new talent costs a character point",
                    )?;
                    powers.set_talent(talent, above(powers.talent(talent))?, library);
                }
                if self.calling == Calling::Adept {
                    powers.training.rise(self.level);
                }
                self.level += 1;
                self.character_points += library.house.character_points;
                self.skill_points += library.house.skill_points;
            }
            Growth::Raise(talent) => {
                require(self.character_points > 0, "it has no character point to spend")?;
                require(
                    self.calling == Calling::Psion || powers.talent(talent).is_some(),
                    "only a Psion can gain a new talent",
                )?;
                powers.set_talent(talent, above(powers.talent(talent))?, library);
                self.character_points -= 1;
            }
            Growth::Learn(id) if library.power(id).discipline.is_some() => {
                let power = library.power(id);
                let (lacking, cost) = (powers.training.lacks(power), i32::from(!power.praxis));
                require(
                    self.calling == Calling::Adept,
                    "only an Adept can learn a discipline's power",
                )?;
                require(powers.score(id).is_none(), "it has that power already")?;
                require(self.skill_points >= cost, "it has no skill point to spend")?;
                require(
                    lacking.is_none()
                        || powers.training.disciplines.len() < Training::disciplines_at(self.level),
                    "its level gives it access to no more disciplines",
                )?;
                powers.training.disciplines.extend(lacking);
                powers.set_skill(id, Score::LOWEST);
                self.skill_points -= cost;
            }
            Growth::Learn(id) => {
                let (power, score) = (library.power(id), above(powers.score(id))?);
                require(self.skill_points > 0, "it has no skill point to spend")?;
                require(!power.raw, "a raw talent rises with its talent")?;
                require(
                    powers.cap(power, self.calling).is_some_and(|cap| score <= cap),
                    "a skill cannot rise above its talent",
                )?;
                let allowed = !power.rare
                    || score > Score::LOWEST
                    || (self.level > 1 && self.studied.contains(&id));
                require(allowed, "a Rare skill must first be taught, or seen in use")?;
                powers.set_skill(id, score);
                self.skill_points -= 1;
            }
        }
        Ok(())
    }

    /// By how much its talents could still rise, with the free raises of its levels.
    pub fn talent_points(&self, powers: &Powers, house: &House) -> i32 {
        if powers.talents.is_empty() {
            0
        } else {
            self.free_raises() + (self.level - 1) * house.character_points - powers.talent_total()
        }
    }

    fn free_raises(&self) -> i32 {
        if self.calling == Calling::Psion { 1 + self.level } else { 1 }
    }

    /// Checks that a unit of this level could have come by `powers`, and works out the points left.
    pub(crate) fn account_for(&mut self, powers: &Powers, library: &Library) -> Result<(), String> {
        let (level, gained) = (self.level, self.level - 1);
        let spent = (powers.talent_total() - self.free_raises())
            .max(powers.talents.len() as i32 - 1)
            .max(0);
        self.character_points = gained * library.house.character_points - spent;
        if self.character_points < 0 {
            return Err(format!(
                "at level {level}, these talents take {} more character points than a {:?} has",
                -self.character_points, self.calling
            ));
        }
        let (has, may) = (powers.training.disciplines.len(), Training::disciplines_at(level));
        if has > may {
            return Err(format!(
                "this Adept has {has} disciplines, and level {level} gives access to {may}"
            ));
        }
        let learnt = || {
            powers.skills.iter().map(|&(id, score)| (id, library.power(id), score)).filter(
                |(id, power, _)| {
                    !power.raw && !power.praxis && powers.innate.iter().all(|(own, _)| own != id)
                },
            )
        };
        let (earned, spent) = (
            level * library.house.skill_points,
            learnt().map(|(.., score)| score.get()).sum::<i32>(),
        );
        self.skill_points = earned - spent;
        if spent > earned {
            return Err(format!(
                "these skills take {spent} skill points, and level {level} gives {earned}"
            ));
        }
        match learnt()
            .find(|(id, power, _)| power.rare && (level == 1 || !self.studied.contains(id)))
        {
            Some((_, power, _)) if level == 1 => {
                Err(format!("`{}` is Rare, and no character starts with a Rare skill", power.id))
            }
            Some((_, power, _)) => Err(format!(
                "`{}` is Rare: list it in `studied` if it was taught or seen in use",
                power.id
            )),
            None => Ok(()),
        }
    }
}
