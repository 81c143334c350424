//! The picture that `mindfield area --out` draws, and the options that `export` shares with it.

use std::path::{Path, PathBuf};

use super::{Error, seats::find_side};
use crate::{
    content::SideId,
    export::{holds_other_work, picture_file, write_export},
    picture::{Crop, MOST_CELL_PIXELS, Picture, PictureKind, PictureOptions},
    preview::Reading,
    rules::{View, Viewer},
    storage::{SceneExtras, check_writable},
};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Also draw a handout of it and the pinned areas, as a .png or .svg file. With no shape, it shows only the pinned areas
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Draw the area alone, on a transparent ground, to lay over the picture that `export` draws
    #[arg(long, requires = "out")]
    transparent: bool,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(clap::Args)]
#[group(skip)]
pub struct OutputArgs {
    /// Show only what this side sees
    #[arg(long, value_name = "NAME")]
    pub side: Option<String>,
    /// Draw only the part between two cells, such as 3,4..12,9, or with `areas` the part around the areas
    #[arg(long, value_name = "PART", requires = "out", allow_hyphen_values = true)]
    pub crop: Option<Crop>,
    /// How many pixels wide a cell is drawn
    #[arg(long, value_name = "N", requires = "out", value_parser = clap::value_parser!(u16).range(1..=i64::from(MOST_CELL_PIXELS)))]
    cell_pixels: Option<u16>,
    /// Let --out replace a file that is not an earlier export
    #[arg(long, requires = "out")]
    pub force: bool,
}

impl OutputArgs {
    /// `sides` are the scene's.
    pub fn viewer(&self, sides: &[String]) -> Result<Viewer, Error> {
        let Some(name) = &self.side else { return Ok(Viewer::All) };
        Ok(Viewer::Side(SideId(find_side(sides, name)?)))
    }

    pub fn options(&self, kind: PictureKind) -> PictureOptions {
        let crop = self.crop.unwrap_or_default();
        PictureOptions { kind, crop, cell_pixels: self.cell_pixels, enemy_numbers: false }
    }
}

impl Args {
    pub fn viewer(&self, sides: &[String]) -> Result<Viewer, Error> {
        self.output.viewer(sides)
    }

    pub fn write(
        &self,
        level: &Path,
        extras: &SceneExtras,
        view: &View,
        reading: Option<&Reading>,
    ) -> Result<(), Error> {
        let Some(path) = &self.out else { return Ok(()) };
        let kind = if self.transparent { PictureKind::AreasAlone } else { PictureKind::Handout };
        let picture = Picture::new(extras, view, reading, self.output.options(kind))?;
        write_out(path, &picture_file(path, &picture)?, self.output.force, level, extras)
    }
}

/// `level` is the file that the export was made from.
pub fn write_out(
    path: &Path,
    bytes: &[u8],
    force: bool,
    level: &Path,
    extras: &SceneExtras,
) -> Result<(), Error> {
    check_writable(path)?;
    let is = |other: &Path| {
        other.canonicalize().is_ok_and(|other| path.canonicalize().ok() == Some(other))
    };
    let placement =
        extras.picture.as_ref().map(|(placement, _)| level.with_file_name(&placement.file));
    let why = if placement.is_some_and(|placement| is(&placement)) {
        Some("is the map's own picture")
    } else if is(level) {
        Some("is the map itself")
    } else {
        holds_other_work(path)
            .then_some("is not a file that Mindfield exported, or has been edited since")
    };
    match why.filter(|_| !force) {
        Some(why) => Err(Error::needs_force(path, why)),
        None => Ok(write_export(path, bytes, true)?),
    }
}
