//! Putting one number on what a use would do.

use super::{danger, harm, placing};
use crate::{
    ai::{
        cache::Usable,
        forecast::{Forecast, PushPath, Worth},
        situation::Situation,
    },
    content::{Condition, Effect, Focus, Mode, Psi, Score},
    grid::Cell,
    rules::{
        Aim, EffectId, KnockbackEnd, LastingView, Means, Obstruction, UnitOrThing, UnitView, View,
        knockback,
    },
};

/// How many steps from a pit or a hazard knockback is looked into.
pub const KNOCKBACK_STEPS: u32 = 4;

/// C3 focus, and using an item up, are costs too. A C3 power that lasts also keeps its user from taking cover.
pub(crate) fn drawbacks(ai: &Situation, Usable { mode, means, .. }: &Usable) -> Worth {
    let exposure = || {
        let danger = danger::of_cells(ai);
        danger.at(ai.here) - danger.least()
    };
    let focus = match mode.focus {
        Focus::C3 if mode.effects.summary().lasts => 60 - ai.signed(ai.me, exposure()),
        Focus::C3 => 60,
        Focus::C0 | Focus::C1 | Focus::C2 => 0,
    };
    focus + 150 * i64::from(matches!(means, Means::Item(_)))
}

/// Whether another round of a power would take its user's whole turn, and do no more than starting it again.
pub(crate) fn is_better_begun_afresh(mode: &Mode) -> bool {
    mode.focus == Focus::C3
        && matches!(
            &*mode.effects,
            [Effect::Attach { at_once: true, tick, .. } | Effect::Zone { tick, .. }] if !tick.is_empty()
        )
}

/// The worth of a use that the rules have aimed. `view` has the user in place.
pub(crate) fn worth(ai: &Situation, view: &View, mode: &Mode, aim: &Aim) -> Worth {
    let forecasts = Forecast::all(view, view.unit(ai.me.id), aim);
    let on_units = forecasts.iter().zip(&aim.caught).map(|(forecast, caught)| {
        let unit = view.unit(forecast.unit);
        let knockback = forecast
            .landing
            .as_ref()
            .map_or(0, |landing| knockback_worth(ai, unit, forecast, landing));
        forecast_worth(ai, mode, unit, forecast, &caught.barriers)
            + knockback
            + placing::swap_worth(ai, forecast, aim.from)
    });
    let battering =
        aim.struck.iter().filter(|_| aim.caught.is_empty()).filter_map(|&(barrier, _)| {
            Some(ai.signed(
                view.unit(view.effect(barrier)?.sustained.caster),
                ai.firepower(ai.me).per_turn / 3,
            ))
        });
    let carried = aim
        .target
        .filter(|_| aim.object.is_some())
        .map(|unit| carry_worth(ai, view.unit(unit), aim));
    let thrown = match (aim.load(), &aim.haul) {
        (Some(UnitOrThing::Thing(prop)), Some(haul)) if view.thing(prop).bulky => {
            let blow = collision_worth(ai) * i64::from(knockback::weight_dice(view, prop));
            haul.hit().map(|unit| ai.signed(view.unit(unit), blow)).sum()
        }
        _ => 0,
    };
    on_units.chain(battering).chain(carried).sum::<Worth>() + thrown
}

fn collision_worth(ai: &Situation) -> Worth {
    let dice = ai.view.house().collision.at(Score::LOWEST);
    i64::from(dice.least() + dice.most()) * 50
}

pub(crate) fn forecast_worth(
    ai: &Situation,
    mode: &Mode,
    unit: &UnitView,
    forecast: &Forecast,
    barriers: &[EffectId],
) -> Worth {
    let effects = &mode.effects;
    // A hazard acts again as its victim's turn starts, and what ticks may get to do so.
    let percent =
        match effects.summary().lasts.then(|| Effect::find(effects, &Effect::lasts)).flatten() {
            // Most will walk out from under what is foretold.
            Some(Effect::Zone { at_end, .. }) if !at_end.is_empty() => 30,
            Some(Effect::Zone { solid: None, contact, .. }) if !contact.is_empty() => 200,
            Some(Effect::Zone { tick, .. } | Effect::Attach { tick, .. })
                if !tick.is_empty() && mode.manifest.is_none() && !is_better_begun_afresh(mode) =>
            {
                115
            }
            _ => 100,
        };
    // What costs nothing and does no damage could go on for ever, so it counts for less as the fight drags on.
    let is_endless = forecast.mean_damage == 0
        && ai.view.turn.round > 10
        && *mode.cost.at(Score::LOWEST) == Psi::ZERO;
    let patience = if is_endless { (30 - i64::from(ai.view.turn.round)).max(1) * 5 } else { 100 };
    let barrier = barriers.first().and_then(|&barrier| ai.view.effect(barrier));
    let soaked = barrier.map_or(0, |barrier| {
        ai.signed(ai.view.unit(barrier.sustained.caster), forecast.mean_soaked / 3)
    });
    ai.signed(
        unit,
        harm::of_forecast(ai, unit, forecast) * percent / 100
            + harm::of_later_rounds(ai, mode, unit, forecast),
    ) * patience
        / 100
        + soaked
        + forecast.mean_fed
}

/// Whether knockback around a cell is worth following: that of a single unit always, and that of an area near a pit or a hazard.
pub(crate) fn can_push_into_harm(ai: &Situation, usable: &Usable, cell: Cell) -> bool {
    let is_near = |zone: &LastingView| {
        zone.hazard.is_some()
            && zone.area.is_some_and(|area| {
                area.comes_within(KNOCKBACK_STEPS, cell)
                    && area.cells().iter().any(|near| near.steps_to(cell) <= KNOCKBACK_STEPS)
            })
    };
    usable.mode.effects.summary().pushes
        && (usable.mode.area.is_none()
            || ai.view.map.pits_around(cell, KNOCKBACK_STEPS).next().is_some()
            || ai.view.lasting.iter().any(is_near))
}

fn carry_worth(ai: &Situation, unit: &UnitView, aim: &Aim) -> Worth {
    let over_pit = aim
        .haul
        .as_ref()
        .and_then(|haul| haul.path.last())
        .is_some_and(|&end| ai.view.map.is_pit(end));
    ai.signed(
        unit,
        if over_pit {
            harm::worth_of_removing(ai, unit) * 3 / 5
        } else {
            harm::of_condition(ai, unit, Condition::CARRIED)
        },
    )
}

pub(crate) fn knockback_worth(
    ai: &Situation,
    unit: &UnitView,
    forecast: &Forecast,
    PushPath { end, hazards, .. }: &PushPath,
) -> Worth {
    let Some((_, odds)) = forecast.push else { return 0 };
    let collision = collision_worth(ai);
    let zones = hazards.iter().filter_map(|&zone| ai.view.effect(zone));
    let burns: Worth = zones.map(|zone| harm::of_zone(ai, zone, unit)).sum();
    let (own, other) = match end {
        KnockbackEnd::Clear => (0, 0),
        KnockbackEnd::Stopped(Obstruction::Wall(_)) => (collision, 0),
        KnockbackEnd::Stopped(Obstruction::Units(others)) => {
            (collision, others.iter().map(|&other| ai.signed(ai.view.unit(other), collision)).sum())
        }
        KnockbackEnd::Pit => ((harm::worth_of_removing(ai, unit) - forecast.mean_damage).max(0), 0),
    };
    odds.of(ai.signed(unit, own + burns) + other)
}
