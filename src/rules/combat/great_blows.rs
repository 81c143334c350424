//! One blow of half a unit's full HP or more may stun it.

use crate::{
    content::Condition,
    rules::{
        UnitId, View,
        combat::bonus,
        events::roll::Purpose,
        powers::casting::Casts,
        state::{Affliction, Health},
        steps::{referee::StepInput, table::Step},
    },
};

pub fn is_great(damage: i32, health: &Health) -> bool {
    damage * 2 >= health.full
}

pub(crate) fn roll_against_stun(
    StepInput((unit, source), referee): StepInput<(UnitId, UnitId)>,
    view: &View,
    _: &mut Casts,
) {
    if !referee.check(
        Purpose::Stun,
        unit,
        bonus::for_stun(view, view.unit(unit)),
        view.house().stun_dc,
    ) {
        referee.first(Step::Inflict(unit, Affliction::timed(Condition::STUNNED, source, 1)));
    }
}
