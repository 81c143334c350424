//! Stopping the fight to offer a reaction.

use bevy::ecs::prelude::*;

use crate::{
    content::{Gift, UnitId},
    rules::{
        command::Means,
        events::event::Event,
        movement::{space::Placed, teleports},
        powers::{casting::Casts, usage},
        state::{EntityIndex, Offer, Readiness, Traits, Turn},
        steps::{referee::StepInput, table::Step},
        view::{fight::View, unit::UnitView},
    },
};

/// The powers with which a unit could answer an attack on it.
pub fn available(view: &View, unit: &UnitView) -> Vec<Means> {
    let Some(from) = unit.stands_at() else { return Vec::new() };
    if !unit.can_react() {
        return Vec::new();
    }
    let usable = |&means: &Means| {
        usage::check_means(view, unit, means, true).is_ok_and(|(mode, score)| {
            let range = mode.range_at(score);
            let mut cells = from.neighbours().chain(view.map.cells_around(
                from,
                view.map.grid.cells_in(range) + i64::from(unit.body.size.across) - 1,
            ));
            !mode.target.is_landing()
                || cells.any(|cell| {
                    view.reaches(unit, Placed::unit_at(unit, cell), range)
                        && teleports::check_landing(view, unit, mode, cell).is_ok()
                })
        })
    };
    let mut reactions = Vec::new();
    for &(power, _) in &unit.powers.skills {
        for (mode, _) in view
            .library()
            .power(power)
            .modes
            .iter()
            .enumerate()
            .filter(|(_, mode)| mode.reaction.is_some())
        {
            reactions.extend(Some(Means::Power { power, mode }).filter(usable));
        }
    }
    reactions
}

/// A reaction is offered only to a unit that could take it.
pub(crate) fn offer_reaction(
    StepInput(offer, referee): StepInput<Offer>,
    view: &View,
    _: &mut Casts,
) {
    if !available(view, view.unit(offer.unit)).is_empty() {
        referee.log(Event::Offered { unit: offer.unit });
        referee.first(Step::Ask(offer));
    }
}

pub(crate) fn ask(StepInput(offer, referee): StepInput<Offer>, mut turn: ResMut<Turn>) {
    (turn.offer, referee.is_waiting) = (Some(offer), true);
}

pub(crate) fn take_reaction(
    StepInput(unit, referee): StepInput<UnitId>,
    entities: Res<EntityIndex>,
    mut units: Query<(&Traits, &mut Readiness)>,
    mut turn: ResMut<Turn>,
) {
    let fires = turn.offer.is_some_and(|offer| offer.is_overwatch);
    (turn.offer, referee.is_waiting) = (None, false);
    if let Ok((traits, mut readiness)) = units.get_mut(entities[unit]) {
        readiness.reaction = traits.has(&Gift::Forewarned);
        readiness.overwatch &= !fires;
    }
}

pub(crate) fn decline(StepInput(unit, referee): StepInput<UnitId>, mut turn: ResMut<Turn>) {
    (turn.offer, referee.is_waiting) = (None, false);
    referee.log(Event::Passed { unit });
}
