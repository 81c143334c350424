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
pub enum Awaited {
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
    pub awaited: Option<Awaited>,
}

impl Coach {
    pub fn new(level: &Level) -> Self {
        Self { runner: Runner::new(level), words: None, awaited: None }
    }

    fn wanted(&self, session: &Session) -> Option<Command> {
        self.runner
            .upcoming_command(session.battle())
            .filter(|_| session.deciding_side() == Some(SideId(0)))
    }

    /// Runs the script up to what the player must do next, or through one command of another side.
    pub fn advance(&mut self, session: &mut Session) {
        let mut is_unread = false;
        while self.awaited.is_none() {
            match self.runner.upcoming().cloned() {
                _ if self.wanted(session).is_some() => {
                    self.awaited = self.wanted(session).map(Awaited::Command)
                }
                None | Some(ScriptStep::PlayOn) => self.awaited = Some(Awaited::Free),
                Some(ScriptStep::Say(_) | ScriptStep::Show(..)) if is_unread => {
                    self.awaited = Some(Awaited::Reading)
                }
                Some(step) if is_unread && step.is_command() => {
                    self.awaited = Some(Awaited::Reading)
                }
                Some(step) => {
                    // A lesson that has gone astray can still be played out.
                    self.awaited = session.follow(&mut self.runner).err().map(|_| Awaited::Free);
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
        if self.awaited == Some(Awaited::Reading) {
            (self.awaited, self.words) = (None, None);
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
        match (&self.awaited, command) {
            (Some(Awaited::Free), _) => true,
            (Some(Awaited::Command(Command::Move(wanted))), Command::Move(path)) => {
                wanted.last() == path.last()
            }
            (Some(Awaited::Command(wanted)), _) => {
                wanted == command
                    || (outcome(wanted).is_some() && outcome(wanted) == outcome(command))
            }
            _ => false,
        }
    }

    /// The player has given a command that was allowed.
    pub fn note_command(&mut self) {
        if matches!(self.awaited, Some(Awaited::Command(_))) {
            self.runner.skip();
            (self.awaited, self.words) = (None, None);
        }
    }
}
