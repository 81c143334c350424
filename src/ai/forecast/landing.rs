//! Playing knockback through on a copy of the view.

use super::Forecast;
use crate::{
    content::Effect,
    grid::Cell,
    rules::{Aim, EffectId, Knockback, KnockbackEnd, View, knockback, zones},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PushPath {
    /// The cells entered; none for a unit that is already against what stops it.
    pub path: Vec<Cell>,
    pub end: KnockbackEnd,
    /// The hazards that it passes through.
    pub hazards: Vec<EffectId>,
}

impl PushPath {
    pub fn of(view: &View, knockback: Knockback) -> Self {
        let (path, end) = knockback::trace(view, knockback);
        let Some(unit) = knockback.load.unit().map(|unit| view.unit(unit)) else {
            return Self { path, end, hazards: Vec::new() };
        };
        let froms = unit.at.into_iter().chain(path.iter().copied());
        let met =
            froms.zip(&path).flat_map(|(from, &to)| zones::hazards_met(view, unit, Some(from), to));
        let mut hazards: Vec<EffectId> = met.map(|zone| zone.id()).collect();
        hazards.sort_unstable();
        hazards.dedup();
        Self { path, end, hazards }
    }
}

/// Assumes that all units and barriers stay standing, except those that even the lowest roll would fell.
pub(super) fn predict(view: &View, aim: &Aim, forecasts: &mut [Forecast]) {
    let pushes: Vec<_> =
        forecasts.iter().filter_map(|forecast| Some((forecast.unit, forecast.push?.0))).collect();
    if pushes.is_empty() {
        return;
    }
    let mut after = view.clone();
    let least_damage = aim.effects.iter().map(|effect| match effect {
        Effect::Damage { amount, kind, .. } if kind.is_stopped_by_barriers() => {
            amount.at(aim.rank).least()
        }
        _ => 0,
    });
    let least_damage: i32 = least_damage.sum();
    for forecast in forecasts.iter().filter(|forecast| {
        forecast.sure_damage
            >= view.unit(forecast.unit).health.hp + view.unit(forecast.unit).traits.temp_hp
    }) {
        after.units[forecast.unit.0].at = None;
        after.lasting.retain(|lasting| lasting.sustained.caster != forecast.unit);
    }
    after.lasting.retain(|lasting| {
        let struck = aim.struck.first().is_some_and(|&(barrier, _)| barrier == lasting.id());
        !(struck && lasting.soak.is_some_and(|soak| soak.left < least_damage))
    });
    for knockback in knockback::in_order(&after, aim, &pushes) {
        let Some(unit) = knockback.load.unit() else { continue };
        let PushPath { path, end, hazards } = PushPath::of(&after, knockback);
        if let Some(&last) = path.last() {
            after.units[unit.0].at = Some(last).filter(|_| end != KnockbackEnd::Pit);
        }
        if let Some(forecast) = forecasts.iter_mut().find(|forecast| forecast.unit == unit) {
            forecast.landing = Some(PushPath { path, end, hazards });
        }
    }
}
