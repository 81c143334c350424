//! What manifesting asks of a mind: concentration, long work, steadiness, and sometimes blood.

use bevy::ecs::prelude::*;

use super::{Casts, Due, Step, casting::Cast, damage::Blow};
use crate::{
    content::{DamageKind, PowerId, Stat, Time},
    rules::{Ending, Event, Purpose, Usage, View, judge::Field, state::*},
};

/// Notes what a power rules out for the rest of the turn.
pub fn note_manifestation(Due((time, praxis), _): Due<(Time, bool)>, mut turn: ResMut<Turn>) {
    turn.budget.minor_power |= time == Time::Minor;
    turn.budget.full_power |= time != Time::Minor && !praxis;
}

pub fn use_innate(
    Due((unit, power), _): Due<(UnitId, PowerId)>,
    roster: Res<Roster>,
    mut units: Query<&mut Exertion>,
) {
    if let Ok(mut exertion) = units.get_mut(roster[unit]) {
        exertion.innate_used.push(power);
    }
}

pub fn over_manifest(
    Due(unit, referee): Due<UnitId>,
    mut access: ParamSet<(Field, Query<&mut Exertion>, ResMut<Turn>)>,
    roster: Res<Roster>,
) {
    let dice = access.p0().view().unit(unit).overreach_dice();
    referee.log(Event::OverManifested { unit });
    let amount = referee.plain(Purpose::Damage, unit, &dice);
    referee.first(Step::Blow(Blow {
        kind: DamageKind::Psychic,
        ..Blow::physical(unit, unit, amount)
    }));
    access.p2().budget.over_manifested = true;
    if let Ok(mut exertion) = access.p1().get_mut(roster[unit]) {
        exertion.over_manifests += 1;
    }
}

/// Under difficult conditions, a power that is paid for may still come to nothing.
pub fn steady(Due(cast, referee): Due<Box<Cast>>, view: &View, _: &mut Casts) {
    let unit = view.unit(cast.actor);
    if let Some((bonus, dc)) = view.difficulty(unit, cast.points) {
        let roll = referee.two_d12(unit.id, false, bonus);
        if !referee.judge(Purpose::Manifest, roll, dc) {
            return;
        }
    }
    referee.first(Step::Cast(cast));
}

/// A use, and its number of turns.
pub type Begun = (Box<Usage>, u32);

/// One turn of a long manifestation: its first, where one is `begun`.
pub fn work(
    Due((unit, begun), referee): Due<(UnitId, Option<Begun>)>,
    roster: Res<Roster>,
    mut units: Query<&mut Exertion>,
    mut turn: ResMut<Turn>,
) {
    let Ok(mut exertion) = units.get_mut(roster[unit]) else { return };
    let begun = begun.and_then(|(usage, turns)| {
        Some(Working {
            progress: Progress { power: usage.means.power()?, done: 0, turns },
            usage: *usage,
        })
    });
    let Some(mut working) = begun.or(exertion.working.take()) else { return };
    working.progress.done += 1;
    let Progress { power, done, turns } = working.progress;
    referee.log(Event::Worked { unit, power, done, turns });
    turn.budget.worked = true;
    exertion.working = (done < turns).then_some(working);
}

/// Ends what a unit concentrates on, be it a power or a long manifestation.
pub fn break_concentration(
    Due((unit, ending), referee): Due<(UnitId, Ending)>,
    roster: Res<Roster>,
    mut units: Query<&mut Exertion>,
    powers: Query<&Sustained>,
) {
    if let Some(working) =
        units.get_mut(roster[unit]).ok().and_then(|mut exertion| exertion.working.take())
    {
        referee.log(Event::BrokeOff { unit, power: working.progress.power });
    }
    let all = roster.lasting.iter().filter_map(|&(_, entity)| powers.get(entity).ok());
    let held = all.filter(|power| power.caster == unit && power.keeping == Keeping::Concentration);
    referee.next(held.map(|power| Step::End(power.id, ending)));
}

pub fn test_concentration(
    Due((unit, damage), referee): Due<(UnitId, i32)>,
    view: &View,
    _: &mut Casts,
) {
    let roll = referee.two_d12(unit, false, view.check_bonus(view.unit(unit), Stat::Wil));
    if !referee.judge(Purpose::Concentration, roll, view.house().concentration_dc + damage / 2) {
        referee.first(Step::BreakConcentration(unit, Ending::FocusLost));
    }
}
