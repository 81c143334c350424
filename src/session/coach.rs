//! Leading a player through a lesson, which is a script with things to say.

use super::Session;
use crate::{
    content::{Level, ScriptStep, SideId},
    grid::Cell,
    rules::{Command, View},
    script::Runner,
};

/// What a lesson is waiting for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cue {
    /// For what has been said to be read.
    Reading,
    Command(Command),
    /// For nothing: the player is on their own.
    Free,
}

pub struct Coach {
    runner: Runner,
    /// What was last said, and where it points.
    pub words: Option<(String, Option<Cell>)>,
    /// `None` while the script has steps of its own to run.
    pub cue: Option<Cue>,
}

impl Coach {
    pub fn new(level: &Level) -> Self {
        Self { runner: Runner::new(level), words: None, cue: None }
    }

    fn wanted(&self, session: &Session) -> Option<Command> {
        self.runner
            .upcoming_command(session.battle())
            .filter(|_| session.deciding_side() == Some(SideId(0)))
    }

    /// Runs the script up to its next cue, or through one command of another side.
    pub fn advance(&mut self, session: &mut Session) {
        let mut is_unread = false;
        while self.cue.is_none() {
            match self.runner.upcoming().cloned() {
                _ if self.wanted(session).is_some() => {
                    self.cue = self.wanted(session).map(Cue::Command)
                }
                None | Some(ScriptStep::PlayOn) => self.cue = Some(Cue::Free),
                Some(ScriptStep::Say(_) | ScriptStep::Show(..)) if is_unread => {
                    self.cue = Some(Cue::Reading)
                }
                Some(step) if is_unread && step.is_command() => self.cue = Some(Cue::Reading),
                Some(step) => {
                    // A lesson that has gone astray can still be played out.
                    self.cue = session.follow(&mut self.runner).err().map(|_| Cue::Free);
                    match step {
                        ScriptStep::Say(words) => {
                            (self.words, is_unread) = (Some((words, None)), true)
                        }
                        ScriptStep::Show(cell, words) => {
                            (self.words, is_unread) = (Some((words, Some(cell))), true)
                        }
                        step if step.is_command() => return,
                        _ => {}
                    }
                }
            }
        }
    }

    pub fn acknowledge(&mut self) {
        if self.cue == Some(Cue::Reading) {
            (self.cue, self.words) = (None, None);
        }
    }

    /// Whether the player may give a command now. It need only come to the same as the one in the script.
    pub fn allows(&self, view: &View, command: &Command) -> bool {
        let outcome = |command: &Command| {
            let aim = view.check(command).ok()??;
            let is_direction =
                aim.area.is_some_and(|(shape, _)| !shape.is_centred() && aim.to.is_none());
            Some((
                aim.caught.iter().map(|caught| caught.unit).collect::<Vec<_>>(),
                aim.effects.clone(),
                aim.rank,
                Some(aim.at).filter(|_| !is_direction),
                aim.to,
            ))
        };
        match (&self.cue, command) {
            (Some(Cue::Free), _) => true,
            (Some(Cue::Command(Command::Move(wanted))), Command::Move(path)) => {
                wanted.last() == path.last()
            }
            (Some(Cue::Command(wanted)), _) => {
                wanted == command
                    || (outcome(wanted).is_some() && outcome(wanted) == outcome(command))
            }
            _ => false,
        }
    }

    /// The player has given a command that was allowed.
    pub fn note_command(&mut self) {
        if matches!(self.cue, Some(Cue::Command(_))) {
            self.runner.skip();
            (self.cue, self.words) = (None, None);
        }
    }
}
