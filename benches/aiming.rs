//! Times the GM's query, and opening a level, on a large and cluttered map: `cargo bench --no-default-features`.

use std::{hint::black_box, time::Instant};

use mindfield::{
    content::{AreaTemplate, Level, Score, Source},
    grid::Cell,
    preview::Probe,
    rules::{Battle, Viewer},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// 100 by 100 cells of a yard, with 2,000 wall segments, 50 units, and a Blast of radius 30 ft.
fn crowded_level(rng: &mut Xoshiro256PlusPlus) -> String {
    let wall = |_| {
        let (x, y) = (rng.random_range(0..99), rng.random_range(0..99));
        // Each keeps to the top of its cell, clear of the middle where a unit may stand.
        format!(
            "[({x}.0, {y}.{}), ({}.0, {y}.{})],",
            rng.random_range(0..4),
            x + 1,
            rng.random_range(0..4)
        )
    };
    let walls: String = (0..2000).map(wall).collect();
    let unit = |index: i32| {
        format!(
            r#"(id: "u{index}", side: "{}", like: "telek", at: ({}, {})),"#,
            index % 2,
            30 + index % 10 * 4,
            40 + index / 10 * 4
        )
    };
    let units: String = (0..50).map(unit).collect();
    format!(
        r#"(map: {:?}, walls: [{walls}], units: [{units}], powers: {{"blast": (like: "blast", area: Burst("30 ft"))}})"#,
        vec![".".repeat(100); 100]
    )
}

fn main() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let source = Source::new("crowded", crowded_level(&mut rng));
    let started = Instant::now();
    let level = Level::read(&source).expect("the level is sound");
    let battle = Battle::unstarted(&level);
    println!("opening: {:.1?}", started.elapsed());

    let power = level.library.find("blast").expect("Blast is shipped");
    let template = AreaTemplate::all_of(&level.library, power, Score::of_extra(2))
        .next()
        .expect("Blast has an area");
    let time = |_| {
        let (at, started) =
            (Cell::new(rng.random_range(30..70), rng.random_range(40..60)), Instant::now());
        black_box(Probe::new(template, None, at.into()).read(&battle.view(Viewer::All)))
            .expect("no cell's middle is on a wall");
        started.elapsed()
    };
    let mut times: Vec<_> = (0..2000).map(time).collect();
    times.sort_unstable();
    println!("aiming: median {:.1?}, 99th percentile {:.1?}", times[1000], times[1980]);
}
