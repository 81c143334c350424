//! One decision of the quick AI, and the order in which things are thought of.

use super::{
    moving::{advance, making_way, obstacles, shelter},
    striking::{candidate::Strike, shoves, strike},
    support::{answers, helping, preparations, upkeep},
};
use crate::{
    ai::{
        cache::{Cache, Usable},
        estimate::objectives,
        forecast::Worth,
        movement::{
            goals,
            reachable::{self, HowToMove},
            resting::PROGRESS,
        },
        plan::Plan,
        situation::Situation,
    },
    content::{Focus, Psi, Time},
    rules::{Command, Usage, View, legality},
};

/// `None` ends the turn.
fn take_turn(ai: &Situation) -> Option<Plan> {
    // Walking on could take it out of range of what it is working on.
    if ai.me.progress().is_some()
        && (ai.view.turn.budget.worked || ai.view.check(&Command::Continue).is_ok())
    {
        return ai.legal(Command::Continue).map(Plan::from);
    }
    shelter::flee(ai)
        .or_else(|| prepare(ai).map(Plan::from))
        .or_else(|| advance::race(ai))
        .or_else(|| fight(ai))
        .or_else(|| focus_deeply(ai).map(Plan::from))
        .or_else(|| go_on(ai))
        .or_else(|| finish(ai).map(Plan::from))
}

fn prepare(ai: &Situation) -> Option<Command> {
    preparations::over_manifest(ai)
        .or_else(|| upkeep::drop_idle_power(ai))
        .or_else(|| preparations::make_room(ai))
        .or_else(|| upkeep::steer(ai))
        .or_else(|| obstacles::pick_up(ai))
        .or_else(|| making_way::make_way(ai))
}

fn fight(ai: &Situation) -> Option<Plan> {
    if !ai.view.turn.budget.has(Time::Action) {
        return minor_strike(ai).map(|(_, command)| command.into());
    }
    let strike = strike::best_strike(ai)
        .filter(|strike| !advance::is_a_step_back(ai, strike.destination.cell));
    shoves::best_shove(ai, strike.as_ref().map_or(0, |strike| strike.worth))
        .or_else(|| Some(carry_out(ai, strike?)))
}

/// A deep power cannot follow a walk, so it is weighed against the walk beforehand.
fn focus_deeply(ai: &Situation) -> Option<Command> {
    let budget = &ai.view.turn.budget;
    if budget.has_moved()
        || budget.action_spent
        || ai.kit.helpful.iter().all(|usable| usable.mode.focus < Focus::C2)
    {
        return None;
    }
    let (_, command) = helping::best_support(ai, Time::Action, ai.stride(ai.me) * PROGRESS / 3)?;
    helping::takes_deep_focus(ai, &command).then_some(command)
}

/// Towards its goal, or into cover.
fn go_on(ai: &Situation) -> Option<Plan> {
    let plan =
        if holds_back(ai) { shelter::take_cover(ai)?.into() } else { advance::next_move(ai)? };
    let is_last = ai.view.turn.budget.action_spent && !has_more_to_do(ai);
    Some(Plan { then: plan.then.or(is_last.then_some(Command::EndTurn)), ..plan })
}

fn holds_back(ai: &Situation) -> bool {
    let (budget, sees_enemy) = (&ai.view.turn.budget, !ai.enemies.is_empty());
    let has_fought = budget.action_spent
        && !budget.dashed
        && ai.is_in_contact()
        && !obstacles::is_clearing_a_prop(ai);
    (has_fought || objectives::must_keep_safe(ai))
        && objectives::goal(ai).is_none()
        && (sees_enemy || goals::ahead_of_a_friend(ai).is_none())
}

/// With what is left of a turn in which there is nowhere more to go.
fn finish(ai: &Situation) -> Option<Command> {
    let time = if objectives::must_keep_safe(ai) { Time::Action } else { Time::Minor };
    let help = helping::best_support(ai, time, 0).map(|(_, command)| command);
    help.or_else(|| upkeep::lapse_idle_power(ai))
        .or_else(|| {
            (!ai.view.turn.budget.action_spent).then(|| making_way::let_a_friend_pass(ai))?
        })
        .or_else(|| ai.me.arms.weapon.as_ref().and_then(|_| ai.legal(Command::Overwatch)))
}

/// From where it stands.
fn minor_strike(ai: &Situation) -> Option<(Worth, Command)> {
    let strike =
        strike::best_minor_strike(ai).filter(|strike| strike.destination.way == HowToMove::Stay)?;
    Some((strike.worth, Command::Use(strike.usage)))
}

/// A strike, unless some help is worth more or should come first.
fn carry_out(ai: &Situation, strike: Strike) -> Plan {
    // A boost comes just before the blow, when the walk to it is done.
    let boost =
        (strike.destination.way == HowToMove::Stay).then(|| best_minor_action(ai)).flatten();
    // What it rules out gives way to a weapon or a praxis.
    let boost = boost.filter(|(worth, boost)| {
        *worth + fallback_worth(ai) > strike.worth || !rules_out(ai, boost, &strike.usage)
    });
    // A boost would leave no room for a deep focus, which has been weighed against it.
    let help = helping::best_support(ai, Time::Action, strike.worth);
    let is_deep = help.as_ref().is_some_and(|(_, command)| helping::takes_deep_focus(ai, command));
    if let Some((_, command)) = boost.filter(|_| !is_deep).or(help) {
        return command.into();
    }
    match reachable::command_for(ai, strike.destination) {
        Some(command) if may_boost(ai) => command.into(),
        first => Plan::after(first, Command::Use(strike.usage)),
    }
}

/// The better of a help and a harm from where it stands.
fn best_minor_action(ai: &Situation) -> Option<(Worth, Command)> {
    let harm = minor_strike(ai);
    helping::best_support(ai, Time::Minor, harm.as_ref().map_or(0, |&(worth, _)| worth)).or(harm)
}

fn fallback_worth(ai: &Situation) -> Worth {
    ai.kit.firepower(Psi::ZERO).per_turn * 60 / 100
}

fn may_boost(ai: &Situation) -> bool {
    let is_quick = |usable: &Usable| {
        usable.cost <= ai.me.pool.left
            && match usable.mode.time_on(true) {
                Time::Free => true,
                Time::Minor => !ai.view.turn.budget.minor_spent,
                _ => false,
            }
    };
    ai.kit.helpful.iter().any(is_quick) || strike::can_strike_in_a_minor_action(ai)
}

/// Whether anything but ending the turn could be worth doing once the action is spent and the move is made.
fn has_more_to_do(ai: &Situation) -> bool {
    let view = ai.view;
    let has_objects = !view.things.is_empty()
        || !view.mechanisms.levers.is_empty()
        || view.map.doors().next().is_some();
    has_objects
        || may_boost(ai)
        || upkeep::lapse_idle_power(ai).is_some()
        || view.sustained_by(ai.me.id).any(|own| legality::can_be_steered(view, own))
        || (!ai.kit.teleports.is_empty()
            && !view.turn.budget.minor_spent
            && view.turn.budget.dashed)
}

/// Whether a minor-action power would leave no room in the turn for `strike`.
fn rules_out(ai: &Situation, boost: &Command, strike: &Usage) -> bool {
    let manifest =
        |usage: &Usage| ai.view.mode(ai.me.id, usage.means).and_then(|(mode, _)| mode.manifest);
    matches!(boost, Command::Use(boost) if manifest(boost).is_some())
        && manifest(strike).is_some_and(|manifest| !manifest.praxis)
}

pub(crate) fn quick(view: &View, cache: &Cache) -> Option<Plan> {
    let me = view.turn.decider().filter(|&unit| view.commands(unit))?;
    let ai = Situation::new(view, view.unit(me), cache);
    Some(match view.turn.offer {
        Some(offer) => ai
            .as_ref()
            .and_then(|ai| answers::best_answer(ai, offer))
            .filter(|&(worth, _)| worth > 0)
            .map_or(Command::Pass(me), |(_, command)| command)
            .into(),
        None => ai.as_ref().and_then(take_turn).unwrap_or(Command::EndTurn.into()),
    })
}
