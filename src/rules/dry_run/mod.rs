//! Running the rules on a copy of a fight, a stretch at a time, to find out what could happen.
//!
//! Every reaction and counter is passed up.

mod checkpoint;
mod reads;

pub use checkpoint::Checkpoint;
pub use reads::Reads;

use super::{
    Aim, Battle, Command, Event, Means, Refusal, Snapshot, UnitId, View, Viewer,
    powers::casting::Cast,
    state::UnitDice,
    steps::{forks::Forks, table::Step},
};
use crate::dice::Roller;

/// What is tried out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Attempt {
    Command(Command),
    /// A power that takes effect at once, whoever's turn it is and whatever it costs.
    Power {
        caster: UnitId,
        means: Means,
        aim: Box<Aim>,
    },
}

/// What happened from one checkpoint to the next.
#[derive(Default)]
pub struct Stretch {
    pub events: Vec<Event>,
    pub reads: Reads,
    pub steps: usize,
    /// The action has resolved.
    pub is_last: bool,
}

pub struct DryRun {
    battle: Battle,
    units: checkpoint::UnitQuery,
}

impl DryRun {
    pub fn new(fight: Snapshot, attempt: Attempt) -> Result<Self, Refusal> {
        let mut battle = Battle::from_snapshot(fight);
        battle.resolver.run_steps(&mut battle.world, &mut battle.referee);
        battle.catch_up();

        match attempt {
            Attempt::Command(Command::Edit(_)) => {
                return Err(Refusal::BadTarget("only a unit's command has odds"));
            }
            Attempt::Command(command) => battle.queue(Viewer::All, command)?,
            Attempt::Power { caster, means, aim } => {
                battle.referee.first(Step::Cast(Box::new(Cast::new(caster, means, *aim))));
            }
        }
        Ok(Self { units: battle.world.query(), battle })
    }

    pub fn view(&self) -> View<'_> {
        self.battle.view(Viewer::All)
    }

    /// Runs on to the next step that usually rolls. `forks` decide the rolls on the way.
    pub fn run_stretch(&mut self, forks: &mut Forks) -> Stretch {
        self.run_forked(forks, |step| {
            matches!(
                step,
                Step::Test(..) | Step::Strike(..) | Step::StunTest(..) | Step::Collide(..)
            )
        })
    }

    pub fn run_to_the_end(&mut self, forks: &mut Forks) -> Stretch {
        self.run_forked(forks, |_| false)
    }

    fn run_forked(&mut self, forks: &mut Forks, stops_before: impl Fn(&Step) -> bool) -> Stretch {
        self.battle.referee.forks = Some(std::mem::take(forks));
        let stretch = self.run(stops_before);
        *forks = self.battle.referee.forks.take().unwrap_or_default();
        stretch
    }

    /// Runs all that is left, with fair dice.
    pub fn run_with_seed(&mut self, seed: u64) -> Stretch {
        self.battle.referee.dice = UnitDice(Roller::new(seed, self.battle.referee.teams.len()));
        self.run(|_| false)
    }

    fn run(&mut self, stops_before: impl Fn(&Step) -> bool) -> Stretch {
        let Battle { world, resolver, referee, .. } = &mut self.battle;
        let mut stretch = Stretch::default();
        referee.log.events.clear();
        loop {
            let pass = || Some(Step::Pass(world.resource::<super::Turn>().offer?.unit));
            let Some(step) = referee.pop_step().or_else(pass) else {
                stretch.is_last = true;
                break;
            };
            // A phase begins after the command, and a checkpoint could not take it back.
            if step == Step::FindNewPhases {
                continue;
            }
            if stretch.steps > 0 && stops_before(&step) {
                referee.first(step);
                break;
            }
            stretch.steps += 1;
            stretch.reads |= Reads::of(&step, world);
            resolver.run_step(step, world, referee);
        }
        stretch.events = std::mem::take(&mut referee.log.events);
        self.battle.catch_up();
        stretch
    }
}
