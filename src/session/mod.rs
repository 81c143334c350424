//! A fight as people play it: who runs each side, its log, going back, real dice, and saving it.

mod ai_worker;
mod coach;
mod dice_words;

mod history;
mod journal;
mod real_dice;
mod save;
mod sight;
mod table_view;
mod unit_record;

use std::{collections::VecDeque, fmt};

pub use ai_worker::{AiService, AiWorker};
pub use coach::{Awaited, Coach};
pub use dice_words::DiceWords;

use history::{KnownState, Moment};
use journal::Journal;
pub use journal::{Line, Tone};
pub use real_dice::DiceRequest;
use real_dice::PendingCommand;
use serde::{Deserialize, Serialize};
pub use sight::{explore, is_out_of_sight, part_in_sight, pin_in_sight};
pub use table_view::TableView;
pub use unit_record::UnitRecord;

use crate::{
    ai::{Plan, Skill},
    content::{Pin, ScriptStep, SideId, Source},
    rules::{Battle, Command, Event, Outcome, Refusal, UnitView, View, Viewer},
    script::{Failure, Runner, expectations, script_text, step_for},
    storage::{LevelFile, LoadError, SceneExtras},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Commander {
    Person,
    Ai(Skill),
}

impl Commander {
    pub const ALL: [Self; 4] =
        [Self::Person, Self::Ai(Skill::Random), Self::Ai(Skill::Quick), Self::Ai(Skill::Deep)];

    /// The quick AI stands in for a person.
    pub fn skill(self) -> Skill {
        if let Self::Ai(skill) = self { skill } else { Skill::Quick }
    }
}

impl fmt::Display for Commander {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Person => f.write_str("Run by hand"),
            Self::Ai(skill) => write!(f, "{skill:?} AI"),
        }
    }
}

/// How one side is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    pub commander: Commander,
    /// Its dice are rolled at the table, and typed in.
    pub real_dice: bool,
}

impl Seat {
    pub fn of(commander: Commander) -> Self {
        Self { commander, real_dice: false }
    }

    /// A person for the first side, and the quick AI for the rest.
    pub fn usual(side: usize) -> Self {
        Self::of(if side == 0 { Commander::Person } else { Commander::Ai(Skill::Quick) })
    }
}

pub struct Session {
    pub extras: SceneExtras,
    /// For each side.
    pub seats: Vec<Seat>,
    pub seed: u64,
    pub table_view: TableView,
    /// The text of the level that it began from, and of what that includes.
    origin: (Source, Vec<Source>),
    battle: Battle,
    steps: Vec<ScriptStep>,
    /// The all-seeing one, then each side's, and last the first side's without its enemies' numbers.
    journals: Vec<Journal>,
    moments: VecDeque<Moment>,
    now: usize,
    /// The events since the last moment.
    unmarked: Vec<Event>,
    question: Option<DiceRequest>,
}

impl Session {
    pub fn start(file: &LevelFile, seed: u64) -> Self {
        Self::start_telling(file, seed, |_| true)
    }

    /// Of the opening's events, only those that `is_told` accepts reach the logs.
    fn start_telling(file: &LevelFile, seed: u64, is_told: impl Fn(&Event) -> bool) -> Self {
        let (battle, events) = Battle::start_watched(&file.level, seed);
        let sides = 0..file.level.sides.len();
        let mut session = Self {
            extras: file.extras(),
            seats: sides.clone().map(Seat::usual).collect(),
            seed,
            table_view: TableView::default(),
            origin: (file.source.clone(), file.included.clone()),
            battle,
            steps: Vec::new(),
            journals: (0..sides.end + 2).map(|_| Journal::default()).collect(),
            moments: VecDeque::new(),
            now: 0,
            unmarked: Vec::new(),
            question: None,
        };
        session.log_some(events, is_told);
        session.mark(false);
        session
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    pub fn view(&self, viewer: Viewer) -> View<'_> {
        self.battle.view(viewer)
    }

    /// The level that it began from, as this release reads it.
    pub fn level_file(&self) -> Result<LevelFile, LoadError> {
        let file = LevelFile::assemble(self.origin.0.clone(), self.origin.1.clone())?;
        Ok(LevelFile {
            picture: self.extras.picture.as_ref().map(|(_, bitmap)| bitmap.clone()),
            portraits: self.extras.portraits.clone(),
            ..file
        })
    }

    /// The side whose decision the fight is waiting for.
    pub fn deciding_side(&self) -> Option<SideId> {
        self.battle.deciding_side()
    }

    /// The first side, or everything if nobody plays that side.
    pub fn players_view(&self) -> Viewer {
        if self.seats.first().is_some_and(|seat| seat.commander == Commander::Person) {
            Viewer::Side(SideId(0))
        } else {
            Viewer::All
        }
    }

    /// How it has ended. Among three sides or more, it is over for the people playing once all their units are down.
    pub fn outcome_for_players(&self) -> Option<Outcome> {
        let view = self.view(Viewer::All);
        let is_played = |side: SideId| self.seats[side.0].commander == Commander::Person;
        let standing = || view.units.iter().filter(|unit| unit.stands()).map(UnitView::side);
        let has_lost =
            view.units.iter().any(|unit| is_played(unit.side())) && !standing().any(is_played);
        view.turn.outcome.or(standing().next().filter(|_| has_lost).map(Outcome::Victory))
    }

    /// For each unit.
    pub fn unit_records(&self) -> &[UnitRecord] {
        &self.moments[self.now].unit_records
    }

    /// Differs for any two states that it has been in.
    pub fn revision(&self) -> u64 {
        self.moments[self.now].number
    }

    fn journal_of(viewer: Viewer) -> usize {
        if let Viewer::Side(side) = viewer { side.0 + 1 } else { 0 }
    }

    pub fn log(&self, viewer: Viewer) -> &[Line] {
        if viewer == self.table_view.viewer() {
            self.log_for(self.table_view)
        } else {
            self.lines_of(Self::journal_of(viewer))
        }
    }

    pub fn log_for(&self, table_view: TableView) -> &[Line] {
        self.lines_of(match table_view {
            TableView::PLAYERS => self.journals.len() - 1,
            _ => Self::journal_of(table_view.viewer()),
        })
    }

    fn lines_of(&self, place: usize) -> &[Line] {
        self.journals
            .get(place)
            .map_or(&[], |journal| &journal.lines[..self.moments[self.now].lines[place]])
    }

    /// Adds what the first side sees now to what it has explored.
    pub fn explore(&mut self) {
        explore(&self.battle.view(TableView::PLAYERS.viewer()), &mut self.extras.explored);
    }

    /// What [`Self::take_events`] would give.
    pub fn fresh_events(&self, viewer: Viewer) -> &[Event] {
        self.journals.get(Self::journal_of(viewer)).map_or(&[], |journal| &journal.fresh)
    }

    /// What `viewer` has seen happen since anyone last took them.
    pub fn take_events(&mut self, viewer: Viewer) -> Vec<Event> {
        let mut fresh: Vec<Vec<Event>> =
            self.journals.iter_mut().map(|journal| std::mem::take(&mut journal.fresh)).collect();
        fresh.get_mut(Self::journal_of(viewer)).map(std::mem::take).unwrap_or_default()
    }

    /// Gives a command, which waits if it has real dice to ask for.
    pub fn give(&mut self, viewer: Viewer, command: Command, by_hand: bool) -> Result<(), Refusal> {
        self.carry_out_or_ask(PendingCommand {
            viewer,
            plan: command.into(),
            by_hand,
            faces: Vec::new(),
        })
    }

    /// Only the first of its commands may be refused.
    fn carry_out(&mut self, pending: &PendingCommand) -> Result<(), Refusal> {
        let (mut planned, dice, known_before) = (
            pending.plan.then.clone(),
            self.battle.dice().clone(),
            KnownState::of(&self.view(pending.viewer)),
        );
        for (place, (viewer, command)) in pending.commands().into_iter().enumerate() {
            self.view(viewer).check(&command)?;
            let step = step_for(&self.view(Viewer::All), viewer, &command);
            let events = self.battle.submit(viewer, command)?;
            if place == 0 {
                self.forget_future();
            }
            self.steps.extend(step);
            planned = planned.filter(|_| Plan::went_to_plan(&events));
            self.log_events(events);
        }
        let is_handling = self.unmarked.iter().any(|event| {
            matches!(
                event,
                Event::DoorMoved { .. }
                    | Event::Handled { .. }
                    | Event::ThingMoved { .. }
                    | Event::Sustained { .. }
                    | Event::Ended { .. }
            )
        });
        let reveals_nothing = *self.battle.dice() == dice
            && self.battle.turn().outcome.is_none()
            && Plan::went_to_plan(&self.unmarked)
            && !KnownState::of(&self.view(pending.viewer))
                .has_grown_since(&known_before, is_handling);
        self.mark(pending.by_hand);
        let now = &mut self.moments[self.now];
        (now.planned, now.reveals_nothing) = (planned, reveals_nothing);
        Ok(())
    }

    /// Runs the next step of a script.
    pub fn follow(&mut self, runner: &mut Runner) -> Result<(), Failure> {
        let (step, mut events) = (runner.upcoming().cloned(), Vec::new());
        self.forget_future();
        let result = runner.step(&mut self.battle, &mut events);
        self.steps.extend(step.filter(|_| result.is_ok()));
        self.log_events(events);
        self.mark(false);
        result
    }

    pub fn set_pins(&mut self, pins: Vec<Pin>) {
        self.forget_future();
        self.extras.pins = pins;
        self.mark(true);
    }

    /// Gives a new side a log and a seat, which is like the last enemy's. Undoing the side leaves its log for redo.
    fn fit_sides(&mut self) {
        let sides = self.view(Viewer::All).scenario.sides.len();
        let seat = self.seats.iter().skip(1).next_back().copied().unwrap_or(Seat::usual(1));
        self.seats.resize(sides, seat);
        while self.journals.len() < sides + 2 {
            let place = self.journals.len() - 1;
            self.journals.insert(place, Journal::default());
            for moment in &mut self.moments {
                moment.lines.insert(place, 0);
            }
        }
    }

    fn log_events(&mut self, events: Vec<Event>) {
        self.log_some(events, |_| true);
    }

    fn log_some(&mut self, mut events: Vec<Event>, is_told: impl Fn(&Event) -> bool) {
        events.retain(&is_told);
        self.unmarked.extend_from_slice(&events);
        self.fit_sides();
        let [all, sides @ .., players] = &mut self.journals[..] else { return };
        all.write(&self.battle.view(Viewer::All), events);
        for (side, journal) in (0..self.seats.len()).map(SideId).zip(sides) {
            let mut news = self.battle.take_news(side);
            news.retain(&is_told);
            let view = self.battle.view(Viewer::Side(side));
            if view.viewer == TableView::PLAYERS.viewer() {
                players.write_without_numbers(&view, &news);
            }
            journal.write(&view, news);
        }
    }

    /// The fight so far as a level whose script plays it again, and checks that it ends as it stands.
    pub fn as_script(&self) -> Result<LevelFile, String> {
        let all = self.view(Viewer::All);
        if all.turn.offer.is_some() {
            return Err("a script cannot end while a reaction waits; answer it first".into());
        }
        let steps = [&self.steps[..self.moments[self.now].steps], &expectations(&all)].concat();
        let mut source = script_text(&self.origin.0, self.seed, &steps);
        let pins: Vec<String> =
            self.extras.pins.iter().map(|pin| pin.text(all.library())).collect();
        source.splice("areas", |_| Some(Vec::new()));
        for pin in pins.iter() {
            source.push("areas", pin);
        }
        let file =
            LevelFile::assemble(source, self.origin.1.clone()).map_err(|error| error.summary())?;
        let replayed = Runner::new(&file.level)
            .run_to_end(&mut Battle::start(&file.level, self.seed).0, &mut Vec::new());
        let file = LevelFile { portraits: self.extras.portraits.clone(), ..file };
        replayed.map(|()| file).map_err(|failure| {
            format!(
                "the fight goes differently when replayed under this release's rules: {}",
                failure.headline
            )
        })
    }
}
