//! The picture that `mindfield area --out` draws.

use std::path::{Path, PathBuf};

use super::Error;
use crate::{
    picture::{holds_other_work, scene_file, write_export},
    preview::Reading,
    rules::{View, Viewer},
    storage::{SceneExtras, check_writable},
};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Also draw it and the pinned areas, with a legend, as a .png or .svg file. With no shape, only those
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Let --out replace a picture that is not an earlier export
    #[arg(long, requires = "out")]
    force: bool,
}

impl Args {
    pub fn viewer(&self) -> Viewer {
        Viewer::All
    }

    pub fn write(
        &self,
        level: &Path,
        extras: &SceneExtras,
        view: &View,
        reading: Option<&Reading>,
    ) -> Result<(), Error> {
        let Some(path) = &self.out else { return Ok(()) };
        let picture = scene_file(path, extras, view, reading)?;
        check_writable(path)?;
        if !self.force {
            refuse_artwork(path, level, extras)?;
        }
        Ok(write_export(path, &picture, self.force)?)
    }
}

fn refuse_artwork(path: &Path, level: &Path, extras: &SceneExtras) -> Result<(), Error> {
    let underlay = extras
        .picture
        .as_ref()
        .and_then(|(underlay, _)| level.with_file_name(&underlay.file).canonicalize().ok());
    let what = if underlay.is_some() && underlay == path.canonicalize().ok() {
        "is the map's own picture"
    } else if holds_other_work(path) {
        "is not a picture that Mindfield exported, or has been edited since"
    } else {
        return Ok(());
    };
    Err(Error::needs_force(path, what))
}
