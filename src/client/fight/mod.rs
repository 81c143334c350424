//! The fight in progress, and who gives its next command: the player, the AI or a script.

mod advance;
mod automatic;
mod commands;
mod controls;
mod feed;
mod lesson;
mod replay;
mod script;
mod secrets;

use std::hash::{BuildHasher, RandomState};

use bevy::prelude::*;
use feed::Untold;
pub use replay::Replay;
pub use script::Script;

use super::{
    host,
    input::{finder::Finder, selection::Selection},
    preferences::LaunchOptions,
    states::{FightMode, Overlay, Phase, Screen, is_unpaused},
};
use crate::{
    ai::{AiPlayer, Intention},
    content::SideId,
    rules::{Command, Outcome, Refusal, Turn, UnitId, View, Viewer},
    script::{Runner, fight_began_json, json_lines},
    session::{AiWorker, Awaited, Coach, Commander, Seat, Session},
    storage::LevelFile,
};

pub const PLAYER: SideId = SideId(0);

pub fn plugin(app: &mut App) {
    use FightMode::{Lesson, Play, Replay, Script};
    let keys = (
        replay::steer_replay.run_if(in_state(Replay)),
        script::steer_script.run_if(in_state(Script)),
        lesson::read_on.run_if(in_state(Lesson)),
        controls::move_board,
        controls::move_cursor,
        controls::go_back,
        controls::command_units,
    );
    let next_command = (
        replay::run_replay.run_if(in_state(Replay)),
        script::run_script.run_if(in_state(Script)),
        (advance::show_outcome, lesson::run_lesson, advance::run_ai, advance::change_seats)
            .chain()
            .run_if(in_state(Play).or_else(in_state(Lesson))),
        advance::answer_reactions,
        automatic::attack_after_walking,
        automatic::press_early_keys,
        advance::prepare_decision,
        automatic::end_spent_turns,
    );
    let input =
        (controls::undo, keys.chain().run_if(in_state(Overlay::None)), controls::close_overlay);
    app.add_systems(
        Update,
        (input.chain().run_if(is_on_screen), controls::drop_inputs).chain().in_set(Phase::Input),
    )
    .add_systems(
        Update,
        next_command.chain().run_if(is_on_screen).run_if(is_unpaused).in_set(Phase::Fight),
    )
    .add_systems(
        Update,
        ((feed::spawn_board, feed::feed_board).chain().run_if(is_on_screen), feed::mark_fight)
            .chain()
            .in_set(Phase::Feed),
    )
    .add_systems(Update, feed::note_progress.run_if(is_on_screen).after(Phase::Playback))
    .add_systems(PostUpdate, follow_mode);
}

/// A run condition.
pub fn is_on_screen(fight: Option<Res<Fight>>, screen: Res<State<Screen>>) -> bool {
    fight.is_some() && matches!(**screen, Screen::Fight | Screen::Table)
}

fn follow_mode(fight: Option<Res<Fight>>, mut mode: ResMut<NextState<FightMode>>) {
    NextState::set_if_neq(
        &mut mode,
        match fight.as_deref() {
            None => FightMode::Off,
            Some(Fight { replay: Some(_), .. }) => FightMode::Replay,
            Some(Fight { script: Some(_), .. }) => FightMode::Script,
            Some(Fight { coach: Some(_), .. }) => FightMode::Lesson,
            Some(_) => FightMode::Play,
        },
    );
}

#[derive(Resource)]
pub struct Fight {
    pub session: Session,
    viewer: Viewer,
    /// What the board has yet to show.
    untold: Untold,
    /// The same for the players' screen, on the GM's table.
    untold_to_party: Untold,
    pub selection: Selection,
    /// What the player reads in other sides' minds, once that is worked out for the fight as it is.
    intentions: Finder<(), Vec<(UnitId, Intention)>>,
    ai_worker: AiWorker,
    /// The round and the unit of a turn that a person has left to the AI.
    delegated: Option<(u32, Option<UnitId>)>,
    pub script: Option<Script>,
    pub coach: Option<Coach>,
    pub replay: Option<Replay>,
    pub gm: GmPresence,
    prints_json: bool,
}

/// Whether it is run from the GM's table, which has its own menus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GmPresence {
    None,
    Watching,
    /// The GM is on another tab, or is being asked something, so the AI waits.
    Away,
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
            host::print_line(&fight_began_json(&file.source.name, level, seed).to_string());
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
            session,
            viewer,
            untold: Untold::of_a_new_fight(),
            untold_to_party: Untold::of_a_new_fight(),
            selection: Selection::default(),
            intentions: Finder::default(),
            ai_worker: AiWorker::default(),
            delegated: None,
            script: None,
            coach: None,
            replay: None,
            gm: GmPresence::None,
            prints_json,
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
            Err(error) => self.selection.complaint = Some(error.summary()),
        }
    }

    pub fn view(&self) -> View<'_> {
        self.session.view(self.viewer)
    }

    /// The view, with the selection that is worked out from it.
    fn split(&mut self) -> (View<'_>, &mut Selection) {
        (self.session.view(self.viewer), &mut self.selection)
    }

    pub fn has_gm(&self) -> bool {
        self.gm != GmPresence::None
    }

    /// Whether the board has shown all that has happened.
    pub fn is_told(&self) -> bool {
        self.untold.is_empty()
    }

    /// Whether the next command may come.
    fn is_ready(&self) -> bool {
        self.is_told() && self.gm != GmPresence::Away && self.session.question().is_none()
    }

    /// Whether it will change even if nobody touches anything.
    pub fn is_moving(&self) -> bool {
        !self.is_told()
            || (self.is_ready() && self.outcome().is_none() && !self.is_a_persons_move())
    }

    pub fn intentions(&self) -> &[(UnitId, Intention)] {
        self.intentions.answer_to(&()).map_or(&[], Vec::as_slice)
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
        let is_led = self.coach.as_ref().is_some_and(|coach| {
            !matches!(coach.awaited, Some(Awaited::Command(_) | Awaited::Free))
        });
        let ready = self.script.is_none()
            && self.replay.is_none()
            && !is_led
            && self.is_told()
            && self.session.question().is_none();
        self.view()
            .turn
            .decider()
            .filter(|&unit| ready && self.is_a_persons_move() && self.is_played(unit))
    }

    /// A person has the move, for a side that this view does not command.
    pub fn waits_for_gm(&self) -> bool {
        self.is_told()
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
        if self.has_gm() { self.view().turn.outcome } else { self.session.outcome_for_players() }
    }

    /// Whether the last command can be taken back. The GM's table has an undo of its own.
    pub fn can_undo(&self, may_rewind: bool) -> bool {
        let is_playing =
            !self.has_gm() && !self.is_guided() && self.script.is_none() && self.replay.is_none();
        is_playing && (self.session.is_undo_free() || (may_rewind && self.session.can_undo()))
    }

    /// Queues what has happened in the session since it was last shown.
    pub fn show_changes(&mut self) {
        if self.has_gm() {
            self.untold_to_party.add(self.session.fresh_events(Viewer::Side(PLAYER)).to_vec());
        }
        let events = self.session.take_events(self.viewer);
        if self.prints_json {
            for line in json_lines(&self.view(), &events) {
                host::print_line(&line);
            }
        }
        self.untold.add(events);
        self.selection.reset();
        self.intentions = Finder::default();
    }

    /// Shows the session as `viewer` sees it now, with nothing played back.
    pub fn look_as(&mut self, viewer: Viewer) {
        self.session.take_events(viewer);
        (self.viewer, self.delegated) = (viewer, None);
        self.untold.skip_all();
        self.untold_to_party.skip_all();
        (self.selection.plan, self.selection.early_keys) = default();
        self.show_changes();
    }

    pub fn submit(&mut self, command: Command) -> Result<(), Refusal> {
        let viewer = if matches!(command, Command::Edit(_)) { Viewer::All } else { self.viewer };
        self.session.give(viewer, command, true).map(|()| self.show_changes())
    }
}

/// Short enough to read off the screen and type again.
pub fn fresh_seed() -> u64 {
    // In a browser the hasher alone is not random.
    RandomState::new().hash_one(web_time::SystemTime::now()) % 1_000_000
}
