//! Undoing powers: countering one as it starts, and dissipating what one has left.

use bevy::ecs::prelude::*;

use super::{Casts, Due, Step, casting::Cast, rolls::Referee};
use crate::{
    content::{PowerId, Psi},
    rules::{ActiveEffect, Anchorage, Ending, Event, Purpose, View, judge::Field, state::*},
};

/// Holds a power back while counters are offered. Nothing is paid yet, so its points stay hidden.
pub fn await_counters(Due(cast, referee): Due<Box<Cast>>, _: &View, casts: &mut Casts) {
    casts.begin(cast);
    referee.first(Step::OfferCounter(0));
}

/// Asks the next Adept from this place in the turn order, or lets the power go ahead.
pub fn offer_counter(Due(place, referee): Due<usize>, view: &View, casts: &mut Casts) {
    let cast = casts.current();
    let (by, means) = (cast.actor, cast.means);
    let Some(power) = means.power() else { return };
    if cast.countered {
        referee.next([
            Step::Witness(by, Some(power), Vec::new(), true),
            Step::Pay(by, power, cast.cost),
        ]);
        return drop(casts.finish());
    }
    let subtle = cast.is_subtle(view.library());
    let notices =
        |unit: UnitId| !subtle || cast.aim.caught.iter().all(|caught| caught.unit != unit);
    let mut rest = view.turn.order.iter().copied().enumerate().skip(place);
    match rest
        .find(|&(_, unit)| notices(unit) && view.could_counter(view.unit(unit), view.unit(by)))
    {
        Some((place, unit)) => {
            referee.log(Event::MayCounter { unit, by, power });
            referee.next([
                Step::Ask(Offer { unit, attacker: by, means, is_counter: true }),
                Step::OfferCounter(place + 1),
            ]);
        }
        None => referee.next(casts.finish().map(Step::Declare)),
    }
}

/// Too few points are wasted with no roll.
fn overcomes(
    view: &View,
    (unit, spend): (UnitId, u32),
    (points, force): (u32, i32),
    purpose: Purpose,
    referee: &mut Referee,
) -> bool {
    if spend < points {
        referee.log(Event::FellShort { unit });
        return false;
    }
    let roll = referee.two_d12(unit, false, view.psionics_bonus(view.unit(unit)));
    referee.judge(purpose, roll, force)
}

pub fn counter(Due((unit, spend), referee): Due<(UnitId, u32)>, view: &View, casts: &mut Casts) {
    let cast = casts.current();
    cast.countered = overcomes(
        view,
        (unit, spend),
        (cast.points.rounded_up(), cast.force(view)),
        Purpose::Counter,
        referee,
    );
    if let Some(power) = cast.means.power().filter(|_| cast.countered) {
        referee.log(Event::Countered { unit: cast.actor, by: unit, power });
    }
}

pub fn spend_against(
    Due((unit, power, spend), referee): Due<(UnitId, PowerId, u32)>,
    roster: Res<Roster>,
    mut pools: Query<&mut PsiPool>,
) {
    let Ok(mut pool) = pools.get_mut(roster[unit]) else { return };
    let psi = Psi::whole(spend);
    pool.left = pool.left - psi;
    referee.log(Event::Opposed { unit, power, psi, left: pool.left });
}

pub fn dissipate(
    Due((unit, effect, spend), referee): Due<(UnitId, ActiveEffect, u32)>,
    mut access: ParamSet<(Field, Query<&mut Afflictions>)>,
    roster: Res<Roster>,
) {
    if !overcomes(
        &access.p0().view(),
        (unit, spend),
        (effect.points, effect.force),
        Purpose::Dissipate,
        referee,
    ) {
        return;
    }
    match effect.anchorage {
        Anchorage::Lasting(id) => referee.first(Step::End(id, Ending::Dissipated)),
        Anchorage::Afflictions(bearer) => {
            if let Ok(mut afflictions) = access.p1().get_mut(roster[bearer]) {
                let undone =
                    Cause { power: effect.power, points: effect.points, force: effect.force };
                afflictions.cure(bearer, referee, |affliction| affliction.cause == Some(undone));
            }
        }
    }
}
