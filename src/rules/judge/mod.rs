//! The read-only half of the rules. Resolution, previews and the AI all ask these same functions.

mod aim;
mod areas;
mod bonus;
mod ground;
mod haul;
mod legality;
mod manifesting;
mod objects;
mod overrules;
mod pace;
mod senses;
mod shove;
mod supposed;
mod unit_view;
mod usage;
mod view;

pub use aim::{Aim, Caught};
pub use bonus::{BASE_FORCE, Bonus};
pub use haul::Haul;
pub use manifesting::{ActiveEffect, Anchorage, UNDOING_RANGE};
pub use objects::Object;
pub use shove::{Shove, ShoveEnd};
pub use unit_view::{UnitRow, UnitView};
pub use usage::is_unfettered;
pub use view::{Field, Stage, View, Viewer};
