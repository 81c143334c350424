//! The rules, as an ECS with no window.
//!
//! - `state` holds the components and resources.
//! - `judge` reads them through a [`View`]: what is legal, who is caught, what adds to a roll.
//! - `resolve` holds the systems that change them, one step at a time.
//! - [`Battle`] owns the world, and is the one door in.

mod battle;
mod command;
mod dry_run;
mod event;
mod imagined;
mod judge;
mod log;
mod narrate;
mod refusal;
mod resolve;
mod roll;
mod snapshot;
mod state;

pub use battle::Battle;
pub use command::{Command, Edit, Means, Overrule, Target, Usage};
pub use dry_run::{Action, Checkpoint, DryRun, Reads, Stretch};
pub use event::{Ending, Event, Handling, Impulse, Motion, Ruling, join_steps};
pub use judge::{
    ActiveEffect, Aim, Anchorage, Bonus, Caught, Haul, Object, Shove, ShoveEnd, UNDOING_RANGE,
    UnitView, View, Viewer,
};
pub use log::Die;
pub use narrate::topic;
pub use refusal::Refusal;
pub use resolve::{ByFace, Forks};
pub use roll::{Modifier, Purpose, Roll, Why};
pub use snapshot::Snapshot;
pub use state::{
    ALOFT, Afflictions, Arms, Attached, Budget, EffectId, Fate, Keeping, LastingView, Load, Offer,
    Outcome, Progress, ThingId, Trace, Traits, Turn, UnitBundle, UnitId,
};
