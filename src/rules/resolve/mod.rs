//! The systems that change a fight.
//!
//! A command becomes [`Step`]s on a stack. Each step is one system, and may push more. Steps are
//! data, so a fight can stop for a reaction, be saved there, and go on.

mod casting;
mod conditions;
mod contests;
mod damage;
mod focus;
mod knockback;
mod lasting;
mod movement;
mod orders;
mod psi;
mod reactions;
mod rolls;
mod steps;
mod traits;
mod turns;
mod zones;

use bevy::ecs::{prelude::*, system::SystemInput};

pub use casting::Casts;
pub use orders::steps_for;
pub use steps::{Step, Steps};

use super::state::Turn;

fn run<I, M>(world: &mut World, system: impl IntoSystem<I, (), M> + 'static, input: I::Inner<'_>)
where
    I: SystemInput + 'static,
{
    world
        .run_system_cached_with(system, input)
        .expect("a battle's world has all that its systems ask for");
}

pub fn derive_traits(world: &mut World) {
    run(world, traits::derive_traits, ());
}

/// Runs steps until none is left, or the next must wait for the answer to an offer.
pub fn run_steps(world: &mut World) {
    loop {
        let waiting = world.resource::<Turn>().offer.is_some();
        let Some(step) = world.resource_mut::<Steps>().pop(waiting) else { return };
        let rederive = step.may_change_traits();
        run_step(world, step);
        if rederive {
            derive_traits(world);
        }
    }
}

fn run_step(world: &mut World, step: Step) {
    match step {
        Step::FillPool(unit, dice) => run(world, psi::fill_pool, (unit, dice)),
        Step::RollInitiative => run(world, turns::roll_initiative, ()),
        Step::NextTurn => run(world, turns::begin_next_turn, ()),
        Step::EndTurn => run(world, conditions::close_turn, ()),
        Step::Settle => run(world, turns::settle, ()),
        Step::Finish(outcome) => run(world, turns::finish_fight, outcome),
        Step::Spend(time) => run(world, turns::spend_time, time),
        Step::RunDown(unit) => run(world, conditions::run_down, unit),
        Step::ServeTerms(unit) => run(world, conditions::begin_terms, unit),
        Step::Inflict(unit, affliction) => run(world, conditions::inflict, (unit, affliction)),
        Step::Bind(unit, target) => run(world, conditions::bind, (unit, target)),
        Step::Age(unit) => run(world, focus::age_powers, unit),
        Step::StrainFocus(unit, damage) => run(world, focus::strain_focus, (unit, damage)),
        Step::WillRoll(unit, dc) => run(world, focus::roll_will, (unit, dc)),
        Step::Upkeep(unit) => run(world, psi::pay_upkeep, unit),
        Step::Pay(unit, power, cost) => run(world, psi::pay, (unit, power, cost)),
        Step::TickAll(unit) => run(world, lasting::tick_powers, unit),
        Step::Trigger(effect, units) => run(world, lasting::trigger, (effect, units)),
        Step::Sustain(target, effect) => run(world, lasting::sustain, (target, effect)),
        Step::Release(effect, unit, ending) => run(world, lasting::release, (effect, unit, ending)),
        Step::Drop(effect) => run(world, lasting::drop_power, effect),
        Step::Lapse(effect, lapsing) => run(world, lasting::mark_lapse, (effect, lapsing)),
        Step::End(effect, ending) => run(world, lasting::end_power, (effect, ending)),
        Step::LoseFocus(unit, least) => run(world, lasting::end_powers_of, (unit, least)),
        Step::BreakFree(unit) => run(world, contests::struggle, unit),
        Step::Escape(effect, unit) => run(world, contests::roll_escape, (effect, unit)),
        Step::TouchZones(unit, from) => run(world, zones::touch_zones, (unit, from)),
        Step::MarkTouched(effect, units) => run(world, zones::mark_touched, (effect, units)),
        Step::Walk(walk) => run(world, movement::walk, walk),
        Step::Relocate(relocation) => run(world, movement::relocate, relocation),
        Step::Dash(unit) => run(world, movement::dash, unit),
        Step::Door(unit, door) => run(world, movement::work_door, (unit, door)),
        Step::Cast(cast) => run(world, casting::begin_cast, cast),
        Step::Apply(target, effect) => run(world, casting::apply_effect, (target, effect)),
        Step::FinishCast => run(world, casting::finish_cast, ()),
        Step::Contest(target, effect) => run(world, contests::roll_contest, (target, effect)),
        Step::Offer(offer) => run(world, reactions::offer_reaction, offer),
        Step::Await(offer) => run(world, reactions::await_answer, offer),
        Step::React(unit, guard) => run(world, reactions::take_reaction, (unit, guard)),
        Step::Pass(unit) => run(world, reactions::decline, unit),
        Step::Strike(target, effect) => run(world, damage::strike, (target, effect)),
        Step::Soak(effect, amount) => run(world, zones::soak, (effect, amount)),
        Step::Blow(blow) => run(world, damage::land_blow, blow),
        Step::Wound(wound) => run(world, damage::wound, wound),
        Step::Bleed(unit) => run(world, damage::bleed, unit),
        Step::ShockTest(unit, by) => run(world, damage::test_shock, (unit, by)),
        Step::Down(unit, fate) => run(world, damage::go_down, (unit, fate)),
        Step::Shove(by, shove) => run(world, knockback::shove, (by, shove)),
        Step::Load(edit) => run(world, orders::load_dice, edit),
    }
}
