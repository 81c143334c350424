//! Reading and writing files, so that nothing is lost: levels, pictures and saves.

mod bitmap;
mod portraits;
mod reading;
mod save_file;
mod scene_extras;
mod writing;

pub use bitmap::Bitmap;
pub use portraits::{Portrait, Portraits};
pub use reading::{
    LevelFile, LoadError, ROSTER_ENDING, level_paths, read_bytes, read_picture, read_text,
};
pub(crate) use reading::{file_beside, name_beside, read_level_text};
pub use save_file::{SAVE_ENDING, SaveFile, is_save};
pub use scene_extras::SceneExtras;
pub use writing::{WriteError, check_writable, write_file};
