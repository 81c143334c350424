//! Every kind of step, each with its system, and the stack of those still to run.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    features::ActiveFeatures,
    referee::{self, Referee, StepInput},
    resolver::{CachedSystem, Reading, read, run},
    traits,
};
use crate::{
    content::{
        Condition, EffectRef, Focus, Growth, PowerId, Psi, Rounds, Score, Sheet, SheetValue,
        SideId, Time, UnitId, Whereabouts,
    },
    dice::{Bias, Dice},
    grid::{Cell, Door, Length},
    rules::{
        combat::{
            attacks_and_saves, conditions,
            damage::{self, Blow},
            harm, health,
        },
        disciplines::{
            counters::{self, ActiveEffect},
            manifesting,
        },
        events::event::{Ending, ItemMove, Motion},
        great_blows,
        movement::{
            climbing_and_falling,
            knockback::{self, Knockback},
            shoving, teleports,
            walking::{self, Walk},
        },
        objects::{
            carrying::{self, Haul},
            doors, things,
        },
        perception::{detection, memory},
        powers::{
            casting::{self, Cast, Casts},
            endings, focus, psi, sustaining, ticks, upkeep, zones,
        },
        state::{Affliction, EffectId, Fate, Offer, Outcome, ThingId, UnitOrThing},
        turns::{
            arrivals, compulsions, downtime, order, overrules, overwatch, phases, reactions,
            victory,
        },
        view::fight::View,
    },
};

/// What must be worked out again after a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Changes {
    Nothing,
    /// As `Traits` if it has logged anything, and otherwise nothing.
    TraitsIfLogged,
    /// Each unit's traits, of which none that changed bears on sight.
    Numbers,
    /// Who sees what.
    Places,
    /// Each unit's traits, and so who sees what too.
    Traits,
}

macro_rules! steps {
    (
        writers { $($(#[$stored:meta])? $name:ident $(($($field:ident: $kind:ty),*))? => $system:path, $changes:ident $(, if $need:ident)?;)* }
        readers { $($(#[$kept:meta])? $reader:ident $(($($term:ident: $sort:ty),*))? => $rule:path $(, if $want:ident)?;)* }
    ) => {
        /// Each is documented at its system or its rule.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Step { $($(#[$stored])? $name $(($($kind),*))?,)* $($(#[$kept])? $reader $(($($sort),*))?,)* }

        /// A writer without its data, which numbers its system.
        enum Kind { $($name,)* Readers }

        impl Step {
            pub(crate) const SYSTEMS: usize = Kind::Readers as usize + 1;

            /// Whether there is anything in the fight for it to act on.
            #[inline(always)]
            fn is_needed(&self, features: &ActiveFeatures) -> bool {
                match self {
                    $(Self::$name { .. } => true $(&& features.$need)?,)*
                    $(Self::$reader { .. } => true $(&& features.$want)?,)*
                }
            }

            pub(super) fn is_reader(&self) -> bool {
                matches!(self, $(Self::$reader { .. })|*)
            }

            #[inline]
            pub(crate) fn run(self, systems: &mut [CachedSystem], world: &mut World, referee: &mut Referee) -> Changes {
                match self {
                    $(Self::$name $(($($field),*))? => {
                        run(&mut systems[Kind::$name as usize], world, $system, (($($($field),*)?), referee));
                        Changes::$changes
                    })*
                    reader => {
                        referee.first(reader);
                        run(&mut systems[Kind::Readers as usize], world, read, (Reading::Step, referee));
                        Changes::Nothing
                    }
                }
            }

            #[inline]
            pub(super) fn rule(self, view: &View, casts: &mut Casts, referee: &mut Referee) {
                match self {
                    $(Self::$reader $(($($term),*))? => $rule(StepInput(($($($term),*)?), referee), view, casts),)*
                    _ => unreachable!("only readers share a view"),
                }
            }
        }
    };
}

// A save holds the steps that wait behind a reaction, so their names and the order of their data are part of its format.
// A writer is a system that changes the world. A reader only reads it, rolls, logs and queues.
// A `target` is a place among those that the cast in hand has caught.
steps! {
    writers {
        FillPool(unit: UnitId, dice: Dice, spent: Psi) => psi::fill_pool, Nothing;
        RollInitiative(unit: UnitId) => order::roll_initiative, Nothing;
        Look => traits::mark_change, Places;
        Derive => traits::mark_change, Traits;
        Recount => traits::mark_change, Numbers;
        NextTurn => order::pass_turn_on, Nothing;
        BeginTurn => order::begin_turn, Nothing;
        EndTurn => order::end_turn, Nothing;
        Spend(time: Time) => order::spend_time, Nothing;
        NoteFreeUse(power: PowerId) => order::note_free_use, Nothing;
        KeepWatch(unit: UnitId) => overwatch::keep_watch, Nothing;
        Outrage(unit: UnitId) => harm::outrage, Nothing;
        FailObjective(objective: usize) => victory::fail_objective, Nothing;
        FindNewPhases => phases::find_new_phases, Nothing, if phases;
        BeginPhase(unit: UnitId) => phases::begin_phase, Traits;
        Settle => victory::settle, Nothing;
        Finish(outcome: Outcome, objective: Option<usize>) => victory::finish_fight, Nothing;

        RunDown(unit: UnitId) => conditions::run_down, TraitsIfLogged, if afflictions;
        #[serde(rename = "ServeTerms")]
        StartTimers(unit: UnitId) => conditions::start_timers, Nothing, if afflictions;
        #[serde(rename = "CloseTerms")]
        FinishTimers(unit: UnitId) => conditions::finish_timers, TraitsIfLogged, if afflictions;
        Inflict(unit: UnitId, affliction: Affliction) => conditions::inflict, Traits;
        Cure(unit: UnitId, cured: Vec<Condition>) => conditions::cure, TraitsIfLogged;
        Bind(unit: UnitId, patient: UnitId) => conditions::bind, Nothing;
        Compel(unit: UnitId) => compulsions::compel, Nothing, if compulsions;
        Forfeit(whole: bool) => compulsions::forfeit_turn, Nothing;

        Age(unit: UnitId) => focus::age_powers, Nothing;
        StrainFocus(unit: UnitId, damage: i32) => focus::strain_focus, Nothing, if concentration;
        #[serde(rename = "EachPower")]
        RenewPowers(unit: UnitId) => upkeep::renew_powers, Nothing;
        Upkeep(effect: EffectId) => upkeep::pay_upkeep, Nothing;
        Pay(unit: UnitId, power: PowerId, cost: Psi) => psi::pay, Nothing;
        Share(giver: UnitId, taker: UnitId) => psi::share, Nothing;
        Siphon(victim: UnitId, taker: UnitId, most: Psi) => psi::siphon, Nothing;
        Tick(effect: EffectId) => ticks::tick, Traits;
        SpendExtraDice(effect: EffectId) => ticks::spend_extra_dice, Nothing;
        Maim(unit: UnitId, effect: EffectRef) => ticks::maim, Traits;

        Sustain(target: Option<usize>, effect: EffectRef) => sustaining::sustain, Traits;
        Release(effect: EffectId, unit: UnitId, ending: Ending) => endings::release, Nothing;
        Drop(effect: EffectId) => endings::drop_power, Nothing;
        Lapse(effect: EffectId, lapsing: bool) => endings::mark_lapse, Nothing;
        End(effect: EffectId, ending: Ending) => endings::end_power, Traits;
        LoseFocus(unit: UnitId, least: Focus) => endings::end_powers_of, Nothing;

        Declare(cast: Box<Cast>) => casting::declare, Nothing;
        Fizzle(unit: UnitId) => casting::fizzle, Nothing;
        FinishCast => casting::finish_cast, Nothing;
        NotePush(target: usize, distance: Length) => casting::note_push, Nothing;
        LoseSurprise => attacks_and_saves::lose_surprise, Nothing;
        LoseDecoy(unit: UnitId) => attacks_and_saves::lose_decoy, Traits;
        BreakFree(unit: UnitId) => attacks_and_saves::struggle, Nothing, if escapes;
        Escape(effect: EffectId, unit: UnitId) => attacks_and_saves::roll_escape, Nothing;
        Ask(offer: Offer) => reactions::ask, Nothing;
        React(unit: UnitId) => reactions::take_reaction, Nothing;
        Pass(unit: UnitId) => reactions::decline, Nothing;

        Oppose(unit: UnitId, power: PowerId, spend: u32) => counters::spend_against, Nothing;
        Dissipate(unit: UnitId, effect: ActiveEffect, spend: u32) => counters::dissipate, Traits;

        Manifest(time: Time, praxis: bool) => manifesting::note_manifestation, Nothing;
        UseInnate(unit: UnitId, power: PowerId) => manifesting::use_innate, Nothing;
        OverManifest(unit: UnitId) => manifesting::over_manifest, Nothing;
        Work(unit: UnitId, begun: Option<manifesting::Begun>) => manifesting::work, Traits;
        BreakConcentration(unit: UnitId, ending: Ending) => manifesting::break_concentration, Nothing;

        Wound(blow: Blow) => health::wound, Nothing;
        Heal(unit: UnitId, dice: Dice) => health::heal, Traits;
        Bleed(unit: UnitId) => health::bleed, TraitsIfLogged, if afflictions;
        Down(unit: UnitId, fate: Fate) => health::go_down, Traits;

        NoteTouch(zone: EffectId, unit: UnitId) => zones::note_touch, Nothing;
        TouchZones(unit: UnitId, from: Option<Cell>) => zones::touch_zones, Nothing, if hazards;
        Soak(effect: EffectId, damage: i32) => zones::soak, Nothing;
        Chip(cell: Cell, damage: i32) => zones::chip_ice, Traits;
        Relocate(unit: UnitId, motion: Motion, to: Cell) => walking::relocate, Places;
        Dash(unit: UnitId) => walking::dash, Nothing;
        Climb(unit: UnitId, yards: i32) => climbing_and_falling::climb, Nothing;
        SetHeight(unit: UnitId, height: i32) => climbing_and_falling::set_height, Traits;

        Handle(unit: UnitId, thing: ThingId, handling: ItemMove, place: Whereabouts) => things::handle, Places;
        Slide(thing: ThingId, to: Cell) => things::slide, Places;
        Brake(thing: ThingId, by: Option<EffectId>) => things::brake, Places;
        Haul(effect: EffectId, haul: Haul) => carrying::haul, Nothing;
        Drift(effect: EffectId, to: Cell) => carrying::drift, Places;
        Door(unit: UnitId, door: Door) => doors::work_door, Places;
        Unlock(unit: UnitId, door: Door) => doors::unlock, Nothing;

        Startle(side: SideId, unit: UnitId, at: Cell) => detection::startle, Nothing;
        Show(unit: UnitId, power: PowerId, score: Score) => detection::show_skill, Nothing;
        Find(finder: UnitId, unit: UnitId) => detection::note_finding, Traits;
        Probe(effect: EffectId) => detection::probe_minds, Places;
        LapseFindings(unit: UnitId) => detection::lapse_findings, Places, if findings;
        Survey(unit: UnitId) => memory::survey, Nothing;

        LoadDice(unit: UnitId, bias: Bias) => referee::load_dice, Nothing;
        SupplyRolls(unit: UnitId, faces: Vec<i32>) => referee::supply_rolls, Nothing;
        PassTime(time: Rounds, resting: bool) => downtime::pass_time, Traits;
        Regain(unit: UnitId, psi: Psi) => psi::regain, Nothing;
        Grow(unit: UnitId, growth: Growth) => downtime::grow, Traits;
        Study(unit: UnitId, power: PowerId) => downtime::study, Nothing;

        Reopen => overrules::reopen, Nothing;
        SetHp(unit: UnitId, hp: i32) => overrules::set_hp, Traits;
        SetPsi(unit: UnitId, psi: Psi) => overrules::set_psi, Nothing;
        Put(unit: UnitId, cell: Cell) => overrules::put, Traits;
        Reorder(order: Vec<UnitId>) => order::reorder, Nothing;
        HandTurn(unit: UnitId) => order::hand_turn, Nothing;
        RefundTurn => overrules::refund_turn, Nothing;
        Reinforce(sheet: Box<Sheet>) => arrivals::reinforce, Traits;
        AddSide(name: String, first: Box<Sheet>) => arrivals::add_side, Traits;
        SetInitiative(unit: UnitId, total: i32) => order::set_initiative, Nothing;
        SortIn(unit: UnitId) => order::sort_in, Nothing;
        ConfirmFirstTurn => order::confirm_first_turn, Nothing;
        StartFromTheTop => order::start_from_the_top, Nothing;
        SetSheet(unit: UnitId, value: SheetValue) => overrules::set_sheet, Traits;
        Kill(unit: UnitId) => overrules::kill, TraitsIfLogged;
        Remove(unit: UnitId) => overrules::remove, Traits;
        SetMarker(unit: UnitId, words: String, is_on: bool) => overrules::set_marker, Nothing;
    }
    readers {
        Judge => victory::judge;
        RoundOver => victory::check_survival, if may_end;
        LashOut(unit: UnitId, victim: UnitId) => compulsions::lash_out;
        TryDoor(door: Door) => compulsions::try_door;
        WillRoll(unit: UnitId, dc: i32) => focus::roll_will;
        KeepRanges => focus::keep_ranges, if range_limits;
        Trigger(effect: EffectId, touching: Option<Vec<UnitId>>) => ticks::trigger;
        Cast(cast: Box<Cast>) => casting::begin_cast;
        Apply(target: usize, effect: EffectRef) => casting::apply_effect;
        Scatter(cast: Box<Cast>) => casting::scatter;
        Unveil(unit: UnitId) => casting::unveil, if invisibility;
        Test(target: usize, effect: EffectRef) => attacks_and_saves::roll_test;
        Cleanse(unit: UnitId, cleansed: Vec<Condition>) => attacks_and_saves::cleanse;
        Offer(offer: Offer) => reactions::offer_reaction;
        AwaitCounters(cast: Box<Cast>) => counters::await_counters;
        OfferCounter(place: usize) => counters::offer_counter;
        Counter(unit: UnitId, spend: u32) => counters::counter;
        Steady(cast: Box<Cast>) => manifesting::steady;
        Concentrate(unit: UnitId, damage: i32) => manifesting::test_concentration;
        Strike(target: Option<usize>, effect: EffectRef) => damage::strike;
        Blow(blow: Blow) => damage::land_blow;
        #[serde(rename = "ShockTest")]
        StunTest(unit: UnitId, by: UnitId) => great_blows::roll_against_stun;
        MeetZones(unit: UnitId, from: Option<Cell>) => zones::meet_zones;
        Walk(walk: Box<Walk>) => walking::walk;
        Knockback(by: UnitId, knockback: Knockback) => knockback::knock_back;
        Collide(by: UnitId, load: UnitOrThing, hit: Vec<UnitId>) => knockback::collide;
        Shove(unit: UnitId, knockback: Knockback) => shoving::shove;
        OfferShot(unit: UnitId, walker: UnitId) => overwatch::offer_shot;
        Swap(unit: UnitId, other: UnitId) => teleports::swap;
        Ferry(effect: EffectRef) => teleports::ferry;
        Land(unit: UnitId) => climbing_and_falling::fall_if_unsupported;
        Coast(thing: ThingId, seconds: u32) => things::coast;
        #[serde(rename = "Roll")]
        RollProp(thing: ThingId, steps: i64) => things::roll_on;
        UseThings(effect: EffectRef) => things::apply_to_things;
        Lever(unit: UnitId, lever: usize) => doors::pull_lever;
        Witness(unit: UnitId, power: Option<PowerId>, victims: Vec<UnitId>, is_news: bool) => detection::witness;
        Scan(effect: EffectRef) => detection::scan;
        Meditate(unit: UnitId) => downtime::meditate;
    }
}

impl Step {
    /// Whether it may run while an offer waits.
    fn is_an_answer(&self) -> bool {
        matches!(self, Self::React(..) | Self::Pass(_) | Self::LoadDice(..) | Self::SupplyRolls(..))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Steps(Vec<Step>);

impl Steps {
    /// Queues `steps` to run next, in their order, ahead of all that is already waiting.
    #[inline]
    pub fn next(&mut self, steps: impl IntoIterator<Item = Step, IntoIter: DoubleEndedIterator>) {
        self.0.extend(steps.into_iter().rev());
    }

    /// The next that is needed, if it passes `test`.
    #[inline]
    pub fn pop_if(
        &mut self,
        features: &ActiveFeatures,
        test: impl Fn(&Step) -> bool,
    ) -> Option<Step> {
        while !self.0.last()?.is_needed(features) {
            self.0.truncate(self.0.len() - 1);
        }
        self.0.pop_if(|step| test(step))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn pop_answer(&mut self) -> Option<Step> {
        self.0.pop_if(|step| step.is_an_answer())
    }
}
