//! `mindfield import`

use std::{io::Write, path::PathBuf};

use super::Error;
use crate::{
    grid::WallKind,
    import::{impassable_doors, import},
    picture::pixels,
    script::write_file,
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
    file.picture.iter().try_for_each(|bitmap| pixels(bitmap, 16).map(drop))?;
    let picture =
        file.picture.as_ref().map(|bitmap| (args.out.with_extension(bitmap.kind), &*bitmap.bytes));
    // The level goes last, so that it never names a picture that is not there.
    let files: Vec<(PathBuf, &[u8])> =
        picture.into_iter().chain([(args.out.clone(), file.source.text.as_bytes())]).collect();
    if let Some((path, _)) = files.iter().rfind(|(path, _)| !args.force && path.exists()) {
        return Err(Error::Usage {
            cause: format!("{} already exists", path.display()),
            help: Some("choose another --out, or replace it with --force".into()),
        });
    }
    for (path, bytes) in &files {
        write_file(path, bytes)?;
        writeln!(out, "Wrote {}.", path.display())?;
    }
    let map = &file.level.map;
    let count = |kind: WallKind| map.walls().iter().filter(|wall| wall.kind == kind).count();
    writeln!(
        out,
        "{} by {} cells of 5 ft. Wall segments: {}. Doors: {}. Windows: {}.{}",
        map.width(),
        map.height(),
        count(WallKind::Wall),
        count(WallKind::ClosedDoor),
        count(WallKind::Window),
        if file.picture.is_some() { "" } else { " The map holds no picture." }
    )?;
    for door in impassable_doors(map) {
        writeln!(
            out,
            "No step leads through the door at {}: it is on the map's edge, or too narrow for the grid.",
            map.door_middle(door).cell()
        )?;
    }
    Ok(())
}
