//! Damage, from the roll to the wound and what follows it.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Casts, Step, casting::SharedDamage, rolls::Referee};
use crate::{
    content::{Condition, DamageKind, Effect, Focus, Stat},
    rules::{Ending, Event, Modifier, Purpose, View, Why, judge::Field, state::*},
};

/// Damage that has reached a unit, before its body has lessened it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blow {
    pub unit: UnitId,
    pub by: UnitId,
    pub amount: i32,
    pub kind: DamageKind,
    pub subdual: bool,
    /// What has been taken off `amount` on the way.
    pub reductions: Vec<Modifier>,
}

/// A blow with nothing left to take off it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wound(Blow);

/// Rolls a `Damage` effect, and passes it through any barriers to its target, if it has one.
pub fn strike(
    In((target, effect)): In<(Option<usize>, Effect)>,
    field: Field,
    mut casts: ResMut<Casts>,
    mut referee: Referee,
) {
    let Effect::Damage { amount, kind, subdual, plus_half } = &effect else { return };
    let (view, cast) = (field.view(), casts.current());
    let caught = target.map(|target| &cast.aim.caught[target]);
    let mut steps = Vec::new();
    let known =
        cast.shared_damage.iter().find(|shared| cast.aim.is_area && shared.effect == effect);
    let shared = known.cloned().unwrap_or_else(|| {
        let dice = amount.at(cast.score);
        let bonus = view.damage_bonus(view.unit(cast.actor), dice, *plus_half);
        let amount = referee.amount(Purpose::Damage, cast.actor, dice, bonus);
        let mut barriers = match caught {
            Some(caught) if !cast.aim.is_area => {
                caught.barriers.iter().map(|&id| (id, true)).collect()
            }
            _ => cast.aim.struck.clone(),
        };
        barriers.retain(|_| kind.is_stopped_by_barriers());
        let soaked = pass_barriers(&view, amount, &barriers, &mut steps);
        SharedDamage { effect: effect.clone(), amount, soaked }
    });
    if let Some(caught) = caught {
        let mut blow = Blow {
            unit: caught.unit,
            by: cast.actor,
            amount: shared.amount,
            kind: *kind,
            subdual: *subdual,
            reductions: Vec::new(),
        };
        for (_, soaked) in
            shared.soaked.iter().filter(|(barrier, _)| caught.barriers.contains(barrier))
        {
            let amount = soaked.amount.max(-blow.amount);
            blow.amount += amount;
            blow.reductions.push(Modifier { amount, ..*soaked });
        }
        steps.push(Step::Blow(blow));
    }
    if known.is_none() {
        cast.shared_damage.push(shared);
    }
    referee.next(steps);
}

/// What each barrier takes off `amount`. Each is paired with whether the rest lie beyond it.
fn pass_barriers(
    view: &View,
    mut amount: i32,
    barriers: &[(EffectId, bool)],
    steps: &mut Vec<Step>,
) -> Vec<(EffectId, Modifier)> {
    let mut soaked = Vec::new();
    for &(id, shelters_the_rest) in barriers {
        let Some((barrier, soak)) =
            view.effect(id).and_then(|barrier| Some((barrier, barrier.soak?)))
        else {
            continue;
        };
        if amount > 0 {
            let stopped = amount.min(soak.left);
            steps.push(Step::Soak(id, amount));
            soaked.push((
                id,
                Modifier { why: Why::Power(barrier.sustained.power), amount: -stopped },
            ));
            amount -= if shelters_the_rest { stopped } else { 0 };
        }
    }
    soaked
}

pub fn land_blow(In(mut blow): In<Blow>, field: Field, mut referee: Referee) {
    let view = field.view();
    let unit = view.unit(blow.unit);
    if unit.stands() {
        let reductions = view.reductions(unit, blow.amount, blow.kind);
        blow.amount += reductions.total();
        blow.reductions.extend(reductions.0);
        referee.next([Step::Wound(Wound(blow))]);
    }
}

pub fn wound(
    In(Wound(blow)): In<Wound>,
    roster: Res<Roster>,
    mut units: Query<&mut Health>,
    mut referee: Referee,
) {
    let Blow { unit, by, amount, kind, subdual, reductions } = blow;
    let Ok(mut health) = units.get_mut(roster[unit]) else { return };
    health.hp = (health.hp - amount).max(0);
    referee.log(Event::Damaged { unit, by, kind, amount, reductions, hp: health.hp });
    if health.hp == 0 {
        return referee
            .next([Step::Down(unit, if subdual { Fate::Unconscious } else { Fate::Dead })]);
    }
    let shock = (amount * 2 >= health.full).then_some(Step::ShockTest(unit, by));
    referee.next(shock.into_iter().chain([Step::StrainFocus(unit, amount)]));
}

/// One great blow may stun.
pub fn test_shock(In((unit, source)): In<(UnitId, UnitId)>, field: Field, mut referee: Referee) {
    let view = field.view();
    if !referee.check(
        Purpose::Stun,
        unit,
        view.check_bonus(view.unit(unit), Stat::Fit),
        view.house().stun_dc,
    ) {
        let timer = Some(Timer { source, rounds: 1, term: Term::Owed });
        referee.next([Step::Inflict(unit, Affliction { condition: Condition::Stunned, timer })]);
    }
}

pub fn bleed(
    In(unit): In<UnitId>,
    setting: Res<Setting>,
    roster: Res<Roster>,
    mut units: Query<(&Traits, &mut Health)>,
    mut referee: Referee,
) {
    let Ok((traits, mut health)) = units.get_mut(roster[unit]) else { return };
    if traits.conditions.has(Condition::Bleeding) && health.down.is_none() {
        let amount = setting.library.house.bleeding.min(health.hp);
        health.hp -= amount;
        referee.log(Event::Bled { unit, amount, hp: health.hp });
        referee.next((health.hp == 0).then_some(Step::Down(unit, Fate::Dead)));
    }
}

/// Takes a unit out of the fight, with all that it sustains and all that is sustained on it.
pub fn go_down(
    In((unit, fate)): In<(UnitId, Fate)>,
    roster: Res<Roster>,
    mut units: Query<(&mut Health, &mut Position, &mut Afflictions)>,
    mut referee: Referee,
) {
    let Ok((mut health, mut position, mut afflictions)) = units.get_mut(roster[unit]) else {
        return;
    };
    health.down = Some(fate);
    position.0 = position.0.filter(|_| fate != Fate::Fallen);
    afflictions.list.clear();
    referee.log(Event::Downed { unit, fate });
    let releases =
        roster.lasting.iter().map(|&(effect, _)| Step::Release(effect, unit, Ending::TargetGone));
    referee.next([Step::LoseFocus(unit, Focus::C0)].into_iter().chain(releases));
}
