//! `mindfield area`

use std::{io::Write, ops::RangeInclusive, path::PathBuf};

use clap::ArgGroup;
use serde_json::json;

use super::{Error, handout, measure::on_map, open_board, powers};
use crate::{
    content::{AreaTemplate, Score},
    grid::{Cell, Length, Map, Shape, Spot},
    preview::{Probe, Reading},
    rules::View,
    script::sketch,
};

#[derive(clap::Args)]
#[command(group(ArgGroup::new("shape").requires("from").args(["burst", "cone", "line", "wall", "power"])))]
pub struct Args {
    /// A level, a save or a Universal VTT map
    file: PathBuf,
    /// Where it is aimed from: a cell, 3,4, or a corner, corner:3,4
    #[arg(
        long,
        value_name = "P",
        allow_hyphen_values = true,
        requires = "shape",
        required_unless_present = "out"
    )]
    from: Option<Spot>,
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
    /// A wall of up to this length
    #[arg(long, value_name = "LEN")]
    wall: Option<Length>,
    /// The area of this power
    #[arg(long, value_name = "ID")]
    power: Option<String>,
    /// The Score of a Talent's power [default: the caster's, or else 1]
    #[arg(long, value_name = "N", value_parser = powers::parse_score, conflicts_with_all = PLAIN)]
    score: Option<Score>,
    /// The extra points in a discipline's power
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=9), conflicts_with_all = PLAIN)]
    extra: Option<u32>,
    /// The power's mode [default: the first that has an area]
    #[arg(long, value_name = "NAME", conflicts_with_all = PLAIN)]
    mode: Option<String>,
    /// In place of --at, find the aim that catches the most enemies and no ally
    #[arg(long, conflicts_with = "at", requires = "shape")]
    best: bool,
    /// Print JSON instead of a map
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    handout: handout::Args,
}

const PLAIN: [&str; 4] = ["burst", "cone", "line", "wall"];

impl Args {
    fn template(&self, view: &View, from: Spot) -> Result<AreaTemplate, Error> {
        let plain = self
            .burst
            .map(Shape::Burst)
            .or(self.cone.map(Shape::Cone))
            .or(self.line.map(Shape::Line))
            .or(self.wall.map(Shape::Run));
        if let Some(shape) = plain {
            return Ok(AreaTemplate::Plain(shape));
        }
        let library = view.library();
        let id = powers::find(library, self.power.as_deref().unwrap_or_default())?;
        let caster = if let Spot::Cell(cell) = from { view.standing_at(cell) } else { None };
        let own = caster
            .and_then(|caster| caster.powers.score(id))
            .filter(|_| library.power(id).discipline.is_none() && self.extra.is_none());
        AreaTemplate::of_power(library, id, self.mode.as_deref(), (self.score.or(own), self.extra))
            .map_err(Error::usage)
    }

    fn aim(&self, map: &Map, shape: Shape, from: Spot) -> Result<Spot, Error> {
        match self.at {
            at if shape.is_centred() => on_map(map, "--at", at.unwrap_or(from)),
            Some(at) if at.is_near_a_map() => Ok(at),
            Some(at) => Err(Error::usage(format!("--at {at} is too far off the map"))),
            None => {
                Err(Error::usage(format!("a {shape} needs --at, the point that it runs towards")))
            }
        }
    }
}

pub fn area(args: &Args, out: &mut impl Write) -> Result<(), Error> {
    let (battle, extras) = open_board(&args.file)?;
    let view = battle.view(args.handout.viewer());
    let export = |reading| args.handout.write(&args.file, &extras, &view, reading);
    let Some(from) = args.from else { return export(None) };
    let (template, from) = (args.template(&view, from)?, on_map(view.map, "--from", from)?);
    let (probe, shape) =
        (Probe { template, from: Some(from), at: from }, template.shape(view.library()));
    let reading =
        if args.best {
            probe.best_aims(&view).into_iter().next().ok_or_else(|| {
                Error::usage("no aim in range catches an enemy and spares every ally")
            })?
        } else {
            Probe { at: args.aim(view.map, shape, from)?, ..probe }
                .read(&view)
                .map_err(|error| Error::usage(format!("the {shape} cannot be placed: {error}")))?
        };
    export(Some(&reading))?;
    if args.json { print_json(&view, &reading, out) } else { print_map(&view, &reading, out) }
}

fn print_json(view: &View, reading: &Reading, out: &mut impl Write) -> Result<(), Error> {
    let victims = reading.victims(view);
    let units = victims.iter().filter(|victim| victim.cover.is_some()).map(|victim| {
        let (unit, odds) = (view.unit(victim.unit), victim.odds.as_ref());
        json!({
        "id": unit.identity.id,
        "side": view.scenario.sides[unit.side().0],
        "at": unit.at,
        "cover": victim.cover,
        "chance": victim.chance,
        "damage": odds.and_then(|odds| odds.damage(true)).map(RangeInclusive::into_inner),
        "lands": victim.landing.and_then(|landing| landing.at),
        })
    });
    let (area, units) = (&reading.area, units.collect::<Vec<_>>());
    let json = json!({"at": reading.probe.at, "origin": area.origin, "in_range": reading.beyond.is_none(), "cells": reading.aim.cells, "blocked": area.blocked, "units": units});
    Ok(writeln!(out, "{json}")?)
}

fn print_map(view: &View, reading: &Reading, out: &mut impl Write) -> Result<(), Error> {
    let Reading { shape, area, probe: Probe { from, at, .. }, .. } = reading;
    let from = from.unwrap_or(*at);
    let towards = if shape.is_centred() { String::new() } else { format!(" towards {at}") };
    writeln!(
        out,
        "A {shape} from {}{towards}: {} cells affected (x), {} blocked (!).",
        area.origin,
        area.cells.len(),
        area.blocked.len()
    )?;
    if reading.cut_short {
        writeln!(out, "It starts on the near side, since {at} is behind total cover from {from}.")?;
    }
    if let Some(range) = reading.beyond {
        writeln!(out, "{at} is beyond the power's range of {range} from {from}.")?;
    }
    let mark = |cell: Cell| {
        let shut_out = area.blocked.contains(&cell)
            && view.map.terrain(cell).is_some_and(|terrain| !terrain.stops_lines());
        area.cover_at(cell).map(|_| 'x').or(shut_out.then_some('!'))
    };
    writeln!(out, "\n{}", sketch(view, area.origin.point().cell(), mark))?;
    writeln!(out, "Caught:{}", if reading.aim.caught.is_empty() { " nobody" } else { "" })?;
    Ok(reading
        .victims(view)
        .iter()
        .try_for_each(|victim| writeln!(out, "  {}", victim.summary(view)))?)
}
