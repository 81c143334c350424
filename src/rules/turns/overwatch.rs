//! Holding a weapon attack ready, for a hostile unit that walks by.

use bevy::ecs::prelude::*;

use crate::{
    content::{Ability, Time, UnitId},
    rules::{
        combat::harm,
        command::{Command, Means, Target, Usage},
        events::event::Event,
        legality,
        movement::space::Placed,
        perception::senses,
        powers::{casting::Casts, usage},
        refusal::{self, Refusal},
        state::{EntityIndex, Offer, Readiness},
        steps::{referee::StepInput, table::Step},
        view::fight::View,
    },
};

pub(crate) fn check_overwatch(view: &View) -> Result<(), Refusal> {
    let unit = legality::check_time(view, Time::Action)?;
    usage::check_means(view, unit, Means::Weapon, false)?;
    unit.require(Ability::Reactions)?;
    refusal::require(unit.has_reaction, Refusal::Hindered("its reaction is spent"))
}

pub(crate) fn keep_watch(
    StepInput(unit, referee): StepInput<UnitId>,
    entities: Res<EntityIndex>,
    mut units: Query<&mut Readiness>,
) {
    if let Ok(mut readiness) = units.get_mut(entities[unit]) {
        readiness.overwatch = true;
        referee.log(Event::KeepsWatch { unit });
    }
}

/// The attack that overwatch offers.
pub fn shot_at(walker: UnitId) -> Usage {
    Usage::new(Means::Weapon, Some(Target::Unit(walker)))
}

/// A unit that passes is offered the attack again at the next step.
pub(crate) fn offer_shot(
    StepInput((id, walker), referee): StepInput<(UnitId, UnitId)>,
    view: &View,
    _: &mut Casts,
) {
    let (unit, target, shot) = (view.unit(id), view.unit(walker), shot_at(walker));
    let is_exposed = Placed::unit(target).is_some_and(|body| body.is_alone(view))
        && senses::sees_unit(view, unit, target);
    let can_fire = || {
        usage::check_use(view, unit, &shot, true).is_ok_and(|aim| {
            harm::check(view, unit, &Command::React(id, shot.clone()), Some(&aim)).is_ok()
        })
    };
    if unit.opposes(target) && unit.can_react() && is_exposed && can_fire() {
        referee.log(Event::Offered { unit: id });
        referee.first(Step::Ask(Offer {
            unit: id,
            attacker: walker,
            means: Means::Weapon,
            is_counter: false,
            is_overwatch: true,
            aimed_at: None,
        }));
    }
}
