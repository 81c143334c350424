//! The three kinds of AI, and playing a fight with them.

use std::fmt;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

use super::{cache::Cache, plan::Plan, search::deep, situation::Situation, tactics::turn};
use crate::{
    ai::{random_command, tactics::support::answers},
    content::SideId,
    rules::{Battle, Command, Edit, Event, View, Viewer},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Skill {
    /// Any legal command
    Random,
    /// What looks best now
    #[default]
    Quick,
    /// What turns out best in many imagined fights
    Deep,
}

impl Skill {
    pub const ALL: [Self; 3] = [Self::Random, Self::Quick, Self::Deep];
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// Where the AI's own chance comes from, which has nothing to do with the fight's dice.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct AiSeed {
    pub seed: u64,
    /// How many commands the fight has been given.
    pub commands: usize,
}

impl AiSeed {
    fn rng(self) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(
            !self.seed ^ (self.commands as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15),
        )
    }
}

/// Makes choices for any number of fights. What it keeps between them only saves time, and changes none.
#[derive(Default)]
pub struct AiPlayer {
    cache: Cache,
    /// The world that `Deep` imagines fights in.
    scratch: Option<Battle>,
}

impl AiPlayer {
    /// One of so many that work side by side, and share the room for what they keep.
    pub fn one_of(count: usize) -> Self {
        Self { cache: Cache::one_of(count), scratch: None }
    }

    /// For a test that the cache changes nothing.
    pub fn without_a_cache() -> Self {
        Self { cache: Cache::with_room(0), scratch: None }
    }

    /// For the unit that the fight is waiting for, or `None` if it is not the viewer's.
    pub fn choose(&mut self, skill: Skill, view: &View, ai_seed: AiSeed) -> Option<Plan> {
        match skill {
            Skill::Random => random_command(view, &mut ai_seed.rng()).map(Plan::from),
            Skill::Quick => turn::quick(view, &self.cache),
            Skill::Deep => deep::choose(view, &self.cache, &mut self.scratch, &mut ai_seed.rng()),
        }
    }

    /// Goes on with what was `planned`, or chooses afresh. `None` where the fight `may_be_called` and has gone on long enough to be a draw.
    #[inline]
    pub fn carry_on(
        &mut self,
        battle: &Battle,
        (side, skill, ai_seed): (SideId, Skill, AiSeed),
        planned: Option<Command>,
        may_be_called: bool,
    ) -> Option<Plan> {
        Plan::next(battle, side, planned, |view| {
            let is_overdue = may_be_called
                && view.turn.round > view.scenario.max_rounds
                && view.turn.offer.is_none();
            if is_overdue { None } else { self.choose(skill, view, ai_seed) }
        })
    }

    /// Plays a started fight to its end, with a skill for each side, and shows `watch` each command's events.
    pub fn fight_out(
        &mut self,
        battle: &mut Battle,
        skills: &[Skill],
        seed: u64,
        mut watch: impl FnMut(&[Event]) -> bool,
    ) {
        let mut planned = None;
        for commands in 0.. {
            let Some(side) = battle.deciding_side() else { return };
            let Some(Plan { command, then }) = self.carry_on(
                battle,
                (side, skills[side.0], AiSeed { seed, commands }),
                planned,
                true,
            ) else {
                watch(
                    &battle.submit(Viewer::All, Command::Edit(Edit::CallDraw)).unwrap_or_default(),
                );
                return;
            };
            let events = battle.submit_checked(side, command);
            planned = then.filter(|_| Plan::went_to_plan(events));
            if !watch(events) {
                return;
            }
        }
    }
}

/// One choice of the quick AI.
pub fn choose(view: &View) -> Option<Command> {
    Some(turn::quick(view, &Cache::default())?.command)
}

/// The best answer to the reaction that is on offer, even if passing would be better.
pub fn best_reaction(view: &View) -> Option<Command> {
    let offer = view.turn.offer?;
    Some(
        answers::best_answer(
            &Situation::new(view, view.unit(offer.unit), &Cache::default())?,
            offer,
        )?
        .1,
    )
}
