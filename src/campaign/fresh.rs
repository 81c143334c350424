//! A map and an enemy band made from a seed, for a given squad.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

use super::{Squad, skirmish};
use crate::{
    content::{Source, Theme, WrittenUnit, capitalised, written_as},
    grid::Cell,
    sim::{Progress, Simulation},
    storage::LevelFile,
    task::{Asker, Service},
};

const WIDTH: usize = 20;
const HEIGHT: usize = 13;
/// The columns at each end that are left clear for a side, with the outer wall.
const CAMP: usize = 4;
/// The rows in which a side's units stand, from the middle outwards. Each has room for a large one.
const ROWS: [usize; 5] = [6, 4, 8, 2, 10];
const KINDS: [&str; 11] = [
    "guard", "guard", "marksman", "bruiser", "brute", "pyro", "telek", "telepath", "jumper",
    "soma", "adept",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Band {
    Gentle,
    Even,
    Grim,
}

impl Band {
    pub const ALL: [Self; 3] = [Self::Gentle, Self::Even, Self::Grim];

    /// The share of fights that the squad is meant to win.
    pub fn share_to_win(self) -> f64 {
        match self {
            Self::Gentle => 0.9,
            Self::Even => 0.65,
            Self::Grim => 0.35,
        }
    }
}

/// Does [`fresh_skirmish`], and answers with the level's text.
#[derive(Default)]
pub struct FreshSkirmishService;

impl Service for FreshSkirmishService {
    type Question = (u64, Squad, Band);
    type Answer = Result<Source, String>;

    fn answer(&mut self, (seed, squad, band): Self::Question, asker: &Asker<Self::Answer>) {
        asker.tell(fresh_skirmish(seed, &squad, band).map(|file| file.source));
    }
}

/// Enemies are tried one by one, and each is kept if it does not make the fight too hard.
pub fn fresh_skirmish(seed: u64, squad: &Squad, band: Band) -> Result<LevelFile, String> {
    const TRIES: usize = 24;
    const FIGHTS: u64 = 40;
    const NEAR_ENOUGH: f64 = 0.08;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (theme, map) = (Theme::ALL[rng.random_range(0..Theme::ALL.len())], map(&mut rng));
    let staged = |enemies: &[&str]| {
        let text = format!(
            "(name: \"{band:?} {seed}\", theme: {theme:?}, map: {map:?}, units: {})",
            units(enemies)
        );
        let file = LevelFile::from_source(Source::new("a fresh map", text))
            .map_err(|error| error.summary())?;
        skirmish(&file, [Some(squad), None])
    };
    let (mut enemies, mut best): (Vec<&str>, Option<(f64, LevelFile)>) = (Vec::new(), None);
    for _ in 0..TRIES {
        enemies.push(KINDS[rng.random_range(0..KINDS.len())]);
        let file = staged(&enemies)?;
        let tally = Simulation::quick(file.level.clone(), FIGHTS).run(1, &Progress::default());
        let too_easy_by = tally.share(tally.wins[0]).rate - band.share_to_win();
        if best.as_ref().is_none_or(|(off_by, _)| too_easy_by.abs() <= *off_by) {
            best = Some((too_easy_by.abs(), file));
        }
        if too_easy_by.abs() <= NEAR_ENOUGH {
            break;
        }
        if too_easy_by < 0.0 || enemies.len() == 2 * ROWS.len() {
            enemies.pop();
        }
    }
    best.map(|(_, file)| file).ok_or("no band was tried".into())
}

/// The guards only mark the places that the squad takes.
fn units(enemies: &[&str]) -> String {
    let own = ROWS.iter().map(|&y| ("blue", "guard", 2, y));
    let others = enemies.iter().enumerate().map(|(place, &kind)| {
        ("red", kind, WIDTH - 5 + place / ROWS.len() * 2, ROWS[place % ROWS.len()])
    });
    let mut units: Vec<WrittenUnit> = Vec::new();
    for (side, kind, x, y) in own.chain(others) {
        let unit = WrittenUnit {
            name: Some(capitalised(kind)),
            like: Some(kind.into()),
            side: Some(side.into()),
            at: Some(Cell::new(x as i32, y as i32)),
            ..WrittenUnit::default()
        };
        let is_taken = |id: &str| units.iter().any(|other| other.id.as_deref() == Some(id));
        units.push(unit.numbered(&format!("{side}_{kind}"), is_taken));
    }
    written_as(&units)
}

/// Each feature is a rectangle with floor all round it, so no part of the map is ever cut off.
fn map(rng: &mut Xoshiro256PlusPlus) -> Vec<String> {
    let is_inside = |x, y| (1..WIDTH - 1).contains(&x) && (1..HEIGHT - 1).contains(&y);
    let mut rows: Vec<Vec<char>> = (0..HEIGHT)
        .map(|y| (0..WIDTH).map(|x| if is_inside(x, y) { '.' } else { '#' }).collect())
        .collect();
    // The letter, how many, and the least and most that one measures each way.
    let features = [
        ('_', 2, [2..=3, 2..=3]),
        ('#', 2, [1..=1, 2..=4]),
        ('#', 1, [2..=3, 1..=1]),
        ('o', 3, [1..=1, 1..=2]),
        ('@', 5, [1..=1, 1..=1]),
    ];
    for (letter, count, sizes) in features {
        let mut placed = 0;
        for _ in 0..count * 20 {
            let [across, down] = sizes.clone().map(|size| rng.random_range(size));
            let x = rng.random_range(CAMP..=WIDTH - CAMP - 1 - across);
            let y = rng.random_range(1..HEIGHT - down);
            let is_clear = (y - 1..=y + down)
                .all(|y| (x - 1..=x + across).all(|x| rows[y][x] == '.' || !is_inside(x, y)));
            if is_clear && placed < count {
                rows[y..y + down].iter_mut().for_each(|row| row[x..x + across].fill(letter));
                placed += 1;
            }
        }
    }
    rows.into_iter().map(String::from_iter).collect()
}
