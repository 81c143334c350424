//! Reading and writing files, so that nothing is lost: levels, pictures and saves.

mod bitmap;
#[cfg(not(target_family = "wasm"))]
mod level_paths;
mod link;
mod portraits;
mod reading;
mod save_file;
mod scene_extras;
pub mod store;
mod writing;

pub use bitmap::Bitmap;
#[cfg(not(target_family = "wasm"))]
pub use level_paths::level_paths;
pub use portraits::{Portrait, Portraits};
pub use reading::{LevelFile, LoadError, ROSTER_ENDING, read_bytes, read_picture, read_text};
pub(crate) use reading::{file_beside, name_beside, read_level_text};
pub use save_file::{SAVE_ENDING, SaveFile, is_save};
pub use scene_extras::SceneExtras;
pub use writing::{WriteError, check_writable, write_file};
