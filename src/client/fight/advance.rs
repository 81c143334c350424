//! Moving the fight on by a frame: playing back what has happened, and then asking whoever is next.

use super::{Fight, Overlay};
use crate::{client::input::placing::handle_of, profile::Pace, rules::Viewer};

impl Fight {
    /// Whether the next frame will differ from this one, even if nobody touches anything.
    pub fn is_moving(&self) -> bool {
        let is_due = match (&self.replay, &self.script, &self.coach) {
            _ if self.paused || self.session.question().is_some() => false,
            (Some(replay), ..) => replay.running,
            (_, Some(script), _) => script.running && script.can_step(),
            (.., Some(coach)) if self.is_guided() => coach.cue.is_none(),
            _ => self.outcome().is_none() && !self.is_a_persons_move(),
        };
        !self.is_halted()
            && (is_due
                || !self.playback.is_idle()
                || !self.playback.captions.is_empty()
                || self.camera.is_gliding())
    }

    fn is_halted(&self) -> bool {
        self.overlay.is_some_and(|overlay| overlay != Overlay::Outcome)
    }

    pub fn advance(&mut self, seconds: f32) {
        if self.is_halted() {
            return;
        }
        self.clock += if self.is_moving() { seconds } else { 0.0 };
        self.play_back(seconds);
        if !self.playback.is_idle() || self.paused || self.session.question().is_some() {
            return;
        }
        self.ask_whoever_is_next();

        // The habit is read as the offer comes, so that changing it at a prompt does not answer that.
        let answer = self
            .in_hand()
            .filter(|_| !self.offer_shown && !self.is_guided())
            .and_then(|unit| self.selection.reaction_setting(unit).answer(&self.view(), unit));
        match answer {
            Some(command) => {
                _ = self.session.give(self.viewer, command, false).map(|()| self.show_changes())
            }
            None => self.offer_shown = self.in_hand().is_some(),
        }
        let unit = self.in_hand();
        if unit.is_some() && self.readings.is_none() {
            self.readings = Some(self.read_minds());
        }
        let (view, selection, ..) = self.split();
        selection.refresh(&view, unit);
        self.censor_preview();
    }

    fn play_back(&mut self, seconds: f32) {
        let speed = match self.preferences.pace {
            Pace::Normal => 1.0,
            Pace::Fast => 2.5,
            Pace::Instant => f32::INFINITY,
        };
        let (view, selection, playback, camera) = self.split();
        let (before, was_idle) = (playback.active, playback.is_idle());
        playback.fade(seconds);
        playback.advance(&view, (seconds * speed).min(f32::MAX));
        let begins = playback.active.filter(|&unit| before != Some(unit) && view.commands(unit));
        let reacts = view
            .turn
            .offer
            .map(|offer| offer.unit)
            .filter(|&unit| !was_idle && playback.is_idle() && view.commands(unit));
        if let Some(cell) =
            reacts.or(begins).and_then(|unit| view.unit(unit).footprint()).map(handle_of)
        {
            selection.page = 0;
            // Someone playing by keys starts with the cursor on the unit that they are to command.
            if selection.by_keys {
                selection.point_at(cell);
            }
        }
        if let Some(point) = playback.take_focus() {
            camera.keep_in_sight(point);
        }
    }

    fn ask_whoever_is_next(&mut self) {
        let other_player = self.session.deciding_side().filter(|&side| {
            !self.is_refereed && matches!(self.viewer, Viewer::Side(own) if own != side)
        });
        if self.replay.as_ref().is_some_and(|replay| replay.running) {
            let running = self.replay_next();
            for replay in self.replay.iter_mut() {
                replay.running = running;
            }
        } else if self.replay.is_some() {
        } else if let Some(script) = &self.script {
            if script.running {
                self.step_script();
            }
        } else if self.outcome().is_some() {
            if !self.outcome_shown && !self.is_refereed {
                (self.overlay, self.outcome_shown) = (Some(Overlay::Outcome), true);
            }
        } else if self.is_guided() {
            if let Some(coach) = self.coach.as_mut().filter(|coach| coach.cue.is_none()) {
                coach.advance(&mut self.session);
                self.show_changes();
            }
        } else if !self.is_a_persons_move() {
            if self.ai_thread.poll(&mut self.session) {
                self.show_changes();
            }
        } else if let Some(side) = other_player.filter(|_| self.playback.captions.is_empty()) {
            self.overlay = Some(Overlay::Curtain(side));
        }
    }
}
