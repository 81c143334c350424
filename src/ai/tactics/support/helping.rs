//! Choosing a power or an item that helps.

use super::{counters, upkeep};
use crate::{
    ai::{
        cache::Usable,
        estimate::{help, objectives},
        forecast::Worth,
        movement::goals,
        situation::Situation,
        tactics::striking::candidate,
    },
    content::{Effect, Focus, Mode, Psi, Targeting, Time, Whereabouts, inflicts_help},
    grid::{Cell, Direction, Spot},
    rules::{Command, Target, ThingId, UnitView, Usage, aiming, usage},
};

/// Walls across the way from each enemy, a little ahead of this unit.
fn wall_usages(ai: &Situation, plain: &Usage) -> Vec<Usage> {
    let across = |enemy: Cell| {
        let way = Direction::nearest(Spot::from(ai.here).offset_to(enemy.into()))?;
        let (middle, side) = (ai.here.step(way).step(way), way.quarter_turn());
        let ends = [side, side.quarter_turn().quarter_turn()].map(|side| {
            (0..2).fold(middle, |cell, _| {
                Some(cell.step(side)).filter(|&next| ai.view.map.has_room(next)).unwrap_or(cell)
            })
        });
        Some(Usage { at: Some(ends[0].into()), to: Some(ends[1].into()), ..plain.clone() })
    };
    ai.enemies.iter().filter_map(|enemy| across(enemy.at?)).collect()
}

/// The best help that takes `time` or less, with its worth, if any is worth more than `floor`.
pub(crate) fn best_support(
    ai: &Situation,
    time: Time,
    mut floor: Worth,
) -> Option<(Worth, Command)> {
    let mut best = None;
    each_support(ai, time, &mut floor, |worth, command, floor| {
        (*floor, best) = (worth, Some((worth, command)))
    });
    best
}

/// Shows `found` each help that is worth more than `floor`, which it may raise.
pub(crate) fn each_support(
    ai: &Situation,
    time: Time,
    floor: &mut Worth,
    mut found: impl FnMut(Worth, Command, &mut Worth),
) {
    let view = ai.view;
    if let Some((worth, command)) = (time == Time::Action)
        .then(|| counters::best_dissipation(ai, *floor))
        .flatten()
        .filter(|(worth, _)| worth > floor)
    {
        found(worth, command, floor);
    }
    // A minor power would take the action instead, once the minor action is spent.
    let fits = |taken: Time| {
        time != Time::Minor
            || taken == Time::Free
            || (taken == Time::Minor && !view.turn.budget.minor_spent)
    };
    for usable @ Usable { means, mode, .. } in &ai.kit.helpful {
        if !fits(mode.time_on(true)) || usage::check_means(view, ai.me, *means, false).is_err() {
            continue;
        }
        let (most, forgone) = (
            candidate::most_extra(ai, usable),
            upkeep::forgone(ai, mode) + lighter_boosts_worth(ai, mode),
        );
        for plain in helpful_usages(ai, usable, *floor, fits(mode.time)) {
            for extra in [0].into_iter().chain((most > 0).then_some(most)) {
                let command = Command::Use(Usage { extra, ..plain.clone() });
                ai.cache.note_work(10);
                let Ok(Some(aim)) = view.check(&command) else { continue };
                let is_timely = fits(mode.time_on(aim.target == Some(ai.me.id)));
                let worth = is_timely.then(|| {
                    help::worth(ai, *means, mode, &aim)
                        - ai.price(usable.cost + Psi::whole(extra))
                        - forgone
                });
                if let Some(worth) = worth.filter(|worth| worth > floor) {
                    found(worth, command, floor);
                }
            }
        }
    }
}

pub(crate) fn takes_deep_focus(ai: &Situation, command: &Command) -> bool {
    matches!(command, Command::Use(usage) if ai.view.mode(ai.me.id, usage.means).is_some_and(|(mode, _)| mode.focus >= Focus::C2))
}

fn helpful_usages(
    ai: &Situation,
    usable: &Usable,
    floor: Worth,
    has_time_for_others: bool,
) -> Vec<Usage> {
    let (means, mode) = (usable.means, &usable.mode);
    let (view, plain) = (ai.view, Usage::new(means, None));
    let at = |target: Target| Usage::new(means, Some(target));
    let with_items = |place: Whereabouts| {
        view.things_at(place).map(|item| Usage { item: Some(item), ..plain.clone() }).collect()
    };
    let friends = view
        .units
        .iter()
        .filter(|unit| unit.is_willing_for(ai.me) || unit.side() == ai.me.team())
        .filter_map(UnitView::stands_at);
    match mode.target {
        Targeting::Caster if mode.has(|effect| *effect == Effect::Store) => {
            with_items(Whereabouts::Held(ai.me.id))
        }
        Targeting::Caster if mode.has(|effect| *effect == Effect::Fetch) => {
            with_items(Whereabouts::Stored(ai.me.id))
        }
        Targeting::Object => {
            let fetch = |thing: ThingId| Usage {
                to: objectives::is_prize(ai, thing).then_some(ai.here.into()),
                ..at(Target::Thing(thing))
            };
            (0..view.things.len())
                .map(ThingId)
                .filter(|&thing| {
                    objectives::is_prize(ai, thing) || view.thing(thing).velocity.is_some()
                })
                .map(fetch)
                .collect()
        }
        Targeting::Cell if mode.lasting().is_some() => {
            goals::scouting_cells(ai).into_iter().map(|cell| at(cell.into())).collect()
        }
        _ if mode.target.is_landing() => Vec::new(),
        _ if mode.is_hostile() && !inflicts_help(view.library(), &mode.effects) => Vec::new(),
        Targeting::Caster => vec![plain],
        Targeting::Point if mode.takes_second_point() => wall_usages(ai, &plain),
        _ => friends
            .filter(|&cell| {
                (has_time_for_others || cell == ai.here)
                    && usable.range.ranges(ai.here, cell)
                    && help::might_shelter(ai, usable, cell, floor)
            })
            .map(|cell| at(cell.into()))
            .collect(),
    }
}

/// What a boost that takes both focus slots rules out: the best two that take one each, for as long as it lasts.
fn lighter_boosts_worth(ai: &Situation, mode: &Mode) -> Worth {
    let is_boost = |mode: &Mode| matches!(mode.lasting(), Some(Effect::Attach { tick, .. }) if tick.is_empty());
    if mode.focus < Focus::C2 || !is_boost(mode) {
        return 0;
    }
    let lighter = ai
        .kit
        .helpful
        .iter()
        .filter(|usable| usable.mode.focus == Focus::C1 && is_boost(&usable.mode));
    let worth = |usable: &Usable| {
        let aim = aiming::aim(ai.view, ai.me, &Usage::new(usable.means, None)).ok()?;
        Some(help::worth(ai, usable.means, &usable.mode, &aim) - ai.price(usable.cost))
            .filter(|&worth| worth > 0)
    };
    let mut worths: Vec<Worth> = lighter.filter_map(worth).collect();
    worths.sort_unstable();
    worths.iter().rev().take(2).sum::<Worth>() * 2
}
