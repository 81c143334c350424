//! How the squad spends the night before a battle, and what it has when morning comes.

use serde::{Deserialize, Serialize};

use super::{Campaign, Course, Errand, Member, Reward, after_resting};
use crate::{
    content::{Library, Psi, Rounds},
    rules::Viewer,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum CampChoice {
    #[default]
    Sleep,
    /// The next battle's errand, and a short rest.
    Errand,
}

impl Campaign {
    pub fn errand(&self) -> Option<&'static Errand> {
        self.chapter()?.errand.as_ref()
    }

    /// The most psi that a member can bring to a battle. An Adept wears no collar.
    pub fn collar(&self, member: &Member) -> Option<Psi> {
        let (_, own) = Course::shipped().collars.0.iter().find(|(id, _)| id == member.id())?;
        let loosened = self.rewards.iter().map(|reward| match reward {
            Reward::Psi(points) => *points,
            Reward::Supplies(..) | Reward::Skill(_) | Reward::Stat(_) | Reward::Epilogue => 0,
        });
        Some(Psi::points(own + member.character.level() + loosened.sum::<i32>()))
    }

    /// As it will be when the battle starts. The choice can be changed until that battle is won.
    pub fn in_the_morning(&self) -> Self {
        let mut morning = self.clone();
        let errand = self.errand().filter(|_| self.choice == CampChoice::Errand);
        if let Some(errand) = errand {
            morning.gain(&errand.reward);
        }
        let full_rest = Library::shipped().house.full_rest;
        let time = errand.map_or(full_rest, |_| Course::shipped().short_rest);
        rest(morning.squad.iter_mut().collect(), time, self.rest_seed());
        let collars: Vec<_> = morning.squad.iter().map(|member| morning.collar(member)).collect();
        for (Member { character, .. }, collar) in morning.squad.iter_mut().zip(collars) {
            let psi = character.psi();
            let held_back = collar.map_or(Psi::ZERO, |collar| psi - psi.min(collar));
            character.0.psi_spent = character.0.psi_spent + held_back;
        }
        morning
    }

    /// A defeat does not change it, so losing cannot buy a better rest.
    pub(super) fn rest_seed(&self) -> u64 {
        self.seed.wrapping_sub(self.defeats)
    }
}

pub(super) fn rest(members: Vec<&mut Member>, time: Rounds, seed: u64) {
    let units = members.iter().map(|member| &member.character.0);
    if let Some(battle) = after_resting(units, Library::shipped(), time, seed) {
        for (member, unit) in members.into_iter().zip(&battle.view(Viewer::All).units) {
            member.come_back_as(unit);
        }
    }
}
