//! Files for other programs and for the printer: pictures, Universal VTT maps and a fight's log.

mod log;
mod universal_vtt;
mod writing;

use std::path::Path;

pub use log::log_text;
pub use universal_vtt::{universal_vtt, vtt_warnings};
pub use writing::{holds_other_work, write_export};

use crate::{
    import::is_universal_vtt,
    picture::{Picture, PictureError, svg_to_png},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Png,
    Svg,
    UniversalVtt,
    Log,
}

impl Format {
    /// The one that a file's ending names.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "png" => Some(Self::Png),
            "svg" => Some(Self::Svg),
            "txt" => Some(Self::Log),
            _ => is_universal_vtt(path).then_some(Self::UniversalVtt),
        }
    }
}

/// A picture as the kind of file that `path` names.
pub fn picture_file(path: &Path, picture: &Picture) -> Result<Vec<u8>, PictureError> {
    match Format::of(path) {
        Some(Format::Svg) => picture.svg().map(String::into_bytes),
        Some(Format::Png) => svg_to_png(&picture.svg()?),
        _ => Err(PictureError::Ending),
    }
}
