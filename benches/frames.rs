//! Times a frame of the whole game but for its renderer, at 1920x1080: `cargo bench --bench frames [-- LEVEL.ron]`.
//!
//! With no level named, it plays the largest shipped one.

use std::{
    path::Path,
    thread::sleep,
    time::{Duration, Instant},
};

use bevy::math::vec2;
use mindfield::{
    ai::Skill,
    campaign::Course,
    client::Headless,
    launch::{Opening, Start},
    profile::Profile,
    session::Commander,
    storage::LevelFile,
};

// As in the program itself.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// How long the mouse sweeps the board with each tool, in each of the player's turns.
const FRAMES_A_TOOL: u8 = 24;
const FRAME: Duration = Duration::from_micros(16_667);
const MOST_FRAMES: usize = 2000;

fn main() {
    let named = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let file = named.map_or_else(
        || Course::level("mindfield"),
        |path| LevelFile::open(Path::new(&path)).expect("it is a level"),
    );
    let start =
        Start::Level(Box::new(file), Some(vec![Commander::Person, Commander::Ai(Skill::Quick)]));
    let opening =
        Opening::Game { start: Some(start), seed: Some(0), json: false, difficulty: None };
    let home = tempfile::tempdir().expect("there is a temporary folder");
    let mut game = Headless::open(opening, Profile::open(home.path().into()), (1920, 1080));
    let timed = |game: &mut Headless, step: u8| {
        game.point_at(
            vec2(0.03 * f32::from(step), 0.15 + 0.1 * f32::from(step % 7)) * vec2(1920.0, 1080.0),
        );
        let began = Instant::now();
        game.update();
        let took = began.elapsed();
        // As a screen would wait for its next frame, which is when other threads do their work.
        sleep(FRAME.saturating_sub(took));
        took.as_secs_f64() * 1000.0
    };
    game.wait_for_boards();
    let (mut aiming, mut watching) = (Vec::new(), Vec::new());
    while !game.is_over() && aiming.len() + watching.len() < MOST_FRAMES {
        if !game.is_waiting_for_player() {
            watching.push(timed(&mut game, 0));
            continue;
        }
        for slot in 0..2 {
            aiming.extend((0..FRAMES_A_TOOL).map(|step| timed(&mut game, step)));
            game.choose(slot);
        }
        timed(&mut game, 0);
        if game.is_waiting_for_player() {
            game.delegate();
        }
    }
    for (name, mut times) in [("aiming", aiming), ("watching", watching)] {
        times.sort_by(f64::total_cmp);
        let [median, high, worst] =
            [50, 99, 100].map(|share| times[(times.len() - 1) * share / 100]);
        println!(
            "{name}: {} frames, median {median:.2} ms, 99th percentile {high:.2} ms, worst {worst:.2} ms",
            times.len()
        );
    }
}
