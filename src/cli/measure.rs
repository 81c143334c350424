//! `mindfield measure`

use std::{io::Write, path::PathBuf};

use serde_json::json;

use super::{Error, open_board};
use crate::{
    grid::{Cell, Map, Spot},
    rules::{Viewer, cover},
};

#[derive(clap::Args)]
pub struct Args {
    /// A level, a save or a Universal VTT map
    file: PathBuf,
    /// The first cell, such as 3,4
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    from: Spot,
    /// The second cell
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    to: Spot,
    /// Print JSON, with lengths in cells
    #[arg(long)]
    json: bool,
}

pub fn on_map(map: &Map, option: &str, spot: Spot) -> Result<Spot, Error> {
    let last = Cell::new(map.width() - 1, map.height() - 1);
    map.holds(spot).then_some(spot).ok_or_else(|| {
        Error::usage(format!(
            "{option} {spot} is off the map, whose cells run from (0, 0) to {last}"
        ))
    })
}

pub fn measure(args: &Args, out: &mut impl Write) -> Result<(), Error> {
    let board = open_board(&args.file)?.0;
    let view = board.view(Viewer::All);
    let (map, grid) = (view.map, &view.map.grid);
    let cell = |option: &str, spot: Spot| match on_map(map, option, spot)? {
        Spot::Cell(cell) => Ok(cell),
        Spot::Corner(_) => Err(Error::usage(format!(
            "{option} needs a cell, since walks and cover run between cells"
        ))),
    };
    let (from, to) = (cell("--from", args.from)?, cell("--to", args.to)?);
    let distance = grid.millicells_apart(from, to);
    let path = map.shortest_walk(from, to).map(|travel| grid.millicells(travel));
    let cover = cover::between(&view, from, to);
    let seen = map.sees_occupant(from, to);
    let cells = |millicells: i64| millicells as f64 / 1000.0;
    if args.json {
        return Ok(writeln!(
            out,
            "{}",
            json!({"distance": cells(distance), "path": path.map(cells), "cover": cover, "seen": seen})
        )?);
    }
    let length =
        |millicells: i64| format!("{} ({} cells)", grid.show(millicells), cells(millicells));
    writeln!(out, "From {from} to {to}")?;
    writeln!(out, "  distance  {}", length(distance))?;
    writeln!(out, "  walk      {}", path.map_or("no way there".into(), length))?;
    writeln!(out, "  cover     {cover}")?;
    Ok(writeln!(out, "  sight     {}", if seen { "seen" } else { "not seen" })?)
}
