//! Every kind of step, each with its system, and the stack of those still to run.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{casting::Cast, damage::Blow, movement::Walk, *};
use crate::{
    content::{Condition, Effect, Focus, Growth, PowerId, Psi, Rounds, Sheet, Time, Whereabouts},
    dice::{Bias, Dice},
    grid::{Cell, Door},
    rules::{ActiveEffect, Ending, Handling, Haul, Motion, Shove, Usage, state::*},
};

/// What must be worked out again after a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Changes {
    Nothing,
    /// Who sees what.
    Places,
    /// Each unit's traits, and so who sees what too.
    Traits,
}

macro_rules! steps {
    ($($name:ident $(($($field:ident: $kind:ty),*))? => $system:path, $changes:ident;)*) => {
        /// Each is documented at its system.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Step {
            $($name $(($($kind),*))?,)*
        }

        impl Step {
            pub(super) fn run(self, world: &mut World) -> Changes {
                match self {
                    $(Self::$name $(($($field),*))? => {
                        run(world, $system, ($($($field),*)?));
                        Changes::$changes
                    })*
                }
            }
        }
    };
}

// A `target` is a place among those that the cast in hand has caught.
steps! {
    FillPool(unit: UnitId, dice: Dice, spent: Psi) => psi::fill_pool, Nothing;
    RollInitiative(unit: UnitId) => turns::roll_initiative, Nothing;
    Look => perception::perceive, Places;
    NextTurn => turns::pass_turn_on, Nothing;
    BeginTurn => turns::begin_turn, Nothing;
    EndTurn => turns::end_turn, Nothing;
    Spend(time: Time) => turns::spend_time, Nothing;
    Settle => victory::settle, Nothing;
    RoundOver => victory::check_survival, Nothing;
    Finish(outcome: Outcome, objective: Option<usize>) => victory::finish_fight, Nothing;

    RunDown(unit: UnitId) => conditions::run_down, Traits;
    ServeTerms(unit: UnitId) => conditions::begin_terms, Nothing;
    CloseTerms(unit: UnitId) => conditions::close_terms, Traits;
    Inflict(unit: UnitId, affliction: Affliction) => conditions::inflict, Traits;
    Cure(unit: UnitId, cured: Vec<Condition>) => conditions::cure, Traits;
    Bind(unit: UnitId, patient: UnitId) => conditions::bind, Nothing;
    Compel(unit: UnitId) => compulsions::compel, Nothing;
    LashOut(unit: UnitId, victim: UnitId) => compulsions::lash_out, Nothing;
    TryDoor(door: Door) => compulsions::try_door, Nothing;
    Forfeit(whole: bool) => compulsions::forfeit_turn, Nothing;

    Age(unit: UnitId) => focus::age_powers, Nothing;
    StrainFocus(unit: UnitId, damage: i32) => focus::strain_focus, Nothing;
    WillRoll(unit: UnitId, dc: i32) => focus::roll_will, Nothing;
    KeepRanges => focus::keep_ranges, Nothing;
    EachPower(unit: UnitId) => ticks::visit_powers, Nothing;
    Upkeep(effect: EffectId) => psi::pay_upkeep, Nothing;
    Pay(unit: UnitId, power: PowerId, cost: Psi) => psi::pay, Nothing;
    Share(giver: UnitId, taker: UnitId) => psi::share, Nothing;
    Siphon(victim: UnitId, taker: UnitId, most: Psi) => psi::siphon, Nothing;
    Tick(effect: EffectId) => ticks::tick, Traits;
    Trigger(effect: EffectId, touching: Option<Vec<UnitId>>) => ticks::trigger, Nothing;
    Maim(unit: UnitId, effect: Effect) => ticks::maim, Traits;

    Sustain(bearer: Option<UnitId>, effect: Effect) => sustaining::sustain, Traits;
    Release(effect: EffectId, unit: UnitId, ending: Ending) => lasting::release, Traits;
    Drop(effect: EffectId) => lasting::drop_power, Nothing;
    Lapse(effect: EffectId, lapsing: bool) => lasting::mark_lapse, Nothing;
    End(effect: EffectId, ending: Ending) => lasting::end_power, Traits;
    LoseFocus(unit: UnitId, least: Focus) => lasting::end_powers_of, Nothing;

    Declare(cast: Box<Cast>) => casting::declare, Nothing;
    Fizzle(unit: UnitId) => casting::fizzle, Nothing;
    Cast(cast: Box<Cast>) => casting::begin_cast, Nothing;
    Apply(target: usize, effect: Effect) => casting::apply_effect, Nothing;
    FinishCast => casting::finish_cast, Nothing;
    Test(target: usize, effect: Effect) => contests::roll_test, Nothing;
    LoseDecoy(unit: UnitId) => contests::lose_decoy, Traits;
    Cleanse(unit: UnitId, cleansed: Vec<Condition>) => contests::cleanse, Nothing;
    BreakFree(unit: UnitId) => contests::struggle, Nothing;
    Escape(effect: EffectId, unit: UnitId) => contests::roll_escape, Nothing;
    Offer(offer: Offer) => reactions::offer_reaction, Nothing;
    React(unit: UnitId) => reactions::take_reaction, Nothing;
    Pass(unit: UnitId) => reactions::decline, Nothing;

    AwaitCounters(cast: Box<Cast>) => counters::await_counters, Nothing;
    OfferCounter(place: usize) => counters::offer_counter, Nothing;
    Oppose(unit: UnitId, power: PowerId, spend: u32) => counters::spend_against, Nothing;
    Counter(unit: UnitId, spend: u32) => counters::counter, Nothing;
    Dissipate(unit: UnitId, effect: ActiveEffect, spend: u32) => counters::dissipate, Traits;

    Manifest(time: Time, praxis: bool) => manifesting::note_manifestation, Nothing;
    UseInnate(unit: UnitId, power: PowerId) => manifesting::use_innate, Nothing;
    OverManifest(unit: UnitId) => manifesting::over_manifest, Nothing;
    Steady(cast: Box<Cast>) => manifesting::steady, Nothing;
    Work(unit: UnitId, begun: Option<(Usage, u32)>) => manifesting::work, Nothing;
    BreakConcentration(unit: UnitId, ending: Ending) => manifesting::break_concentration, Nothing;
    Concentrate(unit: UnitId, damage: i32) => manifesting::test_concentration, Nothing;

    Strike(target: Option<usize>, effect: Effect) => damage::strike, Nothing;
    Blow(blow: Blow) => damage::land_blow, Nothing;
    ShockTest(unit: UnitId, by: UnitId) => damage::test_shock, Nothing;
    Wound(blow: Blow) => health::wound, Traits;
    Heal(unit: UnitId, dice: Dice) => health::heal, Traits;
    Bleed(unit: UnitId) => health::bleed, Traits;
    Down(unit: UnitId, fate: Fate) => health::go_down, Traits;

    TouchZones(unit: UnitId, from: Option<Cell>) => zones::touch_zones, Nothing;
    Soak(effect: EffectId, damage: i32) => zones::soak, Nothing;
    Chip(cell: Cell, damage: i32) => zones::chip_ice, Traits;
    Walk(walk: Walk) => movement::walk, Nothing;
    Relocate(unit: UnitId, motion: Motion, to: Cell) => movement::relocate, Places;
    Swap(unit: UnitId, other: UnitId) => movement::swap, Nothing;
    Dash(unit: UnitId) => movement::dash, Nothing;
    Ferry(effect: Effect) => movement::ferry, Nothing;
    Shove(by: UnitId, shove: Shove) => knockback::shove, Nothing;
    Collide(by: UnitId, unit: Option<UnitId>, other: Option<UnitId>) => knockback::collide, Nothing;
    Climb(unit: UnitId, yards: i32) => heights::climb, Nothing;
    SetHeight(unit: UnitId, height: i32) => heights::set_height, Traits;
    Land(unit: UnitId) => heights::fall_if_unsupported, Nothing;

    Handle(unit: UnitId, thing: ThingId, handling: Handling, place: Whereabouts) => things::handle, Places;
    Slide(thing: ThingId, to: Cell) => things::slide, Places;
    Coast(thing: ThingId, seconds: u32) => things::coast, Nothing;
    Roll(thing: ThingId, steps: i64) => things::roll_on, Nothing;
    Brake(thing: ThingId, by: Option<EffectId>) => things::brake, Places;
    UseThings(effect: Effect) => things::apply_to_things, Nothing;
    Haul(effect: EffectId, haul: Haul) => carrying::haul, Nothing;
    Drift(effect: EffectId, to: Cell) => carrying::drift, Places;
    Door(unit: UnitId, door: Door) => mechanisms::work_door, Places;
    Lever(unit: UnitId, lever: usize) => mechanisms::pull_lever, Nothing;
    Unlock(unit: UnitId, door: Door) => mechanisms::unlock, Nothing;

    Witness(unit: UnitId, power: Option<PowerId>, victims: Vec<UnitId>) => detection::witness, Nothing;
    Scan(effect: Effect) => detection::scan, Nothing;
    Find(finder: UnitId, unit: UnitId) => detection::note_finding, Places;
    Probe(effect: EffectId) => detection::probe_minds, Places;
    LapseFindings(unit: UnitId) => detection::lapse_findings, Places;
    Survey(unit: UnitId) => perception::survey, Nothing;

    LoadDice(unit: UnitId, bias: Bias) => rolls::load_dice, Nothing;
    SupplyRolls(unit: UnitId, faces: Vec<i32>) => rolls::supply_rolls, Nothing;
    PassTime(time: Rounds, resting: bool) => downtime::pass_time, Traits;
    Meditate(unit: UnitId) => downtime::meditate, Nothing;
    Regain(unit: UnitId, psi: Psi) => psi::regain, Nothing;
    Grow(unit: UnitId, growth: Growth) => downtime::grow, Traits;
    Study(unit: UnitId, power: PowerId) => downtime::study, Nothing;

    Reopen => overrules::reopen, Nothing;
    SetHp(unit: UnitId, hp: i32) => overrules::set_hp, Traits;
    SetPsi(unit: UnitId, psi: Psi) => overrules::set_psi, Nothing;
    Put(unit: UnitId, cell: Cell) => overrules::put, Places;
    Reorder(order: Vec<UnitId>) => overrules::reorder, Nothing;
    HandTurn(unit: UnitId) => overrules::hand_turn, Nothing;
    RefundTurn => overrules::refund_turn, Nothing;
    Reinforce(sheet: Box<Sheet>) => overrules::reinforce, Traits;
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Steps(Vec<Step>);

impl Steps {
    /// Queues `steps` to run next, in their order, ahead of all that is already waiting.
    pub fn next(&mut self, steps: impl IntoIterator<Item = Step>) {
        let waiting = self.0.len();
        self.0.extend(steps);
        self.0[waiting..].reverse();
    }

    /// While an offer is `waiting`, only its answer or a loading of dice may run.
    pub fn pop(&mut self, waiting: bool) -> Option<Step> {
        self.0.pop_if(|step| {
            !waiting
                || matches!(
                    step,
                    Step::React(..) | Step::Pass(_) | Step::LoadDice(..) | Step::SupplyRolls(..)
                )
        })
    }
}
