//! `mindfield area`

use std::{io::Write, ops::RangeInclusive, path::PathBuf};

use clap::ArgGroup;
use serde_json::json;

use super::{Error, handout, measure::on_map, open_board, powers};
use crate::{
    content::{AreaTemplate, Score},
    grid::{Angle, Cell, Length, Map, Shape, Spot},
    preview::{Probe, Reading},
    rules::View,
    script::sketch,
    session::{is_out_of_sight, part_in_sight},
};

#[derive(clap::Args)]
#[command(group(ArgGroup::new("shape").requires("from").args(["burst", "ring", "square", "cone", "line", "wall", "power"])))]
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
    /// Where a wall ends. It then starts at --at, and --from is its caster
    #[arg(
        long,
        value_name = "P",
        allow_hyphen_values = true,
        requires = "at",
        conflicts_with = "best"
    )]
    to: Option<Spot>,
    /// How high the point aimed at is, to the nearest yard [default: that of whoever is there, or the ground]
    #[arg(long, value_name = "LEN", requires = "shape")]
    height: Option<Length>,
    /// A burst of this radius, such as "10 ft"
    #[arg(long, value_name = "LEN")]
    burst: Option<Length>,
    /// A ring between two radii, such as 10ft..20ft
    #[arg(long, value_name = "INNER..OUTER", value_parser = parse_ring)]
    ring: Option<Shape>,
    /// A square with this side, centred as a burst is
    #[arg(long, value_name = "LEN")]
    square: Option<Length>,
    /// A cone of this length
    #[arg(long, value_name = "LEN")]
    cone: Option<Length>,
    /// How wide the cone opens, up to 360 [default: the level's cone]
    #[arg(long, value_name = "DEGREES", requires = "cone")]
    angle: Option<Angle>,
    /// A line of this length
    #[arg(long, value_name = "LEN")]
    line: Option<Length>,
    /// How wide the line is [default: the cells that it crosses]
    #[arg(long, value_name = "LEN", requires = "line")]
    width: Option<Length>,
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

const PLAIN: [&str; 6] = ["burst", "ring", "square", "cone", "line", "wall"];

/// "10 ft..20 ft", or "10..20 ft".
fn parse_ring(text: &str) -> Result<Shape, String> {
    let (inner, outer) =
        text.split_once("..").ok_or("a ring is INNER..OUTER, such as 10ft..20ft")?;
    let unit = outer.trim_start_matches(|letter: char| !letter.is_alphabetic());
    let inner = inner.parse().or_else(|error| format!("{inner}{unit}").parse().map_err(|_| error));
    let [inner, outer] =
        [inner, outer.parse::<Length>()].map(|own| own.map_err(|error| error.to_string()));
    Ok(Shape::Ring(inner?, outer?).checked()?)
}

impl Args {
    fn template(&self, view: &View, from: Spot) -> Result<AreaTemplate, Error> {
        if self.angle.is_some() && self.cone.is_none() {
            return Err(Error::usage("--angle goes only with --cone"));
        }
        if self.width.is_some() && self.line.is_none() {
            return Err(Error::usage("--width goes only with --line"));
        }
        let plain = self
            .burst
            .map(Shape::Burst)
            .or(self.ring)
            .or(self.square.map(Shape::Square))
            .or(self.cone.map(|length| Shape::Cone(length, self.angle)))
            .or(self.line.map(|length| Shape::Line(length, self.width)))
            .or(self.wall.map(Shape::Run));
        if let Some(shape) = plain {
            return shape.checked().map(AreaTemplate::Plain).map_err(Error::usage);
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
            at if shape.is_centred() || self.to.is_some() => {
                on_map(map, "--at", at.unwrap_or(from))
            }
            Some(at) => near_map("--at", at),
            None => {
                Err(Error::usage(format!("a {shape} needs --at, the point that it runs towards")))
            }
        }
    }

    fn far_end(&self, shape: Shape) -> Result<Option<Spot>, Error> {
        match self.to {
            Some(_) if !shape.is_wall() => Err(Error::usage("--to goes only with a wall")),
            to => to.map(|to| near_map("--to", to)).transpose(),
        }
    }

    fn height(&self, view: &View) -> Result<Option<i32>, Error> {
        let ceiling = view.scenario.ceiling;
        match self.height.map(Length::whole_yards) {
            Some(yards) if yards > ceiling => Err(Error::usage(format!(
                "--height is {yards} yd, and the level's ceiling is {ceiling} yd"
            ))),
            yards => Ok(yards),
        }
    }
}

fn near_map(flag: &str, spot: Spot) -> Result<Spot, Error> {
    if spot.is_near_a_map() {
        Ok(spot)
    } else {
        Err(Error::usage(format!("{flag} {spot} is too far off the map")))
    }
}

pub fn area(args: &Args, out: &mut impl Write) -> Result<(), Error> {
    let (board, extras) = open_board(&args.file)?;
    let view = board.view(args.handout.viewer(board.sides())?);
    let export = |reading| args.handout.write(&args.file, &extras, &view, reading);
    let Some(from) = args.from else { return export(None) };
    let (template, from) = (args.template(&view, from)?, on_map(view.map, "--from", from)?);
    let shape = template.shape(view.library());
    let (to, height) = (args.far_end(shape)?, args.height(&view)?);
    let probe = Probe { template, from: Some(from), at: from, to, height };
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
    let reading = part_in_sight(&view, reading);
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
    let mut json = json!({"at": reading.probe.at, "origin": area.origin, "in_range": reading.beyond.is_none(), "cells": reading.aim.cells, "blocked": area.blocked, "units": units});
    if let Some(to) = reading.probe.to {
        json["to"] = json!(to);
    }
    if let Some(yards) = reading.probe.height {
        json["height"] = json!(yards);
    }
    Ok(writeln!(out, "{json}")?)
}

fn print_map(view: &View, reading: &Reading, out: &mut impl Write) -> Result<(), Error> {
    let Reading { shape, area, probe: Probe { from, at, to, height, .. }, .. } = reading;
    let from = from.unwrap_or(*at);
    let towards =
        if shape.is_centred() { String::new() } else { format!(" towards {}", to.unwrap_or(*at)) };
    let up = height.map(|yards| format!(", {yards} yd up")).unwrap_or_default();
    writeln!(
        out,
        "A {shape} from {}{towards}{up}: {} cells affected (x), {} blocked (!).",
        area.origin,
        area.cells.len(),
        area.blocked.len()
    )?;
    if reading.cut_short {
        writeln!(out, "It starts on the near side, since {at} is behind total cover from {from}.")?;
    }
    if reading.is_walled_off {
        writeln!(out, "It could not be put there, since {at} is behind total cover from {from}.")?;
    }
    if let Some(range) = reading.beyond {
        writeln!(out, "{at} is beyond the power's range of {range} from {from}.")?;
    }
    let mark = |cell: Cell| {
        let shut_out = area.blocked.contains(&cell)
            && view.map.terrain(cell).is_some_and(|terrain| !terrain.stops_lines());
        let unseen = is_out_of_sight(view, cell).then_some(' ');
        unseen.or(area.cover_at(cell).map(|_| 'x')).or(shut_out.then_some('!'))
    };
    writeln!(out, "\n{}", sketch(view, area.origin.point().cell(), mark))?;
    writeln!(out, "Caught:{}", if reading.aim.caught.is_empty() { " nobody" } else { "" })?;
    for mut victim in reading.victims(view) {
        if !view.commands(victim.unit) && !view.unit(victim.unit).is_read() {
            victim.hide_numbers();
        }
        writeln!(out, "  {}", victim.summary(view))?;
    }
    Ok(())
}
