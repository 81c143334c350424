//! Choosing commands from a side's view. Powers are judged by their effects, never their names.
//!
//! The AI plans no further than a move and what it is made for. It is then asked again, and sees what came of them.

mod adept;
mod advance;
mod aiming;
mod cache;
mod choice;
mod deep;
mod errands;
mod forecast;
mod goals;
mod guesswork;
mod intent;
mod intricate;
mod menace;
mod mind;
mod outlook;
mod placing;
mod random;
mod reactions;
mod stands;
mod strike;
mod support;
mod upkeep;
mod worth;

use std::fmt;

use cache::Cache;
pub use choice::Choice;
pub use forecast::Forecast;
pub use intent::{Intent, intent};
use mind::Mind;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
pub use random::random_command;
use serde::{Deserialize, Serialize};

use crate::{
    content::SideId,
    rules::{Battle, Command, Edit, Event, View, Viewer},
};

/// Worth is counted in hundredths of a hit point.
type Worth = i64;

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
#[derive(Clone, Copy, Debug)]
pub struct Whim {
    pub seed: u64,
    /// How many commands the fight has been given.
    pub commands: usize,
}

impl Whim {
    fn rng(self) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(
            !self.seed ^ (self.commands as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15),
        )
    }
}

/// Makes choices for any number of fights. What it keeps between them only saves time, and changes none.
#[derive(Default)]
pub struct Pilot {
    cache: Cache,
    /// The world that `Deep` imagines fights in.
    scratch: Option<Battle>,
}

impl Pilot {
    /// One of so many that work side by side, and share the room for what they keep.
    pub fn one_of(count: usize) -> Self {
        Self { cache: Cache::one_of(count), scratch: None }
    }

    /// For a test that the cache changes nothing.
    pub fn without_a_cache() -> Self {
        Self { cache: Cache::with_room(0), scratch: None }
    }

    /// For the unit that the fight is waiting for, or `None` if it is not the viewer's.
    pub fn choose(&mut self, skill: Skill, view: &View, whim: Whim) -> Option<Choice> {
        match skill {
            Skill::Random => random_command(view, &mut whim.rng()).map(Choice::from),
            Skill::Quick => quick(view, &self.cache),
            Skill::Deep => deep::choose(view, &self.cache, &mut self.scratch, &mut whim.rng()),
        }
    }

    /// Goes on with what was `planned`, or chooses afresh. `None` where the fight `may_be_called` and has gone on long enough to be a draw.
    #[inline]
    pub fn carry_on(
        &mut self,
        battle: &Battle,
        (side, skill, whim): (SideId, Skill, Whim),
        planned: Option<Command>,
        may_be_called: bool,
    ) -> Option<Choice> {
        Choice::next(battle, side, planned, |view| {
            let is_overdue = may_be_called
                && view.turn.round > view.setting.max_rounds
                && view.turn.offer.is_none();
            if is_overdue { None } else { self.choose(skill, view, whim) }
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
            let Some(Choice { command, then }) = self.carry_on(
                battle,
                (side, skills[side.0], Whim { seed, commands }),
                planned,
                true,
            ) else {
                watch(
                    &battle.submit(Viewer::All, Command::Edit(Edit::CallDraw)).unwrap_or_default(),
                );
                return;
            };
            let events = battle.submit_checked(side, command);
            planned = then.filter(|_| Choice::went_to_plan(events));
            if !watch(events) {
                return;
            }
        }
    }
}

fn quick(view: &View, cache: &Cache) -> Option<Choice> {
    let me = view.turn.decider().filter(|&unit| view.commands(unit))?;
    let mind = Mind::new(view, view.unit(me), cache);
    Some(match view.turn.offer {
        Some(offer) => mind
            .as_ref()
            .and_then(|mind| mind.react(offer))
            .filter(|&(worth, _)| worth > 0)
            .map_or(Command::Pass(me), |(_, command)| command)
            .into(),
        None => mind.as_ref().and_then(Mind::take_turn).unwrap_or(Command::EndTurn.into()),
    })
}

/// One choice of the quick AI.
pub fn choose(view: &View) -> Option<Command> {
    Some(quick(view, &Cache::default())?.command)
}

/// The best answer to the reaction that is on offer, even if passing would be better.
pub fn best_reaction(view: &View) -> Option<Command> {
    let offer = view.turn.offer?;
    Some(Mind::new(view, view.unit(offer.unit), &Cache::default())?.react(offer)?.1)
}
