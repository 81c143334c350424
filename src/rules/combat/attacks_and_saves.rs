//! Attack rolls, resisted powers, checks, and struggles to break free.

use bevy::ecs::prelude::*;

use super::{
    aiming::Caught,
    bonus::{self, BASE_FORCE, Bonus},
};
use crate::{
    content::{Ability, Condition, Discipline, Effect, EffectRef, PowerId, Talent, UnitId},
    dice::Dice,
    rules::{
        events::{
            event::{Ending, Event},
            roll::{Purpose, Roll, Why},
        },
        powers::casting::{self, Casts},
        state::{Affliction, Attached, EffectId, EntityIndex, KeptBy, LastingView, Turn},
        steps::{referee::StepInput, table::Step},
        view::fight::{View, ViewSource},
    },
};

/// Rolls an `Attack`, a `Contest`, a `Save` or a `Check`, and queues the branch that follows.
pub(crate) fn roll_test(
    StepInput((target, effect), referee): StepInput<(usize, EffectRef)>,
    view: &View,
    casts: &mut Casts,
) {
    let cast = casts.current();
    let unit = view.unit(cast.aim.caught[target].unit);
    if !unit.stands() {
        return;
    }
    let (bonus, resistance) =
        bonus::for_test(view, view.unit(cast.actor), &effect, &cast.aim, &cast.aim.caught[target]);
    let won = match *effect {
        Effect::Check { .. } => {
            referee.check(Purpose::Skill, cast.actor, bonus, view.house().skill_dc)
        }
        Effect::Attack { .. } if unit.lacks(Ability::Defence) => true,
        Effect::Attack { by: Some(_), .. } => {
            let (roll, against) = (
                referee.two_d12(cast.actor, cast.aim.disadvantage, bonus),
                Roll::fixed(unit.id, resistance),
            );
            let won = referee.meets(&roll, &against);
            referee.log(Event::Contest { purpose: Purpose::Attack, roll, against, won });
            won
        }
        Effect::Save { .. } => {
            let (roll, against) =
                (Roll::fixed(cast.actor, bonus), referee.two_d12(unit.id, false, resistance));
            let (won, subtle) = (!referee.meets(&against, &roll), cast.is_subtle(view.library()));
            referee.log(Event::Contest {
                purpose: if subtle { Purpose::Unnoticed } else { Purpose::Resist },
                roll,
                against,
                won,
            });
            won
        }
        _ => {
            let (actor, die) = (view.unit(cast.actor), cast.own_roll(referee));
            let both = || {
                [false, true]
                    .map(|is_hostile| bonus::for_contest(view, actor, &cast.aim, is_hostile))
            };
            let roll = die.plus(if effect.is_attack() {
                bonus
            } else {
                cast.contest_bonuses.get_or_insert_with(both)[usize::from(unit.opposes(actor))]
                    .clone()
            });
            referee.contest(
                if effect.is_attack() { Purpose::Attack } else { Purpose::Resist },
                roll,
                unit.id,
                resistance,
            )
        }
    };
    let decoys = unit.traits.decoys;
    let fooled = won
        && effect.is_attack()
        && decoys > 0
        && referee.roll_dice(Purpose::Decoy, cast.actor, &Dice::new(1, decoys + 1)) > 1;
    referee.next(fooled.then_some(Step::LoseDecoy(unit.id)));
    let won = won && !fooled;
    let branch = effect.branch(won);
    if effect.is_attack() {
        let had_surprise =
            !view.turn.budget.unaware.is_empty() && view.turn.active() == Some(cast.actor);
        referee.next(had_surprise.then_some(Step::LoseSurprise));
        // A hit that deals damage strains focus as it lands; one that deals none does so here.
        referee.next(
            branch
                .filter(|branch| !branch.summary().damages)
                .map(|_| Step::StrainFocus(unit.id, 0)),
        );
    }
    if let Some(branch) = branch {
        referee.next(casting::apply_all(target, branch));
    }
}

pub(crate) fn lose_surprise(_: StepInput, mut turn: ResMut<Turn>) {
    turn.budget.unaware.clear();
}

pub(crate) fn lose_decoy(
    StepInput(unit, referee): StepInput<UnitId>,
    mut access: ParamSet<(ViewSource, Query<&mut Attached>)>,
    entities: Res<EntityIndex>,
) {
    let source = access.p0();
    let view = source.view();
    let shields = |lasting: &&LastingView| {
        lasting.is_on(unit)
            && lasting.attached.is_some_and(|on| on.decoys > 0)
            && !view.is_outdone(lasting, |other| other.is_on(unit))
    };
    let Some(effect) = view.lasting.iter().find(shields).map(LastingView::id) else { return };
    referee.log(Event::DecoyHit { unit, left: view.unit(unit).traits.decoys - 1 });
    if let Some(mut attached) = entities.part(effect, &mut access.p1()) {
        attached.decoys -= 1;
        referee.next((attached.decoys == 0).then_some(Step::End(effect, Ending::Spent)));
    }
}

/// Contests each of a unit's conditions with whatever caused it.
pub(crate) fn cleanse(
    StepInput((unit, cleansed), referee): StepInput<(UnitId, Vec<Condition>)>,
    view: &View,
    casts: &mut Casts,
) {
    let cast = casts.current();
    // What can end a domination can end any hostile hold of Telepathy or Illusion.
    let is_mind_trick = |power: PowerId, caster: UnitId| {
        let power = view.library().power(power);
        cleansed.contains(&Condition::DOMINATED)
            && view.unit(caster).opposes(view.unit(cast.actor))
            && (power.talent == Some(Talent::Telepath)
                || power.discipline.is_some_and(Discipline::meets_psi_def))
    };
    let is_tricked = |affliction: &Affliction| {
        affliction
            .cause
            .zip(affliction.timer)
            .is_some_and(|(cause, timer)| is_mind_trick(cause.power, timer.source))
    };
    let afflictions =
        view.unit(unit).afflictions.list.iter().filter(|affliction| {
            cleansed.contains(&affliction.condition) || is_tricked(affliction)
        });
    let afflictions = afflictions.map(|affliction| {
        let source = affliction.timer.map(|timer| timer.source).zip(affliction.cause);
        (
            source.map(|(source, cause)| {
                (source, Bonus::default().with(Why::Base, cause.force - BASE_FORCE))
            }),
            Step::Cure(unit, vec![affliction.condition]),
        )
    });
    let imposes = |power: &&LastingView| {
        power.subjects().any(|subject| subject == unit)
            && (is_mind_trick(power.sustained.power, power.sustained.caster)
                || power
                    .attached
                    .is_some_and(|on| on.conditions.iter().any(|own| cleansed.contains(own))))
    };
    let powers = view.lasting.iter().filter(imposes).map(|power| {
        let own = power.sustained;
        (
            Some((
                own.caster,
                if own.kept_by == KeptBy::Focus {
                    bonus::for_power(view, view.unit(own.caster), own.score)
                } else {
                    Bonus::default().with(Why::Base, own.force - BASE_FORCE)
                },
            )),
            Step::Release(own.id, unit, Ending::Escaped),
        )
    });
    for (source, relief) in Vec::from_iter(afflictions.chain(powers)) {
        let roll = cast.own_roll(referee).plus(bonus::for_power(
            view,
            view.unit(cast.actor),
            cast.aim.score,
        ));
        let won = match source {
            Some((source, bonus)) => referee.contest(Purpose::Resist, roll, source, bonus),
            None => referee.check_roll(Purpose::Skill, roll, view.house().skill_dc),
        };
        referee.next(won.then_some(relief));
    }
}

/// A unit tries to break free of each power that holds it.
pub(crate) fn struggle(
    StepInput(unit, referee): StepInput<UnitId>,
    entities: Res<EntityIndex>,
    powers: Query<&Attached>,
) {
    let holds = |entity: Entity| {
        powers.get(entity).is_ok_and(|on| on.escape.is_some() && on.bearers.contains(&unit))
    };
    referee.next(
        entities
            .lasting
            .iter()
            .filter(|&&(_, entity)| holds(entity))
            .map(|&(effect, _)| Step::Escape(effect, unit)),
    );
}

pub(crate) fn roll_escape(
    StepInput((effect, unit), referee): StepInput<(EffectId, UnitId)>,
    mut access: ParamSet<(ViewSource, Query<&mut Attached>)>,
    entities: Res<EntityIndex>,
) {
    let source = access.p0();
    let view = source.view();
    let Some((power, attached)) =
        view.effect(effect).and_then(|power| Some((power.sustained, power.attached?)))
    else {
        return;
    };
    let Some(escape) = &attached.escape else { return };
    let roll = referee.d20(power.caster, false).plus(bonus::for_sustained(&view, power));
    let bonus = bonus::for_resistance(&view, &Caught::in_the_open(unit), escape)
        .with(Why::Outrage, i32::from(attached.outraged) * view.house().outrage);
    if !referee.contest(Purpose::Escape, roll, unit, bonus) {
        referee.first(Step::Release(effect, unit, Ending::Escaped));
    }
    if let Some(mut attached) = entities.part(effect, &mut access.p1()) {
        attached.outraged = false;
    }
}
