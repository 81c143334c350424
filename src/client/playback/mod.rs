//! Telling a fight's events at a pace that the eye can follow.
//!
//! The rules are already past them, so each board keeps the fight as far as it has been told.
//! As an event begins, a [`Cue`] goes out, from which animations, particles and sounds start.

mod cue;
mod shown;
mod subject;

use std::collections::VecDeque;

use bevy::prelude::*;
pub use cue::{Cue, Element};
pub use shown::{Presence, Shown, ShownUnit, ShownZone, ZoneLook, known_place};
pub use subject::Subject;

use super::{
    preferences::Preferences,
    redraw::Redraw,
    states::{Phase, is_unpaused},
};
use crate::{
    profile::Pace,
    rules::{Event, UnitId, View},
    session::Line,
};

/// How long everything holds still when a heavy blow lands.
const HOLD_SECONDS: f32 = 0.11;
/// From one victim of an area to the next.
const OVERLAP_SECONDS: f32 = 0.04;

pub fn plugin(app: &mut App) {
    app.add_message::<Cue>().add_systems(
        Update,
        (stop_clocks, play_events.run_if(is_unpaused)).chain().in_set(Phase::Playback),
    );
}

/// On a board that is not yet fit to be seen. Nothing is played on it.
#[derive(Component, Default)]
pub struct Loading;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Haste {
    #[default]
    None,
    Hurried,
    Skipping,
}

#[derive(Component, Default, Deref)]
pub struct Playback {
    #[deref]
    shown: Shown,
    waiting: VecDeque<Event>,
    /// Of the event that is being told.
    seconds_left: f32,
    /// That event is the use of a power or an item, which has yet to change the map.
    is_casting: bool,
    hold: f32,
    /// It was made anew, and has not played up to where it is.
    pub has_jumped: bool,
    haste: Haste,
    /// How far animations move on in this frame, in seconds at the normal pace.
    pub step: f32,
}

impl Playback {
    /// With nothing to play: the fight as it stands.
    pub fn settled(view: &View) -> Self {
        Self { shown: Shown::of(view), has_jumped: true, ..default() }
    }

    /// `view` is the fight after `events`, and may have reinforcements in it.
    pub fn queue(&mut self, view: &View, events: Vec<Event>) {
        self.shown.add_arrivals(view);
        self.waiting.extend(events);
        if self.is_idle() {
            self.shown = Shown::of(view);
        }
    }

    /// A log, which has a line for each event, as far as it has been told.
    pub fn told<'l>(&self, log: &'l [Line]) -> &'l [Line] {
        &log[..log.len().saturating_sub(self.waiting.len())]
    }

    pub fn is_idle(&self) -> bool {
        self.seconds_left <= 0.0 && self.waiting.is_empty()
    }

    /// Whether the map as it now is would show the work of a power before that has been seen to be used.
    pub fn is_behind_the_map(&self) -> bool {
        self.is_casting || self.waiting.iter().any(cue::is_a_use)
    }

    /// Whether the roll that has just been told is followed by damage to a unit.
    pub fn is_about_to_hurt(&self, victim: UnitId) -> bool {
        let mut outcome =
            self.waiting.iter().skip_while(|event| matches!(event, Event::Rolled { .. }));
        matches!(outcome.next(), Some(&Event::Damaged { unit, .. }) if unit == victim)
    }

    /// Speeds up what is waiting. A second call skips it.
    pub fn hurry(&mut self) {
        self.haste = match self.haste {
            _ if self.is_idle() => Haste::None,
            Haste::None => Haste::Hurried,
            Haste::Hurried | Haste::Skipping => Haste::Skipping,
        };
    }

    fn advance(&mut self, board: Entity, view: &View, cues: &mut MessageWriter<Cue>) {
        let mut left = self.step - self.seconds_left;
        while left >= 0.0
            && let Some(event) = self.waiting.pop_front()
        {
            let mut cue = Cue::of(board, view, &self.shown, event);
            self.shown.follow(view, &cue.event);
            self.is_casting = cue::is_a_use(&cue.event);
            let is_shared = cue::overlaps(&cue.event, self.waiting.iter());
            let wait = if is_shared { cue.seconds.min(OVERLAP_SECONDS) } else { cue.seconds };
            // An event that has time of its own starts with this frame, unless the frame is long enough for all of it.
            (left, cue.seconds) = (
                if left < wait { -wait } else { left - wait },
                if left < cue.seconds { cue.seconds } else { 0.0 },
            );
            self.hold = if cue.is_heavy && left < 0.0 && !is_shared { HOLD_SECONDS } else { 0.0 };
            cues.write(cue);
        }
        self.seconds_left = (-left).max(0.0);
        if self.is_idle() {
            (self.shown, self.haste, self.is_casting) = (Shown::of(view), Haste::None, false);
        }
    }
}

fn stop_clocks(mut boards: Query<&mut Playback>) {
    for mut playback in &mut boards {
        playback.bypass_change_detection().step = 0.0;
    }
}

/// A `Playback` counts as changed only while it has events to tell.
fn play_events(
    mut boards: Query<(Entity, &Subject, &mut Playback), Without<Loading>>,
    preferences: Res<Preferences>,
    mut redraw: ResMut<Redraw>,
    mut cues: MessageWriter<Cue>,
) {
    const AT_ONCE: f32 = 1e6;
    for (board, subject, mut playback) in &mut boards {
        let clock = playback.bypass_change_detection();
        let pace = if preferences.pace == Pace::Fast { 2.5 } else { 1.0 };
        let step = match clock.haste {
            _ if preferences.pace == Pace::Instant => AT_ONCE,
            Haste::None => redraw.seconds * pace,
            Haste::Hurried => redraw.seconds * pace * 6.0,
            Haste::Skipping => AT_ONCE,
        };
        (clock.step, clock.hold) = ((step - clock.hold).max(0.0), (clock.hold - step).max(0.0));
        if !playback.is_idle() {
            playback.advance(board, &subject.view(), &mut cues);
            redraw.request();
        }
    }
}
