//! Stopping the fight to offer a reaction.

use bevy::ecs::prelude::*;

use super::{Casts, Due, Step};
use crate::{
    content::Gift,
    rules::{Event, View, state::*},
};

/// A reaction is offered only to a unit that could take it.
pub fn offer_reaction(Due(offer, referee): Due<Offer>, view: &View, _: &mut Casts) {
    if !view.reactions(view.unit(offer.unit)).is_empty() {
        referee.log(Event::Offered { unit: offer.unit });
        referee.first(Step::Ask(offer));
    }
}

pub fn ask(Due(offer, referee): Due<Offer>, mut turn: ResMut<Turn>) {
    (turn.offer, referee.is_waiting) = (Some(offer), true);
}

pub fn take_reaction(
    Due(unit, referee): Due<UnitId>,
    roster: Res<Roster>,
    mut units: Query<(&Traits, &mut Readiness)>,
    mut turn: ResMut<Turn>,
) {
    (turn.offer, referee.is_waiting) = (None, false);
    if let Ok((traits, mut readiness)) = units.get_mut(roster[unit]) {
        readiness.reaction = traits.has(&Gift::Forewarned);
    }
}

pub fn decline(Due(unit, referee): Due<UnitId>, mut turn: ResMut<Turn>) {
    (turn.offer, referee.is_waiting) = (None, false);
    referee.log(Event::Passed { unit });
}
