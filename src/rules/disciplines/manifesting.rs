//! What manifesting asks of an Adept: its limit, the shape of its turn, concentration, long work and steadiness.

use bevy::ecs::prelude::*;

use crate::{
    content::{Ability, DamageKind, Manifest, Mode, PowerId, Psi, Stat, Time, UnitId},
    dice::Dice,
    rules::{
        combat::{
            aiming::Aim,
            bonus::{self, Bonus},
            damage::Blow,
        },
        command::Usage,
        events::{
            event::{Ending, Event},
            roll::{Purpose, Why},
        },
        powers::{
            casting::{Cast, Casts},
            usage,
        },
        refusal::{self, Refusal},
        state::{
            Budget, EntityIndex, Exertion, KeptBy, LastingView, LongManifestation,
            ManifestProgress, Sustained, Turn,
        },
        steps::{referee::StepInput, table::Step},
        view::{
            fight::{View, ViewSource},
            unit::UnitView,
        },
    },
};

impl UnitView<'_> {
    pub fn is_adept(&self) -> bool {
        self.powers.training.limit > 0
    }

    pub(crate) fn require_adept(&self) -> Result<(), Refusal> {
        refusal::require(self.is_adept(), Refusal::Lacks("only an Adept can do that"))
    }

    /// `None` for a power that is not innate.
    pub fn innate_uses(&self, power: PowerId) -> Option<u32> {
        let &(_, uses) = self.powers.innate.iter().find(|&&(own, _)| own == power)?;
        Some(
            uses - self.exertion().innate_used.iter().filter(|&&used| used == power).count() as u32,
        )
    }

    /// Whether it concentrates, on a power or on a long manifestation.
    pub fn concentrates(&self) -> bool {
        self.concentration.is_concentrating || self.progress().is_some()
    }

    pub fn can_react(&self) -> bool {
        self.has_reaction && self.can_act() && !self.lacks(Ability::Reactions)
    }

    /// What over-manifesting would cost it now.
    pub fn over_manifest_dice(&self) -> Dice {
        Dice::new(self.exertion().over_manifests + 1, 8)
    }
}

/// The most points that a unit can spend at once, just now.
pub fn limit(view: &View, unit: &UnitView) -> u32 {
    let raised = view.turn.budget.over_manifested && view.turn.active() == Some(unit.id);
    unit.powers.training.limit + u32::from(raised)
}

pub(crate) fn check_manifest(
    view: &View,
    unit: &UnitView,
    power: PowerId,
    mode: &Mode,
    manifest: Manifest,
    as_reaction: bool,
) -> Result<(), Refusal> {
    let budget = &view.turn.budget;
    match mode.time {
        _ if as_reaction => {}
        Time::Minor => {
            refusal::require(!budget.minor_spent, Refusal::NoTime(Time::Minor))?;
            refusal::require(!budget.full_power, Refusal::PraxisOnly)?;
        }
        _ => refusal::require(manifest.praxis || !budget.minor_power, Refusal::PraxisOnly)?,
    }
    match unit.innate_uses(power) {
        Some(uses) => refusal::require(uses > 0, Refusal::NoUsesLeft),
        None => refusal::require(
            mode.listed_points() <= limit(view, unit),
            Refusal::OverPsionicLimit(limit(view, unit)),
        ),
    }
}

pub(crate) fn check_over_manifest(view: &View, unit: &UnitView) -> Result<(), Refusal> {
    unit.require_adept()?;
    let budget = &view.turn.budget;
    refusal::require(!budget.begun && !budget.has_moved(), Refusal::TurnBegun)
}

/// The last turn of a long manifestation comes back with its aim.
pub(crate) fn check_continue(view: &View, unit: &UnitView) -> Result<Option<Aim>, Refusal> {
    let working = unit
        .exertion()
        .working
        .as_ref()
        .ok_or(Refusal::Lacks("it has no long manifestation under way"))?;
    // Its points were held to the limit as it began, when the limit may have been raised.
    let mut raised = view.clone();
    raised.turn.to_mut().budget.over_manifested = true;
    if working.progress.is_on_its_last_turn() {
        return usage::check_use(&raised, unit, &working.usage, false).map(Some);
    }
    usage::check_means(&raised, unit, working.usage.means, false).map(|_| None)
}

/// What a unit adds to its 2d12 to manifest so many points, and what it needs, if conditions are difficult.
pub fn difficulty(view: &View, unit: &UnitView, points: Psi) -> Option<(Bonus, i32)> {
    is_in_difficulty(view, unit).then(|| {
        (
            bonus::for_psionics(view, unit).with(Why::Armor, -unit.body.armor_penalty),
            view.house().difficult_dc + points.rounded_up().cast_signed(),
        )
    })
}

fn is_in_difficulty(view: &View, unit: &UnitView) -> bool {
    let storms = |zone: &LastingView| {
        zone.ticking.is_some() && unit.at.is_some_and(|at| zone.holds(at, unit.height))
    };
    unit.traits.conditions.any(|rules| rules.distracts) || view.lasting.iter().any(storms)
}

/// Notes what a power rules out for the rest of the turn.
pub(crate) fn note_manifestation(
    StepInput((time, praxis), _): StepInput<(Time, bool)>,
    mut turn: ResMut<Turn>,
) {
    note_power(&mut turn.budget, time, praxis);
}

pub fn note_power(budget: &mut Budget, time: Time, praxis: bool) {
    budget.minor_power |= time == Time::Minor;
    budget.full_power |= time != Time::Minor && !praxis;
}

pub(crate) fn use_innate(
    StepInput((unit, power), _): StepInput<(UnitId, PowerId)>,
    entities: Res<EntityIndex>,
    mut units: Query<&mut Exertion>,
) {
    if let Ok(mut exertion) = units.get_mut(entities[unit]) {
        exertion.innate_used.push(power);
    }
}

pub(crate) fn over_manifest(
    StepInput(unit, referee): StepInput<UnitId>,
    mut access: ParamSet<(ViewSource, Query<&mut Exertion>, ResMut<Turn>)>,
    entities: Res<EntityIndex>,
) {
    let dice = access.p0().view().unit(unit).over_manifest_dice();
    referee.log(Event::OverManifested { unit });
    let amount = referee.roll_dice(Purpose::Damage, unit, &dice);
    referee.first(Step::Blow(Blow {
        kind: DamageKind::Psychic,
        ..Blow::physical(unit, unit, amount)
    }));
    access.p2().budget.over_manifested = true;
    if let Ok(mut exertion) = access.p1().get_mut(entities[unit]) {
        exertion.over_manifests += 1;
    }
}

/// Under difficult conditions, a power that is paid for may still come to nothing.
pub(crate) fn steady(StepInput(cast, referee): StepInput<Box<Cast>>, view: &View, _: &mut Casts) {
    let unit = view.unit(cast.actor);
    if let Some((bonus, dc)) = difficulty(view, unit, cast.points) {
        let roll = referee.two_d12(unit.id, false, bonus);
        if !referee.check_roll(Purpose::Manifest, roll, dc) {
            return;
        }
    }
    referee.first(Step::Cast(cast));
}

/// A use, and its number of turns.
pub type Begun = (Box<Usage>, u32);

/// One turn of a long manifestation: its first, where one is `begun`.
pub(crate) fn work(
    StepInput((unit, begun), referee): StepInput<(UnitId, Option<Begun>)>,
    entities: Res<EntityIndex>,
    mut units: Query<&mut Exertion>,
    mut turn: ResMut<Turn>,
) {
    let Ok(mut exertion) = units.get_mut(entities[unit]) else { return };
    let begun = begun.and_then(|(usage, turns)| {
        Some(LongManifestation {
            progress: ManifestProgress { power: usage.means.power()?, done: 0, turns },
            usage: *usage,
        })
    });
    let Some(mut working) = begun.or(exertion.working.take()) else { return };
    working.progress.done += 1;
    let ManifestProgress { power, done, turns } = working.progress;
    referee.log(Event::Worked { unit, power, done, turns });
    turn.budget.worked = true;
    exertion.working = (done < turns).then_some(working);
}

/// Ends what a unit concentrates on, be it a power or a long manifestation.
pub(crate) fn break_concentration(
    StepInput((unit, ending), referee): StepInput<(UnitId, Ending)>,
    entities: Res<EntityIndex>,
    mut units: Query<&mut Exertion>,
    powers: Query<&Sustained>,
) {
    if let Some(working) =
        units.get_mut(entities[unit]).ok().and_then(|mut exertion| exertion.working.take())
    {
        referee.log(Event::BrokeOff { unit, power: working.progress.power });
    }
    let all = entities.lasting.iter().filter_map(|&(_, entity)| powers.get(entity).ok());
    let held = all.filter(|power| power.caster == unit && power.kept_by == KeptBy::Concentration);
    referee.next(held.map(|power| Step::End(power.id, ending)));
}

pub(crate) fn test_concentration(
    StepInput((unit, damage), referee): StepInput<(UnitId, i32)>,
    view: &View,
    _: &mut Casts,
) {
    let roll = referee.two_d12(unit, false, bonus::for_check(view, view.unit(unit), Stat::Wil));
    if !referee.check_roll(Purpose::Concentration, roll, view.house().concentration_dc + damage / 2)
    {
        referee.first(Step::BreakConcentration(unit, Ending::FocusLost));
    }
}
