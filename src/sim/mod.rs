//! Many fights between AIs, on several threads, added up.

mod blame;
mod changes;
mod counter;
mod figures;
mod magnify;
mod running;
mod tables;
mod tally;

use std::{
    iter,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    thread,
};

use counter::FightCounter;
pub use figures::{Share, quantile};
pub use running::{Running, SimulationService};
use serde::{Deserialize, Serialize};
pub use tables::{MEANS_NOTE, Rows};
pub use tally::{MeansTally, Tally, UnitTally};

use crate::{
    ai::{AiPlayer, Skill},
    content::Level,
    rules::{Battle, Snapshot, Viewer},
    session::{Commander, Seat, Session},
    storage::LevelFile,
};

/// So that runs with different seeds share no fight.
pub const MOST_FIGHTS: u64 = 1_000_000_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Simulation {
    pub level: Level,
    /// Where every fight goes on from, if not from the start of the level.
    pub saved: Option<Snapshot>,
    /// For each side.
    pub skills: Vec<Skill>,
    pub fights: u64,
    pub seed: u64,
}

/// How far a simulation has got, for another thread to show or to stop.
#[derive(Debug, Default)]
pub struct Progress {
    begun: AtomicU64,
    pub done: AtomicU64,
    pub is_stopped: AtomicBool,
}

impl Simulation {
    /// With the quick AI on every side.
    pub fn quick(level: Level, fights: u64) -> Self {
        Self { skills: vec![Skill::Quick; level.sides.len()], level, saved: None, fights, seed: 0 }
    }

    /// The seed of one of its fights, counted from 0.
    pub fn seed_of(&self, fight: u64) -> u64 {
        self.seed.wrapping_mul(MOST_FIGHTS).wrapping_add(fight)
    }

    /// The result is the same on any number of threads. If it is stopped, it is that of the fights that had ended.
    pub fn run(&self, threads: usize, progress: &Progress) -> Tally {
        let work = || {
            let mut tally = Tally::new(&self.level);
            let fights = iter::repeat_with(|| progress.begun.fetch_add(1, Relaxed));
            let goes_on = || !progress.is_stopped.load(Relaxed);
            self.play(threads, fights, &mut tally, goes_on, |_| {
                progress.done.fetch_add(1, Relaxed);
            });
            tally
        };
        thread::scope(|scope| {
            let others =
                Vec::from_iter((1..self.fights.min(threads as u64)).map(|_| scope.spawn(work)));
            let own = work();
            let tallies = others
                .into_iter()
                .map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            tallies.fold(own, Tally::merged)
        })
    }

    /// Plays the fights of these rising numbers, as one of `threads`, and calls `counted` after adding each to `tally`.
    fn play(
        &self,
        threads: usize,
        fights: impl Iterator<Item = u64>,
        tally: &mut Tally,
        goes_on: impl Fn() -> bool,
        mut counted: impl FnMut(&mut Tally),
    ) {
        let opening =
            self.saved.clone().unwrap_or_else(|| Snapshot::opening(&self.level, 0)).unshared();
        let (mut battle, mut ai_player) =
            (Battle::from_snapshot(opening.clone()), AiPlayer::one_of(threads));
        let mut counter = FightCounter::new(&self.level);
        for fight in fights.take_while(|&fight| fight < self.fights && goes_on()) {
            let seed = self.seed_of(fight);
            counter.begin();
            counter.note(battle.restart(&opening, seed));
            ai_player.fight_out(&mut battle, &self.skills, seed, |events| {
                counter.note(events);
                goes_on()
            });
            if battle.turn().outcome.is_some() {
                counter.add_to(tally, &battle.view(Viewer::All), seed);
                counted(tally);
            }
        }
    }
}

/// The fight of one seed, just as a simulation plays it, with its log and its script.
pub fn replay(file: &LevelFile, skills: &[Skill], seed: u64) -> Session {
    let (mut session, mut ai_player) = (Session::start(file, seed), AiPlayer::default());
    session.seats = skills.iter().map(|&skill| Seat::of(Commander::Ai(skill))).collect();
    while session.deciding_side().is_some() {
        session.let_ai_decide(&mut ai_player, false);
    }
    session
}
