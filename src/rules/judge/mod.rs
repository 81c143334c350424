//! The read-only half of the rules. Resolution, previews and the AI all ask these same functions.

mod aim;
mod bonus;
mod ground;
mod legality;
mod shove;
mod view;

pub use aim::{Aim, Caught};
pub use bonus::Bonus;
pub use shove::{Shove, ShoveEnd};
pub use view::{Field, LastingRow, LastingView, UnitRow, UnitView, View, Viewer};
