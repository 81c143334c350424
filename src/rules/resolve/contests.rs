//! Attack rolls, resisted powers, and struggles to break free.

use bevy::ecs::prelude::*;

use super::{Casts, Step, casting::apply_all, rolls::Referee};
use crate::{
    content::Effect,
    rules::{Caught, EffectId, Ending, Purpose, UnitId, judge::Field},
};

/// Rolls an `Attack` or a `Contest`, and queues the branch that follows.
pub fn roll_contest(
    In((target, effect)): In<(usize, Effect)>,
    field: Field,
    mut casts: ResMut<Casts>,
    mut referee: Referee,
) {
    let (view, cast) = (field.view(), casts.current());
    let (actor, caught) = (view.unit(cast.actor), &cast.aim.caught[target]);
    let unit = caught.unit;
    if !view.unit(unit).stands() {
        return;
    }
    let (purpose, bonus, resistance) = match &effect {
        Effect::Attack { adds, .. } => (
            Purpose::Attack,
            view.attack_bonus(actor, *adds, cast.score),
            view.defence_bonus(caught),
        ),
        Effect::Contest { against, .. } => (
            Purpose::Resist,
            view.power_bonus(actor, cast.score),
            view.resistance_bonus(caught, against),
        ),
        _ => return,
    };
    let roll = cast.own_roll(&mut referee).plus(bonus);
    let won = referee.contest(purpose, roll, unit, resistance);
    let branch = effect.branches()[usize::from(!won)];
    // A hit that deals damage strains focus as it lands; one that deals none does so here.
    let hurts = Effect::find(branch, &|effect| matches!(effect, Effect::Damage { .. })).is_some();
    let jolt = (won && purpose == Purpose::Attack && !hurts).then_some(Step::StrainFocus(unit, 0));
    referee.next(apply_all(target, branch).chain(jolt));
}

/// A unit tries to break free of each power that holds it.
pub fn struggle(In(unit): In<UnitId>, field: Field, mut referee: Referee) {
    let view = field.view();
    let holds = view.lasting.iter().filter(|power| power.is_on(unit));
    referee.next(holds.map(|power| Step::Escape(power.id(), unit)));
}

pub fn roll_escape(In((effect, unit)): In<(EffectId, UnitId)>, field: Field, mut referee: Referee) {
    let view = field.view();
    let Some(power) = view.effect(effect).filter(|power| power.is_on(unit)) else { return };
    let Some(escape) = power.attached.and_then(|attached| attached.escape.as_ref()) else { return };
    let caster = view.unit(power.sustained.caster);
    let roll = referee.d20(caster.id, false).plus(view.power_bonus(caster, power.sustained.score));
    if !referee.contest(
        Purpose::Escape,
        roll,
        unit,
        view.resistance_bonus(&Caught::in_the_open(unit), escape),
    ) {
        referee.next([Step::Release(effect, unit, Ending::Escaped)]);
    }
}
