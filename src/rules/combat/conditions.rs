//! Inflicting conditions, and timing them out.

use bevy::ecs::prelude::*;

use crate::{
    content::{Ability, Condition, Focus, Gift, UnitId},
    rules::{
        events::event::Event,
        state::{
            Affliction, Afflictions, EntityIndex, Health, Scenario, Timer, TimerPhase, Traits,
        },
        steps::{
            referee::{Referee, StepInput},
            table::Step,
        },
    },
};

impl Afflictions {
    fn has(&self, condition: Condition) -> bool {
        self.list.iter().any(|affliction| affliction.condition == condition)
    }

    pub(crate) fn timers(&mut self) -> impl Iterator<Item = &mut Timer> {
        self.list.iter_mut().filter_map(|affliction| affliction.timer.as_mut())
    }

    pub(crate) fn cure(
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

impl Affliction {
    /// Whether [`run_down`] will have cured it by its victim's next turn. `comes_first` says if a unit has a turn before that.
    pub fn ends_by_next_turn(&self, comes_first: impl Fn(UnitId) -> bool) -> bool {
        self.timer.is_some_and(|timer| {
            let timer =
                Timer { rounds: timer.rounds - i32::from(comes_first(timer.source)), ..timer };
            has_run_out(&Self { timer: Some(timer), ..*self })
        })
    }
}

pub(crate) fn has_run_out(affliction: &Affliction) -> bool {
    affliction.timer.is_some_and(|timer| timer.rounds <= 0 && timer.term == TimerPhase::Served)
}

pub(crate) fn inflict(
    StepInput((unit, affliction), referee): StepInput<(UnitId, Affliction)>,
    scenario: Res<Scenario>,
    entities: Res<EntityIndex>,
    mut units: Query<(&Health, &Traits, &mut Afflictions)>,
) {
    let Ok((Health { down: None, .. }, traits, mut afflictions)) = units.get_mut(entities[unit])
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
    if scenario.library.condition(condition).forbids.contains(&Ability::Turn) {
        referee.first(Step::LoseFocus(unit, Focus::C0));
    }
}

/// Counts down the conditions that `source` inflicted, as its turn starts.
pub(crate) fn run_down(
    StepInput(source, referee): StepInput<UnitId>,
    entities: Res<EntityIndex>,
    mut units: Query<&mut Afflictions>,
) {
    for unit in entities.unit_ids() {
        let Ok(mut afflictions) = units.get_mut(entities[unit]) else { continue };
        for timer in afflictions.timers().filter(|timer| timer.source == source) {
            timer.rounds -= 1;
        }
        // However the order has changed, a stun that has cost its turns costs no more.
        let is_paid = |affliction: &Affliction| {
            unit == source
                && affliction.condition == Condition::STUNNED
                && affliction.timer.is_some_and(|timer| timer.term == TimerPhase::Served)
        };
        afflictions
            .cure(unit, referee, |affliction| has_run_out(affliction) || is_paid(affliction));
    }
}

/// The conditions that a unit has as it comes to act are those that last through this turn.
pub(crate) fn start_timers(
    StepInput(unit, referee): StepInput<UnitId>,
    entities: Res<EntityIndex>,
    mut units: Query<(&Traits, &mut Afflictions)>,
) {
    let Ok((traits, mut afflictions)) = units.get_mut(entities[unit]) else { return };
    for timer in afflictions.timers().filter(|timer| timer.term == TimerPhase::Owed) {
        timer.term = TimerPhase::Serving;
    }
    afflictions.stun_proof |= traits.conditions.has(Condition::STUNNED);
    if let Some(condition) = traits.conditions.forbidding(Ability::Turn) {
        referee.log(Event::TurnLost { unit, condition });
    }
}

pub(crate) fn finish_timers(
    StepInput(unit, referee): StepInput<UnitId>,
    entities: Res<EntityIndex>,
    mut units: Query<(&Traits, &mut Afflictions)>,
) {
    let Ok((traits, mut afflictions)) = units.get_mut(entities[unit]) else { return };
    afflictions.stun_proof &= traits.conditions.has(Condition::STUNNED);
    for timer in afflictions.timers().filter(|timer| timer.term == TimerPhase::Serving) {
        timer.term = if timer.more_turns > 0 { TimerPhase::Owed } else { TimerPhase::Served };
        timer.more_turns = (timer.more_turns - 1).max(0);
    }
    afflictions.cure(unit, referee, has_run_out);
}

pub(crate) fn cure(
    StepInput((unit, cured), referee): StepInput<(UnitId, Vec<Condition>)>,
    entities: Res<EntityIndex>,
    mut units: Query<&mut Afflictions>,
) {
    if let Ok(mut afflictions) = units.get_mut(entities[unit]) {
        afflictions.cure(unit, referee, |affliction| cured.contains(&affliction.condition));
    }
}

pub(crate) fn bind(StepInput((unit, target), referee): StepInput<(UnitId, UnitId)>) {
    referee.log(Event::Bound { unit, target });
    referee.next([Step::Cure(target, vec![Condition::BLEEDING])]);
}
