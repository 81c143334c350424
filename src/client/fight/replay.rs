//! Watching a finished fight again, with nothing hidden, in either direction.

use super::{Fight, Overlay};
use crate::{client::input::controls::Action, rules::Viewer};

pub struct Replay {
    /// Goes on by itself.
    pub running: bool,
    /// The one to go back to.
    viewer: Viewer,
}

impl Fight {
    pub fn begin_replay(&mut self) {
        self.session.recall_history();
        (self.replay, self.overlay) = (Some(Replay { running: false, viewer: self.viewer }), None);
        self.jump_to(0);
    }

    pub fn jump_to(&mut self, place: usize) {
        self.session.seek(place);
        self.look_as(Viewer::All);
    }

    /// Plays the next command, from where the last would have ended. Returns whether there was one.
    pub(super) fn replay_next(&mut self) -> bool {
        let (place, count) = self.session.place_in_history();
        self.playback.advance(&self.session.view(Viewer::All), f32::MAX);
        if place + 1 < count {
            let events = self.session.seek(place + 1);
            self.playback.queue(&self.session.view(Viewer::All), events);
        }
        place + 1 < count
    }

    pub fn steer_replay(&mut self, action: Action) {
        let Some(replay) = &mut self.replay else { return };
        let viewer = replay.viewer;
        replay.running = action == Action::Confirm && !replay.running;
        match action {
            Action::Cursor(1, _) => _ = self.replay_next(),
            Action::Cursor(-1, _) => {
                self.jump_to(self.session.place_in_history().0.saturating_sub(1))
            }
            Action::Cursor(_, way) => self.jump_to(self.session.next_turn(way > 0)),
            Action::Cancel => {
                self.session.seek(usize::MAX);
                (self.replay, self.overlay) = (None, Some(Overlay::Outcome));
                self.look_as(viewer);
            }
            _ => {}
        }
    }
}
