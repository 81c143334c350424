//! Undoing powers: countering one as it starts, and dissipating what one has left.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::manifesting;
use crate::{
    content::{Ability, Focus, PowerId, Psi, Score, UnitId},
    dice::Chance,
    grid::{Cell, Length},
    rules::{
        combat::bonus,
        command::Means,
        events::{
            event::{Ending, Event},
            roll::Purpose,
        },
        movement::space::Placed,
        perception::senses,
        powers::{
            casting::{Cast, Casts},
            zones,
        },
        refusal::{self, Refusal},
        state::{
            Afflictions, Cause, EffectId, EntityIndex, LastingView, Offer, PsiPool, Sustained,
        },
        steps::{
            referee::{Referee, StepInput},
            table::Step,
        },
        view::{
            fight::{View, ViewSource},
            unit::UnitView,
        },
    },
};

/// How far a counter or a dissipation reaches.
pub const UNDOING_RANGE: Length = Length::metres(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EffectHolder {
    Lasting(EffectId),
    /// What it has put on one of its bearers.
    Bearer(EffectId, UnitId),
    /// The conditions that the power has left on this unit.
    Afflictions(UnitId),
}

/// Something that a power has left, and that can be dissipated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ActiveEffect {
    #[serde(rename = "anchorage")]
    pub holder: EffectHolder,
    pub power: PowerId,
    pub points: u32,
    pub force: i32,
}

/// Whether a unit can put this many points into a counter or a dissipation.
pub(crate) fn check_spend(view: &View, unit: &UnitView, spend: u32) -> Result<(), Refusal> {
    unit.require_adept()?;
    unit.require(Ability::Powers)?;
    let limit = manifesting::limit(view, unit);
    refusal::require(spend <= limit, Refusal::OverPsionicLimit(limit))?;
    unit.require_psi(Psi::whole(spend))
}

/// Whether a power is one whose start can be countered at all.
pub(crate) fn can_be_countered(view: &View, unit: UnitId, means: Means) -> bool {
    let mode = view.mode(unit, means).filter(|_| means.power().is_some());
    mode.is_some_and(|(mode, _)| mode.manifest.is_some() || mode.focus > Focus::C0)
}

pub(crate) fn could_counter(view: &View, unit: &UnitView, caster: &UnitView) -> bool {
    let in_sight = |at: Cell| {
        view.is_in_range(unit, at, caster.height, UNDOING_RANGE)
            && senses::sees_unit(view, unit, caster)
    };
    unit.is_adept()
        && unit.can_react()
        && !unit.lacks(Ability::Powers)
        && unit.opposes(caster)
        && caster.cell_nearest(unit).is_some_and(in_sight)
}

/// The Score that a unit has shown in a power, or else that of the power's talent.
pub fn apparent_score(view: &View, unit: &UnitView, power: PowerId) -> Option<Score> {
    unit.powers.score(power).or_else(|| unit.powers.talent(view.library().power(power).talent?))
}

/// The chance of the check to counter or to dissipate, once the points are enough.
pub fn chance_against(view: &View, unit: &UnitView, force: i32) -> Chance {
    Chance::of_two_d12(force - bonus::for_psionics(view, unit).total(), false)
}

/// What powers have left on the creature, the object or the ground in a cell, strongest first.
pub fn active_effects(view: &View, cell: Cell) -> Vec<ActiveEffect> {
    let standing = view.standing_at(cell);
    let is_there = |lasting: &&LastingView| {
        let on = |unit: &UnitView| lasting.subjects().any(|subject| subject == unit.id);
        let from = |unit: &UnitView| {
            lasting.sustained.caster == unit.id
                && lasting.attached.is_none()
                && lasting.area.is_none()
                && lasting.carrying.is_none()
        };
        let held = lasting.carrying.and_then(|carrying| Placed::of(view, carrying.load));
        let ground = match lasting.solid {
            Some(solid) => solid.hp_at(cell).is_some(),
            None => lasting.covers(cell),
        };
        ground
            || held.is_some_and(|body| body.place.holds(cell))
            || standing.is_some_and(|unit| on(unit) || from(unit))
    };
    let lasting = view.lasting.iter().filter(is_there).map(|lasting| {
        let &Sustained { id, power, points, force, .. } = lasting.sustained;
        ActiveEffect {
            holder: standing
                .filter(|unit| lasting.is_on(unit.id))
                .map_or(EffectHolder::Lasting(id), |unit| EffectHolder::Bearer(id, unit.id)),
            power,
            points: points.rounded_up(),
            force,
        }
    });
    let afflictions = standing.into_iter().flat_map(|unit| {
        unit.afflictions.list.iter().filter_map(|affliction| affliction.cause).map(
            |Cause { power, points, force }| ActiveEffect {
                holder: EffectHolder::Afflictions(unit.id),
                power,
                points,
                force,
            },
        )
    });
    let mut effects: Vec<ActiveEffect> = lasting.chain(afflictions).collect();
    effects.sort_by_key(|effect| (std::cmp::Reverse(effect.points), effect.power));
    effects.dedup();
    effects
}

/// The strongest thing that `power` has left in a cell.
pub(crate) fn active_effect(view: &View, cell: Cell, power: PowerId) -> Option<ActiveEffect> {
    active_effects(view, cell).into_iter().find(|effect| effect.power == power)
}

pub(crate) fn check_dissipate(
    view: &View,
    unit: &UnitView,
    cell: Cell,
    power: PowerId,
    spend: u32,
) -> Result<(), Refusal> {
    check_spend(view, unit, spend)?;
    refusal::require(view.map.contains(cell), Refusal::OffMap)?;
    let mut own_cells = unit.footprint().ok_or(Refusal::NoWay)?.cells();
    refusal::require(
        view.is_in_range(unit, cell, view.height_at(cell), UNDOING_RANGE),
        Refusal::OutOfRange(UNDOING_RANGE),
    )?;
    refusal::require(
        own_cells.any(|from| zones::has_line_to(view, from, cell)),
        Refusal::TotalCover,
    )?;
    refusal::require(
        active_effect(view, cell, power).is_some(),
        Refusal::BadTarget("that power has left nothing there"),
    )
}

/// Holds a power back while counters are offered. Nothing is paid yet, so its points stay hidden.
pub(crate) fn await_counters(
    StepInput(cast, referee): StepInput<Box<Cast>>,
    _: &View,
    casts: &mut Casts,
) {
    casts.begin(cast);
    referee.first(Step::OfferCounter(0));
}

/// Asks the next Adept from this place in the turn order, or lets the power go ahead.
pub(crate) fn offer_counter(
    StepInput(place, referee): StepInput<usize>,
    view: &View,
    casts: &mut Casts,
) {
    let cast = casts.current();
    let (by, means) = (cast.actor, cast.means);
    let Some(power) = means.power() else { return };
    if cast.countered {
        referee.next([
            Step::Witness(by, Some(power), Vec::new(), true),
            Step::Pay(by, power, cast.cost),
        ]);
        casts.finish();
        return;
    }
    let subtle = cast.is_subtle(view.library());
    let notices =
        |unit: UnitId| !subtle || cast.aim.caught.iter().all(|caught| caught.unit != unit);
    let mut rest = view.turn.order.iter().copied().enumerate().skip(place);
    match rest
        .find(|&(_, unit)| notices(unit) && could_counter(view, view.unit(unit), view.unit(by)))
    {
        Some((place, unit)) => {
            referee.log(Event::MayCounter { unit, by, power });
            referee.next([
                Step::Ask(Offer {
                    unit,
                    attacker: by,
                    means,
                    is_counter: true,
                    is_overwatch: false,
                    aimed_at: Some(cast.aim.at).filter(|_| !subtle),
                }),
                Step::OfferCounter(place + 1),
            ]);
        }
        None => referee.next(casts.finish().map(Step::Declare)),
    }
}

/// Too few points are wasted with no roll.
fn overcomes(
    view: &View,
    unit: UnitId,
    spend: u32,
    points: u32,
    force: i32,
    purpose: Purpose,
    referee: &mut Referee,
) -> bool {
    if spend < points {
        referee.log(Event::FellShort { unit });
        return false;
    }
    let roll = referee.two_d12(unit, false, bonus::for_psionics(view, view.unit(unit)));
    referee.check_roll(purpose, roll, force)
}

pub(crate) fn counter(
    StepInput((unit, spend), referee): StepInput<(UnitId, u32)>,
    view: &View,
    casts: &mut Casts,
) {
    let cast = casts.current();
    cast.countered = overcomes(
        view,
        unit,
        spend,
        cast.points.rounded_up(),
        cast.force(view),
        Purpose::Counter,
        referee,
    );
    if let Some(power) = cast.means.power().filter(|_| cast.countered) {
        referee.log(Event::Countered { unit: cast.actor, by: unit, power });
    }
}

pub(crate) fn spend_against(
    StepInput((unit, power, spend), referee): StepInput<(UnitId, PowerId, u32)>,
    entities: Res<EntityIndex>,
    mut pools: Query<&mut PsiPool>,
) {
    let Ok(mut pool) = pools.get_mut(entities[unit]) else { return };
    let psi = Psi::whole(spend);
    pool.left = pool.left - psi;
    referee.log(Event::Opposed { unit, power, psi, left: pool.left });
}

pub(crate) fn dissipate(
    StepInput((unit, effect, spend), referee): StepInput<(UnitId, ActiveEffect, u32)>,
    mut access: ParamSet<(ViewSource, Query<&mut Afflictions>)>,
    entities: Res<EntityIndex>,
) {
    if !overcomes(
        &access.p0().view(),
        unit,
        spend,
        effect.points,
        effect.force,
        Purpose::Dissipate,
        referee,
    ) {
        return;
    }
    match effect.holder {
        EffectHolder::Lasting(id) => referee.first(Step::End(id, Ending::Dissipated)),
        EffectHolder::Bearer(id, bearer) => {
            referee.first(Step::Release(id, bearer, Ending::Dissipated))
        }
        EffectHolder::Afflictions(bearer) => {
            if let Ok(mut afflictions) = access.p1().get_mut(entities[bearer]) {
                let undone =
                    Cause { power: effect.power, points: effect.points, force: effect.force };
                afflictions.cure(bearer, referee, |affliction| affliction.cause == Some(undone));
            }
        }
    }
}
