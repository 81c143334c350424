//! The loop that runs steps, and works out again what each has changed.

use std::any::Any;

use bevy::ecs::prelude::*;

use super::{
    features::ActiveFeatures,
    referee::{Referee, StepInput},
    table::Changes,
    traits,
};
use crate::rules::{
    perception::{looking, news, sightlines::Sightlines},
    powers::{casting::Casts, zones},
    state::Knowledge,
    steps::table::Step,
    view::fight::Battlefield,
};

/// A system, once it has been set up for a battle's world.
pub type CachedSystem = Option<Box<dyn Any + Send + Sync>>;

/// Bevy's own cache of systems takes longer to find one than most of these take to run.
#[inline(never)]
pub(super) fn run<T: 'static, M, S>(
    slot: &mut CachedSystem,
    world: &mut World,
    system: S,
    input: (T, &mut Referee),
) where
    S: IntoSystem<StepInput<'static, T>, (), M>,
{
    let ready = slot.get_or_insert_with(|| {
        let mut system = S::into_system(system);
        system.initialize(world);
        Box::new(system)
    });
    let system = ready.downcast_mut::<S::System>().expect("a slot keeps to one system");
    system.run(input, world).expect("a battle's world has all that its systems ask for")
}

/// The systems of one battle, and the loop that runs them.
pub struct Resolver {
    steps: Vec<CachedSystem>,
    traits: CachedSystem,
    ice: CachedSystem,
    sight: CachedSystem,
    /// Without them, every step is run, and all is worked out afresh after each. That is many times slower, and must give the same fight.
    pub takes_shortcuts: bool,
}

impl Default for Resolver {
    fn default() -> Self {
        Self {
            steps: (0..Step::SYSTEMS).map(|_| None).collect(),
            traits: None,
            ice: None,
            sight: None,

            takes_shortcuts: true,
        }
    }
}

impl Resolver {
    /// Works out again all that follows from the units and the lasting powers.
    pub fn derive(&mut self, world: &mut World, referee: &mut Referee) {
        let had_ice = referee.features.ice;
        run(&mut self.traits, world, traits::derive_traits, ((), referee));
        if !self.takes_shortcuts {
            referee.features = ActiveFeatures::ALL;
        }
        if had_ice || referee.features.ice {
            run(&mut self.ice, world, zones::derive_ice, ((), referee));
        }
    }

    pub fn look(&mut self, world: &mut World, referee: &mut Referee, reading: Reading) {
        if !self.takes_shortcuts {
            world.insert_resource(Sightlines::default());
        }
        run(&mut self.sight, world, read, (reading, referee));
    }

    /// Runs steps until none is left, or the next must wait for the answer to an offer.
    pub fn run_steps(&mut self, world: &mut World, referee: &mut Referee) {
        while let Some(step) = referee.pop_step() {
            self.run_step(step, world, referee);
        }
    }

    /// Runs one step, and works out again what it has changed.
    #[inline]
    pub fn run_step(&mut self, step: Step, world: &mut World, referee: &mut Referee) {
        let logged = referee.log.events.len();
        let changes = match step.run(&mut self.steps, world, referee) {
            Changes::TraitsIfLogged if referee.log.events.len() > logged => Changes::Traits,
            changes => changes,
        };
        if matches!(changes, Changes::Numbers | Changes::Traits) || !self.takes_shortcuts {
            self.derive(world, referee);
        }
        if changes >= Changes::Places || !self.takes_shortcuts {
            self.look(world, referee, Reading::LookAndGoOn);
        } else if referee.log.has_untold() {
            run(&mut self.sight, world, read, (Reading::News, referee));
        }
    }
}

/// What a view of the fight is gathered for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// The sides look, and are told what they see.
    Look,
    /// As `Look`, and then the readers that come next run.
    LookAndGoOn,
    News,
    /// The next step is a reader.
    Step,
}

/// Gathering a view costs more than most steps, so all the readers that follow one another share one.
pub(super) fn read(
    StepInput(reading, referee): StepInput<Reading>,
    battlefield: Battlefield,
    mut knowledge: ResMut<Knowledge>,
    mut lines: ResMut<Sightlines>,
    mut casts: ResMut<Casts>,
) {
    let view = battlefield.view();
    if matches!(reading, Reading::Look | Reading::LookAndGoOn) {
        looking::perceive(&view, &mut knowledge, &mut lines);
    }
    let view = view.knowing(&knowledge);
    if reading != Reading::Step {
        news::tell_watchers(&view, &mut referee.log);
    }
    // A dry run looks at each step before it runs.
    let goes_on = referee.forks.is_none()
        && !referee.is_waiting
        && matches!(reading, Reading::LookAndGoOn | Reading::Step);
    let mut must_run = reading == Reading::Step;
    while (goes_on || must_run)
        && let Some(reader) = referee.steps.pop_if(&referee.features, Step::is_reader)
    {
        reader.rule(&view, &mut casts, referee);
        must_run = false;
    }
    if reading == Reading::LookAndGoOn && referee.log.has_untold() {
        news::tell_watchers(&view, &mut referee.log);
    }
}
