//! The one check that every command passes before it changes anything.

use super::{
    combat::{
        aiming::{self, Aim},
        harm,
    },
    command::{Command, Edit, Means, Target, Usage},
    disciplines::{counters, manifesting},
    movement::{pace, shoving},
    objects::{carrying, doors, object_aims::Object, things},
    powers::usage,
    refusal::{self, Refusal},
    state::{EffectId, KeptBy, LastingView, Offer},
    turns::{overrules, overwatch},
    view::{
        fight::{View, Viewer},
        unit::UnitView,
    },
};
use crate::{
    content::{Condition, Effect, Focus, Gift, Time, UnitId, Untrainable},
    grid::{Footprint, Length},
};

pub const NOT_BESIDE: Refusal = Refusal::OutOfRange(Length::ZERO);

fn reactor<'s, 'a>(view: &'s View<'a>, unit: UnitId) -> Result<&'s UnitView<'a>, Refusal> {
    refusal::require(view.turn.offer.is_some_and(|offer| offer.unit == unit), Refusal::NoOffer)?;
    refusal::require(view.commands(unit), Refusal::NotYours).map(|()| view.unit(unit))
}

fn own_power<'s, 'a>(view: &'s View<'a>, effect: EffectId) -> Result<&'s LastingView<'a>, Refusal> {
    view.sustained_by(view.actor()?.id).find(|own| own.id() == effect).ok_or(Refusal::NotSustained)
}

/// The active unit, if it can spend exactly this part of its turn on something mundane.
pub(crate) fn check_time<'s, 'a>(
    view: &'s View<'a>,
    time: Time,
) -> Result<&'s UnitView<'a>, Refusal> {
    let (unit, budget) = (view.actor()?, &view.turn.budget);
    let is_spent = if time == Time::Minor { budget.minor_spent } else { budget.action_spent };
    refusal::require(!is_spent, Refusal::NoTime(time))?;
    refusal::require(unit.concentration.binding < Focus::C3, Refusal::Focused(Focus::C3))
        .map(|()| unit)
}

/// As [`check_time`], for what is done with the hands.
pub(crate) fn check_handwork<'s, 'a>(
    view: &'s View<'a>,
    time: Time,
) -> Result<&'s UnitView<'a>, Refusal> {
    let unit = check_time(view, time)?;
    unit.require_hands().map(|()| unit)
}

pub(crate) fn check_touch(
    view: &View,
    unit: &UnitView,
    body: Footprint,
    height: i32,
) -> Result<(), Refusal> {
    refusal::require(
        body.cells().any(|cell| view.is_in_range(unit, cell, height, Length::ZERO)),
        NOT_BESIDE,
    )?;
    refusal::require(can_touch(view, unit, body), Refusal::TotalCover)
}

/// Whether a hand of `unit` could get past the walls to any cell of a body.
pub(crate) fn can_touch(view: &View, unit: &UnitView, body: Footprint) -> bool {
    unit.footprint()
        .is_some_and(|own| own.pairs(body).any(|(from, to)| view.map.can_touch(from, to)))
}

/// Whether steering a sustained power means anything.
pub fn can_be_steered(view: &View, lasting: &LastingView) -> bool {
    lasting.carrying.is_some()
        || lasting.astral.is_some()
        || view.mode_of(lasting).lasting() == Some(&Effect::Channel)
}

fn check_steer(view: &View, lasting: &LastingView, to: Target) -> Result<Aim, Refusal> {
    refusal::require(
        can_be_steered(view, lasting),
        Refusal::BadTarget("that power cannot be steered"),
    )?;
    let (caster, score) = (view.actor()?, lasting.sustained.score);
    let from = caster.at.ok_or(Refusal::NoWay)?;
    let mut aim = Aim { at: aiming::locate(view, to)?, ..Aim::upon([].into(), score, from, []) };
    match (lasting.carrying, lasting.astral) {
        (Some(carrying), _) => {
            aim.haul = Some(carrying::check_haul(view, caster, carrying, aim.cell()?)?);
            aim.object = Some(Object::Load(carrying.load));
        }
        (_, Some(form)) => carrying::check_drift(view, caster, form, aim.cell()?)?,
        _ => {
            refusal::require(view.turn.budget.has(Time::Action), Refusal::NoTime(Time::Action))?;
            aim = aiming::aim(view, caster, &Usage::new(lasting.sustained.means(), Some(to)))?;
            aim.own_slots = lasting.sustained.focus.slots();
            aim.effects = aim.effects.iter().filter(|effect| !effect.lasts()).cloned().collect();
        }
    }
    Ok(aim)
}

fn check_edit(view: &View, edit: &Edit) -> Result<(), Refusal> {
    refusal::require(view.viewer == Viewer::All, Refusal::NotYours)?;
    let known = |unit: &UnitId| view.require_unit(*unit);
    let loads_dice = matches!(edit, Edit::LoadDice(..) | Edit::SupplyRolls(..));
    refusal::require(loads_dice || view.turn.offer.is_none(), Refusal::ReactionWaits)?;
    match edit {
        Edit::LoadDice(unit, _) | Edit::SupplyRolls(unit, _) => _ = known(unit)?,
        Edit::CallDraw => _ = view.actor()?,
        Edit::Overrule(overrule) => overrules::check(view, overrule)?,
        Edit::PassTime { .. } => {}
        Edit::Meditate(unit) => {
            refusal::require(known(unit)?.traits.has(&Gift::Meditate), Refusal::NotKnown)?;
            refusal::require(
                !known(unit)?.is(Condition::DOWN),
                Refusal::Condition(Condition::DOWN),
            )?;
        }
        Edit::Grow(unit, growth) => known(unit)?.career.clone().grow(
            &mut known(unit)?.powers.clone(),
            *growth,
            view.library(),
        )?,
        Edit::Teach { mentor, pupil, power } => {
            known(pupil)?;
            refusal::require(
                known(mentor)?.powers.score(*power).is_some(),
                Untrainable("the mentor does not know that skill").into(),
            )?;
        }
    }
    Ok(())
}

impl<'a> View<'a> {
    /// Whether the viewer may give `command` now. One that is aimed comes back with its aim.
    pub fn check(&self, command: &Command) -> Result<Option<Aim>, Refusal> {
        let aim = self.check_but_for_harm(command)?;
        if let Some(actor) = self.turn.decider() {
            harm::check(self, self.unit(actor), command, aim.as_ref())?;
        }
        Ok(aim)
    }

    fn check_but_for_harm(&self, command: &Command) -> Result<Option<Aim>, Refusal> {
        match command {
            Command::Use(usage) => {
                return usage::check_use(self, self.actor()?, usage, false).map(Some);
            }
            Command::React(unit, usage) => {
                let unit = reactor(self, *unit)?;
                let fits = |offer: Offer| {
                    if offer.is_overwatch {
                        *usage == overwatch::shot_at(offer.attacker)
                    } else {
                        !offer.is_counter && usage.means != Means::Weapon
                    }
                };
                refusal::require(self.turn.offer.is_some_and(fits), Refusal::NoOffer)?;
                return usage::check_use(self, unit, usage, true).map(Some);
            }
            Command::Counter(unit, spend) => {
                let unit = reactor(self, *unit)?;
                refusal::require(self.is_counter_on_offer(), Refusal::NoOffer)?;
                counters::check_spend(self, unit, *spend)?;
            }
            Command::OverManifest => manifesting::check_over_manifest(self, self.actor()?)?,
            Command::Continue => return manifesting::check_continue(self, self.actor()?),
            &Command::Dissipate { at, power, spend } => {
                counters::check_dissipate(self, check_time(self, Time::Action)?, at, power, spend)?
            }
            Command::Steer(effect, to) => {
                return check_steer(self, own_power(self, *effect)?, *to).map(Some);
            }
            Command::Move(path) => _ = pace::check_walk(self, self.actor()?, path)?,
            Command::Climb(yards) => pace::check_climb(self, self.actor()?, *yards)?,
            Command::Dash => {
                check_time(self, Time::Action)?;
                pace::allowance(self, self.actor()?)?;
                refusal::require(
                    !self.turn.budget.movement_spent,
                    Refusal::Hindered("it has spent its movement getting away"),
                )?;
                let focus = pace::binding_focus(self, self.actor()?);
                refusal::require(focus < Focus::C2, Refusal::Focused(focus))?;
            }
            Command::Shove(cell) => _ = shoving::check_shove(self, *cell)?,
            Command::Overwatch => overwatch::check_overwatch(self)?,
            Command::Drop(effect) => _ = own_power(self, *effect)?,
            Command::Lapse { effect, .. } => refusal::require(
                own_power(self, *effect)?.sustained.kept_by == KeptBy::Focus,
                Refusal::BadTarget("it is not paid for again, so it cannot lapse"),
            )?,
            Command::Door(door) => doors::check_door(self, *door)?,
            Command::Lever(lever) => {
                let lever = self
                    .mechanisms
                    .levers
                    .get(*lever)
                    .ok_or(Refusal::BadTarget("there is no lever there"))?;
                check_touch(self, check_handwork(self, Time::Minor)?, lever.at.into(), 0)?;
            }
            Command::Take(thing) => things::check_take(self, *thing)?,
            Command::Bind(target) => {
                let unit = check_handwork(self, Time::Action)?;
                let patient =
                    self.units.get(target.0).filter(|patient| patient.is(Condition::BLEEDING));
                let (at, height) = patient
                    .and_then(|patient| Some((patient.filled()?, patient.height)))
                    .ok_or(Refusal::BadTarget("that unit is not bleeding"))?;
                check_touch(self, unit, at, height)?;
            }
            Command::EndTurn => _ = self.actor()?,
            Command::Pass(unit) => _ = reactor(self, *unit)?,
            Command::Edit(edit) => check_edit(self, edit)?,
        }
        Ok(None)
    }

    /// The active unit, if the viewer may command it now.
    pub fn actor(&self) -> Result<&UnitView<'a>, Refusal> {
        let unit = self.turn.decider().ok_or(Refusal::FightOver)?;
        refusal::require(self.turn.offer.is_none(), Refusal::ReactionWaits)?;
        refusal::require(self.commands(unit), Refusal::NotYours).map(|()| self.unit(unit))
    }

    pub fn is_counter_on_offer(&self) -> bool {
        self.turn.offer.is_some_and(|offer| offer.is_counter)
    }
}
