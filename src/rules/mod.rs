//! The rules, as an ECS with no window. [`Battle`] owns the world, and is the one door in.
//!
//! Each folder holds one subject. A rule's check, which only reads a [`View`], stands beside the systems that carry it out.

mod battle;
mod combat;
mod command;
mod disciplines;
mod dry_run;
mod events;
mod imagined;
pub mod legality;
mod movement;
mod objects;
mod perception;
mod powers;
mod refusal;
mod snapshot;
mod state;
mod steps;
mod turns;
mod view;

pub use battle::Battle;
pub use combat::{
    aiming,
    aiming::{Aim, Caught},
    areas, bonus,
    bonus::Bonus,
    cover, great_blows, harm,
    pending_harm::{course_of, zones_awaiting},
};
pub use command::{Command, Edit, Means, Overrule, Target, Usage};
pub use disciplines::{
    counters,
    counters::{ActiveEffect, EffectHolder, UNDOING_RANGE},
    manifesting,
};
pub use dry_run::{Attempt, Checkpoint, DryRun, Reads, Stretch};
pub use events::{
    event::{Compulsion, Ending, Event, GmChange, ItemMove, Motion, join_steps},
    log::Die,
    narration,
    roll::{Modifier, Purpose, Roll, Why},
    roll_words,
    roll_words::topic,
};
pub use movement::{
    ground, knockback,
    knockback::{Knockback, KnockbackEnd},
    pace, shoving,
    space::{Obstruction, Placed},
    teleports,
};
pub use objects::{carrying, carrying::Haul, doors, object_aims::Object};
pub use perception::senses;
pub use powers::{usage, zones};
pub use refusal::Refusal;
pub use snapshot::Snapshot;
pub use state::{
    ALOFT, Afflictions, Arms, Attached, Budget, Concentration, EffectId, Fate, KeptBy, LastingView,
    ManifestProgress, Offer, Outcome, Sighting, ThingId, Traits, Turn, UnitBundle, UnitId,
    UnitOrThing,
};
pub use steps::forks::{ByFace, Forks};
pub use turns::{overwatch, reactions};
pub use view::{
    fight::{View, Viewer},
    unit::UnitView,
};
