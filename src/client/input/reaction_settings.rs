//! Whether the player is asked about a unit's reactions.

use crate::{
    ai,
    preview::CounterTerms,
    rules::{Command, UnitId, View},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ReactionSetting {
    #[default]
    Ask,
    Always,
    Never,
}

impl ReactionSetting {
    pub fn next(self) -> Self {
        match self {
            Self::Ask => Self::Always,
            Self::Always => Self::Never,
            Self::Never => Self::Ask,
        }
    }

    /// The answer to the reaction that is on offer to `unit`, if the player need not give it.
    pub fn answer(self, view: &View, unit: UnitId) -> Option<Command> {
        view.turn.offer?;
        match self {
            _ if CounterTerms::of(view).is_some_and(|terms| terms.spends.is_empty()) => {
                Some(Command::Pass(unit))
            }
            Self::Ask => None,
            Self::Always => match ai::best_reaction(view) {
                // Where to land is the player's to say.
                Some(Command::React(_, usage))
                    if view.mode(unit, usage.means)?.0.target.is_landing() =>
                {
                    None
                }
                best => Some(best.unwrap_or(Command::Pass(unit))),
            },
            Self::Never => Some(Command::Pass(unit)),
        }
    }
}
