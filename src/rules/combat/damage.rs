//! Damage, from its roll to the unit that it reaches.

use serde::{Deserialize, Serialize};

use super::{aiming::Caught, bonus};
use crate::{
    content::{DamageKind, Effect, EffectRef, Location, UnitId},
    dice::Dice,
    rules::{
        events::{
            event::Event,
            roll::{Modifier, Purpose, Why},
        },
        powers::casting::{Cast, Casts},
        state::EffectId,
        steps::{
            referee::{Referee, StepInput},
            table::Step,
        },
        view::fight::View,
    },
};

/// Damage on its way to a unit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blow {
    pub unit: UnitId,
    pub by: UnitId,
    pub amount: i32,
    pub kind: DamageKind,
    pub subdual: bool,
    pub ignores_armor: bool,
    /// How `amount` has changed on the way.
    pub reductions: Vec<Modifier>,
}

impl Blow {
    pub fn physical(unit: UnitId, by: UnitId, amount: i32) -> Self {
        Self {
            unit,
            by,
            amount,
            kind: DamageKind::Physical,
            subdual: false,
            ignores_armor: false,
            reductions: Vec::new(),
        }
    }

    pub fn change(&mut self, why: Why, to: i32) {
        let to = to.max(0);
        self.reductions
            .extend((to != self.amount).then_some(Modifier { why, amount: to - self.amount }));
        self.amount = to;
    }
}

/// What a barrier took off some damage.
pub type Soaked = (EffectId, Why, i32);

/// An area's damage, which is rolled once and soaked once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SharedDamage {
    effect: EffectRef,
    pub amount: i32,
    soaked: Vec<Soaked>,
}

/// Rolls a `Damage` effect, and passes it through any barriers to its target, if it has one.
pub(crate) fn strike(
    StepInput((target, effect), referee): StepInput<(Option<usize>, EffectRef)>,
    view: &View,
    casts: &mut Casts,
) {
    let Effect::Damage { ref amount, kind, subdual, plus_half, halved, located, ignores_armor } =
        *effect
    else {
        return;
    };
    let cast = casts.current();
    let caught = target.map(|target| Caught {
        openings: Vec::new(),
        barriers: cast.aim.caught[target].barriers.clone(),
        ..cast.aim.caught[target]
    });
    let location =
        caught.as_ref().filter(|_| located).map(|caught| hit_location(cast, caught.unit, referee));
    let is_shared =
        caught.is_none() || ((cast.aim.area.is_some() || cast.source.is_some()) && !located);
    let dice = amount.at(cast.aim.rank);
    let mut steps = Vec::new();
    let known = cast
        .shared_damage
        .iter()
        .find(|shared| is_shared && shared.effect.damage_at(cast.aim.rank) == Some((dice, kind)))
        .cloned();
    let shared = known.unwrap_or_else(|| {
        let rolled = dice.magnified(std::mem::take(&mut cast.aim.extra_dice));
        let amount = referee.amount(
            Purpose::Damage,
            cast.actor,
            &rolled,
            bonus::for_damage(view.unit(cast.actor), &rolled, plus_half),
        );
        let mut shared = SharedDamage { effect: effect.clone(), amount, soaked: Vec::new() };
        if is_shared && kind.is_stopped_by_barriers() {
            let (soaked, left) =
                pass_barriers(view, amount, cast.aim.struck.iter().copied(), &mut steps);
            shared.soaked = soaked;
            steps.extend(cast.aim.chipped.iter().map(|&cell| Step::Chip(cell, left)));
        }
        cast.shared_damage.extend(is_shared.then(|| shared.clone()));
        shared
    });
    if let Some(caught) = caught {
        let mut blow = Blow {
            kind,
            subdual,
            ignores_armor,
            ..Blow::physical(caught.unit, cast.actor, shared.amount)
        };
        if let Some(location) = location {
            blow.change(Why::Location(location), location.multiply(blow.amount));
        }
        blow.change(Why::Save, if halved { blow.amount / 2 } else { blow.amount });
        let barriers = caught
            .barriers
            .iter()
            .map(|&barrier| (barrier, true))
            .filter(|_| kind.is_stopped_by_barriers());
        let soaked = if is_shared {
            shared.soaked
        } else {
            pass_barriers(view, blow.amount, barriers, &mut steps).0
        };
        for (_, why, stopped) in
            soaked.into_iter().filter(|(barrier, ..)| caught.barriers.contains(barrier))
        {
            blow.change(why, blow.amount - stopped);
        }
        steps.push(Step::Blow(blow));
    }
    referee.next(steps);
}

fn hit_location(cast: &Cast, unit: UnitId, referee: &mut Referee) -> Location {
    let location = cast.aim.location.unwrap_or_else(|| roll_location(cast.actor, referee));
    referee.log(Event::Struck { unit, location });
    location
}

pub(crate) fn roll_location(attacker: UnitId, referee: &mut Referee) -> Location {
    Location::from_d10(referee.roll_dice(Purpose::Location, attacker, &Dice::new(1, 10)))
}

/// What each barrier takes off `amount`, and what is left beyond those that shelter all the rest.
fn pass_barriers(
    view: &View,
    mut amount: i32,
    barriers: impl Iterator<Item = (EffectId, bool)>,
    steps: &mut Vec<Step>,
) -> (Vec<Soaked>, i32) {
    let mut soaked = Vec::new();
    for (id, shelters_the_rest) in barriers {
        let Some((barrier, soak)) = view
            .effect(id)
            .and_then(|barrier| Some((barrier, barrier.soak?)))
            .filter(|_| amount > 0)
        else {
            continue;
        };
        let stopped = amount.min(soak.left);
        steps.push(Step::Soak(id, amount));
        soaked.push((id, Why::Power(barrier.sustained.power), stopped));
        amount -= if shelters_the_rest { stopped } else { 0 };
    }
    (soaked, amount)
}

pub(crate) fn land_blow(StepInput(mut blow, referee): StepInput<Blow>, view: &View, _: &mut Casts) {
    let unit = view.unit(blow.unit);
    if unit.stands() {
        for Modifier { why, amount } in
            bonus::reductions(view, unit, blow.amount, blow.kind, blow.ignores_armor).0
        {
            blow.change(why, blow.amount + amount);
        }
        referee.first(Step::Wound(blow));
    }
}
