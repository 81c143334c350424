//! Stopping the fight to offer a reaction.

use bevy::ecs::prelude::*;

use super::rolls::Referee;
use crate::{
    content::Gift,
    rules::{Event, judge::Field, state::*},
};

/// A reaction is offered only to a unit that could take it.
pub fn offer_reaction(
    In(offer): In<Offer>,
    mut access: ParamSet<(Field, ResMut<Turn>)>,
    mut referee: Referee,
) {
    let field = access.p0();
    let view = field.view();
    if !view.reactions(view.unit(offer.unit)).is_empty() {
        access.p1().offer = Some(offer);
        referee.log(Event::Offered { unit: offer.unit });
    }
}

pub fn take_reaction(
    In(unit): In<UnitId>,
    roster: Res<Roster>,
    mut units: Query<(&Traits, &mut Readiness)>,
    mut turn: ResMut<Turn>,
) {
    turn.offer = None;
    if let Ok((traits, mut readiness)) = units.get_mut(roster[unit]) {
        readiness.reaction = traits.has(&Gift::Forewarned);
    }
}

pub fn decline(In(unit): In<UnitId>, mut turn: ResMut<Turn>, mut referee: Referee) {
    turn.offer = None;
    referee.log(Event::Passed { unit });
}
