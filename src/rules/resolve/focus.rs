//! Keeping focus, against time and against blows.

use bevy::ecs::prelude::*;

use super::{Step, rolls::Referee};
use crate::{
    content::{Focus, Period, Stat},
    rules::{Ending, Purpose, judge::Field, state::*},
};

const C2_MINUTES_PER_WILL: u32 = 5;

/// Ages a unit's powers by a round, and holds them to their time limits.
pub fn age_powers(
    In(unit): In<UnitId>,
    setting: Res<Setting>,
    roster: Res<Roster>,
    traits: Query<&Traits>,
    mut powers: Query<&mut Sustained>,
    mut referee: Referee,
) {
    let will = traits.get(roster[unit]).map_or(0, |traits| traits.stats[Stat::Wil].unsigned_abs());
    for &(id, entity) in &roster.lasting {
        let Some(mut power) = powers.get_mut(entity).ok().filter(|power| power.caster == unit)
        else {
            continue;
        };
        power.age += 1;
        match power.focus {
            Focus::C2 if power.age >= will * C2_MINUTES_PER_WILL * Period::ROUNDS_IN_A_MINUTE => {
                referee.next([Step::End(id, Ending::TimeUp)]);
            }
            Focus::C3 if power.age >= will => {
                referee.next([Step::WillRoll(unit, setting.library.house.will_dc)])
            }
            _ => {}
        }
    }
}

/// A unit has been struck, and has taken `damage`, which may be none.
pub fn strain_focus(
    In((unit, damage)): In<(UnitId, i32)>,
    setting: Res<Setting>,
    roster: Res<Roster>,
    minds: Query<&Concentration>,
    mut referee: Referee,
) {
    let Ok(mind) = minds.get(roster[unit]) else { return };
    match (mind.deepest, damage) {
        (Focus::C3, 1..) => referee.next([Step::LoseFocus(unit, Focus::C2)]),
        (Focus::C3, _) | (Focus::C2, 1..) => {
            referee.next([Step::WillRoll(unit, setting.library.house.will_dc + damage / 2)]);
        }
        _ => {}
    }
}

pub fn roll_will(In((unit, dc)): In<(UnitId, i32)>, field: Field, mut referee: Referee) {
    let view = field.view();
    if !referee.check(Purpose::Focus, unit, view.check_bonus(view.unit(unit), Stat::Wil), dc) {
        referee.next([Step::LoseFocus(unit, Focus::C2)]);
    }
}
