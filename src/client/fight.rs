//! The fight in progress, and who gives its next command: the player, the AI or a script.

use std::{
    hash::{BuildHasher, RandomState},
    io,
    io::Write,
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
    ai,
    ai::{Intent, Pilot},
    content::{Place, SideId, Source, Underlay},
    dice::Bias,
    rules::{Command, Edit, Outcome, Refusal, Turn, UnitId, View, Viewer},
    script::{Bitmap, Failure, LevelFile, Runner, event_json, fight_began_json},
    session::{Commander, Line, Seat, Session, Thinker},
};

pub const PLAYER: SideId = SideId(0);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, advance_fight.after(carry_out).run_if(resource_exists::<Fight>));
}

pub struct Script {
    source: Source,
    pub runner: Runner,
    pub failure: Option<Failure>,
    /// Goes on by itself, rather than a step at a time.
    pub running: bool,
}

impl Script {
    /// The text of one of the script's steps, and its line in the file.
    pub fn step_text(&self, place: &Place) -> (usize, String) {
        let source = &self.source;
        let span = source.span(place);
        (
            source.line_and_column(span.start).0,
            source.text[span].split_whitespace().collect::<Vec<_>>().join(" "),
        )
    }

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
    pub picture: (Option<&'a (Underlay, Bitmap)>, &'a mut Backdrop),
}

#[derive(Resource)]
pub struct Fight {
    pub session: Session,
    viewer: Viewer,
    thinker: Thinker,
    /// It is run from the GM's table, which has its own menus.
    pub is_refereed: bool,
    /// The AI waits.
    pub paused: bool,
    /// The round and the unit of a turn that a person has left to the AI.
    pub delegated: Option<(u32, Option<UnitId>)>,
    pub script: Option<Script>,
    pub playback: Playback,
    pub hand: Hand,
    pub camera: Camera,
    pub fog: Fog,
    /// What the player reads in other sides' minds, once that is worked out for the fight as it is.
    pub readings: Option<Vec<(UnitId, Intent)>>,
    pub overlay: Option<Overlay>,
    pub backdrop: Backdrop,
    outcome_shown: bool,
    offer_shown: bool,
    prints_json: bool,
}

impl Fight {
    /// With no `commanders`, a level's script is stepped through if it has one, and otherwise its first side is played.
    pub fn new(file: &LevelFile, commanders: Option<&[Commander]>, options: Launch) -> Self {
        let level = &file.level;
        let scripted = !level.script.is_empty() && commanders.is_none();
        // A script gets the dice that `mindfield run` gives it.
        let seed =
            options.seed.or(level.seed).unwrap_or_else(|| if scripted { 0 } else { fresh_seed() });
        if options.json {
            print_line(&fight_began_json(&file.source.name, level, seed));
        }
        let script = scripted.then(|| Script {
            source: file.source.clone(),
            runner: Runner::new(level),
            failure: None,
            running: false,
        });
        let mut session = Session::start(file, seed);
        session.seats = commanders.map_or_else(
            || options.seats(level.sides.len()),
            |commanders| commanders.iter().copied().map(Seat::of).collect(),
        );
        let viewer = if scripted { Viewer::All } else { session.players_view() };
        Self { script, ..Self::of(session, viewer, options.json) }
    }

    /// Takes a session up where it stands.
    pub fn of(session: Session, viewer: Viewer, prints_json: bool) -> Self {
        let mut fight = Self {
            playback: Playback::settled(&session.view(viewer)),
            session,
            viewer,
            prints_json,
            thinker: Thinker::default(),
            is_refereed: false,
            paused: false,
            delegated: None,
            script: None,
            hand: Hand::default(),
            camera: Camera::default(),
            fog: Fog::default(),
            backdrop: Backdrop::default(),
            readings: None,
            overlay: None,
            outcome_shown: false,
            offer_shown: false,
        };
        fight.show_changes();
        fight
    }

    /// A save from another release may hold a level that this one refuses, and then it goes on as it is.
    pub fn restart(&mut self, options: Launch) {
        match self.session.level_file() {
            Ok(file) => {
                let commanders: Vec<Commander> =
                    self.session.seats.iter().map(|seat| seat.commander).collect();
                *self = Self::new(
                    &file,
                    Some(&commanders[..]).filter(|_| self.script.is_none()),
                    options,
                );
            }
            Err(error) => (self.overlay, self.hand.complaint) = (None, Some(error.summary())),
        }
    }

    pub fn view(&self) -> View<'_> {
        self.session.view(self.viewer)
    }

    /// As far as it has been played back.
    pub fn log(&self) -> &[Line] {
        let log = self.session.log(self.viewer);
        &log[..log.len().saturating_sub(self.playback.backlog())]
    }

    /// The view, with the parts of the window that are worked out from it.
    pub fn split(&mut self) -> (View<'_>, &mut Hand, &mut Playback, &mut Camera) {
        (self.session.view(self.viewer), &mut self.hand, &mut self.playback, &mut self.camera)
    }

    /// As [`Self::split`], for painting the board.
    pub fn scene(&mut self) -> Scene<'_> {
        Scene {
            view: self.session.view(self.viewer),
            hand: &self.hand,
            playback: &self.playback,
            camera: &mut self.camera,
            fog: &mut self.fog,
            readings: self.readings.as_deref().unwrap_or_default(),
            picture: (self.session.dressing.picture.as_ref(), &mut self.backdrop),
        }
    }

    fn read_minds(&self) -> Vec<(UnitId, Intent)> {
        let view = self.view();
        let others = view.units.iter().filter(|unit| !view.commands(unit.id));
        others
            .filter_map(|unit| {
                Some((unit.id, ai::intent(self.session.battle(), self.viewer, unit.id)?))
            })
            .collect()
    }

    /// Whether a person has the next decision, even if this view does not show it.
    fn is_a_persons_move(&self) -> bool {
        let turn = self.view().turn;
        let by_person = self
            .session
            .deciding_side()
            .is_some_and(|side| self.session.seats[side.0].commander == Commander::Person);
        by_person
            && !(self.delegated == Some((turn.round, turn.active()))
                && turn.decider() == turn.active())
    }

    /// Whether a person gives this unit its commands, in this view.
    pub fn is_played(&self, unit: UnitId) -> bool {
        let view = self.view();
        view.commands(unit)
            && self.session.seats[view.unit(unit).team().0].commander == Commander::Person
    }

    /// The unit that the player can give a command to at this moment.
    pub fn in_hand(&self) -> Option<UnitId> {
        let ready =
            self.script.is_none() && self.playback.is_idle() && self.session.question().is_none();
        self.view()
            .turn
            .decider()
            .filter(|&unit| ready && self.is_a_persons_move() && self.is_played(unit))
    }

    /// A person has the move, for a side that this view does not command.
    pub fn waits_for_gm(&self) -> bool {
        self.playback.is_idle()
            && self.is_a_persons_move()
            && self.view().turn.decider().is_some_and(|unit| !self.is_played(unit))
    }

    /// Leaves the rest of this turn, or the reaction that waits, to the AI.
    pub fn delegate(&mut self) {
        let turn = Turn::clone(&self.view().turn);
        self.delegated =
            Some((turn.round, turn.active())).filter(|_| turn.decider() == turn.active());
        self.session.let_ai_decide(&mut Pilot::default(), true);
        self.show_changes();
    }

    /// How it ended for the player, who has lost once all their units are down.
    pub fn outcome(&self) -> Option<Outcome> {
        let view = self.session.view(Viewer::All);
        let rival = view.units.iter().find(|unit| unit.stands()).map(|unit| unit.side());
        let lost = !self.is_refereed
            && self.viewer != Viewer::All
            && view.units.iter().all(|unit| unit.side() != PLAYER || !unit.stands());
        view.turn.outcome.or(rival.filter(|_| lost).map(Outcome::Victory))
    }

    /// Queues what has happened in the session since it was last shown.
    pub fn show_changes(&mut self) {
        let events = self.session.take_events(self.viewer);
        if self.prints_json {
            let view = self.view();
            events.iter().for_each(|event| print_line(&event_json(&view, event)));
        }
        self.playback.queue(&self.session.view(self.viewer), events);
        self.hand.put_down();
        self.fog.clear();
        (self.readings, self.offer_shown) = (None, false);
    }

    /// Shows the session as `viewer` sees it now, with nothing played back.
    pub fn look_as(&mut self, viewer: Viewer) {
        self.session.take_events(viewer);
        (self.viewer, self.playback, self.delegated) =
            (viewer, Playback::settled(&self.session.view(viewer)), None);
        self.show_changes();
    }

    pub fn submit(&mut self, command: Command) -> Result<(), Refusal> {
        let viewer = if matches!(command, Command::Edit(_)) { Viewer::All } else { self.viewer };
        self.session.give(viewer, command, true).map(|()| self.show_changes())
    }

    pub fn step_script(&mut self) {
        let Some(script) = self.script.as_mut().filter(|script| script.can_step()) else { return };
        script.failure = self.session.follow(&mut script.runner).err();
        self.show_changes();
    }

    /// Leaves the script where it is, and plays on with fair dice.
    pub fn take_over(&mut self) {
        for unit in 0..self.view().units.len() {
            let _ = self.submit(Command::Edit(Edit::LoadDice(UnitId(unit), Bias::Fair)));
        }
        self.script = None;
        self.look_as(Viewer::Side(PLAYER));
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
    if !fight.playback.is_idle() || fight.paused || fight.session.question().is_some() {
        return;
    }
    if let Some(script) = &fight.script {
        if script.running {
            fight.step_script();
        }
    } else if fight.outcome().is_some() {
        if !fight.outcome_shown && !fight.is_refereed {
            (fight.overlay, fight.outcome_shown) = (Some(Overlay::Outcome), true);
        }
    } else if !fight.is_a_persons_move() {
        let Fight { thinker, session, .. } = &mut *fight;
        if thinker.poll(session) {
            fight.show_changes();
        }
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

/// Short enough to read off the screen and type again.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000
}

fn print_line(json: &serde_json::Value) {
    // A reader that has gone away is no reason to stop the game.
    let _ = writeln!(io::stdout(), "{json}");
}
