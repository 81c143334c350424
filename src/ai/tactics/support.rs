//! Choosing a power or an item that helps.

use super::{candidate, counters};
use crate::{
    ai::{
        cache::Usable,
        estimate::{help, objectives},
        forecast::Worth,
        movement::goals,
        situation::Situation,
    },
    content::{Effect, Focus, Psi, Targeting, Time, Whereabouts},
    grid::{Cell, Direction, Spot},
    rules::{Command, Target, ThingId, UnitView, Usage, usage},
};

/// Walls across the way from each enemy, a little ahead of this unit.
fn wall_usages(situation: &Situation, plain: &Usage) -> Vec<Usage> {
    let across = |enemy: Cell| {
        let way = Direction::nearest(Spot::from(situation.here).offset_to(enemy.into()))?;
        let (middle, side) = (situation.here.step(way).step(way), way.quarter_turn());
        let ends = [side, side.quarter_turn().quarter_turn()].map(|side| {
            (0..2).fold(middle, |cell, _| {
                Some(cell.step(side))
                    .filter(|&next| situation.view.map.has_room(next))
                    .unwrap_or(cell)
            })
        });
        Some(Usage { at: Some(ends[0].into()), to: Some(ends[1].into()), ..plain.clone() })
    };
    situation.enemies.iter().filter_map(|enemy| across(enemy.at?)).collect()
}

/// The best help that takes `time` or less, with its worth, if any is worth more than `floor`.
pub(crate) fn best_support(
    situation: &Situation,
    time: Time,
    mut floor: Worth,
) -> Option<(Worth, Command)> {
    let mut best = None;
    each_support(situation, time, &mut floor, |worth, command, floor| {
        (*floor, best) = (worth, Some((worth, command)))
    });
    best
}

/// Shows `found` each help that is worth more than `floor`, which it may raise.
pub(crate) fn each_support(
    situation: &Situation,
    time: Time,
    floor: &mut Worth,
    mut found: impl FnMut(Worth, Command, &mut Worth),
) {
    let view = situation.view;
    if let Some((worth, command)) = (time == Time::Action)
        .then(|| counters::best_dissipation(situation, *floor))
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
    for usable @ Usable { means, mode, .. } in &situation.kit.helpful {
        if !fits(mode.time_on(true))
            || situation.would_distract(mode)
            || usage::check_means(&view, situation.me, *means, false).is_err()
        {
            continue;
        }
        let most = candidate::most_extra(situation, usable);
        for plain in helpful_usages(situation, usable, *floor, fits(mode.time)) {
            for extra in [0].into_iter().chain((most > 0).then_some(most)) {
                let command = Command::Use(Usage { extra, ..plain.clone() });
                let Ok(Some(aim)) = view.check(&command) else { continue };
                let is_timely = fits(mode.time_on(aim.target == Some(situation.me.id)));
                let worth = is_timely.then(|| {
                    help::worth(situation, *means, mode, &aim)
                        - situation.price(usable.cost + Psi::whole(extra))
                });
                if let Some(worth) = worth.filter(|worth| worth > floor) {
                    found(worth, command, floor);
                }
            }
        }
    }
}

pub(crate) fn takes_deep_focus(situation: &Situation, command: &Command) -> bool {
    matches!(command, Command::Use(usage) if situation.view.mode(situation.me.id, usage.means).is_some_and(|(mode, _)| mode.focus >= Focus::C2))
}

fn helpful_usages(
    situation: &Situation,
    usable: &Usable,
    floor: Worth,
    has_time_for_others: bool,
) -> Vec<Usage> {
    let (means, mode) = (usable.means, &usable.mode);
    let (view, plain) = (situation.view, Usage::new(means, None));
    let at = |target: Target| Usage::new(means, Some(target));
    let with_items = |place: Whereabouts| {
        view.things_at(place).map(|item| Usage { item: Some(item), ..plain.clone() }).collect()
    };
    let friends = view
        .units
        .iter()
        .filter(|unit| unit.is_willing_for(situation.me))
        .filter_map(UnitView::stands_at);
    match mode.target {
        Targeting::Caster if mode.has(|effect| *effect == Effect::Store) => {
            with_items(Whereabouts::Held(situation.me.id))
        }
        Targeting::Caster if mode.has(|effect| *effect == Effect::Fetch) => {
            with_items(Whereabouts::Stored(situation.me.id))
        }
        Targeting::Object => {
            let fetch = |thing: ThingId| Usage {
                to: objectives::is_prize(situation, thing).then_some(situation.here.into()),
                ..at(Target::Thing(thing))
            };
            (0..view.things.len())
                .map(ThingId)
                .filter(|&thing| {
                    objectives::is_prize(situation, thing) || view.thing(thing).velocity.is_some()
                })
                .map(fetch)
                .collect()
        }
        Targeting::Cell if mode.lasting().is_some() => {
            goals::scouting_cells(situation).into_iter().map(|cell| at(cell.into())).collect()
        }
        _ if mode.is_hostile() || mode.target.is_landing() => Vec::new(),
        Targeting::Caster => vec![plain],
        Targeting::Point if mode.takes_second_point() => wall_usages(situation, &plain),
        _ => friends
            .filter(|&cell| {
                (has_time_for_others || cell == situation.here)
                    && usable.range.ranges(situation.here, cell)
                    && help::might_shelter(situation, usable, cell, floor)
            })
            .map(|cell| at(cell.into()))
            .collect(),
    }
}
