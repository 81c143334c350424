//! `mindfield sim`

use std::{
    collections::BTreeMap,
    io::{self, Write},
    num::NonZeroUsize,
    ops::RangeInclusive,
    path::{Path, PathBuf},
    sync::{Arc, atomic::Ordering::Relaxed},
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::{
    Error, ExitStatus, report,
    seats::{self, SideAi},
};
use crate::{
    ai::Skill,
    import::ends_in,
    picture::report_html,
    session::Commander,
    sim::{MEANS_NOTE, MOST_FIGHTS, MeansTally, Progress, Simulation, Tally, replay},
    storage::{LevelFile, check_writable, is_save, write_file},
};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// A level, whose script is left aside, or a saved fight to go on from
    file: PathBuf,
    /// How many fights to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=MOST_FIGHTS))]
    fights: u64,
    /// The seed from which each fight's own is made [default: the level's, or else 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Who runs a side: random, quick or deep. Repeat it for each side [default: quick]
    #[arg(long, value_name = "[SIDE=]KIND", value_parser = seats::parse_side_ai)]
    ai: Vec<SideAi>,
    /// Print JSON instead of tables
    #[arg(long)]
    json: bool,
    /// Also write one page with plots and a map of where units fall
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Exit with status 1 unless the side's share of wins is in this band, in per cent
    #[arg(long, value_name = "SIDE=LOW..HIGH", value_parser = parse_band)]
    expect_win: Vec<WinBand>,
    /// Instead, play only the fight with this seed, and print it as a scripted fight
    #[arg(long, value_name = "SEED", conflicts_with_all = ["fights", "seed", "threads", "json", "report", "expect_win"])]
    script: Option<u64>,
}

#[derive(Clone)]
struct WinBand {
    side: String,
    percents: RangeInclusive<f64>,
}

fn parse_band(text: &str) -> Result<WinBand, String> {
    let usage = "a band is a side and two percentages, as in blue=45..55";
    let (side, band) = text.rsplit_once('=').ok_or(usage)?;
    let (low, high) = band.split_once("..").ok_or(usage)?;
    let percent = |text: &str, open: f64| match text.trim().trim_end_matches('%') {
        "" => Ok(open),
        number => number
            .parse::<f64>()
            .ok()
            .filter(|percent| (0.0..=100.0).contains(percent))
            .ok_or(usage),
    };
    let percents = percent(low, 0.0)?..=percent(high, 100.0)?;
    if percents.is_empty() {
        return Err("a band runs from its lower end to its higher".into());
    }
    if *percents.end() <= 1.0 && *percents.end() > 0.0 && !band.contains('%') {
        return Err(format!(
            "a band is in per cent, so {band} could mean two things; write 45..55, or 0%..1%"
        ));
    }
    Ok(WinBand { side: side.into(), percents })
}

pub fn sim(args: &Args, out: &mut impl Write) -> Result<ExitStatus, Error> {
    let (level, saved, extras, file) = if is_save(&args.file) {
        let (saved, extras) = super::open_unfinished(&args.file)?;
        (saved.as_level(&extras.name), Some(saved), extras, None)
    } else {
        let file = LevelFile::open(&args.file)?;
        report::print_warnings(&file);
        (file.level.clone(), None, file.extras(), Some(file))
    };
    if !level.has_an_end() {
        return Err(Error::usage(format!(
            "{} has no second side and no objective, so there is nothing to fight out",
            level.name
        )));
    }
    let mut commanders = vec![Commander::Ai(Skill::Quick); level.sides.len()];
    seats::assign(&args.ai, &level.sides, &mut commanders)?;
    let skills: Vec<Skill> = commanders.into_iter().map(Commander::skill).collect();
    if let Some(seed) = args.script {
        let file = file.ok_or_else(|| Error::Usage {
            cause: "a script starts from a level, and not from a save".into(),
            help: Some(format!(
                "`mindfield run {} --seed {seed}` narrates that fight",
                args.file.display()
            )),
        })?;
        let script = replay(&file, &skills, seed).as_script().map_err(Error::usage)?;
        write!(out, "{}", script.source.file_text())?;
        return Ok(ExitStatus::Success);
    }
    let bands = args
        .expect_win
        .iter()
        .map(|band| Ok((seats::find_side(&level.sides, &band.side)?, band)))
        .collect::<Result<Vec<_>, Error>>()?;
    if let Some(path) = &args.report {
        check_report_path(path)?;
    }
    let simulation = Simulation {
        level: level.clone(),
        saved,
        skills,
        fights: args.fights,
        seed: args.seed.or(level.seed).unwrap_or(0),
    };
    let tally = run_with_progress(
        &simulation,
        args.threads.map_or_else(
            || thread::available_parallelism().map_or(1, NonZeroUsize::get),
            usize::from,
        ),
    );
    if args.json {
        writeln!(out, "{}", to_json(&simulation, &tally))
    } else {
        print_tables(&simulation, &tally, out)
    }?;
    if let Some(path) = &args.report {
        write_file(path, report_html(&extras, &simulation, &tally)?.as_bytes())?;
    }
    if tally.fights < simulation.fights {
        report::complain(&format!(
            "Stopped after {} of {} fights.",
            tally.fights, simulation.fights
        ));
        return Ok(ExitStatus::Interrupted);
    }
    if !bands.is_empty() && tally.out_of_rounds * 2 > tally.fights {
        report::complain(&format!(
            "error: {}, so the shares of wins say little. Raise the level's `max_rounds`, which is {}, or see why they stall with --script.",
            tally.out_of_rounds_words(),
            level.max_rounds
        ));
        return Ok(ExitStatus::ScriptFailed);
    }
    let mut status = ExitStatus::Success;
    for (side, WinBand { percents, .. }) in bands {
        let percent = tally.wins[side] as f64 * 100.0 / tally.fights as f64;
        if !percents.contains(&percent) {
            report::complain(&format!(
                "error: {} wins {percent:.2}% of {} fights, and {} to {}% was expected",
                level.sides[side],
                tally.fights,
                percents.start(),
                percents.end()
            ));
            status = ExitStatus::ScriptFailed;
        }
    }
    Ok(status)
}

fn check_report_path(path: &Path) -> Result<(), Error> {
    if !ends_in(path, &["html", "htm"]) {
        return Err(Error::usage("--report names a page, which ends in .html"));
    }
    if let Some(folder) = path.parent().filter(|folder| !Path::new(".").join(folder).is_dir()) {
        return Err(Error::usage(format!(
            "there is no folder {} for the report",
            folder.display()
        )));
    }
    Ok(check_writable(path)?)
}

/// With a progress bar where standard error is a terminal, and stopped by Ctrl-C.
fn run_with_progress(simulation: &Simulation, threads: usize) -> Tally {
    let progress = Arc::new(Progress::default());
    let stopper = Arc::clone(&progress);
    // Without the handler, Ctrl-C only ends the program as it does any other.
    _ = ctrlc::set_handler(move || stopper.is_stopped.store(true, Relaxed));
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} fights, {eta} left")
        .expect("the template is sound");
    let bar = ProgressBar::new(simulation.fights).with_style(style);
    if bar.is_hidden() {
        return simulation.run(threads, &progress);
    }
    thread::scope(|scope| {
        let work = scope.spawn(|| simulation.run(threads, &progress));
        while !work.is_finished() {
            bar.set_position(progress.done.load(Relaxed));
            thread::sleep(Duration::from_millis(20));
        }
        bar.finish_and_clear();
        work.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn to_json(simulation @ Simulation { level, .. }: &Simulation, tally: &Tally) -> Value {
    let by_side = |value: &dyn Fn(usize) -> Value| {
        Value::Object(
            level
                .sides
                .iter()
                .enumerate()
                .map(|(side, name)| (name.clone(), value(side)))
                .collect(),
        )
    };
    let mean = |total: u64| (tally.mean(total) * 100.0).round() / 100.0;
    let units = level.units.iter().zip(&tally.units).map(|(sheet, unit)| {
        json!({"id": sheet.id, "name": sheet.name, "side": level.sides[sheet.side.0], "survival": tally.share(unit.survived), "dealt": mean(unit.dealt), "taken": mean(unit.taken), "psi": mean(unit.half_points) / 2.0})
    });
    let means = tally.used_means().into_iter().map(|means| {
        let MeansTally { name, id, uses, damage, friendly_damage, downs, conditions, spared, half_points } = means;
        json!({"name": name, "id": id, "uses": uses, "psi": *half_points as f64 / 2.0, "damage": damage, "friendly_damage": friendly_damage, "downs": downs, "conditions": conditions, "spared": spared})
    });
    let uses: BTreeMap<&String, u64> = tally
        .used_means()
        .into_iter()
        .filter_map(|means| Some((means.id.as_ref()?, means.uses)))
        .collect();
    json!({
        "fights": tally.fights, "seed": simulation.seed, "first_seed": simulation.seed_of(0), "ai": by_side(&|side| json!(simulation.skills[side])),
        "wins": by_side(&|side| tally.wins[side].into()), "win_rates": by_side(&|side| json!(tally.share(tally.wins[side]))), "draws": tally.draws, "out_of_rounds": tally.out_of_rounds,
        "turns": tally.turns, "rounds": tally.rounds, "units": units.collect::<Vec<_>>(), "uses": uses, "means": means.collect::<Vec<_>>(),
        "examples": tally.examples(level).into_iter().map(|(what, seed)| json!({"what": what, "seed": seed})).collect::<Vec<_>>(),
    })
}

fn print_tables(simulation: &Simulation, tally: &Tally, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", tally.headline(simulation))?;
    for table in
        [tally.outcome_table(simulation), tally.unit_table(&simulation.level), tally.means_table()]
    {
        let widths: Vec<usize> = (0..table[0].len())
            .map(|column| table.iter().map(|row| row[column].width()).max().unwrap_or(0))
            .collect();
        writeln!(out)?;
        for row in &table {
            let padded = |(column, (cell, &width)): (usize, (&String, &usize))| {
                let gap = " ".repeat(width - cell.width());
                if column == 0 { format!("{cell}{gap}") } else { format!("  {gap}{cell}") }
            };
            writeln!(
                out,
                "{}",
                row.iter().zip(&widths).enumerate().map(padded).collect::<String>()
            )?;
        }
    }
    writeln!(out, "{MEANS_NOTE}\n\n{}\n{}", tally.rounds_line(), tally.examples_line(simulation))
}
