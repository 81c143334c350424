//! Stepping through a level's script.

use super::{Fight, PLAYER};
use crate::{
    client::input::controls::Action,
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

impl Fight {
    pub fn follow_script(&mut self, action: Action) {
        match (action, &mut self.script) {
            (Action::Confirm, _) => {
                self.playback.hurried = !self.playback.is_idle();
                self.step_script();
            }
            (Action::Dash, Some(script)) => script.running ^= true,
            (Action::EndTurn, _) => self.take_over(),
            _ => {}
        }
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
