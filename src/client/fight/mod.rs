//! The fight in progress, and who gives its next command: the player, the AI or a script.

mod advance;
mod lesson;
mod replay;
mod script;
mod secrets;

use std::{
    hash::{BuildHasher, RandomState},
    io::{self, Write},
};

use bevy::prelude::*;
pub use replay::Replay;
pub use script::Script;

use super::{
    LaunchOptions, Preferences,
    board::{Backdrop, Camera},
    fog::Fog,
    input::{controls::Action, handling::carry_out, selection::Selection},
    playback::Playback,
    redraw::Redraw,
};
use crate::{
    ai::{self, AiPlayer, Intention},
    content::{MapPicture, SideId},
    rules::{Command, Outcome, Refusal, Turn, UnitId, View, Viewer},
    script::{Runner, event_json, fight_began_json},
    session::{AiThread, Coach, Commander, Cue, Line, Seat, Session},
    storage::{Bitmap, LevelFile},
};

pub const PLAYER: SideId = SideId(0);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, advance_fight.after(carry_out).run_if(resource_exists::<Fight>));
}

/// What covers the board, and pauses the fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Menu,
    Help,
    Outcome,
    /// Hides the board while the seat is given up to this side's player.
    Curtain(SideId),
}

pub struct BoardScene<'a> {
    pub view: View<'a>,
    pub selection: &'a Selection,
    pub playback: &'a Playback,
    pub camera: &'a mut Camera,
    pub fog: &'a mut Fog,
    pub readings: &'a [(UnitId, Intention)],
    pub picture: (Option<&'a (MapPicture, Bitmap)>, &'a mut Backdrop),
}

#[derive(Resource)]
pub struct Fight {
    pub session: Session,
    viewer: Viewer,
    ai_thread: AiThread,
    /// It is run from the GM's table, which has its own menus.
    pub is_refereed: bool,
    /// The AI waits.
    pub paused: bool,
    /// The round and the unit of a turn that a person has left to the AI.
    pub delegated: Option<(u32, Option<UnitId>)>,
    pub script: Option<Script>,
    pub coach: Option<Coach>,
    pub replay: Option<Replay>,
    pub preferences: Preferences,
    /// Drives flicker and pulse, and stops while nothing else moves.
    pub clock: f32,
    pub playback: Playback,
    pub selection: Selection,
    pub camera: Camera,
    pub fog: Fog,
    /// What the player reads in other sides' minds, once that is worked out for the fight as it is.
    pub readings: Option<Vec<(UnitId, Intention)>>,
    pub overlay: Option<Overlay>,
    pub backdrop: Backdrop,
    outcome_shown: bool,
    offer_shown: bool,
    prints_json: bool,
}

impl Fight {
    /// With no `commanders`, a level's script is stepped through if it has one, and otherwise its first side is played.
    pub fn new(file: &LevelFile, commanders: Option<&[Commander]>, options: LaunchOptions) -> Self {
        let level = &file.level;
        let scripted = !level.script.is_empty() && commanders.is_none();
        // A script gets the dice that `mindfield run` gives it.
        let seed = options
            .seed
            .filter(|_| !level.is_lesson())
            .or(level.seed)
            .unwrap_or_else(|| if scripted { 0 } else { fresh_seed() });
        if options.json {
            print_line(&fight_began_json(&file.source.name, level, seed));
        }
        let coach = (scripted && level.is_lesson()).then(|| Coach::new(level));
        let script = (scripted && coach.is_none()).then(|| Script {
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
        let viewer = if script.is_some() { Viewer::All } else { session.players_view() };
        Self { script, coach, ..Self::of(session, viewer, options.json) }
    }

    /// Takes a session up where it stands.
    pub fn of(session: Session, viewer: Viewer, prints_json: bool) -> Self {
        let mut fight = Self {
            playback: Playback::settled(&session.view(viewer)),
            session,
            viewer,
            prints_json,
            ai_thread: AiThread::default(),
            is_refereed: false,
            paused: false,
            delegated: None,
            script: None,
            coach: None,
            replay: None,
            preferences: Preferences::default(),
            clock: 0.0,
            selection: Selection::default(),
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
    pub fn restart(&mut self, options: LaunchOptions) {
        match self.session.level_file() {
            Ok(file) => {
                let commanders: Vec<Commander> =
                    self.session.seats.iter().map(|seat| seat.commander).collect();
                *self = Self::new(
                    &file,
                    Some(&commanders[..]).filter(|_| self.script.is_none() && self.coach.is_none()),
                    options,
                );
            }
            Err(error) => (self.overlay, self.selection.complaint) = (None, Some(error.summary())),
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
    pub fn split(&mut self) -> (View<'_>, &mut Selection, &mut Playback, &mut Camera) {
        (self.session.view(self.viewer), &mut self.selection, &mut self.playback, &mut self.camera)
    }

    /// As [`Self::split`], for painting the board.
    pub fn scene(&mut self) -> BoardScene<'_> {
        BoardScene {
            view: self.session.view(self.viewer),
            selection: &self.selection,
            playback: &self.playback,
            camera: &mut self.camera,
            fog: &mut self.fog,
            readings: self.readings.as_deref().unwrap_or_default(),
            picture: (self.session.extras.picture.as_ref(), &mut self.backdrop),
        }
    }

    fn read_minds(&self) -> Vec<(UnitId, Intention)> {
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
        let is_led = self
            .coach
            .as_ref()
            .is_some_and(|coach| !matches!(coach.cue, Some(Cue::Command(_) | Cue::Free)));
        let ready = self.script.is_none()
            && self.replay.is_none()
            && !is_led
            && self.playback.is_idle()
            && self.session.question().is_none();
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
        self.session.let_ai_decide(&mut AiPlayer::default(), true);
        self.show_changes();
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if self.is_refereed { self.view().turn.outcome } else { self.session.outcome_for_players() }
    }

    pub fn key(&self, action: Action) -> String {
        self.preferences.keys.name(action)
    }

    /// Whether the last command can be taken back. The GM's table has an undo of its own.
    pub fn can_undo(&self) -> bool {
        let is_playing = !self.is_refereed
            && !self.is_guided()
            && self.script.is_none()
            && self.replay.is_none();
        is_playing
            && (self.session.is_undo_free() || (self.preferences.rewind && self.session.can_undo()))
    }

    pub fn undo(&mut self) {
        self.session.undo();
        (self.overlay, self.outcome_shown) = (None, false);
        self.look_as(self.viewer);
    }

    /// Queues what has happened in the session since it was last shown.
    pub fn show_changes(&mut self) {
        let events = self.session.take_events(self.viewer);
        if self.prints_json {
            let view = self.view();
            for event in events.iter() {
                print_line(&event_json(&view, event));
            }
        }
        self.playback.queue(&self.session.view(self.viewer), events);
        self.selection.put_down();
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
}

fn advance_fight(
    mut fight: ResMut<Fight>,
    preferences: Res<Preferences>,
    redraw: Res<Redraw>,
    time: Res<Time>,
) {
    fight.preferences.clone_from(&preferences);
    fight.advance(if redraw.has_slept() { 0.0 } else { time.delta_secs() });
}

/// Short enough to read off the screen and type again.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000
}

fn print_line(json: &serde_json::Value) {
    // A reader that has gone away is no reason to stop the game.
    let _ = writeln!(io::stdout(), "{json}");
}
