//! `mindfield area`

use std::{io::Write, path::PathBuf};

use clap::ArgGroup;
use serde_json::json;

use super::{Error, measure::on_map, powers};
use crate::{
    content::{Library, Score, Targeting},
    grid::{Cell, Length, Shape, Spot},
    rules::{Aim, Battle, Viewer},
    script::{LevelFile, sketch},
};

#[derive(clap::Args)]
#[command(group(ArgGroup::new("shape").required(true).args(["burst", "cone", "line", "power"])))]
pub struct Args {
    /// The level
    file: PathBuf,
    /// Where it is aimed from: a cell, 3,4, or a corner, corner:3,4
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    from: Spot,
    /// Where a burst is centred, or what a cone, line or wall runs towards
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    at: Option<Spot>,
    /// A burst of this radius, such as "10 ft"
    #[arg(long, value_name = "LEN")]
    burst: Option<Length>,
    /// A cone of this length
    #[arg(long, value_name = "LEN")]
    cone: Option<Length>,
    /// A line of this length
    #[arg(long, value_name = "LEN")]
    line: Option<Length>,
    /// The area of this power
    #[arg(long, value_name = "ID")]
    power: Option<String>,
    /// The power's Score [default: 1]
    #[arg(long, value_name = "N", value_parser = powers::parse_score, conflicts_with_all = ["burst", "cone", "line"])]
    score: Option<Score>,
    /// Print JSON instead of a map
    #[arg(long)]
    json: bool,
}

impl Args {
    /// The shape, and how far away a power can centre it.
    fn shape(&self, library: &Library) -> Result<(Shape, Option<Length>), Error> {
        let plain = self
            .burst
            .map(Shape::Burst)
            .or(self.cone.map(Shape::Cone))
            .or(self.line.map(Shape::Line));
        if let Some(shape) = plain {
            return Ok((shape, None));
        }
        let power = powers::find(library, self.power.as_deref().unwrap_or_default())?;
        let score = self.score.unwrap_or(Score::LOWEST);
        let (mode, area) = (power.modes.iter().find_map(|mode| Some((mode, mode.area.as_ref()?))))
            .ok_or_else(|| {
                Error::usage(format!(
                    "{} has no area; `mindfield measure` gives range and cover to one target",
                    power.name
                ))
            })?;
        let score = mode.rank(score, 0);
        let centred = matches!(area.at(score), Shape::Burst(_) | Shape::Dome(_))
            && mode.target != Targeting::Caster;
        Ok((area.at(score), centred.then(|| mode.range_at(score))))
    }
}

pub fn area(args: &Args, out: &mut impl Write) -> Result<(), Error> {
    let level = LevelFile::open(&args.file)?.level;
    let (shape, range) = args.shape(&level.library)?;
    let from = on_map(&level.map, "--from", args.from)?;
    let at = match (shape, args.at) {
        (Shape::Burst(_) | Shape::Dome(_), at) => on_map(&level.map, "--at", at.unwrap_or(from))?,
        (_, Some(at)) if at.is_near_a_map() => at,
        (_, Some(at)) => return Err(Error::usage(format!("--at {at} is too far off the map"))),
        (_, None) => {
            return Err(Error::usage(format!(
                "a {shape} needs --at, the point that it runs towards"
            )));
        }
    };
    let area = level
        .map
        .area(shape, from, at)
        .map_err(|error| Error::usage(format!("the {shape} cannot be placed: {error}")))?;
    let battle = Battle::unstarted(&level);
    let view = battle.view(Viewer::All);
    let mut aim = Aim::upon([].into(), Score::LOWEST, from.point().cell(), []);
    view.catch(shape, &area, 0, &mut aim);
    let caught = aim.caught;
    let in_range = range.is_none_or(|range| match from {
        Spot::Cell(from) => level.map.table.in_range(from, at, range),
        corner => level.map.table.within(corner, at, range),
    });
    if args.json {
        let units = caught.iter().map(|caught| {
            let unit = view.unit(caught.unit);
            json!({"id": unit.identity.id, "side": level.sides[unit.side().0], "at": unit.at, "cover": caught.cover})
        });
        let (cells, units): (Vec<Cell>, Vec<_>) = (area.affected().collect(), units.collect());
        let json = json!({"origin": area.origin, "in_range": in_range, "cells": cells, "blocked": area.blocked, "units": units});
        return Ok(writeln!(out, "{json}")?);
    }
    writeln!(
        out,
        "A {shape} from {}: {} cells affected (x), {} blocked (!).",
        area.origin,
        area.cells.len(),
        area.blocked.len()
    )?;
    if matches!(shape, Shape::Burst(_)) && area.origin != at {
        writeln!(out, "It starts on the near side, since {at} is behind total cover from {from}.")?;
    }
    if let Some(range) = range.filter(|_| !in_range) {
        writeln!(out, "{at} is beyond the power's range of {range} from {from}.")?;
    }
    let mark = |cell: Cell| {
        let shut_out = area.blocked.contains(&cell)
            && level.map.terrain(cell).is_some_and(|terrain| !terrain.stops_lines());
        area.cover_at(cell).map(|_| 'x').or(shut_out.then_some('!'))
    };
    writeln!(out, "\n{}", sketch(&view, area.origin.point().cell(), mark))?;
    writeln!(out, "Caught:{}", if caught.is_empty() { " nobody" } else { "" })?;
    for caught in &caught {
        let unit = view.unit(caught.unit);
        writeln!(out, "  {} ({}), {}", unit.identity.id, level.sides[unit.side().0], caught.cover)?;
    }
    Ok(())
}
