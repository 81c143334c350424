//! What the game does for the player without being asked again: the attack after a walk, keys that came early, and ending a spent turn.

use bevy::prelude::*;

use super::{
    Fight,
    commands::{command_unit, give},
};
use crate::{
    client::{
        input::{
            PlayerInput,
            options::{ButtonEffect, choices},
            selection::Selection,
        },
        preferences::Preferences,
    },
    rules::{Command, UnitId, View, usage},
};

pub(super) fn attack_after_walking(mut fight: ResMut<Fight>, preferences: Res<Preferences>) {
    let Some(unit) = fight.in_hand() else { return };
    let Some(plan) = fight.selection.plan.take() else { return };
    // A walk that was cut short has shown something new, which the player should weigh.
    if fight.view().unit(unit).at == plan.walk.last().copied() && fight.view().turn.offer.is_none()
    {
        fight.selection.complaint =
            give(&mut fight, &preferences.bindings, Command::Use(plan.attack)).err();
    }
}

pub(super) fn press_early_keys(mut fight: ResMut<Fight>, preferences: Res<Preferences>) {
    let Some(unit) = fight.in_hand() else { return };
    if fight.view().turn.offer.is_some() {
        // They were not meant as an answer to this.
        fight.selection.early_keys.clear();
    } else if let Some(action) = fight.selection.early_keys.pop_front() {
        fight.selection.complaint =
            command_unit(&mut fight, &preferences.bindings, unit, PlayerInput::Key(action)).err();
    }
}

pub(super) fn end_spent_turns(mut fight: ResMut<Fight>, preferences: Res<Preferences>) {
    let is_wanted = preferences.ends_turns && !fight.is_guided() && !fight.has_gm();
    if is_wanted
        && fight
            .in_hand()
            .is_some_and(|unit| has_nothing_left(&fight.view(), unit, &fight.selection))
    {
        let viewer = fight.viewer;
        if fight.session.give(viewer, Command::EndTurn, false).is_ok() {
            fight.selection.early_keys.clear();
            fight.show_changes();
            fight.selection.follows_spent_turn = true;
        }
    }
}

/// Letting go of a power before it is paid for again counts as something to do.
fn has_nothing_left(view: &View, unit: UnitId, selection: &Selection) -> bool {
    let is_open = |effect: &ButtonEffect| match effect {
        ButtonEffect::Command(command) => view.check(command).is_ok(),
        ButtonEffect::Tool(_) => true,
        ButtonEffect::Reactions(_) => false,
    };
    view.turn.offer.is_none()
        && view.turn.budget.action_spent
        && selection.is_prepared()
        && selection.reach.len() <= 1
        && !view
            .means_of(unit)
            .any(|means| usage::check_means(view, view.unit(unit), means, false).is_ok())
        && !choices(view, unit, selection).iter().any(|choice| is_open(&choice.effect))
        && view.sustained_by(unit).all(|own| own.upkeep.is_none() || own.sustained.lapsing)
}
