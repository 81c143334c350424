//! A fight in a world of its own, with no app, frames or renderer.

use bevy::ecs::prelude::*;

use super::{
    Command, Event, Refusal, Snapshot, View, Viewer,
    event::{Log, Watcher, join_steps},
    judge::UnitRow,
    resolve::{self, Steps},
    state::{Chance, Knowledge, LastingRow},
};
use crate::{
    content::{Awareness, Level, SideId, Thing},
    dice::Roller,
};

pub struct Battle {
    world: World,
    units: QueryState<UnitRow>,
    things: QueryState<&'static Thing>,
    lasting: QueryState<LastingRow>,
}

impl Battle {
    /// Sets a level up and begins its first turn.
    pub fn start(level: &Level, seed: u64) -> (Self, Vec<Event>) {
        Self::start_for(Viewer::All, level, seed)
    }

    /// As [`Self::start`], with every event from now on told as `audience` sees it.
    pub fn start_for(audience: Viewer, level: &Level, seed: u64) -> (Self, Vec<Event>) {
        let mut battle = Self::from_snapshot(Snapshot::opening(level, seed));
        battle.tell(audience);
        let events = battle.resolve();
        (battle, events)
    }

    /// A level as it is written, before any die is rolled, to look at rather than to play.
    pub fn unstarted(level: &Level) -> Self {
        Self::from_snapshot(Snapshot::opening(level, 0))
    }

    pub fn from_snapshot(snapshot: Snapshot) -> Self {
        let mut world = World::new();
        let mut battle =
            Self { units: world.query(), things: world.query(), lasting: world.query(), world };
        battle.restore(snapshot);
        battle
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(&self.world)
    }

    /// Events are told in full again afterwards.
    pub fn restore(&mut self, snapshot: Snapshot) {
        snapshot.restore_into(&mut self.world);
        self.refresh_queries();
    }

    /// From now on, the events that come back are those that `audience` can see.
    pub fn tell(&mut self, audience: Viewer) {
        let watcher = |side: SideId| {
            let known = self.world.resource::<Knowledge>().0.get(side.0)?;
            let saw = known.traces.iter().map(|trace| trace.awareness == Awareness::Seen).collect();
            Some(Watcher { side, news: Vec::new(), told: 0, saw })
        };
        let watcher = if let Viewer::Side(side) = audience { watcher(side) } else { None };
        self.world.resource_mut::<Log>().watcher = watcher;
    }

    pub fn view(&self, viewer: Viewer) -> View<'_> {
        let world = &self.world;
        let resources = (
            world.resource(),
            world.resource(),
            world.resource(),
            world.resource(),
            world.resource(),
            world.resource(),
        );
        View::gather(
            viewer,
            resources,
            (
                self.units.query_manual(world),
                self.things.query_manual(world),
                self.lasting.query_manual(world),
            ),
        )
    }

    /// The dice, for a script to check that those it supplied were used. No view shows them.
    pub fn dice(&self) -> &Roller {
        &self.world.resource::<Chance>().0
    }

    /// The one way to change a fight. A refused command changes nothing and rolls nothing, and a
    /// side's is judged on what the side knows, so that a refusal gives nothing away.
    pub fn submit(&mut self, viewer: Viewer, command: Command) -> Result<Vec<Event>, Refusal> {
        let truth = self.view(Viewer::All);
        let checked = truth.check(&command);
        match viewer {
            Viewer::All => checked.as_ref().map(drop).map_err(|&refusal| refusal)?,
            Viewer::Side(_) => self.view(viewer).check(&command).map(drop)?,
        }
        let steps = resolve::steps_for(&truth, viewer, command, checked);
        self.world.resource_mut::<Steps>().next(steps);
        Ok(self.resolve())
    }

    fn resolve(&mut self) -> Vec<Event> {
        resolve::run_steps(&mut self.world);
        self.refresh_queries();
        let log = &mut *self.world.resource_mut::<Log>();
        let events = std::mem::take(&mut log.events);
        join_steps(log.watcher.as_mut().map_or(events, |watcher| {
            watcher.told = 0;
            std::mem::take(&mut watcher.news)
        }))
    }

    fn refresh_queries(&mut self) {
        self.units.update_archetypes(&self.world);
        self.things.update_archetypes(&self.world);
        self.lasting.update_archetypes(&self.world);
    }
}
