//! The systems that change a fight.
//!
//! A command becomes [`Step`]s on a stack. Each step is one system, and may push more. Steps are
//! data, so a fight can stop for a reaction, be saved there, and go on.

mod carrying;
mod casting;
mod compulsions;
mod conditions;
mod contests;
mod counters;
mod damage;
mod detection;
mod downtime;
mod focus;
mod health;
mod heights;
mod knockback;
mod lasting;
mod manifesting;
mod mechanisms;
mod movement;
mod news;
mod orders;
mod overrules;
mod perception;
mod psi;
mod reactions;
mod rolls;
mod steps;
mod sustaining;
mod things;
mod ticks;
mod traits;
mod turns;
mod victory;
mod zones;

use bevy::ecs::{prelude::*, system::SystemInput};
pub use casting::Casts;
pub use orders::steps_for;
pub use perception::Sightlines;
use steps::Changes;
pub use steps::{Step, Steps};

use super::{event::Log, state::Turn};

fn run<I, M>(world: &mut World, system: impl IntoSystem<I, (), M> + 'static, input: I::Inner<'_>)
where
    I: SystemInput + 'static,
{
    world
        .run_system_cached_with(system, input)
        .expect("a battle's world has all that its systems ask for");
}

/// Works out again all that follows from the units and the lasting powers.
pub fn derive(world: &mut World) {
    run(world, traits::derive_traits, ());
    run(world, zones::derive_ice, ());
}

pub fn look(world: &mut World) {
    run(world, perception::perceive, ());
}

/// Runs steps until none is left, or the next must wait for the answer to an offer.
pub fn run_steps(world: &mut World) {
    loop {
        let waiting = world.resource::<Turn>().offer.is_some();
        let Some(step) = world.resource_mut::<Steps>().pop(waiting) else { return };
        let changes = step.run(world);
        if changes >= Changes::Traits {
            derive(world);
        }
        if changes >= Changes::Places {
            run(world, perception::perceive, ());
        }
        let log = world.resource::<Log>();
        if log
            .watchers
            .first()
            .is_some_and(|watcher| watcher.told < log.events.len() || changes >= Changes::Places)
        {
            run(world, news::tell_watchers, ());
        }
    }
}
