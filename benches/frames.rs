//! Times the game's own share of a frame at 1920x1080, on the largest shipped level: `cargo bench --bench frames`.

use std::{hint::black_box, time::Instant};

use mindfield::{campaign::Course, client::Offscreen};

/// How long the mouse sweeps the board with each tool, in each of the player's turns.
const FRAMES_A_TOOL: u8 = 24;

fn main() {
    let mut game = Offscreen::playing(&Course::level("mindfield"));
    let (mut aiming, mut watching) = (Vec::new(), Vec::new());
    let timed = |game: &mut Offscreen, step: u8| {
        let began = Instant::now();
        black_box(game.frame((0.03 * f32::from(step), 0.15 + 0.1 * f32::from(step % 7))));
        began.elapsed().as_secs_f64() * 1000.0
    };
    println!("the first frame, which loads the fonts: {:.2} ms", timed(&mut game, 0));
    while !game.is_over() {
        if !game.is_waiting_for_player() {
            watching.push(timed(&mut game, 0));
            continue;
        }
        for slot in 0..4 {
            aiming.extend((0..FRAMES_A_TOOL).map(|step| timed(&mut game, step)));
            game.choose(slot);
        }
        timed(&mut game, 0);
        game.is_waiting_for_player().then(|| game.delegate());
    }
    for (name, mut times) in [("aiming", aiming), ("watching", watching)] {
        times.sort_by(f64::total_cmp);
        let at = |share: usize| times[(times.len() - 1) * share / 100];
        println!(
            "{name}: {} frames, median {:.2} ms, 99th percentile {:.2} ms, worst {:.2} ms",
            times.len(),
            at(50),
            at(99),
            at(100)
        );
    }
}
