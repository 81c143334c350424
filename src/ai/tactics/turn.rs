//! One decision of the quick AI, and the order in which things are thought of.

use super::{advance, answers, candidate::Strike, obstacles, shoves, strike, support, upkeep};
use crate::{
    ai::{
        cache::{Cache, Usable},
        estimate::objectives,
        forecast::Worth,
        movement::{
            reachable::{self, HowToMove},
            resting::PROGRESS,
        },
        plan::Plan,
        situation::Situation,
    },
    content::{Focus, Psi, Time},
    rules::{Command, Concentration, Usage, View, legality},
};

fn take_turn(ai: &Situation) -> Option<Plan> {
    let budget = &ai.view.turn.budget;
    // Walking on could take it out of range of what it is working on.
    if ai.me.progress().is_some() && (budget.worked || ai.view.check(&Command::Continue).is_ok()) {
        return ai.legal(Command::Continue).map(Plan::from);
    }
    if let Some(command) = over_manifest(ai)
        .or_else(|| advance::flee(ai))
        .or_else(|| upkeep::drop_idle_power(ai))
        .or_else(|| make_room(ai))
        .or_else(|| upkeep::steer(ai))
        .or_else(|| obstacles::pick_up(ai))
        .or_else(|| advance::make_way(ai))
    {
        return Some(command.into());
    }
    if let Some(plan) = advance::is_racing(ai).then(|| advance::next_move(ai)).flatten() {
        return Some(plan);
    }
    if budget.has(Time::Action) {
        let strike = strike::best_strike(ai)
            .filter(|strike| !advance::is_a_step_back(ai, strike.destination.cell));
        let shove = shoves::best_shove(ai, strike.as_ref().map_or(0, |strike| strike.worth));
        if let Some(plan) = shove.or_else(|| Some(carry_out(ai, strike?))) {
            return Some(plan);
        }
    }
    if let Some(strike) = strike::best_minor_strike(ai)
        .filter(|strike| strike.destination.way == HowToMove::Stay && budget.action_spent)
    {
        return Some(Command::Use(strike.usage).into());
    }
    // A deep power cannot follow a walk, so it is weighed against the walk beforehand.
    let may_focus = !budget.has_moved()
        && !budget.action_spent
        && ai.kit.helpful.iter().any(|usable| usable.mode.focus >= Focus::C2);
    let support = may_focus
        .then(|| support::best_support(ai, Time::Action, ai.stride(ai.me) * PROGRESS / 3))
        .flatten();
    if let Some((_, command)) =
        support.filter(|(_, command)| support::takes_deep_focus(ai, command))
    {
        return Some(command.into());
    }
    let keeps_safe = objectives::must_keep_safe(ai);
    let holds_back = (keeps_safe
        || (budget.action_spent
            && !budget.dashed
            && (!ai.enemies.is_empty() || ai.out_of_sight().next().is_some())
            && !obstacles::is_clearing_a_prop(ai)))
        && objectives::goal(ai).is_none();
    match if holds_back { advance::take_cover(ai).map(Plan::from) } else { advance::next_move(ai) }
    {
        Some(Plan { command, then }) => Some(Plan {
            command,
            then: then.or_else(|| {
                (budget.action_spent && !has_more_to_do(ai)).then_some(Command::EndTurn)
            }),
        }),
        None => support::best_support(ai, if keeps_safe { Time::Action } else { Time::Minor }, 0)
            .map(|(_, command)| command)
            .or_else(|| upkeep::lapse_idle_power(ai))
            .or_else(|| (!budget.action_spent).then(|| advance::let_a_friend_pass(ai))?)
            .or_else(|| ai.me.arms.weapon.as_ref().and_then(|_| ai.legal(Command::Overwatch)))
            .map(Plan::from),
    }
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
    let help = support::best_support(ai, Time::Action, strike.worth);
    let is_deep = help.as_ref().is_some_and(|(_, command)| support::takes_deep_focus(ai, command));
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
    let strike =
        strike::best_minor_strike(ai).filter(|strike| strike.destination.way == HowToMove::Stay);
    let harm = strike.map(|strike| (strike.worth, Command::Use(strike.usage)));
    support::best_support(ai, Time::Minor, harm.as_ref().map_or(0, |&(worth, _)| worth)).or(harm)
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
    ai.kit.helpful.iter().any(is_quick)
        || (ai.kit.has_minor_strike && !ai.view.turn.budget.minor_spent)
}

/// Whether anything but ending the turn could be worth doing once the action is spent and the move is made.
fn has_more_to_do(ai: &Situation) -> bool {
    let view = ai.view;
    let has_errands = !view.things.is_empty()
        || !view.mechanisms.levers.is_empty()
        || view.map.doors().next().is_some();
    has_errands
        || may_boost(ai)
        || upkeep::lapse_idle_power(ai).is_some()
        || view.sustained_by(ai.me.id).any(|own| legality::can_be_steered(view, own))
        || (!ai.kit.teleports.is_empty()
            && !view.turn.budget.minor_spent
            && view.turn.budget.dashed)
}

/// Drops a boost, where a help that needs both focus slots is worth more than the boosts and a blow together.
fn make_room(ai: &Situation) -> Option<Command> {
    let (view, budget) = (ai.view, &ai.view.turn.budget);
    let is_kept_out =
        |usable: &Usable| usable.mode.focus >= Focus::C2 && usable.cost <= ai.me.pool.left;
    if ai.me.concentration.deepest != Focus::C1
        || budget.action_spent
        || budget.minor_spent
        || budget.has_moved()
        || !ai.kit.helpful.iter().any(is_kept_out)
    {
        return None;
    }
    let mut freed = view.clone();
    freed.lasting.retain(|lasting| lasting.sustained.caster != ai.me.id);
    freed.units[ai.me.id.0].concentration = Concentration::default();
    let kept: Worth =
        view.sustained_by(ai.me.id).map(|own| upkeep::keeping_worth(ai, own).max(0)).sum();
    let floor = strike::best_strike(ai).map_or(0, |strike| strike.worth) + kept;
    let (_, command) = support::best_support(
        &Situation::new(&freed, freed.unit(ai.me.id), ai.cache)?,
        Time::Action,
        floor,
    )?;
    let own = view.sustained_by(ai.me.id).find(|own| own.sustained.focus == Focus::C1)?;
    support::takes_deep_focus(ai, &command).then(|| ai.legal(Command::Drop(own.id())))?
}

/// Only where the higher limit gains more than the blood that it costs.
fn over_manifest(ai: &Situation) -> Option<Command> {
    // One more point in a power that it has already is seldom worth the blood, unless that falls on many.
    let gains = |usable: &Usable| {
        usable.mode.manifest.is_some()
            && (usable.mode.listed_points() == ai.me.powers.training.limit + 1
                || (usable.mode.area.is_some()
                    && ai
                        .enemies
                        .iter()
                        .filter(|enemy| {
                            enemy.at.is_some_and(|at| ai.is_within(usable.reach, ai.here, at))
                        })
                        .count()
                        > 2))
    };
    if !(ai.me.is_adept() && !ai.view.turn.budget.begun && ai.kit.offensive.iter().any(gains)) {
        return None;
    }
    let (command, dice) = (ai.legal(Command::OverManifest)?, ai.me.overreach_dice());
    if dice.most() * 2 >= ai.me.health.hp {
        return None;
    }
    let mut raised = ai.view.clone();
    raised.turn.to_mut().budget.over_manifested = true;
    let worth = |ai: &Situation| strike::best_strike(ai).map_or(0, |strike| strike.worth);
    let gain = worth(&Situation::new(&raised, raised.unit(ai.me.id), ai.cache)?) - worth(ai);
    (gain > i64::from(dice.least() + dice.most()) * 60).then_some(command)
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
