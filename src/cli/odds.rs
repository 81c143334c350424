//! `mindfield odds`

use std::{collections::BTreeMap, io::Write, path::PathBuf};

use serde_json::{Value, json};

use super::{Error, ExitStatus, open_level, report};
use crate::{
    content::Condition,
    preview::{Odds, Query, UnitOdds, Victim, percent},
    rules::{Battle, Command, View, Viewer},
    script::Runner,
    storage::LevelFile,
};

#[derive(clap::Args)]
pub struct Args {
    /// A level with a script
    file: PathBuf,
    /// Print JSON instead of words
    #[arg(long)]
    json: bool,
}

pub fn odds(args: &Args, out: &mut impl Write) -> Result<ExitStatus, Error> {
    let LevelFile { source, level, .. } = open_level(&args.file, LevelFile::open)?;
    let last =
        level.script.iter().rposition(|step| step.is_command()).ok_or_else(|| Error::Usage {
            cause: format!("{} has no command to give the odds of", source.name),
            help: Some("end its `script` with one, such as Attack(\"guard\")".into()),
        })?;
    let (mut battle, mut log) = Battle::start(&level, level.seed.unwrap_or(0));
    let mut runner = Runner::new(&level);
    let command = (0..last)
        .try_for_each(|_| runner.step(&mut battle, &mut log))
        .and_then(|()| runner.checked_command(&battle));
    let view = battle.view(Viewer::All);
    let command = match command {
        Ok(command) => command,
        Err(failure) => {
            report::complain(&report::failure(&source, &failure, &view, &log));
            return Ok(ExitStatus::ScriptFailed);
        }
    };
    let odds = Query::knowing_all(&battle, &command).odds().map_err(Error::usage)?;
    if args.json {
        let changed = odds.units.iter().filter(|own| could_change(&view, own));
        let units: Vec<Value> = changed.map(|own| unit_json(&view, own, odds.is_exact)).collect();
        writeln!(out, "{}", json!({"exact": odds.is_exact, "units": units}))?;
    } else {
        print_words(&view, &command, &odds, out)?;
    }
    Ok(ExitStatus::Success)
}

/// Paying for the command is no change.
fn could_change(view: &View, odds: &UnitOdds) -> bool {
    odds.results.iter().any(|(result, _)| {
        let mut status = result.status.clone();
        if view.turn.decider() == Some(odds.unit) {
            status.psi = odds.before.status.psi;
        }
        status != odds.before.status || !result.ended.is_empty()
    })
}

fn unit_json(view: &View, odds: &UnitOdds, is_exact: bool) -> Value {
    let scale = if is_exact { 1e12 } else { 1e4 };
    let rounded = |chance: f64| (chance * scale).round() / scale;
    let listed = |spread: Vec<(Value, f64)>| -> Vec<(Value, f64)> {
        let rounded = spread.into_iter().map(|(value, chance)| (value, rounded(chance)));
        rounded.filter(|&(_, chance)| chance > 0.0).collect()
    };
    let (hp, at) = (odds.spread(|result| result.status.hp), odds.spread(|result| result.status.at));
    let conditions: BTreeMap<&str, f64> =
        (odds.tally(|result| result.status.conditions.clone()).into_iter())
            .map(|(condition, chance)| (condition.name(), rounded(chance)))
            .filter(|&(_, chance)| chance > 0.0)
            .collect();
    json!({
        "id": view.unit(odds.unit).identity.id,
        "down": rounded(odds.chance_of(Condition::DOWN)),
        "stunned": rounded(odds.chance_of(Condition::STUNNED)),
        "conditions": conditions,
        "hp": listed(hp.into_iter().map(|(hp, chance)| (json!(hp), chance)).collect()),
        "at": listed(at.into_iter().map(|(at, chance)| (json!(at), chance)).collect()),
    })
}

fn print_words(
    view: &View,
    command: &Command,
    odds: &Odds,
    out: &mut impl Write,
) -> Result<(), Error> {
    let Some(actor) = view.turn.decider() else { return Ok(()) };
    let aim = view.check(command).ok().flatten();
    let victims = Victim::all(view, view.unit(actor), aim.as_ref(), odds);
    let kind = if odds.is_exact { "Exact odds" } else { "Sampled odds, good to a few points" };
    writeln!(out, "{kind}, if nobody reacts or counters:")?;
    if victims.is_empty() {
        writeln!(out, "  Nobody is hurt, helped or forced to move.")?;
    }
    for victim in &victims {
        writeln!(out, "  {}", victim.summary(view))?;
        if let Some(working) = &victim.working {
            writeln!(out, "    {working}")?;
        }
        let hp = victim.odds.iter().flat_map(|odds| odds.spread(|result| result.status.hp));
        let hp: Vec<String> =
            hp.map(|(hp, chance)| format!("{hp} ({}%)", percent(chance))).collect();
        if hp.len() > 1 {
            writeln!(out, "    HP left: {}", hp.join(", "))?;
        }
    }
    Ok(())
}
