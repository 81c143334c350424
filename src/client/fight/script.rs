//! Stepping through a level's script.

use bevy::prelude::*;

use super::{Fight, PLAYER};
use crate::{
    client::{
        board::MainBoard, input::InputQueue, keys::Action, playback::Playback, redraw::Redraw,
    },
    content::{Place, Source},
    dice::Bias,
    rules::{Command, Edit, UnitId, Viewer},
    script::{Failure, Runner},
};

pub struct Script {
    pub(super) source: Source,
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

pub(super) fn steer_script(
    mut fight: ResMut<Fight>,
    mut inputs: ResMut<InputQueue>,
    mut playback: Single<&mut Playback, With<MainBoard>>,
) {
    if inputs.take_key(Action::Confirm) {
        playback.hurry();
        fight.step_script();
    }
    if inputs.take_key(Action::Dash)
        && let Some(script) = &mut fight.script
    {
        script.running ^= true;
    }
    if inputs.take_key(Action::EndTurn) {
        fight.take_over();
    }
}

pub(super) fn run_script(mut fight: ResMut<Fight>, mut redraw: ResMut<Redraw>) {
    if fight.is_ready()
        && fight.script.as_ref().is_some_and(|script| script.running && script.can_step())
    {
        fight.step_script();
        redraw.request();
    }
}

impl Fight {
    fn step_script(&mut self) {
        let Some(script) = self.script.as_mut().filter(|script| script.can_step()) else { return };
        script.failure = self.session.follow(&mut script.runner).err();
        self.show_changes();
    }

    /// Leaves the script where it is, and plays on with fair dice.
    fn take_over(&mut self) {
        for unit in 0..self.view().units.len() {
            let _ = self.submit(Command::Edit(Edit::LoadDice(UnitId(unit), Bias::Fair)));
        }
        self.script = None;
        self.look_as(Viewer::Side(PLAYER));
    }
}
