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
    powers::zones,
    steps::table::Step,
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
    news: CachedSystem,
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
            news: None,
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

    pub fn look(&mut self, world: &mut World, referee: &mut Referee) {
        if !self.takes_shortcuts {
            world.insert_resource(Sightlines::default());
        }
        run(&mut self.sight, world, looking::perceive, ((), referee));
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
        let told = referee.log.events.len();
        let changes = match step.run(&mut self.steps, world, referee) {
            Changes::TraitsIfTold if referee.log.events.len() > told => Changes::Traits,
            changes => changes,
        };
        if matches!(changes, Changes::Numbers | Changes::Traits) || !self.takes_shortcuts {
            self.derive(world, referee);
        }
        if changes >= Changes::Places || !self.takes_shortcuts {
            self.look(world, referee);
        }
        if referee.is_watched() && (changes >= Changes::Places || referee.log.has_untold()) {
            run(&mut self.news, world, news::tell_watchers, ((), referee));
        }
    }
}
