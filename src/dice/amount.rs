//! A handful of dice and a bonus, such as 2d6 + 3.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group {
    pub count: i32,
    pub sides: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dice {
    pub groups: Vec<Group>,
    pub bonus: i32,
}

impl Dice {
    pub fn new(count: i32, sides: i32) -> Self {
        Self { groups: vec![Group { count, sides }], bonus: 0 }
    }

    /// With `extra` more of its first kind of die.
    pub fn magnified(&self, extra: i32) -> Self {
        let mut dice = self.clone();
        for group in dice.groups.iter_mut().take(1) {
            group.count += extra;
        }
        dice
    }

    /// All of it, rolled this many times over.
    pub fn times(&self, times: i32) -> Self {
        let groups = self
            .groups
            .iter()
            .map(|group| Group { count: group.count * times, ..*group })
            .collect();
        Self { groups, bonus: self.bonus * times }
    }

    pub fn least(&self) -> i32 {
        self.bonus + self.groups.iter().map(|group| group.count).sum::<i32>()
    }

    pub fn most(&self) -> i32 {
        self.bonus + self.groups.iter().map(|group| group.count * group.sides).sum::<i32>()
    }

    /// Each total that it can come to, with its chance.
    pub fn totals(&self) -> impl Iterator<Item = (i32, f64)> + use<> {
        let chances = self.each_die().fold(vec![1.0], |chances: Vec<f64>, sides| {
            let (sides, mut window) = (sides as usize, 0.0);
            // The chance of each new total is that of the totals up to a die's throw below it.
            let slide = |place: usize| {
                window += chances.get(place).unwrap_or(&0.0)
                    - place.checked_sub(sides).map_or(0.0, |left| chances[left]);
                (window / sides as f64).max(f64::MIN_POSITIVE)
            };
            (0..chances.len() + sides - 1).map(slide).collect()
        });
        (self.least()..).zip(chances)
    }

    /// The number of sides of each die, in the order in which they are rolled.
    pub fn each_die(&self) -> impl Iterator<Item = i32> {
        self.groups.iter().flat_map(|group| (0..group.count).map(|_| group.sides))
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let groups: Vec<String> =
            self.groups.iter().map(|group| format!("{}d{}", group.count, group.sides)).collect();
        f.write_str(&groups.join(" + "))?;
        match self.bonus {
            bonus if groups.is_empty() => write!(f, "{bonus}"),
            0 => Ok(()),
            bonus => write!(f, " {} {}", if bonus < 0 { '-' } else { '+' }, bonus.abs()),
        }
    }
}
