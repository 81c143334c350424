//! What an aimed weapon or power is going to do: the odds, the damage and where everyone lands.

mod forecast;
mod landing;

pub use forecast::{Forecast, Spread, Test};
pub use landing::Landing;

use crate::{
    content::{Mode, Score},
    rules::{Aim, UnitView, View},
};

/// A forecast for each unit that `aim` catches, in the same order.
pub fn preview<'a>(
    view: &View,
    actor: &UnitView,
    (mode, score): (&'a Mode, Score),
    aim: &Aim,
) -> Vec<Forecast<'a>> {
    let forecast =
        |caught| Forecast::of(view, actor, (&mode.effects, score), caught, aim.disadvantage);
    let mut forecasts: Vec<Forecast> = aim.caught.iter().map(forecast).collect();
    landing::predict(view, (mode, score), aim, &mut forecasts);
    forecasts
}
