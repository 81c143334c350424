//! An Adept's choices to counter and to dissipate.

use crate::{
    ai::{estimate::harm, forecast::Worth, situation::Situation},
    content::{Mode, Psi, Score, does_harm},
    grid::Cell,
    rules::{
        ActiveEffect, Command, EffectHolder, LastingView, Offer, UnitView, bonus, counters,
        manifesting,
    },
};

/// What stopping a power that harms nobody is taken to be worth, for each point in it.
const BOON_POINT: Worth = 130;

/// The best spend, with its worth. The points are hidden, so it assumes that the caster has put in
/// the least or the most that it could have, the most being twice as likely.
pub(crate) fn best_counter(ai: &Situation, offer: Offer) -> Option<(Worth, Command)> {
    let (view, caster) = (ai.view, ai.view.unit(offer.attacker));
    let power = offer.means.power()?;
    // It is told the power, but not the mode, nor a Score that has not been shown.
    let known = view.library().power(power);
    let score = counters::apparent_score(view, caster, power).unwrap_or(Score::LOWEST);
    let mode = known.modes.first()?;
    let least = view.library().least_points(power, score);
    let room = manifesting::limit(view, caster)
        .min(caster.pool.left.halves().unsigned_abs() / 2)
        .saturating_sub(least);
    let most_extra =
        if mode.manifest.is_some_and(|manifest| manifest.increments) { room } else { 0 };
    let odds = counters::chance_against(
        view,
        ai.me,
        bonus::force(caster, known.discipline, score).total(),
    );
    let guesses = [(0, 1), (most_extra, 2)].map(|(extra, weight)| {
        (
            least + extra,
            stopping_worth(ai, offer, mode, mode.rank(score, extra), least + extra) * weight / 3,
        )
    });
    let spends = guesses.map(|(points, _)| {
        let stopped: Worth =
            guesses.iter().filter(|&&(guess, _)| guess <= points).map(|&(_, worth)| worth).sum();
        (odds.of(stopped) - ai.price(Psi::whole(points)) * 2, Command::Counter(ai.me.id, points))
    });
    spends
        .into_iter()
        .filter(|(_, command)| view.check(command).is_ok())
        .max_by_key(|&(worth, _)| worth)
}

fn stopping_worth(ai: &Situation, offer: Offer, mode: &Mode, score: Score, points: u32) -> Worth {
    let caster = ai.view.unit(offer.attacker);
    if !does_harm(ai.view.library(), &mode.effects) {
        return BOON_POINT * i64::from(points + 1);
    }
    let harm = harm::of_effects(ai, caster, &mode.effects, score, ai.me);
    harm * if mode.area.is_some() { 3 } else { 2 } / 2
}

/// The best of the enemy's effects to dissipate, with its worth.
pub(crate) fn best_dissipation(ai: &Situation, floor: Worth) -> Option<(Worth, Command)> {
    let view = ai.view;
    let is_afflicted = |unit: &UnitView| !unit.afflictions.list.is_empty();
    if !ai.me.is_adept()
        || (view.lasting.iter().all(|lasting| !view.unit(lasting.sustained.caster).opposes(ai.me))
            && !view.units.iter().any(is_afflicted))
    {
        return None;
    }
    let hostile =
        || view.lasting.iter().filter(|lasting| view.unit(lasting.sustained.caster).opposes(ai.me));
    let zones = hostile().filter_map(|lasting| {
        lasting.area?.cells().iter().copied().min_by_key(|cell| cell.steps_to(ai.here))
    });
    let is_touched = |unit: &&UnitView| {
        is_afflicted(unit)
            || hostile().any(|lasting| {
                (lasting.sustained.caster == unit.id
                    && lasting.attached.is_none()
                    && lasting.area.is_none())
                    || lasting.subjects().any(|subject| subject == unit.id)
            })
    };
    let cells =
        view.units.iter().filter(is_touched).filter_map(|unit| unit.stands_at()).chain(zones);
    let attempts = cells.flat_map(|at| {
        counters::active_effects(view, at).into_iter().map(move |effect| (at, effect))
    });
    let priced = attempts.filter_map(|(at, effect): (Cell, ActiveEffect)| {
        let (relief, price) = (relief(ai, effect), ai.price(Psi::whole(effect.points)));
        let command = (relief - price > floor).then(|| {
            ai.legal(Command::Dissipate { at, power: effect.power, spend: effect.points })
        })??;
        Some((counters::chance_against(view, ai.me, effect.force).of(relief) - price, command))
    });
    priced.filter(|&(worth, _)| worth > 0).max_by_key(|&(worth, _)| worth)
}

/// What being rid of an effect is worth to this side.
fn relief(ai: &Situation, effect: ActiveEffect) -> Worth {
    let view = ai.view;
    match effect.holder {
        EffectHolder::Afflictions(unit) => {
            let unit = view.unit(unit);
            let caused = unit.afflictions.list.iter().filter(|affliction| {
                affliction.cause.is_some_and(|cause| cause.power == effect.power)
            });
            -ai.signed(
                unit,
                caused.map(|affliction| harm::of_condition(ai, unit, affliction.condition)).sum(),
            )
        }
        EffectHolder::Lasting(id) | EffectHolder::Bearer(id, _) => view
            .effect(id)
            .filter(|lasting| view.unit(lasting.sustained.caster).opposes(ai.me))
            .map_or(0, |lasting| {
                cost_of_power(ai, lasting) / lasting.subjects().count().max(1) as i64
            }),
    }
}

/// What an enemy's power costs this side, over the two rounds or so that it will last.
fn cost_of_power(ai: &Situation, lasting: &LastingView) -> Worth {
    let (view, own) = (ai.view, lasting.sustained);
    let on_subjects = lasting.subjects().map(|subject| view.unit(subject)).filter_map(|subject| {
        let attached = lasting.attached?;
        let held: Worth = attached
            .conditions
            .iter()
            .map(|&condition| harm::of_condition(ai, subject, condition))
            // What helps an enemy costs this side as much.
            .map(|harm| if subject.opposes(ai.me) { harm.abs() } else { harm })
            .sum();
        let ticks = lasting.ticking.map_or(0, |ticking| {
            harm::of_effects(ai, view.unit(own.caster), &ticking.effects, own.rank, subject)
        });
        let numbers: Worth =
            attached.modifiers.iter().map(|&(_, amount)| 90 * i64::from(amount.abs())).sum();
        Some(
            (held + ticks + numbers) * 2
                + 300 * i64::from(attached.decoys)
                + 100 * i64::from(attached.temp_hp),
        )
    });
    let inside =
        view.units.iter().filter(|unit| unit.stands_at().is_some_and(|at| lasting.covers(at)));
    let on_ground: Worth =
        inside.map(|unit| -ai.signed(unit, harm::of_zone(ai, lasting, unit))).sum();
    on_subjects.sum::<Worth>()
        + on_ground / 2
        + lasting.soak.map_or(0, |soak| (60 * i64::from(soak.left)).min(900))
}
