//! Sound effects and ambience, synthesised from the recipes in `assets/sounds.ron`.

mod filter;
mod layer;
mod recipe;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

use crate::content::shipped;
use recipe::Recipe;

pub const SAMPLE_RATE: u32 = 44_100;
const RATE: f32 = SAMPLE_RATE as f32;
const LOOP_LENGTH: usize = 12 * SAMPLE_RATE as usize;

static RECIPES: LazyLock<Recipes> = LazyLock::new(|| shipped("sounds.ron"));

#[derive(Deserialize)]
struct Recipes {
    effects: BTreeMap<Sound, Recipe>,
    ambience: BTreeMap<String, Recipe>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
pub enum Sound {
    Fire,
    Ice,
    Lightning,
    Force,
    Mind,
    Teleport,
    Heal,
    Shot,
    /// A melee blow.
    Swing,
    Step,
    Hit,
    HeavyHit,
    Miss,
    /// A body or a prop hits something.
    Crash,
    /// A body goes down.
    Fall,
    /// Into a pit.
    Plunge,
    Door,
    /// A barrier soaks a blow.
    Shield,
    Click,
    Refuse,
    /// The player's turn starts.
    Turn,
    Win,
    Lose,
}

impl Sound {
    pub const ALL: [Self; 23] = {
        use Sound::*;
        [
            Fire, Ice, Lightning, Force, Mind, Teleport, Heal, Shot, Swing, Step, Hit, HeavyHit,
            Miss, Crash, Fall, Plunge, Door, Shield, Click, Refuse, Turn, Win, Lose,
        ]
    };

    /// Mono, and already balanced against the other sounds. Each call synthesises it again.
    pub fn samples(self) -> Vec<f32> {
        RECIPES.effects[&self].effect()
    }
}

/// A quiet, seamless mono loop, if the theme has one.
pub fn ambience(theme: &str) -> Option<Vec<f32>> {
    RECIPES.ambience.get(theme).map(Recipe::looped)
}

fn samples_in(seconds: f32) -> usize {
    (seconds * RATE) as usize
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}
