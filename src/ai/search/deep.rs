//! Looking ahead: each likely plan is played on by the quick AI in many imagined fights.
//!
//! The plans meet the same dice, and the worse half is dropped after each stage. The work is counted
//! and not timed, so the choice is the same on any machine.

use std::cmp::Reverse;

use rand::{Rng, RngExt};

use super::guesses;
use crate::{
    ai::{
        cache::{Cache, WalkEnd},
        estimate::{
            danger::{self, DangerMap},
            objectives,
        },
        forecast::Worth,
        movement::{
            reachable,
            resting::{self, LOWEST_WORTH},
        },
        plan::Plan,
        situation::Situation,
        tactics::{striking::strike, support::helping, turn},
    },
    content::{SideId, Time},
    grid::{Cell, Length},
    rules::{Battle, Command, Outcome, Snapshot, UnitView, View, Viewer},
};

/// The work that one decision may take.
const WORK: u64 = 700_000;

/// How many rounds an imagined fight goes on for.
const ROUNDS_AHEAD: u32 = 2;

const STRIKES_TRIED: usize = 8;

const DESTINATIONS_TRIED: usize = 5;

/// What a unit that stands is worth, besides its HP.
const PRESENCE: Worth = 1500;

const VICTORY: Worth = 2000;

/// What another plan must gain over the quick AI's in all the imagined fights, so that luck alone does not choose it.
const HEAD_START: Worth = 2000;

pub fn choose(
    view: &View,
    cache: &Cache,
    scratch: &mut Option<Battle>,
    rng: &mut impl Rng,
) -> Option<Plan> {
    let usual = turn::quick(view, cache)?;
    let me = view.unit(view.turn.decider()?);
    let ai = Situation::new(view, me, cache).filter(|ai| !ai.enemies.is_empty());
    let opening =
        ai.as_ref().and_then(|ai| Snapshot::imagined(view, |units| guesses::fill_in(ai, units)));
    let Some((ai, opening)) = ai.zip(opening) else { return Some(usual) };
    let battle = scratch.get_or_insert_with(|| Battle::from_snapshot(opening.clone()));
    battle.restart(&opening, 0);
    let plans = {
        let supposed = battle.view(Viewer::All);
        let wary = Situation::new(&supposed, supposed.unit(me.id), cache)?;
        plans(&ai, usual, &wary)
    };
    let mut plans: Vec<(Worth, Plan)> = plans.into_iter().map(|plan| (0, plan)).collect();
    plans[0].0 = HEAD_START;

    let stages = plans.len().next_power_of_two().ilog2();
    while plans.len() > 1 {
        let enough = cache.work_done() + WORK / u64::from(stages);
        while cache.work_done() < enough {
            let seed = rng.random();
            for (worth, plan) in &mut plans {
                battle.restart(&opening, seed);
                *worth += play_out(battle, cache, me.team(), plan, seed);
            }
        }
        // The sort is stable, so the quick AI's own plan wins a tie.
        plans.sort_by_key(|&(worth, _)| Reverse(worth));
        plans.truncate(plans.len().div_ceil(2));
    }
    Some(plans.pop()?.1)
}

/// The quick AI plays all that follows the plan.
fn play_out(battle: &mut Battle, cache: &Cache, side: SideId, plan: &Plan, seed: u64) -> Worth {
    let moment = |battle: &Battle| (battle.turn().round, battle.turn().place);
    let units = battle.turn().order.len();
    cache.note_work(10 * units);
    let (start, mut plan, mut planned) = (moment(battle), Some(plan), None);
    let mut now = start;
    while let Some(decider) =
        battle.deciding_side().filter(|_| now < (start.0 + ROUNDS_AHEAD, start.1))
    {
        let decide = |view: &View| {
            plan.take()
                .filter(|plan| view.check(&plan.command).is_ok())
                .cloned()
                .or_else(|| turn::quick(view, cache))
        };
        let Some(Plan { command, then }) = Plan::next(battle, decider, planned, decide) else {
            break;
        };
        let events = battle.submit_checked(decider, command);
        cache.note_work((2 + events.len()) * (units + 8) / 5);
        planned = then.filter(|_| Plan::went_to_plan(events));
        // Each turn has dice of its own, so that plans which roll more or fewer still meet the same luck.
        if moment(battle) != now {
            now = moment(battle);
            battle.reseed(seed ^ (u64::from(now.0) << 32) ^ now.1 as u64);
        }
    }
    evaluate(&battle.view(Viewer::All), side)
}

/// How well a fight is going for a side.
fn evaluate(view: &View, side: SideId) -> Worth {
    let strength = |unit: &UnitView| {
        let worth = PRESENCE
            + 100 * i64::from(unit.health.hp)
            + 20 * i64::from(unit.pool.left.halves().min(30));
        worth * if unit.side() == side { 1 } else { -1 }
    };
    let decided = match view.turn.outcome {
        Some(Outcome::Victory(winner)) if winner == side => VICTORY,
        Some(Outcome::Victory(_)) => -VICTORY,
        _ => 0,
    };
    // An objective outweighs whoever is left standing.
    decided * if view.scenario.objectives.is_empty() { 1 } else { 10 }
        + view.units.iter().filter(|unit| unit.stands()).map(strength).sum::<Worth>()
}

/// What the quick AI would do, and then what else is worth a look. `wary` fears all that is guessed of the enemy.
fn plans(ai: &Situation, usual: Plan, wary: &Situation) -> Vec<Plan> {
    let (view, mut plans) = (ai.view, vec![usual]);
    if view.turn.budget.has(Time::Action) {
        let strikes = strike::all_strikes(ai).into_iter().take(STRIKES_TRIED);
        plans.extend(strikes.map(|strike| {
            Plan::after(reachable::command_for(ai, strike.destination), Command::Use(strike.usage))
        }));
        let mut helps = Vec::new();
        helping::each_support(ai, Time::Action, &mut -300, |worth, command, _| {
            helps.push((worth, command))
        });
        helps.sort_by_key(|&(worth, _)| Reverse(worth));
        plans.extend(helps.into_iter().take(2).map(|(_, command)| command.into()));
    }
    if !view.turn.budget.begun {
        plans.extend(view.sustained_by(ai.me.id).map(|own| Command::Drop(own.id()).into()));
    }
    // Where to end the turn is left to the quick AI while there is an objective, which is beyond the horizon.
    if objectives::goal(ai).is_none() {
        let count = if view.turn.budget.action_spent {
            DESTINATIONS_TRIED
        } else {
            usize::from(strike::best_strike(ai).is_none()) * DESTINATIONS_TRIED
        };
        plans.extend(
            resting_places(wary, &danger::of_cells(wary), count)
                .map(|walk| Plan::after(walk, Command::EndTurn)),
        );
    }
    let mut distinct: Vec<Plan> = Vec::new();
    for plan in plans {
        let is_known = |known: &Plan| {
            *known == plan || (known.command == plan.command && plan.then == Some(Command::EndTurn))
        };
        if !distinct.iter().any(is_known) && view.check(&plan.command).is_ok() {
            distinct.push(plan);
        }
    }
    distinct
}

/// Staying put, and the safest cells of those that are well apart from one another.
fn resting_places(
    ai: &Situation,
    danger: &DangerMap,
    count: usize,
) -> impl Iterator<Item = Option<Command>> {
    let (walks, cost, mut taken) =
        (reachable::walks(ai, Length::ZERO), resting::resting_cost(ai, danger), vec![ai.here]);
    let others = std::iter::from_fn(move || {
        let score = |cell: Cell, beat: Worth| {
            Some(-cost(-beat, cell)?).filter(|_| taken.iter().all(|other| other.steps_to(cell) > 1))
        };
        let (_, destination) = reachable::best_walk(
            ai,
            &walks,
            reachable::nearest_first,
            |stop: &WalkEnd| -stop.move_cost,
            LOWEST_WORTH,
            score,
        )?;
        taken.push(destination.cell);
        Some(reachable::command_for(ai, destination))
    });
    [None].into_iter().chain(others).take(count)
}
