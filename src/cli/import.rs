//! `mindfield import`

use std::{fs, io::Write, path::PathBuf};

use super::Error;
use crate::{
    import::{ends_in, import_checked, is_module, scenes_in},
    storage::{check_writable, write_file},
};

#[derive(clap::Args)]
pub struct Args {
    /// A Universal VTT map (.dd2vtt, .df2vtt or .uvtt), a Foundry scene (.json), or a module's scenes (.db)
    map: PathBuf,
    /// The level to write. Its picture is written beside it
    #[arg(long, value_name = "FILE.ron", required_unless_present = "list")]
    out: Option<PathBuf>,
    /// Which scene of a .db, by its name or its number
    #[arg(long, value_name = "NAME")]
    scene: Option<String>,
    /// List the scenes of a .db, and write nothing
    #[arg(long, conflicts_with_all = ["out", "scene", "force"])]
    list: bool,
    /// Replace the level and the picture, if they exist
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Error> {
    let Some(level) = &args.out else {
        if !is_module(&args.map) {
            return Err(Error::usage("--list is for a Foundry module's .db"));
        }
        return Ok(scenes_in(&args.map)?.iter().try_for_each(|scene| writeln!(out, "{scene}"))?);
    };

    let stem =
        level.file_stem().and_then(|stem| stem.to_str()).filter(|_| ends_in(level, &["ron"]));
    let file = import_checked(
        &args.map,
        stem.ok_or_else(|| Error::usage("--out names the level to write, which ends in .ron"))?,
        args.scene.as_deref(),
    )?;
    let picture =
        file.picture.as_ref().map(|bitmap| (level.with_extension(bitmap.kind), &*bitmap.bytes));
    // A scene's picture may be just where the level wants it.
    let picture =
        picture.filter(|(path, bytes)| !fs::read(path).is_ok_and(|found| found == *bytes));
    // The level goes last, so that it never names a picture that is not there.
    let files: Vec<(PathBuf, &[u8])> =
        picture.into_iter().chain([(level.clone(), file.source.text.as_bytes())]).collect();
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
        "{} by {} cells of {}. Wall segments: {}. Doors: {doors}, of which {} glazed, {} locked and {} secret.",
        map.width(),
        map.height(),
        map.grid.cell,
        map.walls().len() - doors,
        map.walls().iter().filter(|wall| wall.glazed).count(),
        file.level.mechanisms.locks.len(),
        map.doors().filter(|&door| map.is_secret(door)).count(),
    )?;
    Ok(file.warnings.iter().try_for_each(|warning| writeln!(out, "{warning}"))?)
}
