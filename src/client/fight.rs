//! The fight in progress, and who gives its next command: the player, the AI or a script.

use std::{
    hash::{BuildHasher, RandomState},
    io::{self, Write},
};

use bevy::prelude::*;

use super::{
    Launch,
    board::{Backdrop, Camera},
    fog::Fog,
    intents::carry_out,
    playback::Playback,
    tools::Hand,
};
use crate::{
    ai::{self, Intent},
    content::{Place, SideId},
    dice::Bias,
    rules::{Battle, Command, Edit, Event, Outcome, Refusal, UnitId, View, Viewer},
    script::{Failure, LevelFile, Runner, event_json, fight_began_json},
};

pub const PLAYER: SideId = SideId(0);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, advance_fight.after(carry_out).run_if(resource_exists::<Fight>));
}

pub struct Script {
    pub runner: Runner,
    pub failure: Option<Failure>,
    /// Goes on by itself, rather than a step at a time.
    pub running: bool,
}

impl Script {
    pub fn can_step(&self) -> bool {
        self.failure.is_none() && self.runner.next_step().is_some()
    }
}

/// What covers the board, and pauses the fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Menu,
    Help,
    Outcome,
}

pub struct Scene<'a> {
    pub view: View<'a>,
    pub hand: &'a Hand,
    pub playback: &'a Playback,
    pub camera: &'a mut Camera,
    pub fog: &'a mut Fog,
    pub readings: &'a [(UnitId, Intent)],
    pub picture: (&'a LevelFile, &'a mut Backdrop),
}

#[derive(Resource)]
pub struct Fight {
    pub file: LevelFile,
    pub seed: u64,
    battle: Battle,
    pub script: Option<Script>,
    pub playback: Playback,
    pub hand: Hand,
    pub camera: Camera,
    pub fog: Fog,
    /// What the player reads in other sides' minds, once that is worked out for the fight as it is.
    pub readings: Option<Vec<(UnitId, Intent)>>,
    pub overlay: Option<Overlay>,
    backdrop: Backdrop,
    outcome_shown: bool,
    offer_shown: bool,
    prints_json: bool,
}

impl Fight {
    pub fn new(file: LevelFile, options: Launch) -> Self {
        let level = &file.level;
        let scripted = !level.script.is_empty();
        // A script gets the dice that `mindfield run` gives it.
        let seed = options.seed.or(level.seed).unwrap_or_else(|| {
            if scripted { 0 } else { RandomState::new().hash_one(0) % 1_000_000 }
        });
        let viewer = if scripted { Viewer::All } else { Viewer::Side(PLAYER) };
        let (battle, events) = Battle::start_for(viewer, level, seed);
        if options.json {
            print_line(&fight_began_json(&file.source.name, level, seed));
        }
        let mut fight = Self {
            script: scripted.then(|| Script {
                runner: Runner::new(level),
                failure: None,
                running: false,
            }),
            playback: Playback::new(&battle.view(viewer)),
            hand: Hand::default(),
            camera: Camera::default(),
            fog: Fog::default(),
            backdrop: Backdrop::default(),
            readings: None,
            overlay: None,
            outcome_shown: false,
            offer_shown: false,
            prints_json: options.json,
            file,
            seed,
            battle,
        };
        fight.record(events);
        fight
    }

    fn viewer(&self) -> Viewer {
        if self.script.is_some() { Viewer::All } else { Viewer::Side(PLAYER) }
    }

    pub fn view(&self) -> View<'_> {
        self.battle.view(self.viewer())
    }

    /// The view, with the parts of the window that are worked out from it.
    pub fn split(&mut self) -> (View<'_>, &mut Hand, &mut Playback, &mut Camera) {
        (self.battle.view(self.viewer()), &mut self.hand, &mut self.playback, &mut self.camera)
    }

    /// As [`Self::split`], for painting the board.
    pub fn scene(&mut self) -> Scene<'_> {
        Scene {
            view: self.battle.view(self.viewer()),
            hand: &self.hand,
            playback: &self.playback,
            camera: &mut self.camera,
            fog: &mut self.fog,
            readings: self.readings.as_deref().unwrap_or_default(),
            picture: (&self.file, &mut self.backdrop),
        }
    }

    fn read_minds(&self) -> Vec<(UnitId, Intent)> {
        let view = self.view();
        let others = view.units.iter().filter(|unit| !view.commands(unit.id));
        others
            .filter_map(|unit| Some((unit.id, ai::intent(&self.battle, self.viewer(), unit.id)?)))
            .collect()
    }

    /// The unit that the player can give a command to at this moment.
    pub fn in_hand(&self) -> Option<UnitId> {
        let view = self.view();
        let ready = self.script.is_none() && self.playback.is_idle();
        view.turn.decider().filter(|&unit| ready && view.commands(unit))
    }

    /// How it ended for the player, who has lost once all their units are down.
    pub fn outcome(&self) -> Option<Outcome> {
        let view = self.battle.view(Viewer::All);
        let rival = view.units.iter().find(|unit| unit.stands()).map(|unit| unit.side());
        let lost = view.units.iter().all(|unit| unit.side() != PLAYER || !unit.stands());
        view.turn.outcome.or(rival.filter(|_| lost).map(Outcome::Victory))
    }

    fn record(&mut self, events: Vec<Event>) {
        if self.prints_json {
            let view = self.view();
            events.iter().for_each(|event| print_line(&event_json(&view, event)));
        }
        self.playback.queue(events);
        self.hand.put_down();
        self.fog.clear();
        (self.readings, self.offer_shown) = (None, false);
    }

    pub fn submit(&mut self, command: Command) -> Result<(), Refusal> {
        let events = self.battle.submit(self.viewer(), command)?;
        self.record(events);
        Ok(())
    }

    pub fn step_script(&mut self) {
        let Some(script) = self.script.as_mut().filter(|script| script.can_step()) else { return };
        let mut events = Vec::new();
        script.failure = script.runner.step(&mut self.battle, &mut events).err();
        self.record(events);
    }

    /// The text of one of the script's steps, and its line in the file.
    pub fn step_text(&self, place: &Place) -> (usize, String) {
        let source = &self.file.source;
        let span = source.span(place);
        (
            source.line_and_column(span.start).0,
            source.text[span].split_whitespace().collect::<Vec<_>>().join(" "),
        )
    }

    /// Leaves the script where it is, and plays on with fair dice.
    pub fn take_over(&mut self) {
        for unit in 0..self.file.level.units.len() {
            let _ = self.submit(Command::Edit(Edit::LoadDice(UnitId(unit), Bias::Fair)));
        }
        self.script = None;
        self.battle.tell(self.viewer());
        let (view, _, playback, _) = self.split();
        playback.catch_up(&view);
    }
}

fn advance_fight(mut fight: ResMut<Fight>, time: Res<Time>) {
    if matches!(fight.overlay, Some(Overlay::Menu | Overlay::Help)) {
        return;
    }
    let (view, hand, playback, camera) = fight.split();
    let (before, was_idle) = (playback.active, playback.is_idle());
    playback.advance(&view, time.delta_secs());
    let begins = playback.active.filter(|&unit| before != Some(unit) && view.commands(unit));
    let reacts = view
        .turn
        .offer
        .map(|offer| offer.unit)
        .filter(|&unit| !was_idle && playback.is_idle() && view.commands(unit));
    if let Some(cell) = reacts.or(begins).and_then(|unit| view.unit(unit).at) {
        hand.page = 0;
        // Someone playing by keys starts with the cursor on the unit that they are to command.
        if hand.by_keys {
            hand.point_at(cell);
        }
    }
    if let Some(point) = playback.take_focus() {
        camera.keep_in_sight(point);
    }
    if !fight.playback.is_idle() {
        return;
    }
    if let Some(script) = &fight.script {
        if script.running {
            fight.step_script();
        }
    } else if fight.outcome().is_some() {
        if !fight.outcome_shown {
            (fight.overlay, fight.outcome_shown) = (Some(Overlay::Outcome), true);
        }
    } else if fight.in_hand().is_none()
        && let Some(events) = ai::decide(&mut fight.battle)
    {
        fight.record(events);
    }
    // The habit is read as the offer comes, so that changing it at a prompt does not answer that.
    let answer = fight
        .in_hand()
        .filter(|_| !fight.offer_shown)
        .and_then(|unit| fight.hand.habit(unit).answer(&fight.view(), unit));
    match answer {
        Some(command) => _ = fight.submit(command),
        None => fight.offer_shown = fight.in_hand().is_some(),
    }
    let unit = fight.in_hand();
    if unit.is_some() && fight.readings.is_none() {
        fight.readings = Some(fight.read_minds());
    }
    let (view, hand, ..) = fight.split();
    hand.refresh(&view, unit);
}

fn print_line(json: &serde_json::Value) {
    // A reader that has gone away is no reason to stop the game.
    let _ = writeln!(io::stdout(), "{json}");
}
