//! What an aim is going to do: the odds, the damage and where everyone lands.

mod cases;
mod chances;
mod costs;
mod forecast;
mod landing;
mod offers;
mod probe;
mod reckoner;
mod rivals;
mod victim;

pub use chances::{Chances, percent};
pub use costs::{MOST_ROUNDS, rounds_paid_for, warnings};
pub use forecast::{Forecast, Spread, Test};
pub use landing::Landing;
pub use offers::{CounterTerms, item_choices, may_be_magnified};
pub use probe::{Probe, Reading};
pub use rivals::{Peril, Rival};
pub use victim::Victim;

use crate::rules::{Aim, UnitView, View};

/// A forecast for each unit that `aim` catches, in the same order.
pub fn preview(view: &View, actor: &UnitView, aim: &Aim) -> Vec<Forecast> {
    let mut forecasts: Vec<Forecast> =
        aim.caught.iter().map(|caught| Forecast::of(view, actor, aim, caught)).collect();
    landing::predict(view, aim, &mut forecasts);
    forecasts
}
