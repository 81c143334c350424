//! Times the odds of every shipped power on every shipped level: `cargo bench --no-default-features --bench odds`.
//!
//! The AI plays each level, and at the start of some turns the active unit is given each power in turn and aims it at everyone in range.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use mindfield::{
    ai::{AiPlayer, Skill},
    campaign::Course,
    content::{Level, PowerId, Score, shipped_level, shipped_levels},
    preview::Query,
    rules::{Attempt, Battle, Event, Means, Snapshot, Target, Usage, Viewer, aiming},
};

// As in the program itself.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// They span the campaign. An Adept puts two extra points into what takes them.
const SCORES: [i32; 3] = [3, 6, 10];
const EXTRA_POINTS: u32 = 2;
const MOMENTS: [usize; 3] = [6, 12, 18];

/// The fight as it stands at the start of one turn.
fn moment(level: &Level, turns: usize) -> Battle {
    let (mut battle, mut begun) = (Battle::start(level, 1).0, 0);
    AiPlayer::default().fight_out(
        &mut battle,
        &vec![Skill::Quick; level.sides.len()],
        1,
        |events| {
            begun += events.iter().filter(|event| matches!(event, Event::TurnBegan { .. })).count();
            begun < turns
        },
    );
    battle
}

/// For each aim of a power that is allowed and reaches someone: how long its odds took, whether they are exact, and how many it catches.
fn time_power(battle: &Battle, power: PowerId, score: Score) -> Vec<(Duration, bool, usize)> {
    let mut view = battle.view(Viewer::All);
    let Some(actor) = view.turn.decider() else { return Vec::new() };
    let mut powers = view.unit(actor).powers.clone();
    powers.set_skill(power, score);
    view.units[actor.0].powers = &powers;
    let mut times = Vec::new();
    for (mode, rules) in view.library().power(power).modes.iter().enumerate() {
        let means = Means::Power { power, mode };
        let extra =
            EXTRA_POINTS * u32::from(rules.manifest.is_some_and(|manifest| manifest.increments));
        for target in view.units.iter().filter(|unit| unit.stands()) {
            let usage = Usage { extra, ..Usage::new(means, Some(Target::Unit(target.id))) };
            let Ok(aim) = aiming::aim(&view, view.unit(actor), &usage) else { continue };
            let (caught, started) = (aim.caught.len(), Instant::now());
            let (fight, caster) = Snapshot::with_caster(&view, view.unit(actor));
            let odds =
                Query { fight, attempt: Attempt::Power { caster, means, aim: Box::new(aim) } }
                    .odds();
            times.push((
                started.elapsed(),
                odds.expect("a power is never refused").is_exact,
                caught,
            ));
        }
    }
    times
}

fn report(what: &str, mut times: Vec<(Duration, bool, usize)>) {
    times.sort_unstable();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100].0;
    let exact = 100.0 * times.iter().filter(|&&(_, is_exact, _)| is_exact).count() as f64
        / times.len() as f64;
    println!(
        "{what}: {} aims, {exact:.1}% exact; median {:.2?}, 99th percentile {:.1?}, worst {:.1?}",
        times.len(),
        at(50),
        at(99),
        at(100)
    );
}

fn main() {
    let campaign =
        Course::shipped().chapters.iter().filter_map(|battle| shipped_level(&battle.level));
    let mut by_power: BTreeMap<String, Vec<_>> = BTreeMap::new();
    for source in shipped_levels().into_iter().chain(campaign) {
        let level = Level::read(&source).expect("a shipped level is sound");
        for battle in MOMENTS.map(|turns| moment(&level, turns)) {
            for (power, id) in level.library.powers().iter().zip((0..).map(PowerId)) {
                for score in SCORES.map(|score| Score::try_from(score).expect("it is a Score")) {
                    by_power
                        .entry(power.id.clone())
                        .or_default()
                        .extend(time_power(&battle, id, score));
                }
            }
        }
    }
    let all: Vec<_> = by_power.values().flatten().copied().collect();
    for (power, times) in
        by_power.into_iter().filter(|(_, times)| times.iter().any(|&(_, is_exact, _)| !is_exact))
    {
        report(&power, times);
    }
    for count in 2..=4 {
        report(
            &format!("catching {count}"),
            all.iter().copied().filter(|&(.., caught)| caught == count).collect(),
        );
    }
    report("all", all);
}
