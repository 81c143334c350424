//! Inflicting conditions, and timing them out.

use bevy::ecs::prelude::*;

use super::{Due, Step, rolls::Referee};
use crate::{
    content::{Ability, Condition, Focus, Gift},
    rules::{
        Event,
        state::{Setting, *},
    },
};

impl Afflictions {
    fn has(&self, condition: Condition) -> bool {
        self.list.iter().any(|affliction| affliction.condition == condition)
    }

    pub(super) fn timers(&mut self) -> impl Iterator<Item = &mut Timer> {
        self.list.iter_mut().filter_map(|affliction| affliction.timer.as_mut())
    }

    pub(super) fn cure(
        &mut self,
        unit: UnitId,
        referee: &mut Referee,
        is_over: impl Fn(&Affliction) -> bool,
    ) {
        while let Some(place) = self.list.iter().position(&is_over) {
            let condition = self.list.remove(place).condition;
            if !self.has(condition) {
                referee.log(Event::Recovered { unit, condition });
            }
        }
    }
}

pub(super) fn has_run_out(affliction: &Affliction) -> bool {
    affliction.timer.is_some_and(|timer| timer.rounds <= 0 && timer.term == Term::Served)
}

pub fn inflict(
    Due((unit, affliction), referee): Due<(UnitId, Affliction)>,
    (setting, roster): (Res<Setting>, Res<Roster>),
    mut units: Query<(&Health, &Traits, &mut Afflictions)>,
) {
    let Ok((Health { down: None, .. }, traits, mut afflictions)) = units.get_mut(roster[unit])
    else {
        return;
    };
    let condition = affliction.condition;
    let stuns = condition == Condition::STUNNED;
    if stuns && (afflictions.stun_proof || traits.has(&Gift::IgnoreStun)) {
        return referee.log(Event::ShruggedOff { unit, condition });
    }
    afflictions.list.push(affliction);
    referee.log(Event::Afflicted { unit, condition });
    if setting.library.condition(condition).forbids.contains(&Ability::Turn) {
        referee.first(Step::LoseFocus(unit, Focus::C0));
    }
}

/// Counts down the conditions that `source` inflicted, as its turn starts.
pub fn run_down(
    Due(source, referee): Due<UnitId>,
    roster: Res<Roster>,
    mut units: Query<&mut Afflictions>,
) {
    for unit in roster.unit_ids() {
        let Ok(mut afflictions) = units.get_mut(roster[unit]) else { continue };
        afflictions
            .timers()
            .filter(|timer| timer.source == source)
            .for_each(|timer| timer.rounds -= 1);
        afflictions.cure(unit, referee, has_run_out);
    }
}

/// The conditions that a unit has as it comes to act are those that last through this turn.
pub fn begin_terms(
    Due(unit, referee): Due<UnitId>,
    roster: Res<Roster>,
    mut units: Query<(&Traits, &mut Afflictions)>,
) {
    let Ok((traits, mut afflictions)) = units.get_mut(roster[unit]) else { return };
    afflictions
        .timers()
        .filter(|timer| timer.term == Term::Owed)
        .for_each(|timer| timer.term = Term::Serving);
    afflictions.stun_proof |= traits.conditions.has(Condition::STUNNED);
    if let Some(condition) = traits.conditions.forbidding(Ability::Turn) {
        referee.log(Event::TurnLost { unit, condition });
    }
}

pub fn close_terms(
    Due(unit, referee): Due<UnitId>,
    roster: Res<Roster>,
    mut units: Query<(&Traits, &mut Afflictions)>,
) {
    let Ok((traits, mut afflictions)) = units.get_mut(roster[unit]) else { return };
    afflictions.stun_proof &= traits.conditions.has(Condition::STUNNED);
    afflictions
        .timers()
        .filter(|timer| timer.term == Term::Serving)
        .for_each(|timer| timer.term = Term::Served);
    afflictions.cure(unit, referee, has_run_out);
}

pub fn cure(
    Due((unit, cured), referee): Due<(UnitId, Vec<Condition>)>,
    roster: Res<Roster>,
    mut units: Query<&mut Afflictions>,
) {
    if let Ok(mut afflictions) = units.get_mut(roster[unit]) {
        afflictions.cure(unit, referee, |affliction| cured.contains(&affliction.condition));
    }
}

pub fn bind(Due((unit, target), referee): Due<(UnitId, UnitId)>) {
    referee.log(Event::Bound { unit, target });
    referee.next([Step::Cure(target, vec![Condition::BLEEDING])]);
}
