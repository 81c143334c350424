//! Why a command is refused, in words for a player and as a [`Reason`] for a script.

use crate::{
    content::{Condition, Focus, Psi, Reason, Time, Untrainable, Weight},
    grid::{AreaError, Length},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the fight is over")]
    FightOver,
    #[error("it is not yours to command just now")]
    NotYours,
    #[error("a reaction is waiting for its answer")]
    ReactionWaits,
    #[error("no such reaction is on offer")]
    NoOffer,
    #[error("that power is not a reaction")]
    NotAReaction,
    #[error("this unit does not know that power")]
    NotKnown,
    #[error("this unit is not sustaining that power")]
    NotSustained,
    #[error("{}", spent(*.0))]
    NoTime(Time),
    #[error("it cannot do that while {0}")]
    Condition(Condition),
    #[error("it cannot do that in a turn in which it sustains a {0:?} power")]
    Focused(Focus),
    #[error("{}", moved(*.0))]
    MovedTooFar(Focus),
    #[error("that power has already acted this turn")]
    AlreadyTicked,
    #[error("{}", slots_needed(*.0))]
    FocusFull(u8),
    #[error("it costs {cost} psi, and {left} is left")]
    NotEnoughPsi { cost: Psi, left: Psi },
    #[error("at most {0} extra points can go into that")]
    OverLimit(u32),
    #[error("that is more points than its limit, which is {0}")]
    OverPsionicLimit(u32),
    #[error("it has no use of that left before a full rest")]
    NoUsesLeft,
    #[error("a turn with a minor-action power has room for no other power that costs psi")]
    PraxisOnly,
    #[error("over-manifesting comes before anything else in a turn")]
    TurnBegun,
    #[error("it can manage {0} at most")]
    TooHeavy(Weight),
    #[error("it cannot shove a larger unit")]
    TooLarge,
    #[error("that door is locked")]
    Locked,
    #[error("{0}")]
    Hindered(&'static str),
    #[error("{0}")]
    Lacks(&'static str),
    #[error(transparent)]
    Untrainable(#[from] Untrainable),
    #[error("out of range: it reaches {}", if *.0 == Length::ZERO { "only a neighbour".into() } else { .0.to_string() })]
    OutOfRange(Length),
    #[error("that is off the map")]
    OffMap,
    #[error("a wall is in the way")]
    TotalCover,
    #[error("that cell cannot be seen from here")]
    Unseen,
    #[error("someone is standing there")]
    Occupied,
    #[error("there is nowhere to stand there")]
    NoFooting,
    #[error("there is no way there")]
    NoWay,
    #[error("that is too far for the movement left")]
    TooFar,
    #[error("{0}")]
    BadTarget(&'static str),
    #[error(transparent)]
    Area(#[from] AreaError),
}

fn spent(time: Time) -> &'static str {
    match time {
        Time::WholeTurn => "it takes a whole turn, and some of this one is spent",
        Time::Minor => "the minor action is spent",
        Time::Reaction => "it is a reaction, and is offered when this unit is attacked",
        Time::Free => "a power that takes no action is used only once a turn",
        Time::Action | Time::Rounds(_) => "the action is spent",
    }
}

fn moved(focus: Focus) -> &'static str {
    match focus {
        Focus::C3 => "a C3 power cannot start after any move",
        _ => "a C2 power cannot start after more than half a move",
    }
}

impl Refusal {
    pub fn reason(self) -> Reason {
        match self {
            Self::FightOver | Self::AlreadyTicked | Self::TurnBegun => Reason::TooLate,
            Self::PraxisOnly => Reason::PraxisOnly,
            Self::NotYours | Self::ReactionWaits | Self::NoOffer => Reason::OutOfTurn,
            Self::NotKnown | Self::NotSustained | Self::NotAReaction => Reason::NotKnown,
            Self::NoTime(_) => Reason::NoAction,
            Self::Condition(_) | Self::Focused(_) | Self::MovedTooFar(_) => Reason::Prevented,
            Self::FocusFull(_) => Reason::FocusFull,
            Self::NotEnoughPsi { .. } | Self::NoUsesLeft => Reason::NotEnoughPsi,
            Self::OverLimit(_) | Self::OverPsionicLimit(_) => Reason::OverLimit,
            Self::TooHeavy(_) | Self::TooLarge => Reason::TooHeavy,
            Self::Locked => Reason::Locked,
            Self::Hindered(_) => Reason::Prevented,
            Self::Lacks(_) => Reason::NotKnown,
            Self::Untrainable(_) => Reason::Untrainable,
            Self::OutOfRange(_) | Self::OffMap => Reason::OutOfRange,
            Self::TotalCover | Self::Unseen => Reason::NoClearPath,
            Self::Occupied | Self::NoFooting => Reason::Occupied,
            Self::NoWay | Self::TooFar => Reason::Unreachable,
            Self::BadTarget(_) | Self::Area(_) => Reason::BadTarget,
        }
    }
}

pub(crate) fn require(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    holds.then_some(()).ok_or(refusal)
}

fn slots_needed(slots: u8) -> &'static str {
    match slots {
        1 => "it needs a focus slot free; drop a sustained power first",
        2 => "it needs both focus slots free; drop a sustained power first",
        _ => "a C2 or C3 power leaves no focus slot to magnify it with",
    }
}
