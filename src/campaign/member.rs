//! One of the campaign's squad.

use serde::{Deserialize, Serialize};

use super::{Character, CharacterChange, take_wounds};
use crate::{
    content::{Library, PowerId, Powers, Talent},
    rules::UnitView,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub character: Character,
    /// As it came to this camp. Only points spent since then can be taken back.
    settled: Character,
}

impl Member {
    pub(super) fn new(character: Character) -> Self {
        Self { settled: character.clone(), character }
    }

    pub(super) fn settle(&mut self) {
        self.settled = self.character.clone();
    }

    pub fn id(&self) -> &str {
        self.character.id()
    }

    /// The character with a point spent or taken back, or why that cannot be.
    pub fn with_change(&self, change: CharacterChange) -> Result<Character, String> {
        if !matches!(change, CharacterChange::Talent(..) | CharacterChange::Skill(..)) {
            return Err("in a campaign only talents and skills are chosen".into());
        }
        // Spent psi is set aside, so that it is not given as the reason why a talent cannot fall.
        let mut rested = self.character.clone();
        let spent = std::mem::take(&mut rested.0.psi_spent);
        let mut changed = rested.with_change(change)?;
        let (now, before) = (changed.sheet()?.powers, self.settled.sheet()?.powers);
        let keeps = before.skills.iter().all(|&(power, score)| now.score(power) >= Some(score))
            && before.talents.iter().all(|&(talent, score)| now.talent(talent) >= Some(score));
        changed.0.psi_spent = spent;
        keeps.then_some(changed).ok_or("what was learnt before this camp stays learnt".into())
    }

    /// Whether any point that it has could be spent on anything.
    pub fn can_grow(&self) -> bool {
        let talents = Talent::ALL.into_iter().map(|talent| CharacterChange::Talent(talent, 1));
        let (for_talents, for_skills) = self.character.points();
        let skills = (0..Library::shipped().powers().len())
            .filter(|&power| for_skills > 0 && !Library::shipped().powers()[power].praxis)
            .map(|power| CharacterChange::Skill(PowerId(power), 1));
        talents
            .filter(|_| for_talents > 0)
            .chain(skills)
            .any(|change| self.with_change(change).is_ok())
    }

    /// Spends what it can towards `model`, and any skill points that are then left on what it knows.
    pub(super) fn grow_towards(&mut self, model: &Powers) {
        let mut raise = |change: CharacterChange, wanted: &dyn Fn(&Powers) -> bool| {
            while let Some(grown) = self
                .with_change(change)
                .ok()
                .filter(|_| self.character.sheet().is_ok_and(|sheet| wanted(&sheet.powers)))
            {
                self.character = grown;
            }
        };
        for &(talent, score) in model.talents.iter() {
            raise(CharacterChange::Talent(talent, 1), &|own| own.talent(talent) < Some(score));
        }
        for &(power, score) in model.skills.iter() {
            raise(CharacterChange::Skill(power, 1), &|own| own.score(power) < Some(score));
        }
        for &(talent, _) in model.talents.iter() {
            raise(CharacterChange::Talent(talent, 1), &|_| true);
        }
        for &(power, _) in model.skills.iter() {
            raise(CharacterChange::Skill(power, 1), &|own| own.score(power).is_some());
        }
    }

    /// Takes on the wounds and the spent psi of its unit. First aid leaves nobody `Wounded`.
    pub(super) fn come_back_as(&mut self, unit: &UnitView) {
        let own = &mut self.character.0;
        take_wounds(own, unit);
        own.hurt = own.hurt.min((unit.health.full - 1) / 2);
    }
}
