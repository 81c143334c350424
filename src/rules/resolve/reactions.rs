//! Stopping the fight to offer a reaction.

use bevy::ecs::prelude::*;

use super::{Casts, rolls::Referee};
use crate::rules::{Event, Modifier, judge::Field, state::*};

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

/// Spends a unit's reaction, and adds its `guard` against the attack in hand.
pub fn take_reaction(
    In((unit, guard)): In<(UnitId, Option<Modifier>)>,
    roster: Res<Roster>,
    mut units: Query<&mut Readiness>,
    mut turn: ResMut<Turn>,
    mut casts: ResMut<Casts>,
) {
    turn.offer = None;
    if let Ok(mut readiness) = units.get_mut(roster[unit]) {
        readiness.reaction = false;
    }
    for caught in casts.current().aim.caught.iter_mut().filter(|caught| caught.unit == unit) {
        caught.guard = guard;
    }
}

pub fn decline(In(unit): In<UnitId>, mut turn: ResMut<Turn>, mut referee: Referee) {
    turn.offer = None;
    referee.log(Event::Passed { unit });
}
