//! Finding the best thing to do to the enemy this turn.
//!
//! Each candidate is given the most that it could be worth. They are then worked
//! out in full from the most hopeful down, until none that is left hopes for more than twice the best.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::{
    aims,
    candidate::{self, Candidate, Strike},
    special_aims,
};
use crate::{
    ai::{
        cache::Usable,
        estimate::uses,
        forecast::Worth,
        movement::reachable::{self, HowToMove, Walks},
        situation::{ENEMIES_MINDED, Situation},
        tactics::support::upkeep,
    },
    content::{Focus, Order, Psi, Time},
    grid::Cell,
    rules::{Command, UnitView, pace, usage},
};

/// How many of the nearest enemies in reach each power or weapon is tried on.
const VICTIMS_TRIED: usize = 3;

/// The best move and use, if any use is worth its price.
pub(crate) fn best_strike(ai: &Situation) -> Option<Strike> {
    best_of(ai, &candidates(ai, false))
}

/// The best harm that takes only the minor action.
pub(crate) fn best_minor_strike(ai: &Situation) -> Option<Strike> {
    can_strike_in_a_minor_action(ai).then(|| best_of(ai, &candidates(ai, true)))?
}

pub(crate) fn can_strike_in_a_minor_action(ai: &Situation) -> bool {
    ai.kit.has_minor_strike && !ai.view.turn.budget.minor_spent
}

fn best_of(ai: &Situation, candidates: &[Candidate]) -> Option<Strike> {
    let walks = (!candidates.is_empty()).then(|| reachable::walks_to_strike(ai))?;
    let mut best: Option<Strike> = None;
    for candidate in candidates {
        let floor = best.as_ref().map_or(0, |best| best.worth);
        // Few candidates come to all that is hoped of them.
        if candidate.hope <= floor * 2 {
            break;
        }
        best = work_out(ai, candidate, &walks, floor).or(best);
    }
    best
}

/// The best that each candidate comes to, the best first.
pub(crate) fn all_strikes(ai: &Situation) -> Vec<Strike> {
    let walks = reachable::walks_to_strike(ai);
    let mut strikes: Vec<Strike> = candidates(ai, false)
        .iter()
        .filter_map(|candidate| work_out(ai, candidate, &walks, 0))
        .collect();
    strikes.sort_by_key(|strike| Reverse(strike.worth));
    strikes
}

fn work_out(ai: &Situation, candidate: &Candidate, walks: &Walks, floor: Worth) -> Option<Strike> {
    let walks = reachable::allowing_focus(ai, candidate.usable.mode.focus, walks);
    if special_aims::has_special_aim(ai, candidate) {
        return special_aims::try_in_full(ai, candidate, &walks, floor);
    }
    // A use from elsewhere is checked once the unit is there.
    let in_sight = aims::best_aim(ai, candidate, &walks, floor).filter(|strike| {
        strike.destination.way != HowToMove::Stay
            || ai.view.check(&Command::Use(strike.usage.clone())).is_ok()
    });
    let may_need_no_line = ai.me.traits.is_unsighted() && !candidate.usable.mode.is_attack();
    let floor = in_sight.as_ref().map_or(floor, |strike| strike.worth);
    may_need_no_line
        .then(|| {
            special_aims::try_in_full(
                ai,
                candidate,
                &reachable::allowing_focus(ai, Focus::C3, &walks),
                floor,
            )
        })
        .flatten()
        .or(in_sight)
}

/// The most hopeful first.
fn candidates<'s>(ai: &'s Situation, are_minor: bool) -> Vec<Candidate<'s>> {
    if ai.enemies.is_empty() || matches!(ai.me.order(), Some((Order::HoldFire, _))) {
        return Vec::new();
    }
    let (view, mut candidates) = (ai.view, Vec::with_capacity(16));
    let grid = &view.map.grid;
    let on_foot = pace::allowance(view, ai.me).map_or(0, |allowance| {
        (grid.millicells_in(allowance) - grid.roughly(view.turn.budget.walked)) / 1000 + 1
    });
    let hop = ai
        .kit
        .teleports
        .iter()
        .filter(|usable| usable.mode.time == Time::Minor && !view.turn.budget.minor_spent)
        .map(|usable| usable.reach)
        .max();
    let travel = on_foot.max(hop.unwrap_or(0)) + 2 * i64::from(ai.me.body.size.across - 1);
    for usable in ai
        .kit
        .offensive
        .iter()
        .filter(|usable| usable.cost <= ai.me.pool.left && usable.is_minor() == are_minor)
    {
        let is_near = |enemy: &&&UnitView| {
            enemy.cell_nearest(ai.me).is_some_and(|at| {
                ai.is_within(usable.reach + travel, ai.here, at) || candidate::is_walled_off(ai, at)
            })
        };
        if candidates.first().is_some_and(|first: &Candidate| {
            first.hope > first.price && first.usable.outclasses(usable)
        }) {
            continue;
        }
        let is_focused = ai.me.concentration.binding >= Focus::C2 && !usable.mode.is_attack();
        let mut near = ai.enemies.iter().filter(is_near).take(VICTIMS_TRIED).peekable();
        if near.peek().is_none()
            || is_focused
            || usage::check_means(view, ai.me, usable.means, false).is_err()
        {
            continue;
        }
        let (most, drawbacks) = (
            candidate::most_extra(ai, usable),
            uses::drawbacks(ai, usable) + upkeep::forgone(ai, &usable.mode),
        );
        for extra in [0].into_iter().chain((most > 0).then_some(most)) {
            let (first, price) =
                (candidates.len(), ai.price(usable.cost + Psi::whole(extra)) + drawbacks);
            for &victim in near.clone() {
                let candidate = Candidate {
                    usable,
                    extra,
                    victim,
                    target: victim.cell_nearest(ai.me).unwrap_or(ai.here),
                    price,
                    hope: 0,
                    plain: None,
                };
                let (hope, plain) = candidate::most_worth(ai, &candidate);
                candidates.push(Candidate { hope, plain, ..candidate });
            }
            add_bystanders(ai, usable, &mut candidates[first..]);
        }
    }
    candidates.retain_mut(|candidate| {
        candidate.hope -= candidate.price;
        candidate.hope > 0
    });
    candidates.sort_by_key(|candidate| Reverse(candidate.hope));
    candidates
}

/// An area may also catch the other enemies near each.
fn add_bystanders(ai: &Situation, usable: &Usable, candidates: &mut [Candidate]) {
    let Some(shape) = usable
        .mode
        .area
        .as_ref()
        .map(|area| area.at(usable.score))
        .filter(|_| candidates.len() > 1)
    else {
        return;
    };
    let span = (1 + i64::from(shape.is_centred())) * ai.view.map.grid.cells_in(shape.length());
    let alone: SmallVec<[(Cell, Worth); ENEMIES_MINDED]> =
        candidates.iter().map(|candidate| (candidate.target, candidate.hope.max(0))).collect();
    for candidate in candidates {
        candidate.hope = alone
            .iter()
            .filter(|&&(other, _)| ai.is_within(span, candidate.target, other))
            .map(|&(_, hope)| hope)
            .sum();
    }
}
