//! A fight in a world of its own, with no app, frames or renderer.

use bevy::ecs::prelude::*;

use super::{
    Command, Die, Event, Refusal, Snapshot, View, Viewer,
    event::{Log, Watcher, join_steps},
    judge::UnitRow,
    resolve,
    resolve::Steps,
    state::{Chance, Knowledge, LastingRow, SideKnowledge},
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
        let mut battle = Self::from_snapshot(Snapshot::opening(level, seed));
        let events = battle.resolve();
        (battle, events)
    }

    /// As [`Self::start`], with the news kept for every side from the first event.
    pub fn start_watched(level: &Level, seed: u64) -> (Self, Vec<Event>) {
        let mut battle = Self::from_snapshot(Snapshot::opening(level, seed));
        battle.keep_news();
        let events = battle.resolve();
        (battle, events)
    }

    /// A level as it is written, before any die is rolled, to look at rather than to play.
    pub fn unstarted(level: &Level) -> Self {
        Self::from_snapshot(Snapshot::opening(level, 0))
    }

    /// As [`Self::unstarted`], where a side's view is wanted too.
    pub fn at_first_sight(level: &Level) -> Self {
        let mut battle = Self::unstarted(level);
        resolve::look(&mut battle.world);
        battle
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

    /// No news is kept afterwards.
    pub fn restore(&mut self, snapshot: Snapshot) {
        snapshot.restore_into(&mut self.world);
        self.refresh_queries();
    }

    /// From now on, what each side can see of the events is kept for [`Self::take_news`].
    pub fn keep_news(&mut self) {
        let watcher = |(side, known): (usize, &SideKnowledge)| {
            let saw = known.traces.iter().map(|trace| trace.awareness == Awareness::Seen).collect();
            Watcher { side: SideId(side), news: Vec::new(), told: 0, saw }
        };
        let watchers =
            self.world.resource::<Knowledge>().0.iter().enumerate().map(watcher).collect();
        self.world.resource_mut::<Log>().watchers = watchers;
    }

    pub fn take_news(&mut self, side: SideId) -> Vec<Event> {
        let mut log = self.world.resource_mut::<Log>();
        join_steps(
            log.watchers
                .get_mut(side.0)
                .map(|watcher| std::mem::take(&mut watcher.news))
                .unwrap_or_default(),
        )
    }

    /// Plays commands through on a copy, for the last one's events and the dice that it leaves to chance.
    pub fn rehearse(
        &self,
        commands: Vec<(Viewer, Command)>,
    ) -> Result<(Vec<Event>, Vec<Die>), Refusal> {
        let mut copy = Self::from_snapshot(self.snapshot());
        for (viewer, command) in commands {
            *copy.world.resource_mut::<Log>() = Log { dice: Some(Vec::new()), ..Log::default() };
            copy.queue(viewer, command)?;
            resolve::run_steps(&mut copy.world);
            copy.refresh_queries();
        }
        let log = std::mem::take(&mut *copy.world.resource_mut::<Log>());
        Ok((log.events, log.dice.unwrap_or_default()))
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
        self.queue(viewer, command).map(|()| self.resolve())
    }

    fn queue(&mut self, viewer: Viewer, command: Command) -> Result<(), Refusal> {
        let truth = self.view(Viewer::All);
        let checked = truth.check(&command);
        match viewer {
            Viewer::All => checked.as_ref().map(drop).map_err(|&refusal| refusal)?,
            Viewer::Side(_) => self.view(viewer).check(&command).map(drop)?,
        }
        let steps = resolve::steps_for(&truth, viewer, command, checked);
        self.world.resource_mut::<Steps>().next(steps);
        Ok(())
    }

    fn resolve(&mut self) -> Vec<Event> {
        resolve::run_steps(&mut self.world);
        self.refresh_queries();
        let log = &mut *self.world.resource_mut::<Log>();
        log.watchers.iter_mut().for_each(|watcher| watcher.told = 0);
        join_steps(std::mem::take(&mut log.events))
    }

    fn refresh_queries(&mut self) {
        self.units.update_archetypes(&self.world);
        self.things.update_archetypes(&self.world);
        self.lasting.update_archetypes(&self.world);
    }
}
