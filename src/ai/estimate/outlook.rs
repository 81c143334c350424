//! How the next round looks for a unit, with and without a power on it.

use super::harm;
use crate::{
    ai::{
        cache::{ForecastInput, Usable},
        forecast::Worth,
        situation::Situation,
    },
    content::{Ability, Focus, Gift},
    rules::{ALOFT, Afflictions, UnitId, View},
};

/// How much better off some friends, and this unit, are in `with` than now.
pub(crate) fn gain(ai: &Situation, with: &View, bearers: &[UnitId]) -> Worth {
    // Being proof against a stun ends with this turn, before any enemy acts.
    let open = Afflictions { stun_proof: false, ..ai.me.afflictions.clone() };
    let [mut with, mut now]: [View; 2] = [with.clone(), ai.view.clone()];
    (with.units[ai.me.id.0].afflictions, now.units[ai.me.id.0].afflictions) = (&open, &open);
    let others = bearers
        .iter()
        .copied()
        .filter(|&bearer| bearer != ai.me.id && !ai.view.unit(bearer).opposes(ai.me));
    others.chain([ai.me.id]).map(|unit| of_unit(ai, &with, unit) - of_unit(ai, &now, unit)).sum()
}

/// The harm that a unit can expect to do in a round, less what it can expect to suffer.
fn of_unit(ai: &Situation, view: &View, unit: UnitId) -> Worth {
    let dealt = ai.enemies.iter().map(|enemy| best_blow(ai, view, unit, enemy.id)).max();
    let taken = ai.enemies.iter().map(|enemy| best_blow(ai, view, enemy.id, unit)).sum::<Worth>()
        * 60
        / 100;
    dealt.unwrap_or(0) - (taken - i64::from(view.unit(unit).traits.temp_hp) * 50).max(0)
}

fn best_blow(ai: &Situation, view: &View, attacker: UnitId, target: UnitId) -> Worth {
    let (unit, victim) = (view.unit(attacker), view.unit(target));
    let Some((from, to)) = unit.at.zip(victim.at).filter(|_| unit.can_act()) else { return 0 };
    // Someone invisible has to be found first, which about halves the blows that come.
    let (is_found, stride) =
        (!victim.traits.has(&Gift::Invisible) || from.touches(to), ai.stride(unit));
    let can_close = (unit.height - victim.height).abs() < ALOFT
        || unit.traits.gift(|gift, _| matches!(gift, Gift::Fly(_)).then_some(())).is_some();
    let is_open = |Usable { mode, means, cost, reach, .. }: &&Usable| {
        let is_free = unit.concentration.slots + mode.focus.slots() <= Focus::SLOTS
            && (unit.concentration.binding < Focus::C2
                || (means.power().is_none() && unit.traits.has(&Gift::KeepsFighting)));
        let is_able = means.power().is_some() || !unit.lacks(Ability::Hands);
        mode.is_hostile()
            && is_free
            && is_able
            && *cost <= unit.pool.left
            && (mode.range.is_some() || mode.sight || can_close)
            && ai.is_within(reach + stride, from, to)
    };
    // Judged as it is now, since a power that may be lost leaves it no worse off than none.
    let harm = |usable: &Usable| {
        harm::of_forecast(
            ai,
            ai.view.unit(target),
            &ai.forecast(
                view,
                unit,
                victim,
                ForecastInput::plain(&usable.mode.effects, usable.score, from),
            ),
        )
    };
    ai.cache.kit(view, unit).offensive.iter().filter(is_open).map(harm).max().unwrap_or(0)
        / if is_found { 1 } else { 2 }
}
