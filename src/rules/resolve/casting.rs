//! Carrying out a list of effects on those that it has caught.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Step,
    movement::Relocation,
    rolls::{D20, Referee},
};
use crate::{
    content::{Effect, Effects, Score},
    grid::Length,
    rules::{Aim, Event, Means, Motion, judge::Field, state::*},
};

/// An area's damage, which is rolled once and soaked once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SharedDamage {
    pub effect: Effect,
    pub amount: i32,
    pub soaked: Vec<(EffectId, crate::rules::Modifier)>,
}

/// One use of a weapon or power, or one later action of a lasting power, while it resolves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cast {
    pub actor: UnitId,
    pub means: Means,
    pub score: Score,
    pub effects: Effects,
    pub aim: Aim,
    /// A lasting power acting again is neither announced nor paid for.
    pub is_repeat: bool,
    pub own_roll: Option<D20>,
    pub shared_damage: Vec<SharedDamage>,
    pub pushes: Vec<(UnitId, Length)>,
    pub lasting: Option<EffectId>,
}

impl Cast {
    pub fn new(actor: UnitId, means: Means, score: Score, effects: Effects, aim: Aim) -> Self {
        Self {
            actor,
            means,
            score,
            effects,
            aim,
            is_repeat: false,
            own_roll: None,
            shared_damage: Vec::new(),
            pushes: Vec::new(),
            lasting: None,
        }
    }

    /// The one d20 that serves for all its targets.
    pub fn own_roll(&mut self, referee: &mut Referee) -> D20 {
        *self.own_roll.get_or_insert_with(|| referee.d20(self.actor, self.aim.disadvantage))
    }
}

/// The casts in progress. A reaction, or a zone that is touched, starts one inside another.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Casts(Vec<Cast>);

impl Casts {
    pub fn current(&mut self) -> &mut Cast {
        self.0.last_mut().expect("a cast's steps run between its beginning and its finish")
    }
}

pub fn apply_all(target: usize, effects: &[Effect]) -> impl Iterator<Item = Step> {
    effects.iter().map(move |effect| Step::Apply(target, effect.clone()))
}

pub fn begin_cast(
    In(mut cast): In<Box<Cast>>,
    field: Field,
    mut casts: ResMut<Casts>,
    mut referee: Referee,
) {
    let view = field.view();
    let (unit, Aim { target, at, .. }) = (cast.actor, &cast.aim);
    let (target, at) = (*target, *at);
    let mut steps = Vec::new();
    match (cast.means, view.mode(unit, cast.means)) {
        _ if cast.is_repeat => {}
        (Means::Power { power, mode }, Some((used, score))) => {
            referee.log(Event::Used {
                unit,
                power,
                mode,
                target,
                at,
                cells: cast.aim.cells.clone(),
            });
            steps.push(Step::Pay(unit, power, *used.cost.at(score)));
        }
        (means, _) => {
            let weapon = view.unit(unit).weapon(means).name.clone();
            referee.log(Event::Attacked { unit, weapon, target, at });
        }
    }
    let all = Effect::flatten(&cast.effects);
    let contested = all.iter().any(|effect| matches!(effect, Effect::Contest { .. }));
    let zones = cast.effects.iter().filter(|effect| matches!(effect, Effect::Zone { .. }));
    steps.extend(zones.map(|zone| Step::Sustain(None, zone.clone())));
    if cast.aim.caught.is_empty() && !cast.aim.struck.is_empty() {
        let damage = all.iter().find(|effect| matches!(effect, Effect::Damage { .. }));
        steps.extend(damage.map(|&damage| Step::Strike(None, damage.clone())));
    }
    steps.extend((0..cast.aim.caught.len()).flat_map(|target| apply_all(target, &cast.effects)));
    // The caster's d20 comes before its damage dice, in whatever order the effects are written.
    if contested && !cast.aim.caught.is_empty() {
        cast.own_roll(&mut referee);
    }
    referee.next(steps.into_iter().chain([Step::FinishCast]));
    casts.0.push(*cast);
}

/// Hands one effect on one target to the system for its kind.
pub fn apply_effect(
    In((target, effect)): In<(usize, Effect)>,
    roster: Res<Roster>,
    health: Query<&Health>,
    mut casts: ResMut<Casts>,
    mut referee: Referee,
) {
    let cast = casts.current();
    let unit = cast.aim.caught[target].unit;
    if !health.get(roster[unit]).is_ok_and(|health| health.down.is_none()) {
        return;
    }
    match effect {
        Effect::Attack { .. } => {
            let offer = Offer { unit, attacker: cast.actor, means: cast.means };
            referee.next([Step::Offer(offer), Step::Contest(target, effect)]);
        }
        Effect::Contest { .. } => referee.next([Step::Contest(target, effect)]),
        Effect::Damage { .. } => referee.next([Step::Strike(Some(target), effect)]),
        Effect::Inflict { condition, rounds } => {
            let timer = Some(Timer {
                source: cast.actor,
                rounds: *rounds.at(cast.score),
                term: Term::Owed,
            });
            referee.next([Step::Inflict(unit, Affliction { condition, timer })]);
        }
        Effect::Push(distance) => cast.pushes.push((unit, *distance.at(cast.score))),
        Effect::Teleport => {
            let relocation =
                Relocation::new(unit, Motion::Teleport, vec![cast.aim.at.point().cell()]);
            referee.next([Step::Relocate(relocation), Step::TouchZones(unit, None)]);
        }
        Effect::Attach { .. } => referee.next([Step::Sustain(Some(unit), effect)]),
        Effect::Zone { .. } => {}
    }
}

/// Knockback waits until every target has taken the rest, so that the farthest can go first.
pub fn finish_cast(field: Field, mut casts: ResMut<Casts>, mut referee: Referee) {
    let Some(cast) = casts.0.pop().filter(|cast| !cast.pushes.is_empty()) else { return };
    let shoves = field.view().shoves(cast.aim.origin, cast.aim.from, &cast.pushes);
    referee.next(shoves.into_iter().map(|shove| Step::Shove(cast.actor, shove)));
}
