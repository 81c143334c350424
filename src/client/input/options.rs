//! The buttons over the power bar: the choices of the power in hand, or the actions that are in reach.

use bevy::math::Vec2;

use super::{
    reaction_settings::ReactionSetting,
    selection::Selection,
    tool::{Tool, modes_of, shovable},
};
use crate::{
    art::{centre, middle_of, position},
    client::keys::Action,
    content::{AreaSpec, Condition, Effect, Location},
    grid::{Cell, Length},
    preview::item_choices,
    rules::{
        Command, Means, ThingId, UnitId, Usage, View, counters, legality, senses, teleports, usage,
    },
};

pub enum ButtonEffect {
    Command(Command),
    Tool(Tool),
    Reactions(ReactionSetting),
}

pub struct OptionButton {
    pub label: String,
    pub action: Action,
    pub tip: &'static str,
    pub effect: ButtonEffect,
}

pub fn choices(view: &View, unit: UnitId, selection: &Selection) -> Vec<OptionButton> {
    let reacts =
        |means: Means| view.mode(unit, means).is_some_and(|(mode, _)| mode.reaction.is_some());
    let (actor, setting) = (view.unit(unit), selection.reaction_setting(unit));
    let may_be_asked = actor.is_adept() || actor.is_on_overwatch || view.means_of(unit).any(reacts);
    let tip = "Ask stops the fight for each of this unit's reactions. Always takes the best one, or the first shot on overwatch, and asks only where to teleport. Never lets every chance go by.";
    let reaction_setting =
        (may_be_asked || setting != ReactionSetting::Ask).then(|| OptionButton {
            label: format!("Reactions: {setting:?}"),
            action: Action::Reactions,
            tip,
            effect: ButtonEffect::Reactions(setting.next()),
        });
    match &selection.tool {
        Tool::Aim(usage) => settings(view, unit, usage),
        &Tool::Dissipate(place) => Vec::from_iter(
            selection.cell().filter(|&cell| counters::active_effects(view, cell).len() > 1).map(
                |_| OptionButton {
                    label: "Another effect here".into(),
                    action: Action::Extra,
                    tip: "More than one power has left something in this cell.",
                    effect: ButtonEffect::Tool(Tool::Dissipate(place + 1)),
                },
            ),
        ),
        _ if view.turn.offer.is_some() => Vec::from_iter(reaction_setting),
        _ => plain_actions(view, unit)
            .chain(actions_in_reach(view, unit, selection.cursor))
            .chain(adept_actions(view, unit))
            .chain(reaction_setting)
            .collect(),
    }
}

fn adept_actions(view: &View, unit: UnitId) -> impl Iterator<Item = OptionButton> {
    let actor = view.unit(unit);
    let tip = "Take this much psychic damage now, for 1 more limit this turn. It must come first, and costs 1d8 more each time.";
    let over = view.check(&Command::OverManifest).is_ok().then(|| OptionButton {
        label: format!("Over-manifest for {} HP", actor.over_manifest_dice()),
        action: Action::OverManifest,
        tip,
        effect: ButtonEffect::Command(Command::OverManifest),
    });
    let go_on = actor.progress().filter(|_| !view.turn.budget.worked).map(|progress| OptionButton {
        label: format!("Continue {}", view.library().power(progress.power).name),
        action: Action::Continue,
        tip: "Takes the action. If the turn ends without it, the power is broken off, at no cost.",
        effect: ButtonEffect::Command(Command::Continue),
    });
    let tip = "Point at what a power has left nearby, to try to end it. Takes the action, and as many points as made it.";
    let dissipate = (actor.is_adept() && !view.turn.budget.action_spent).then(|| OptionButton {
        label: "Dissipate".into(),
        action: Action::Dissipate,
        tip,
        effect: ButtonEffect::Tool(Tool::Dissipate(0)),
    });
    [go_on, over, dissipate].into_iter().flatten()
}

/// The one after `now`, going round. With fewer than two there is no choice.
fn next_of<T: PartialEq + Clone>(all: &[T], now: &T) -> Option<T> {
    let place = all.iter().position(|other| other == now).unwrap_or(0);
    (all.len() > 1).then(|| all[(place + 1) % all.len()].clone())
}

/// A use of `means` with every setting at its first choice.
pub fn fresh_usage(view: &View, unit: UnitId, means: Means) -> Usage {
    Usage {
        item: item_choices(view, unit, means).first().copied().flatten(),
        ..Usage::new(means, None)
    }
}

fn settings(view: &View, unit: UnitId, usage: &Usage) -> Vec<OptionButton> {
    let Some((mode, score)) = view.mode(unit, usage.means) else { return Vec::new() };
    let actor = view.unit(unit);
    let choice = |label: String, action, tip, next: Option<Usage>| {
        next.map(|next| OptionButton {
            label,
            action,
            tip,
            effect: ButtonEffect::Tool(Tool::Aim(next)),
        })
    };
    let same = || usage.clone();
    let extras: Vec<u32> = (0..=usage::most_extra(view, actor, usage.means)).collect();
    let shots: Vec<_> = [None]
        .into_iter()
        .chain(mode.called.into_iter().flat_map(|_| Location::ALL).rev().map(Some))
        .collect();
    let item = usage.item.map_or("a pebble", |item| &view.thing(item).name);
    let radius = Effect::find(&mode.effects, &|effect| matches!(effect, Effect::Ferry { .. }))
        .and_then(|ferry| {
            if let Effect::Ferry { radius, .. } = ferry { Some(*radius.at(score)) } else { None }
        });
    let near = |radius| {
        view.units
            .iter()
            .filter(move |other| teleports::can_ferry(view, actor, other, radius))
            .map(|other| other.id)
    };
    let parties: Vec<Option<Vec<UnitId>>> = radius.map_or(Vec::new(), |radius| {
        let singles =
            near(radius).map(|other| Some(vec![other])).filter(|_| near(radius).count() > 1);
        [None, Some(Vec::new())]
            .into_iter()
            .chain(near(radius).next().map(|_| Some(near(radius).collect())))
            .chain(singles)
            .collect()
    });
    let may_catch_itself = mode.manifest.is_some()
        && mode
            .area
            .as_ref()
            .is_some_and(|area| matches!(area, AreaSpec::Burst(_) | AreaSpec::Dome(_)));
    let party = match usage.with.as_deref() {
        None => "friends near",
        Some([]) => "nobody",
        Some([one]) => view.name_of(*one),
        Some(_) => "everyone near",
    };
    let cargoes = radius.map_or(Vec::new(), |radius| cargoes(view, unit, radius));
    let cargo = match usage.props[..] {
        [] => "no props".into(),
        [one] => format!(
            "{} at {}",
            view.thing(one).name,
            view.thing(one).at().map(|at| at.to_string()).unwrap_or_default()
        ),
        _ => "all props near".into(),
    };
    let modes = if view.turn.offer.is_some() { Vec::new() } else { modes_of(view, usage.means) };
    [
        choice(
            format!("Mode: {}", mode.title()),
            Action::Mode,
            "Another way to use this power.",
            next_of(&modes, &usage.means).map(|means| fresh_usage(view, unit, means)),
        ),
        choice(
            format!("Extra psi: {} ({} in all)", usage.extra, usage::cost(view, actor, usage)),
            Action::Extra,
            "Each extra point makes it stronger.",
            next_of(&extras, &usage.extra).map(|extra| Usage { extra, ..same() }),
        ),
        choice(
            format!(
                "Aim for: {}",
                usage.called.map_or("anywhere".into(), |location| location.to_string())
            ),
            Action::Called,
            "A called shot. The head doubles the damage, and a limb halves it.",
            next_of(&shots, &usage.called).map(|called| Usage { called, ..same() }),
        ),
        choice(
            format!("With: {item}"),
            Action::Item,
            "Which thing it is used on.",
            next_of(&item_choices(view, unit, usage.means), &usage.item)
                .map(|item| Usage { item, ..same() }),
        ),
        choice(
            format!("Spare yourself: {}", if usage.with.is_some() { "no" } else { "yes" }),
            Action::Party,
            "Your own area does nothing to you, unless you choose.",
            may_catch_itself
                .then(|| Usage { with: usage.with.is_none().then(|| vec![unit]), ..same() }),
        ),
        choice(
            format!("Bring: {party}"),
            Action::Party,
            "Who comes along.",
            next_of(&parties, &usage.with).map(|with| Usage { with, ..same() }),
        ),
        choice(
            format!("Take: {cargo}"),
            Action::Item,
            "Which props come along. They count towards the weight.",
            next_of(&cargoes, &usage.props).map(|props| Usage { props, ..same() }),
        ),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// The props that a teleport could take: none, each that is near, or all of those.
fn cargoes(view: &View, unit: UnitId, radius: Length) -> Vec<Vec<ThingId>> {
    let is_near = |cell: Cell| senses::mind_reaches(view, view.unit(unit), cell, 0, radius);
    let near: Vec<ThingId> = (0..view.things.len())
        .map(ThingId)
        .filter(|&prop| view.thing(prop).filled().is_some_and(|place| place.cells().any(is_near)))
        .collect();
    let singles = near.iter().map(|&prop| vec![prop]);
    [Vec::new()].into_iter().chain(singles).chain((near.len() > 1).then(|| near.clone())).collect()
}

/// The uses of the action that need no power.
fn plain_actions(view: &View, unit: UnitId) -> impl Iterator<Item = OptionButton> {
    let button = |label: &str, action, tip, effect| OptionButton {
        label: label.into(),
        action,
        tip,
        effect,
    };
    let dash = button(
        "Dash",
        Action::Dash,
        "Spend the action to get a second move.",
        ButtonEffect::Command(Command::Dash),
    );
    let shove = (shovable(view, unit).next().is_some() && !view.turn.budget.action_spent).then(|| {
        let tip = "Spend the action to push a neighbour one cell: a unit no larger than you, by a contest of STR, or a prop of up to 50 lb for each point of STR.";
        button("Shove", Action::Shove, tip, ButtonEffect::Tool(Tool::Shove))
    });
    let overwatch = view.unit(unit).arms.weapon.is_some().then(|| {
        let tip = "Spend the action to be offered one weapon attack, as a reaction, when an enemy walks in sight and range before your next turn.";
        button("Overwatch", Action::Overwatch, tip, ButtonEffect::Command(Command::Overwatch))
    });
    [Some(dash), shove, overwatch].into_iter().flatten()
}

/// Where several are in reach, the one nearest the cursor is meant.
fn actions_in_reach(view: &View, unit: UnitId, cursor: Option<Vec2>) -> Vec<OptionButton> {
    let actor = view.unit(unit);
    let Some(own) = actor.footprint() else { return Vec::new() };
    let near = cursor.unwrap_or(middle_of(own));
    let nearest = |places: Vec<(Vec2, String, Command)>| {
        places
            .into_iter()
            .min_by(|a, b| a.0.distance(near).total_cmp(&b.0.distance(near)))
            .map(|(_, label, command)| (label, command))
    };
    let beside = |cell: &Cell| own.touches((*cell).into());
    let doors = own.cells().flat_map(|cell| view.map.doors_beside(cell)).map(|door| {
        let label = if view.map.is_open(door) == Some(true) { "Close door" } else { "Open door" };
        (position(view.map.door_middle(door)), label.into(), Command::Door(door))
    });
    let levers = view.mechanisms.levers.iter().enumerate().filter(|(_, lever)| beside(&lever.at));
    let levers =
        levers.map(|(index, lever)| (centre(lever.at), "Pull lever".into(), Command::Lever(index)));
    let items = (0..view.things.len()).map(ThingId).filter(|&id| !view.thing(id).bulky);
    let items = items.filter_map(|id| {
        Some((
            centre(view.thing(id).at().filter(beside)?),
            format!("Take {}", view.thing(id).name),
            Command::Take(id),
        ))
    });
    let patients =
        view.units.iter().filter(|other| other.is(Condition::BLEEDING) && !other.opposes(actor));
    let patients = patients.filter_map(|other| {
        Some((
            middle_of(other.filled().filter(|&body| own.touches(body))?),
            format!("Bind {}", other.name()),
            Command::Bind(other.id),
        ))
    });
    let climb = |label: &str, yards: i32| {
        actor.traits.can_float().then(|| (label.into(), Command::Climb(yards)))
    };
    let commands = [
        (nearest(doors.chain(levers).collect()), Action::Work, "Takes the minor action."),
        (nearest(items.collect()), Action::Take, "Takes the minor action."),
        (nearest(patients.collect()), Action::Bind, "Stops the bleeding. Takes the action."),
        (climb("Climb", 1), Action::Climb(1), "Spends movement."),
        (climb("Descend", -1), Action::Climb(-1), "Spends movement."),
    ];
    let commands = commands.into_iter().filter_map(|(deed, action, tip)| {
        deed.map(|(label, command)| OptionButton {
            label,
            action,
            tip,
            effect: ButtonEffect::Command(command),
        })
    });
    let steer = view
        .sustained_by(unit)
        .filter(|lasting| {
            legality::can_be_steered(view, lasting)
                && lasting.carrying.is_none_or(|carrying| !carrying.has_struck)
        })
        .last()
        .map(|lasting| OptionButton {
            label: format!("Steer {}", view.library().power(lasting.sustained.power).name),
            action: Action::Steer,
            tip: "Move what this power holds, or use it again.",
            effect: ButtonEffect::Tool(Tool::Steer(lasting.id())),
        });
    commands.chain(steer).collect()
}
