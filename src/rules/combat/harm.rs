//! Whom a command would harm, and the states of mind that forbid it.
//!
//! Harm is damage, a hostile condition, a forced move, a fall or a hazard. It is judged before any die is rolled, as if all went the actor's way.

use bevy::ecs::prelude::*;

use super::{aiming::Aim, pending_harm};
use crate::{
    content::{Condition, Effect, Focus, Gift, Order, UnitId, does_harm},
    grid::Cell,
    rules::{
        command::{Command, Means},
        movement::{
            knockback::{self, Knockback},
            pace, shoving,
            space::Placed,
            teleports,
        },
        powers::{usage, zones},
        refusal::{self, Refusal},
        state::{Attached, KeptBy, LastingView},
        steps::referee::StepInput,
        view::{fight::View, unit::UnitView},
    },
};

pub(crate) const WILL_NOT: Refusal = Refusal::Hindered("even dominated, it will not harm itself");

/// Those whom `command` could harm, some perhaps twice. `aim` is what its check gave.
pub fn victims(view: &View, actor: &UnitView, command: &Command, aim: Option<&Aim>) -> Vec<UnitId> {
    let mut victims = aim.map(|aim| of_aim(view, actor, aim)).unwrap_or_default();
    let mut own = |is_harmed: bool| victims.extend(is_harmed.then_some(actor.id));
    own(pending_harm::grows(view, actor, &afterwards(view, actor, command, aim)));
    match *command {
        Command::Move(ref path) => own(actor
            .at
            .iter()
            .chain(path)
            .zip(path)
            .any(|(&from, &to)| zones::meets_hazard(view, actor, Some(from), to))),
        Command::Climb(yards) => {
            let risen = actor.at_height(actor.height + yards);
            own(actor.at.is_some_and(|at| zones::meets_hazard(view, &risen, None, at)));
        }
        Command::OverManifest => own(true),
        Command::Door(door) => own(pending_harm::lets_in(view, actor, &[door])),
        Command::Lever(lever) => own(view
            .mechanisms
            .levers
            .get(lever)
            .is_some_and(|lever| pending_harm::lets_in(view, actor, &lever.doors))),
        Command::Shove(cell) => {
            if let Ok(knockback) = shoving::check_shove(view, cell) {
                victims.extend(of_knockback(view, knockback));
            }
        }
        Command::Drop(effect) | Command::Lapse { effect, lapsing: true } => {
            victims
                .extend(view.effect(effect).into_iter().flat_map(|power| of_ending(view, power)));
        }
        Command::Use(ref usage) | Command::React(_, ref usage) => {
            let replaces = view
                .mode(actor.id, usage.means)
                .is_some_and(|(mode, _)| mode.needs_concentration());
            let replaced = view
                .sustained_by(actor.id)
                .filter(|own| replaces && own.sustained.kept_by == KeptBy::Concentration);
            victims.extend(replaced.flat_map(|power| of_ending(view, power)));
        }
        Command::Dissipate { at, power, .. } => {
            let undone = view.lasting.iter().filter(|lasting| lasting.sustained.power == power);
            victims.extend(
                undone
                    .flat_map(|power| of_ending(view, power))
                    .filter(|&unit| view.unit(unit).fills(at)),
            );
        }
        Command::Steer(..)
        | Command::Continue
        | Command::Dash
        | Command::Overwatch
        | Command::Lapse { .. }
        | Command::Take(_)
        | Command::Bind(_)
        | Command::EndTurn
        | Command::Counter(..)
        | Command::Pass(_)
        | Command::Edit(_) => {}
    }
    // Whoever is harmed may let go of those that it holds up.
    let others = victims.iter().filter(|&&unit| unit != actor.id);
    let dropped: Vec<UnitId> = others
        .flat_map(|&unit| view.sustained_by(unit))
        .filter(|power| pending_harm::lifts(power))
        .flat_map(|power| of_ending(view, power))
        .collect();
    victims.extend(dropped);
    victims
}

/// The actor, where a command leaves it and with the psi that it then has.
fn afterwards<'a>(
    view: &View,
    actor: &UnitView<'a>,
    command: &Command,
    aim: Option<&Aim>,
) -> UnitView<'a> {
    let mut after = actor.clone();
    let mut arrivals = aim.into_iter().flat_map(|aim| arrivals(view, actor, aim));
    after.at = arrivals.find(|&(unit, _)| unit == actor.id).map(|(_, cell)| cell).or(actor.at);
    match command {
        Command::Move(path) => after.at = path.last().copied().or(actor.at),
        Command::Climb(yards) => after.height += yards,
        Command::Use(used) | Command::React(_, used) => {
            after.pool.left = actor.pool.left - usage::cost(view, actor, used)
        }
        _ => {}
    }
    after
}

fn of_aim(view: &View, actor: &UnitView, aim: &Aim) -> Vec<UnitId> {
    let lingers = |effect: &Effect| matches!(effect, Effect::Attach { after, .. } if does_harm(view.library(), after));
    let caught = || aim.caught.iter().map(|caught| caught.unit);
    let mut victims: Vec<UnitId> = caught()
        .filter(|_| {
            does_harm(view.library(), &aim.effects)
                || Effect::find(&aim.effects, &lingers).is_some()
        })
        .collect();
    if let Some(distance) = knockback::farthest_push(aim) {
        let pushes: Vec<_> = caught().map(|unit| (unit, distance)).collect();
        victims.extend(
            knockback::in_order(view, aim, &pushes)
                .into_iter()
                .flat_map(|knockback| of_knockback(view, knockback)),
        );
    }
    if let Some(body) = aim.load().and_then(|load| Placed::of(view, load)) {
        victims.extend(body.load.unit());
        victims.extend(aim.haul.iter().filter(|_| body.is_bulky(view)).flat_map(|haul| haul.hit()));
    }
    victims.extend(aim.companions.iter().filter(|&&unit| !view.unit(unit).is_willing_for(actor)));
    // Leaving the map puts a unit out of the fight, which a puppet would not choose.
    let leaves = aim.target == Some(actor.id)
        && Effect::find(&aim.effects, &|effect| matches!(effect, Effect::Ferry { .. })).is_some();
    victims.extend((leaves && actor.is(Condition::DOMINATED)).then_some(actor.id));
    let burnt = arrivals(view, actor, aim)
        .into_iter()
        .filter(|&(unit, cell)| zones::meets_hazard(view, view.unit(unit), None, cell));
    victims.extend(burnt.map(|(unit, _)| unit));
    victims
}

/// Who is teleported, and where to.
fn arrivals(view: &View, actor: &UnitView, aim: &Aim) -> Vec<(UnitId, Cell)> {
    let goal = aim.at.point().cell();
    let arrivals = |effect: &Effect| match effect {
        Effect::Teleport => vec![(actor.id, goal)],
        Effect::Ferry { .. } => {
            let others = teleports::landing_cells(view, actor, aim, &aim.companions).into_iter();
            others
                .filter_map(|(load, cell)| Some((load.unit()?, cell)))
                .chain([(actor.id, goal)])
                .collect()
        }
        Effect::Swap => aim
            .target
            .and_then(|other| Some(vec![(actor.id, view.unit(other).at?), (other, actor.at?)]))
            .unwrap_or_default(),
        _ => Vec::new(),
    };
    Effect::flatten(&aim.effects).into_iter().flat_map(arrivals).collect()
}

/// The unit that is pushed, and all in its way as far as a wall, since those in front may be pushed aside first.
fn of_knockback(view: &View, knockback: Knockback) -> Vec<UnitId> {
    let mut victims = Vec::from_iter(knockback.load.unit());
    let Some(mut body) = Placed::of(view, knockback.load) else { return victims };
    for _ in 0..knockback.steps {
        let next = body.place.first.step(knockback.direction);
        if body.solid_met(view, next).is_some() {
            break;
        }
        body = body.at(next);
        victims.extend(
            body.units_over(view).filter(|unit| body.is_level_with(unit)).map(|unit| unit.id),
        );
    }
    victims
}

/// Those who would fall badly without a power, or on whom it leaves something hostile.
fn of_ending(view: &View, power: &LastingView) -> Vec<UnitId> {
    let lingers = power.attached.is_some_and(|on| does_harm(view.library(), &on.after));
    power
        .subjects()
        .filter(|&unit| {
            lingers
                || (pending_harm::lifts(power)
                    && pending_harm::would_fall_badly(view, view.unit(unit)))
        })
        .collect()
}

/// Refuses the harm that domination, an order to hold fire or a deep focus forbids.
pub(crate) fn check(
    view: &View,
    actor: &UnitView,
    command: &Command,
    aim: Option<&Aim>,
) -> Result<(), Refusal> {
    let (is_dominated, holds_fire) =
        (actor.is(Condition::DOMINATED), matches!(actor.order(), Some((Order::HoldFire, _))));
    let focus = if is_free_of_focus(view, actor, command) {
        Focus::C0
    } else {
        actor.concentration.binding
    };
    // A focus that was dropped this turn still stops what is done by hand.
    let by_hand = matches!(command, Command::Shove(_))
        || matches!(command, Command::Use(usage) if matches!(usage.means, Means::Item(_)));
    let focus = if by_hand { pace::binding_focus(view, actor) } else { focus };
    if !is_dominated && !holds_fire && focus < Focus::C2 {
        return Ok(());
    }
    let victims = victims(view, actor, command, aim);
    refusal::require(!is_dominated || !victims.contains(&actor.id), WILL_NOT)?;
    // An area may hold someone unseen, and a refusal must not tell.
    let is_aggressive = aim.is_some_and(|aim| {
        does_harm(view.library(), &aim.effects)
            && aim.load().is_none()
            && (aim.area.is_some() || aim.target != Some(actor.id))
    });
    if is_aggressive
        || *command == Command::Overwatch
        || victims.iter().any(|&unit| unit != actor.id)
    {
        refusal::require(!holds_fire, Refusal::Condition(Condition::SUGGESTED))?;
        refusal::require(focus < Focus::C2, Refusal::Focused(focus))?;
    }
    Ok(())
}

/// A focus does not stop its own power from being steered or let go of.
fn is_free_of_focus(view: &View, actor: &UnitView, command: &Command) -> bool {
    let keeps_fighting = || actor.traits.has(&Gift::KeepsFighting);
    match command {
        Command::Steer(effect, _) => {
            view.effect(*effect).is_some_and(|power| power.sustained.focus >= Focus::C2)
        }
        Command::Drop(_) | Command::Lapse { .. } => true,
        Command::Use(usage) | Command::React(_, usage) => {
            matches!(usage.means, Means::Weapon | Means::Fists) && keeps_fighting()
        }
        Command::Overwatch => keeps_fighting(),
        _ => false,
    }
}

/// Whether a command makes a dominated unit harm an ally.
pub(crate) fn is_outrage(
    view: &View,
    actor: &UnitView,
    command: &Command,
    aim: Option<&Aim>,
) -> bool {
    let is_ally = |&unit: &UnitId| unit != actor.id && view.unit(unit).side() == actor.side();
    actor.is(Condition::DOMINATED) && victims(view, actor, command, aim).iter().any(is_ally)
}

pub(crate) fn outrage(StepInput(unit, _): StepInput<UnitId>, mut powers: Query<&mut Attached>) {
    for mut attached in &mut powers {
        attached.outraged |=
            attached.conditions.contains(&Condition::DOMINATED) && attached.bearers.contains(&unit);
    }
}
