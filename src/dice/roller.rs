//! The one source of chance in a fight. Each seat's dice can be loaded, for scripts.

use std::collections::VecDeque;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bias {
    #[default]
    Fair,
    High,
    Low,
}

/// A face that was supplied for a die that does not have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Misfit {
    pub seat: usize,
    pub face: i32,
    pub sides: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Loading {
    bias: Bias,
    faces: VecDeque<i32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roller {
    chance: Xoshiro256PlusPlus,
    seats: Vec<Loading>,
    misfit: Option<Misfit>,
}

impl Roller {
    pub fn new(seed: u64, seats: usize) -> Self {
        Self {
            chance: Xoshiro256PlusPlus::seed_from_u64(seed),
            seats: vec![Loading::default(); seats],
            misfit: None,
        }
    }

    pub fn roll(&mut self, seat: usize, sides: i32) -> i32 {
        let loading = &mut self.seats[seat];
        match (loading.faces.pop_front(), loading.bias) {
            (Some(face), _) => {
                if !(1..=sides).contains(&face) {
                    self.misfit.get_or_insert(Misfit { seat, face, sides });
                }
                face.clamp(1, sides)
            }
            (None, Bias::High) => sides,
            (None, Bias::Low) => 1,
            (None, Bias::Fair) => self.chance.random_range(1..=sides),
        }
    }

    pub fn reseed(&mut self, seed: u64) {
        self.chance = Xoshiro256PlusPlus::seed_from_u64(seed);
    }

    pub fn add_seat(&mut self) {
        self.seats.push(Loading::default());
    }

    /// Whether a seat's next die is left to chance.
    pub fn is_open(&self, seat: usize) -> bool {
        self.seats[seat] == Loading::default()
    }

    pub fn set_bias(&mut self, seat: usize, bias: Bias) {
        self.seats[seat].bias = bias;
    }

    pub fn supply(&mut self, seat: usize, faces: &[i32]) {
        self.seats[seat].faces.extend(faces);
    }

    /// The supplied faces that have not been rolled yet.
    pub fn unused(&self, seat: usize) -> Vec<i32> {
        self.seats[seat].faces.iter().copied().collect()
    }

    pub fn misfit(&self) -> Option<Misfit> {
        self.misfit
    }
}
