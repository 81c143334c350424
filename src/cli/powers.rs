//! `mindfield powers`

use std::io::{self, Write};

use serde_json::json;

use super::Error;
use crate::content::{Library, Power, Score, Summary, nearest_name};

#[derive(clap::Args)]
pub struct Args {
    /// A power to explain; with none, all are listed
    id: Option<String>,
    /// The Score to show the numbers at
    #[arg(long, value_name = "N", value_parser = parse_score, default_value = "1")]
    score: Score,
    /// Print a JSON array
    #[arg(long)]
    json: bool,
}

pub fn parse_score(text: &str) -> Result<Score, String> {
    text.parse::<i32>().map_err(|_| "a Score is a whole number from 1 to 10".to_owned())?.try_into()
}

pub fn find<'a>(library: &'a Library, name: &str) -> Result<&'a Power, Error> {
    let unknown = || Error::Usage {
        cause: format!("unknown power `{name}`"),
        help: nearest_name(name, library.ids()).or(Some("`mindfield powers` lists them".into())),
    };
    library.find(name).map(|id| library.power(id)).ok_or_else(unknown)
}

fn summaries(power: &Power, score: Score) -> Vec<Summary> {
    power.modes.iter().map(|mode| Summary::of(mode, score)).collect()
}

pub fn powers(args: &Args, out: &mut impl Write) -> Result<(), Error> {
    let (library, score) = (Library::shipped(), args.score);
    let chosen = args.id.as_ref().map(|name| find(&library, name)).transpose()?;
    if args.json {
        let entry = |power: &Power| {
            let Power { id, name, talent, rare, text, .. } = power;
            json!({"id": id, "name": name, "talent": talent, "rare": rare, "text": text, "score": score, "modes": summaries(power, score)})
        };
        let entries: Vec<_> =
            chosen.map_or(library.powers(), std::slice::from_ref).iter().map(entry).collect();
        return Ok(writeln!(out, "{}", json!(entries))?);
    }
    Ok(match chosen {
        Some(power) => explain(power, score, out),
        None => list(&library, score, out),
    }?)
}

fn list(library: &Library, score: Score, out: &mut impl Write) -> io::Result<()> {
    let width = library.ids().map(str::len).max().unwrap_or(0);
    writeln!(out, "At Score {score}. `mindfield powers ID --score N` explains one.\n")?;
    library.powers().iter().try_for_each(|power| {
        let first = Summary::of(&power.modes[0], score);
        let talent = format!("{:?}", power.talent);
        writeln!(
            out,
            "{:width$}  {talent:8}  {:?}  {:13}  {}",
            power.id,
            first.focus,
            first.price(),
            first.reach()
        )
    })
}

fn explain(power: &Power, score: Score, out: &mut impl Write) -> io::Result<()> {
    let rare = if power.rare { ", Rare" } else { "" };
    writeln!(
        out,
        "{} ({}): {:?}{rare}, at Score {score}\n{}",
        power.name, power.id, power.talent, power.text
    )?;
    for summary in summaries(power, score) {
        let mode = if summary.mode.is_empty() {
            String::new()
        } else {
            format!("Mode {}: ", summary.mode)
        };
        writeln!(
            out,
            "\n{mode}{:?}, {}, {}, {}",
            summary.focus,
            summary.price(),
            summary.timing(),
            summary.reach()
        )?;
        summary.effects.iter().try_for_each(|effect| writeln!(out, "  {effect}"))?;
    }
    Ok(())
}
