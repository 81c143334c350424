//! Watching a finished fight again, with nothing hidden, in either direction.

use bevy::prelude::*;

use super::Fight;
use crate::{
    client::{
        board::MainBoard,
        input::{InputQueue, PlayerInput},
        keys::Action,
        playback::{Playback, Subject},
        redraw::Redraw,
        states::Overlay,
    },
    rules::Viewer,
};

pub struct Replay {
    /// Goes on by itself.
    pub running: bool,
    /// The viewer to go back to when the replay is closed.
    viewer: Viewer,
}

pub(super) fn steer_replay(
    mut fight: ResMut<Fight>,
    mut inputs: ResMut<InputQueue>,
    board: Single<(&Subject, &mut Playback), With<MainBoard>>,
    mut overlay: ResMut<NextState<Overlay>>,
) {
    let (subject, mut playback) = board.into_inner();
    let is_its_own = |input: &mut PlayerInput| {
        matches!(
            input,
            PlayerInput::Seek(_)
                | PlayerInput::Key(Action::Cursor(..) | Action::Confirm | Action::Cancel)
        )
    };
    for input in inputs.extract_if(.., is_its_own) {
        let (place, _) = fight.session.place_in_history();
        let Some(replay) = &mut fight.replay else { return };
        let viewer = replay.viewer;
        match input {
            PlayerInput::Seek(place) => fight.jump_to(place),
            PlayerInput::Key(action) => {
                replay.running = action == Action::Confirm && !replay.running;
                match action {
                    Action::Cursor(1, _) => {
                        // The next command plays from where the last would have ended.
                        *playback = Playback::settled(&subject.view());
                        fight.replay_next();
                    }
                    Action::Cursor(-1, _) => fight.jump_to(place.saturating_sub(1)),
                    Action::Cursor(_, way) => {
                        let turn = fight.session.next_turn(way > 0);
                        fight.jump_to(turn);
                    }
                    Action::Cancel => {
                        fight.session.seek(usize::MAX);
                        fight.replay = None;
                        fight.look_as(viewer);
                        overlay.set(Overlay::Outcome);
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }
}

pub(super) fn run_replay(mut fight: ResMut<Fight>, mut redraw: ResMut<Redraw>) {
    if fight.is_ready() && fight.replay.as_ref().is_some_and(|replay| replay.running) {
        let running = fight.replay_next();
        if let Some(replay) = &mut fight.replay {
            replay.running = running;
        }
        redraw.request();
    }
}

impl Fight {
    pub fn begin_replay(&mut self) {
        self.session.rebuild_history();
        self.replay = Some(Replay { running: false, viewer: self.viewer });
        self.jump_to(0);
    }

    fn jump_to(&mut self, place: usize) {
        self.session.seek(place);
        self.look_as(Viewer::All);
    }

    /// Returns whether there was another command to play.
    fn replay_next(&mut self) -> bool {
        let (place, count) = self.session.place_in_history();
        if place + 1 < count {
            let events = self.session.seek(place + 1);
            self.untold.add(events);
        }
        place + 1 < count
    }
}
