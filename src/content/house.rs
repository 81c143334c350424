//! The numbers among the house rulings. `assets/house.ron` explains each.

use serde::{Deserialize, Serialize};

use super::{Faults, Location, Place, Rounds, Scaled, Weight};
use crate::{dice::Dice, grid::Length};

/// Declares the numbers once, for both the full set and a level's changes to it.
macro_rules! house_numbers {
    (whole { $($whole:ident: $bounds:expr,)* } other { $($other:ident: $kind:ty,)* }) => {
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct House {
            $(pub $whole: i32,)*
            $(pub $other: $kind,)*
        }

        impl House {
            /// Of the whole numbers, which a condition can refer to.
            pub const NAMES: &[&str] = &[$(stringify!($whole),)*];

            /// By its place in [`Self::NAMES`].
            pub fn number(&self, place: usize) -> i32 {
                [$(self.$whole,)*][place]
            }
        }

        #[derive(Clone, Debug, Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(crate) struct HouseChanges {
            $($whole: Option<i32>,)*
            $($other: Option<$kind>,)*
        }

        impl HouseChanges {
            pub fn apply(self, house: &mut House, place: &Place, faults: &mut Faults) {
                $(if let Some(value) = self.$whole {
                    let name = stringify!($whole);
                    house.$whole = faults.bounded(place.field(name), &format!("`{name}`"), value, $bounds);
                })*
                $(if let Some(value) = self.$other {
                    house.$other = value;
                })*
            }
        }
    };
}

house_numbers! {
    whole {
        stat: 0..=30,
        hp: 1..=100_000,
        half_cover: 0..=100,
        three_quarters_cover: 0..=100,
        wounded_penalty: 0..=100,
        staggered_penalty: 0..=100,
        poisoned_penalty: 0..=100,
        bleeding: 0..=100,
        stun_dc: 0..=100,
        will_dc: 0..=100,
        concentration_dc: 0..=100,
        difficult_dc: 0..=100,
        skill_dc: 0..=100,
        ledge_dc: 0..=100,
        surprise: 0..=100,
        outrage: 0..=100,
        called_torso: 0..=100,
        called_limb: 0..=100,
        called_head: 0..=100,
        maimed_penalty: 0..=100,
        exhausted_penalty: 0..=30,
        skill_points: 0..=100,
        character_points: 0..=100,
    }
    other {
        speed: Length,
        weight: Weight,
        fists: Scaled<Dice>,
        collision: Scaled<Dice>,
        fall: Scaled<Dice>,
        ram: Scaled<Dice>,
        recovery: Scaled<Dice>,
        meditation: Rounds,
        full_rest: Rounds,
    }
}

impl House {
    pub fn called_penalty(&self, location: Location) -> i32 {
        match location {
            Location::Torso => self.called_torso,
            Location::Head => self.called_head,
            _ => self.called_limb,
        }
    }
}
