//! `mindfield import`

use std::{io::Write, path::PathBuf};

use super::Error;
use crate::{
    import::import,
    storage::{LoadError, check_writable, write_file},
};

#[derive(clap::Args)]
pub struct Args {
    /// A Universal VTT map: .dd2vtt, .df2vtt or .uvtt
    map: PathBuf,
    /// The level to write. Its picture is written beside it
    #[arg(long, value_name = "FILE.ron")]
    out: PathBuf,
    /// Replace the level and the picture, if they exist
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Error> {
    let is_level = args.out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"));
    let stem = args.out.file_stem().and_then(|stem| stem.to_str()).filter(|_| is_level);
    let file = import(
        &args.map,
        stem.ok_or_else(|| Error::usage("--out names the level to write, which ends in .ron"))?,
    )?;
    file.check_picture().map_err(|cause| LoadError::unreadable(&args.map, cause))?;
    let picture =
        file.picture.as_ref().map(|bitmap| (args.out.with_extension(bitmap.kind), &*bitmap.bytes));
    // The level goes last, so that it never names a picture that is not there.
    let files: Vec<(PathBuf, &[u8])> =
        picture.into_iter().chain([(args.out.clone(), file.source.text.as_bytes())]).collect();
    for (path, _) in files.iter().rev() {
        check_writable(path)?;
        if !args.force && path.exists() {
            return Err(Error::needs_force(path, "already exists"));
        }
    }
    for (path, bytes) in &files {
        write_file(path, bytes)?;
        writeln!(out, "Wrote {}.", path.display())?;
    }
    let map = &file.level.map;
    let doors = map.doors().count();
    writeln!(
        out,
        "{} by {} cells of 5 ft. Wall segments: {}. Doors: {doors}, of which {} glazed.",
        map.width(),
        map.height(),
        map.walls().len() - doors,
        map.walls().iter().filter(|wall| wall.glazed).count(),
    )?;
    Ok(file.warnings.iter().try_for_each(|warning| writeln!(out, "{warning}"))?)
}
