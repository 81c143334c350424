//! The time between fights: recovery, meditation, and advancement.

use bevy::ecs::prelude::*;

use crate::{
    content::{
        Calling, Career, Gift, Growth, PowerId, Powers, Psi, Rounds, Score, Stat, UnitId, WearsOff,
    },
    rules::{
        combat::{
            bonus::{self, Bonus},
            conditions,
        },
        events::{
            event::Event,
            roll::{Purpose, Why},
        },
        powers::casting::Casts,
        state::{
            Afflictions, Body, Budget, EntityIndex, Exertion, Fate, Health, PsiPool, Scenario,
            Stamina, TimerPhase, Turn,
        },
        steps::{referee::StepInput, table::Step},
        view::fight::View,
    },
};

/// All but what lasts until it is dissipated has ended before this runs.
pub(crate) fn pass_time(
    StepInput((time, resting), referee): StepInput<(Rounds, bool)>,
    scenario: Res<Scenario>,
    entities: Res<EntityIndex>,
    mut turn: ResMut<Turn>,
    mut units: Query<(&mut Health, &PsiPool, &mut Afflictions, &mut Stamina)>,
    mut minds: Query<(&Career, &mut Exertion)>,
) {
    let (house, before) = (&scenario.library.house, turn.clock.0);
    turn.clock.0 = before + time.0;
    let passed = |span: Rounds| turn.clock.0 / span.0 - before / span.0;
    let (hours, new_day) = (passed(Rounds::HOUR), passed(Rounds::DAY) > 0);
    turn.clock.0 %= Rounds::DAY.0;
    turn.budget = Budget::default();
    referee.log(Event::TimePassed { time, resting });
    let mut steps = Vec::new();
    for unit in entities.unit_ids() {
        let Ok((mut health, pool, mut afflictions, mut stamina)) = units.get_mut(entities[unit])
        else {
            continue;
        };
        if matches!(health.down, Some(Fate::Dead | Fate::Fallen)) {
            continue;
        }
        let slept = resting && time >= house.full_rest;
        for timer in afflictions.timers() {
            (timer.rounds, timer.term) = (timer.rounds - time.0.cast_signed(), TimerPhase::Served);
        }
        afflictions.cure(unit, referee, |affliction| {
            conditions::has_run_out(affliction)
                || match scenario.library.condition(affliction.condition).wears_off {
                    Some(WearsOff::After(span)) => time >= span,
                    Some(WearsOff::WithRest) => resting && hours > 0,
                    None => false,
                }
        });
        stamina.boons.retain(|_| time < Rounds::MINUTE);
        if new_day || slept {
            stamina.focus_used = Rounds(0);
        }
        if slept && health.hp < health.full && health.hp > 0 {
            referee.log(Event::Healed { unit, amount: health.full - health.hp, hp: health.full });
            health.hp = health.full;
        }
        let Ok((career, mut exertion)) = minds.get_mut(entities[unit]) else { continue };
        if slept {
            *exertion = Exertion::default();
        }
        // An Adept's points come back with a full rest, and in no other way.
        let adept = career.calling == Calling::Adept;
        let (mut gained, hours) = if adept && slept {
            (pool.full - pool.left, 0)
        } else {
            (Psi::ZERO, if adept { 0 } else { hours })
        };
        for _ in (0..hours).take_while(|_| pool.left < pool.full) {
            if pool.left + gained < pool.full {
                gained = gained
                    + Psi::points(
                        referee.roll_dice(
                            Purpose::Recovery,
                            unit,
                            house.recovery.at(Score::LOWEST),
                        ) * (1 + i32::from(resting)),
                    );
            }
        }
        steps.extend((gained > Psi::ZERO).then_some(Step::Regain(unit, gained)));
    }
    referee.next(steps);
}

/// A success restores a point, and one more for each point of its margin.
pub(crate) fn meditate(StepInput(unit, referee): StepInput<UnitId>, view: &View, _: &mut Casts) {
    let Some((_, score)) = view.unit(unit).traits.giver(&Gift::Meditate) else { return };
    let bonus: Bonus =
        bonus::for_check(view, view.unit(unit), Stat::Wil).with(Why::Score, score.get());
    let (roll, dc) = (referee.d20(unit, false).plus(bonus), view.house().skill_dc);
    let margin = roll.total - dc;
    if referee.check_roll(Purpose::Skill, roll, dc) {
        referee.first(Step::Regain(unit, Psi::points(1 + margin)));
    }
}

/// A pool grows with the highest talent, or an Adept's with its level.
pub(crate) fn grow(
    StepInput((unit, growth), referee): StepInput<(UnitId, Growth)>,
    scenario: Res<Scenario>,
    entities: Res<EntityIndex>,
    mut units: Query<(&Body, &mut Career, &mut Powers)>,
) {
    let Ok((body, mut career, mut powers)) = units.get_mut(entities[unit]) else { return };
    let standing = |career: &Career, powers: &Powers| {
        if career.calling == Calling::Adept { career.level } else { powers.highest_talent() }
    };
    let before = standing(&career, &powers);
    if career.grow(&mut powers, growth, &scenario.library).is_ok() {
        referee.log(Event::Advanced { unit, level: career.level });
        let risen = standing(&career, &powers) - before;
        let dice = career.calling.pool_dice(body.stats[Stat::Wil], risen);
        referee.next((risen > 0 && career.calling != Calling::Mundane).then_some(Step::FillPool(
            unit,
            dice,
            Psi::ZERO,
        )));
    }
}

pub(crate) fn study(
    StepInput((unit, power), referee): StepInput<(UnitId, PowerId)>,
    entities: Res<EntityIndex>,
    mut careers: Query<&mut Career>,
) {
    if let Ok(mut career) = careers.get_mut(entities[unit])
        && !career.studied.contains(&power)
    {
        career.studied.push(power);
        referee.log(Event::Studied { unit, power });
    }
}
