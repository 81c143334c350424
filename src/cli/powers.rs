//! `mindfield powers`

use std::{
    collections::BTreeSet,
    io::{self, Write},
    path::PathBuf,
};

use serde_json::json;

use super::{Error, open_level};
use crate::{
    content::{
        Library, Mode, Power, PowerId, Score, Summary, conditions_given, describe_gift,
        nearest_name, shipped_text,
    },
    storage::LevelFile,
};

#[derive(clap::Args)]
pub struct Args {
    /// Instead, list the house numbers that a level can change
    #[arg(long, exclusive = true)]
    house: bool,
    /// A power to explain; with none, all are listed
    id: Option<String>,
    /// The Score to show a Talent's numbers at
    #[arg(long, value_name = "N", value_parser = parse_score, default_value = "1")]
    score: Score,
    /// Use the powers of this level, or of this .rules.ron file
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    /// Print a JSON array
    #[arg(long)]
    json: bool,
    /// Print a reference page in Markdown
    #[arg(long, conflicts_with_all = ["json", "id"])]
    markdown: bool,
}

pub fn parse_score(text: &str) -> Result<Score, String> {
    text.parse::<i32>().map_err(|_| "a Score is a whole number from 1 to 10".to_owned())?.try_into()
}

pub fn find(library: &Library, name: &str) -> Result<PowerId, Error> {
    let unknown = || Error::Usage {
        cause: format!("unknown power `{name}`"),
        help: nearest_name(name, library.ids()).or(Some("`mindfield powers` lists them".into())),
    };
    library.find(name).ok_or_else(unknown)
}

fn summaries(power: &Power, score: Score) -> Vec<Summary> {
    power.modes.iter().map(|mode| Summary::of(mode, mode.rank(score, 0))).collect()
}

/// What a mode does, and then what one extra point makes of that.
fn sentences(mode: &Mode, score: Score) -> Vec<String> {
    let plain = Summary::of(mode, mode.rank(score, 0)).effects;
    let raised = mode
        .manifest
        .filter(|manifest| manifest.increments)
        .map(|_| Summary::of(mode, mode.rank(score, 1)).effects);
    let changed = raised.into_iter().flatten().filter(|sentence| !plain.contains(sentence));
    let increments: Vec<String> =
        changed.map(|sentence| format!("With 1 extra point: {sentence}")).collect();
    [plain, increments].concat()
}

fn gifts(power: &Power, score: Score) -> Vec<String> {
    power.gifts.iter().map(|gift| describe_gift(gift, score)).collect()
}

pub fn powers(args: &Args, out: &mut impl Write) -> Result<(), Error> {
    if args.house {
        return Ok(write!(out, "{}", shipped_text("house.ron").unwrap_or_default())?);
    }
    let level =
        args.level.as_deref().map(|path| open_level(path, LevelFile::open_any)).transpose()?;
    let (library, score) =
        (level.map_or_else(Library::shipped, |file| file.level.library), args.score);
    let chosen =
        args.id.as_ref().map(|name| find(&library, name)).transpose()?.map(|id| library.power(id));
    if args.json {
        let entry = |power: &Power| {
            let Power { id, name, talent, discipline, praxis, raw, rare, text, .. } = power;
            let (gifts, modes) = (gifts(power, score), summaries(power, score));
            json!({"id": id, "name": name, "talent": talent, "discipline": discipline, "praxis": praxis, "raw": raw, "rare": rare, "text": text, "score": score, "gifts": gifts, "modes": modes})
        };
        let entries: Vec<_> =
            chosen.map_or(library.powers(), std::slice::from_ref).iter().map(entry).collect();
        return Ok(writeln!(out, "{}", json!(entries))?);
    }
    Ok(match chosen {
        Some(power) => explain(&library, power, score, out),
        None if args.markdown => reference(&library, score, out),
        None => list(&library, score, out),
    }?)
}

fn list(library: &Library, score: Score, out: &mut impl Write) -> io::Result<()> {
    let width = library.ids().map(str::len).max().unwrap_or(0);
    writeln!(out, "At Score {score}. `mindfield powers ID --score N` explains one.\n")?;
    library.powers().iter().try_for_each(|power| {
        let first = summaries(power, score).into_iter().next();
        let terms = first.map_or("always on".into(), |first| {
            format!("{:6} {:16} {}", first.grade(), first.price(), first.reach())
        });
        writeln!(out, "{:width$}  {:12} {terms}", power.id, power.school())
    })
}

fn rarity_note(power: &Power) -> &'static str {
    match power {
        Power { raw: true, .. } => ", raw talent",
        Power { rare: true, .. } => ", Rare",
        _ => "",
    }
}

fn terms(summary: &Summary) -> String {
    let mode =
        if summary.mode.is_empty() { String::new() } else { format!("Mode {}: ", summary.mode) };
    let parts = [summary.grade(), summary.price(), summary.timing(), summary.reach()];
    format!("{mode}{}", parts.join(", ").trim_start_matches(", "))
}

fn explain(library: &Library, power: &Power, score: Score, out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "{} ({}): {}{}{}",
        power.name,
        power.id,
        power.school(),
        rarity_note(power),
        power.discipline.map_or(format!(", at Score {score}"), |_| String::new()),
    )?;
    if !power.text.is_empty() {
        writeln!(out, "{}", power.text)?;
    }
    gifts(power, score).iter().try_for_each(|gift| writeln!(out, "\nAlways: {gift}"))?;
    for (mode, summary) in power.modes.iter().zip(summaries(power, score)) {
        writeln!(out, "\n{}", terms(&summary))?;
        sentences(mode, score).iter().try_for_each(|effect| writeln!(out, "  {effect}"))?;
    }
    let given = BTreeSet::from_iter(power.modes.iter().flat_map(conditions_given));
    if !given.is_empty() {
        writeln!(out)?;
    }
    for condition in given {
        let words = library.condition(condition).describe(&library.house);
        let words = if words.is_empty() { "does nothing by itself" } else { &words };
        writeln!(out, "{condition}: {words}.")?;
    }
    Ok(())
}

fn reference(library: &Library, score: Score, out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "# Powers\n\nA Talent's numbers are at Score {score}. `mindfield powers ID --score N` gives them at any other."
    )?;
    writeln!(out, "This page is the output of `mindfield powers --markdown --score {score}`.")?;
    for school in library.powers().chunk_by(|a, b| a.school() == b.school()) {
        writeln!(out, "\n## {}", school[0].school())?;
        for power in school {
            writeln!(out, "\n**{}** (`{}`{})\n", power.name, power.id, rarity_note(power))?;
            gifts(power, score).iter().try_for_each(|gift| writeln!(out, "- *Always.* {gift}"))?;
            power.modes.iter().zip(summaries(power, score)).try_for_each(|(mode, summary)| {
                writeln!(out, "- *{}.* {}", terms(&summary), sentences(mode, score).join(" "))
            })?;
        }
    }
    Ok(())
}
