//! The moments of a fight: going back to one, and knowing when that gives nothing away.

use super::{Session, UnitRecord, unit_record};
use crate::{
    content::{Pin, Whereabouts},
    rules::{Command, Event, Sighting, Snapshot, View, Viewer},
    script::Runner,
};

/// How many commands can be taken back.
const MOMENTS_KEPT: usize = 1000;

/// The fight between two commands.
pub(super) struct Moment {
    pub snapshot: Snapshot,
    pins: Vec<Pin>,
    /// How long the script and each journal were.
    pub steps: usize,
    pub lines: Vec<usize>,
    pub unit_records: Vec<UnitRecord>,
    /// What the AI has in mind to do next.
    pub planned: Option<Command>,
    /// All that came of the command that led here.
    events: Vec<Event>,
    /// A person gave that command.
    by_hand: bool,
    /// It rolled no die and showed its side nothing new.
    pub reveals_nothing: bool,
    /// No two moments of a session have the same.
    pub number: u64,
}

/// What a side could learn by acting, without a die being rolled.
pub(super) struct KnownState {
    sightings: Vec<Sighting>,
    others_powers: usize,
    scenery: (u64, Vec<Whereabouts>),
    turn: (u32, usize),
}

impl KnownState {
    pub fn of(view: &View) -> Self {
        Self {
            sightings: view.units.iter().map(|unit| *unit.sighting).collect(),
            others_powers: view
                .lasting
                .iter()
                .filter(|power| !view.commands(power.sustained.caster))
                .count(),
            scenery: (
                view.map.state_number(),
                view.things.iter().map(|thing| thing.place).collect(),
            ),
            turn: (view.turn.round, view.turn.place),
        }
    }

    /// `is_handling` is whether the command itself moved a door or a thing.
    pub fn has_grown_since(&self, before: &Self, is_handling: bool) -> bool {
        let is_news = |(now, then): (&Sighting, &Sighting)| {
            now.awareness > then.awareness
                || now.insight > then.insight
                || (now.place.is_none() && then.place.is_some())
        };
        self.sightings.iter().zip(&before.sightings).any(is_news)
            || self.others_powers > before.others_powers
            || self.turn != before.turn
            || (!is_handling && self.scenery != before.scenery)
    }
}

impl Session {
    /// What was undone can no longer be redone. Its last moment's number stays taken.
    pub(super) fn forget_future(&mut self) {
        let now = &self.moments[self.now];
        self.steps.truncate(now.steps);
        for (journal, &length) in self.journals.iter_mut().zip(&now.lines) {
            journal.lines.truncate(length);
        }
    }

    pub(super) fn mark(&mut self, by_hand: bool) {
        let number = self.moments.back().map_or(0, |last| last.number + 1);
        let (mut unit_records, events) = (
            self.moments.get(self.now).map(|now| now.unit_records.clone()).unwrap_or_default(),
            std::mem::take(&mut self.unmarked),
        );
        unit_record::count(&mut unit_records, &self.battle.view(Viewer::All), &events);
        self.moments.truncate(self.now + 1);
        let lines = self.journals.iter().map(|journal| journal.lines.len()).collect();
        self.moments.push_back(Moment {
            snapshot: self.battle.snapshot(),
            pins: self.extras.pins.clone(),
            steps: self.steps.len(),
            lines,
            unit_records,
            events,
            planned: None,
            by_hand,
            reveals_nothing: false,
            number,
        });
        if self.moments.len() > MOMENTS_KEPT {
            self.moments.pop_front();
        }
        self.now = self.moments.len() - 1;
    }

    /// Just before the last command that a person gave.
    fn undo_target(&self) -> Option<usize> {
        (1..=self.now).rfind(|&place| self.moments[place].by_hand).map(|place| place - 1)
    }

    /// The moment that redo goes to.
    fn redo_target(&self) -> Option<usize> {
        let next = (self.now + 2..self.moments.len()).find(|&place| self.moments[place].by_hand);
        Some(next.unwrap_or(self.moments.len()) - 1).filter(|&place| place > self.now)
    }

    pub fn can_undo(&self) -> bool {
        self.undo_target().is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.redo_target().is_some()
    }

    pub fn undo(&mut self) {
        self.go_to(self.undo_target().unwrap_or(self.now));
    }

    pub fn redo(&mut self) {
        self.go_to(self.redo_target().unwrap_or(self.now));
    }

    fn go_to(&mut self, place: usize) {
        let moment = &self.moments[place];
        self.battle.restore(moment.snapshot.clone());
        self.battle.keep_news();
        self.extras.pins.clone_from(&moment.pins);
        self.fit_sides();
        for journal in self.journals.iter_mut() {
            journal.fresh.clear();
        }
        (self.now, self.question) = (place, None);
    }

    /// Whether [`Self::undo`] would take back nothing that rolled a die or revealed anything.
    pub fn is_undo_free(&self) -> bool {
        self.moments[self.now].by_hand && self.moments[self.now].reveals_nothing
    }

    /// Which moment this is, and how many there are.
    pub fn place_in_history(&self) -> (usize, usize) {
        (self.now, self.moments.len())
    }

    /// Goes to a moment, and gives all that led to it from the one before.
    pub fn seek(&mut self, place: usize) -> Vec<Event> {
        self.go_to(place.min(self.moments.len() - 1));
        self.moments[self.now].events.clone()
    }

    /// The nearest moment before or after this one in which a turn has just begun, or else the first or the last.
    pub fn next_turn(&self, is_forwards: bool) -> usize {
        let begins = |&place: &usize| {
            self.moments[place].events.iter().any(|event| matches!(event, Event::TurnBegan { .. }))
        };
        if is_forwards {
            (self.now + 1..self.moments.len()).find(begins).unwrap_or(self.moments.len() - 1)
        } else {
            (0..self.now).rfind(begins).unwrap_or(0)
        }
    }

    /// A save holds no earlier moments. They are brought back if this release's rules lead from its start to it.
    pub fn rebuild_history(&mut self) {
        let Some(mut file) = self.level_file().ok().filter(|_| self.moments[0].steps > 0) else {
            return;
        };
        file.level.script = self.steps[..self.moments[self.now].steps].to_vec();
        let (mut again, mut runner) = (Self::start(&file, self.seed), Runner::new(&file.level));
        while runner.next_step().is_some() && again.follow(&mut runner).is_ok() {}
        if again.battle.snapshot() == self.battle.snapshot() {
            *self = Self {
                seats: std::mem::take(&mut self.seats),
                table_view: self.table_view,
                extras: std::mem::take(&mut self.extras),
                ..again
            };
        }
    }
}
