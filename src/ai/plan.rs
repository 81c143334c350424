//! What the AI has decided: a command, and perhaps the one that it has in mind to follow.

use serde::{Deserialize, Serialize};

use crate::{
    content::SideId,
    rules::{Battle, Command, Event, View, Viewer},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub command: Command,
    pub then: Option<Command>,
}

impl From<Command> for Plan {
    fn from(command: Command) -> Self {
        Self { command, then: None }
    }
}

impl Plan {
    /// `last`, after whatever move must come first.
    pub(crate) fn after(first: Option<Command>, last: Command) -> Self {
        match first {
            Some(command) => Self { command, then: Some(last) },
            None => last.into(),
        }
    }

    /// Whether a unit's command went as it was meant to, so that what was to follow still stands. The unit knows of all these events.
    pub fn went_to_plan(events: &[Event]) -> bool {
        !events.iter().any(|event| {
            matches!(
                event,
                Event::Halted { .. }
                    | Event::Triggered { .. }
                    | Event::Fizzled { .. }
                    | Event::Offered { .. }
                    | Event::MayCounter { .. }
                    | Event::TurnBegan { .. }
            )
        })
    }

    /// What was `planned` if it is still legal, or else what `decide` makes of the side's view.
    #[inline]
    pub(crate) fn next(
        battle: &Battle,
        side: SideId,
        planned: Option<Command>,
        decide: impl FnOnce(&View) -> Option<Self>,
    ) -> Option<Self> {
        if planned == Some(Command::EndTurn) {
            return Some(Command::EndTurn.into());
        }
        let view = battle.view(Viewer::Side(side));
        planned
            .filter(|command| view.check(command).is_ok())
            .map(Self::from)
            .or_else(|| decide(&view))
    }
}
