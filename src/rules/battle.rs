//! A fight in a world of its own, with no app, frames or renderer.

use bevy::ecs::prelude::*;

use super::{
    Command, Event, Refusal, Snapshot, View, Viewer,
    event::Log,
    judge::{LastingRow, UnitRow},
    resolve::{self, Steps},
    state::Chance,
};
use crate::{content::Level, dice::Roller};

pub struct Battle {
    world: World,
    units: QueryState<UnitRow>,
    lasting: QueryState<LastingRow>,
}

impl Battle {
    /// Sets a level up and begins its first turn.
    pub fn start(level: &Level, seed: u64) -> (Self, Vec<Event>) {
        let mut battle = Self::from_snapshot(Snapshot::opening(level, seed));
        let events = battle.resolve();
        (battle, events)
    }

    /// A level as it is written, before any die is rolled, to look at rather than to play.
    pub fn unstarted(level: &Level) -> Self {
        Self::from_snapshot(Snapshot::opening(level, 0))
    }

    pub fn from_snapshot(snapshot: Snapshot) -> Self {
        let mut world = World::new();
        let mut battle = Self { units: world.query(), lasting: world.query(), world };
        battle.restore(snapshot);
        battle
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(&self.world)
    }

    pub fn restore(&mut self, snapshot: Snapshot) {
        snapshot.restore_into(&mut self.world);
        self.refresh_queries();
    }

    pub fn view(&self, viewer: Viewer) -> View<'_> {
        let world = &self.world;
        let resources = (world.resource(), world.resource(), world.resource(), world.resource());
        View::gather(
            viewer,
            resources,
            self.units.query_manual(world),
            self.lasting.query_manual(world),
        )
    }

    /// The dice, for a script to check that those it supplied were used. No view shows them.
    pub fn dice(&self) -> &Roller {
        &self.world.resource::<Chance>().0
    }

    /// The one way to change a fight. A refused command changes nothing and rolls nothing.
    pub fn submit(&mut self, viewer: Viewer, command: Command) -> Result<Vec<Event>, Refusal> {
        let view = self.view(viewer);
        let aim = view.check(&command)?;
        let steps = resolve::steps_for(&view, command, aim);
        self.world.resource_mut::<Steps>().next(steps);
        Ok(self.resolve())
    }

    fn resolve(&mut self) -> Vec<Event> {
        resolve::run_steps(&mut self.world);
        self.refresh_queries();
        std::mem::take(&mut self.world.resource_mut::<Log>().0)
    }

    fn refresh_queries(&mut self) {
        self.units.update_archetypes(&self.world);
        self.lasting.update_archetypes(&self.world);
    }
}
