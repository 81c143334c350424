//! Times each decision of the deep AI: `cargo bench --no-default-features --bench deep [-- LEVEL.ron ...]`.
//!
//! It plays the first side for four rounds, on the levels that are named or else on every shipped one.

use std::time::{Duration, Instant};

use mindfield::{
    ai::{AiPlayer, AiSeed, Skill},
    campaign::Course,
    content::{Level, Source, shipped_level, shipped_levels},
    rules::{Battle, Viewer},
};

// As in the program itself.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn slowest_decision(level: &Level) -> Duration {
    let (mut battle, mut player, mut slowest) =
        (Battle::start(level, 1).0, AiPlayer::default(), Duration::ZERO);
    for commands in 0.. {
        let Some(side) = battle.deciding_side().filter(|_| battle.turn().round <= 4) else { break };
        let (skill, started) =
            (if side.0 == 0 { Skill::Deep } else { Skill::Quick }, Instant::now());
        let plan =
            player.choose(skill, &battle.view(Viewer::Side(side)), AiSeed { seed: 1, commands });
        slowest = slowest.max(started.elapsed());
        battle
            .submit(Viewer::Side(side), plan.expect("it is that side's decision").command)
            .expect("the AI keeps to the rules");
    }
    slowest
}

fn main() {
    let named = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let mut sources: Vec<Source> = named
        .map(|path| {
            Source::new(&path, std::fs::read_to_string(&path).expect("the level can be read"))
        })
        .collect();
    if sources.is_empty() {
        sources = shipped_levels();
        sources.extend(
            Course::shipped().chapters.iter().filter_map(|battle| shipped_level(&battle.level)),
        );
    }
    for source in sources {
        let level = Level::read(&source).expect("the level is sound");
        println!("{}: {:.0?}", level.name, slowest_decision(&level));
    }
}
