//! A fight in a world of its own, with no app, frames or renderer.

use bevy::ecs::prelude::*;

use super::{
    command::Command,
    events::{
        event::{self, Event},
        log::{Die, Log, Watcher},
    },
    refusal::Refusal,
    snapshot::Snapshot,
    state::{Board, EntityIndex, Knowledge, LastingRow, Readiness, Scenario, SideKnowledge, Turn},
    steps::{
        commands,
        referee::Referee,
        resolver::{Reading, Resolver},
    },
    turns::order,
    view::{
        fight::{View, Viewer},
        unit::UnitRow,
    },
};
use crate::{
    content::{Awareness, Level, SideId, Thing, UnitId},
    dice::Roller,
};

pub struct Battle {
    pub(crate) world: World,
    pub(crate) resolver: Resolver,
    pub(crate) referee: Referee,
    /// A copy of the world's, to spare each view the search for it.
    scenario: Scenario,
    /// The unit that the fight is waiting for.
    decider: Option<UnitId>,
    /// The count of archetypes when the queries were last updated.
    archetypes: usize,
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
        battle.resolver.look(&mut battle.world, &mut battle.referee, Reading::Look);
        battle
    }

    pub fn from_snapshot(snapshot: Snapshot) -> Self {
        let mut world = World::new();
        let referee = snapshot.restore_into(&mut world);
        let mut battle = Self {
            archetypes: 0,
            units: world.query(),
            things: world.query(),
            lasting: world.query(),
            resolver: Resolver::default(),
            scenario: world.resource::<Scenario>().clone(),
            referee,
            decider: world.resource::<Turn>().decider(),
            world,
        };
        battle.resolver.derive(&mut battle.world, &mut battle.referee);
        battle
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(&self.world, &self.referee)
    }

    /// No news is kept afterwards.
    pub fn restore(&mut self, snapshot: Snapshot) {
        self.referee = snapshot.restore_into(&mut self.world);
        self.scenario.clone_from(self.world.resource());
        self.resolver.derive(&mut self.world, &mut self.referee);
        self.catch_up();
    }

    /// For a test that the shortcuts change nothing: from now on none is taken.
    pub fn take_no_shortcuts(&mut self) {
        self.resolver.takes_shortcuts = false;
        self.resolver.derive(&mut self.world, &mut self.referee);
    }

    /// From now on, what each side can see of the events is kept for [`Self::take_news`].
    pub fn keep_news(&mut self) {
        let watcher = |(side, known): (usize, &SideKnowledge)| {
            let saw = known
                .sightings
                .iter()
                .map(|sighting| sighting.awareness == Awareness::Seen)
                .collect();
            Watcher { side: SideId(side), news: Vec::new(), told: 0, saw }
        };
        let watchers =
            self.world.resource::<Knowledge>().0.iter().enumerate().map(watcher).collect();
        self.referee.log.watchers = watchers;
    }

    pub fn take_news(&mut self, side: SideId) -> Vec<Event> {
        event::join_steps(
            self.referee
                .log
                .watchers
                .get_mut(side.0)
                .map(|watcher| std::mem::take(&mut watcher.news))
                .unwrap_or_default(),
        )
    }

    /// Becomes `from` and plays commands through, for the last one's events and the dice that it leaves to chance.
    pub fn rehearse(
        &mut self,
        from: Snapshot,
        commands: Vec<(Viewer, Command)>,
    ) -> Result<(Vec<Event>, Vec<Die>), Refusal> {
        self.restore(from);
        for (viewer, command) in commands {
            self.referee.log = Log { dice: Some(Vec::new()), ..Log::default() };
            self.queue(viewer, command)?;
            self.run();
        }
        let log = std::mem::take(&mut self.referee.log);
        Ok((log.events, log.dice.unwrap_or_default()))
    }

    pub fn view(&self, viewer: Viewer) -> View<'_> {
        let (world, knowledge) = (&self.world, self.world.resource());
        let map = viewer
            .known(knowledge)
            .map_or_else(|| &world.resource::<Board>().0, |known| &known.map);
        let resources =
            (&self.scenario, map, world.resource(), world.resource(), knowledge, world.resource());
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
        &self.referee.dice.0
    }

    /// The one way to change a fight. A refused command changes nothing and rolls nothing, and a
    /// side's is judged on what the side knows, so that a refusal gives nothing away.
    pub fn submit(&mut self, viewer: Viewer, command: Command) -> Result<Vec<Event>, Refusal> {
        self.queue(viewer, command).map(|()| self.resolve())
    }

    /// As [`Self::submit`], for a side's command that has passed the check of that side's view already.
    /// The events are lent, and any movement is told one step at a time.
    pub fn submit_checked(&mut self, side: SideId, command: Command) -> &[Event] {
        debug_assert_eq!(self.view(Viewer::Side(side)).check(&command).err(), None, "{command:?}");
        self.queue_checked(Viewer::Side(side), command);
        self.run()
    }

    /// Begins again from a level that is not yet started, and lends its first events.
    pub fn restart(&mut self, opening: &Snapshot, seed: u64) -> &[Event] {
        self.restore(opening.clone());
        self.reseed(seed);
        self.run()
    }

    /// For a fight that is only imagined: other dice from here on.
    pub fn reseed(&mut self, seed: u64) {
        self.referee.dice.0.reseed(seed);
    }

    pub fn turn(&self) -> &Turn {
        self.world.resource()
    }

    /// `None` in a fixed order, for a unit that has neither rolled nor been given one. No view shows it.
    pub fn initiative(&self, unit: UnitId) -> Option<i32> {
        let unit = self.world.entity(self.world.resource::<EntityIndex>()[unit]);
        let readiness = unit.get::<Readiness>()?;
        Some(order::initiative(unit.get()?, readiness))
            .filter(|_| readiness.initiative != 0 || !self.turn().order_is_fixed)
    }

    /// The side whose decision the fight is waiting for.
    pub fn deciding_side(&self) -> Option<SideId> {
        Some(self.referee.teams[self.decider?.0])
    }

    pub(crate) fn queue(&mut self, viewer: Viewer, command: Command) -> Result<(), Refusal> {
        self.view(viewer).check(&command)?;
        self.queue_checked(viewer, command);
        Ok(())
    }

    fn queue_checked(&mut self, viewer: Viewer, command: Command) {
        if let Some(command) =
            commands::queue_simple(self.decider, viewer, command, &mut self.referee.steps)
        {
            let truth = self.view(Viewer::All);
            let checked = truth.check(&command);
            let steps = commands::steps_for(&truth, command, checked);
            drop(truth);
            self.referee.next(steps);
        }
    }

    fn run(&mut self) -> &[Event] {
        self.referee.log.events.clear();
        for watcher in &mut self.referee.log.watchers {
            watcher.told = 0;
        }
        self.resolver.run_steps(&mut self.world, &mut self.referee);
        self.catch_up();
        &self.referee.log.events
    }

    fn resolve(&mut self) -> Vec<Event> {
        self.run();
        event::join_steps(std::mem::take(&mut self.referee.log.events))
    }

    pub(crate) fn catch_up(&mut self) {
        self.decider = self.turn().decider();
        let scenario = self.world.resource::<Scenario>();
        if scenario.sides.len() != self.scenario.sides.len() {
            self.scenario.clone_from(scenario);
        }
        let archetypes = self.world.archetypes().len();
        if std::mem::replace(&mut self.archetypes, archetypes) != archetypes {
            self.units.update_archetypes(&self.world);
            self.things.update_archetypes(&self.world);
            self.lasting.update_archetypes(&self.world);
        }
    }
}
