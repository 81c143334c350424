//! The one check that every command passes before it changes anything.

use super::{Aim, UnitView, View, Viewer};
use crate::{
    content::{Condition, Effect, Focus, Gift, Time, Untrainable, Whereabouts},
    grid::{Cell, Door, Length},
    rules::{
        Command, Edit, LastingView, Means, Refusal, Target, Usage, refusal::require, state::*,
    },
};

const NOT_BESIDE: Refusal = Refusal::OutOfRange(Length::ZERO);

impl<'a> View<'a> {
    /// Whether the viewer may give `command` now. One that is aimed comes back with its aim.
    pub fn check(&self, command: &Command) -> Result<Option<Aim>, Refusal> {
        match command {
            Command::Use(usage) => return self.check_use(self.actor()?, usage, false).map(Some),
            Command::React(unit, usage) => {
                let unit = self.reactor(*unit)?;
                require(!self.is_counter_on_offer(), Refusal::NoOffer)?;
                return self.check_use(unit, usage, true).map(Some);
            }
            Command::Counter(unit, spend) => {
                let unit = self.reactor(*unit)?;
                require(self.is_counter_on_offer(), Refusal::NoOffer)?;
                self.check_spend(unit, *spend)?;
            }
            Command::OverManifest => self.check_over_manifest(self.actor()?)?,
            Command::Continue => return self.check_continue(self.actor()?),
            &Command::Dissipate { at, power, spend } => {
                self.check_dissipate(self.check_time(Time::Action)?, (at, power), spend)?
            }
            Command::Steer(effect, to) => {
                return self.check_steer(self.own_power(*effect)?, *to).map(Some);
            }
            Command::Move(path) => _ = self.check_walk(self.actor()?, path)?,
            Command::Climb(yards) => self.check_climb(self.actor()?, *yards)?,
            Command::Dash => {
                self.check_time(Time::Action)?;
                self.allowance(self.actor()?)?;
            }
            Command::Drop(effect) => _ = self.own_power(*effect)?,
            Command::Lapse { effect, .. } => require(
                self.own_power(*effect)?.sustained.keeping == Keeping::Focus,
                Refusal::BadTarget("it is not paid for again, so it cannot lapse"),
            )?,
            Command::Door(door) => self.check_door(*door)?,
            Command::Lever(lever) => {
                let lever = self
                    .mechanisms
                    .levers
                    .get(*lever)
                    .ok_or(Refusal::BadTarget("there is no lever there"))?;
                self.check_touch(self.check_time(Time::Minor)?, lever.at, 0)?;
            }
            Command::Take(thing) => self.check_take(*thing)?,
            Command::Bind(target) => {
                let unit = self.check_time(Time::Action)?;
                let patient =
                    self.units.get(target.0).filter(|patient| patient.is(Condition::BLEEDING));
                let (at, height) = patient
                    .and_then(|patient| Some((patient.stands_at()?, patient.height)))
                    .ok_or(Refusal::BadTarget("that unit is not bleeding"))?;
                self.check_touch(unit, at, height)?;
            }
            Command::EndTurn => _ = self.actor()?,
            Command::Pass(unit) => _ = self.reactor(*unit)?,
            Command::Edit(edit) => self.check_edit(edit)?,
        }
        Ok(None)
    }

    /// The active unit, if the viewer may command it now.
    pub fn actor(&self) -> Result<&UnitView<'a>, Refusal> {
        let unit = self.turn.decider().ok_or(Refusal::FightOver)?;
        require(self.turn.offer.is_none(), Refusal::ReactionWaits)?;
        require(self.commands(unit), Refusal::NotYours).map(|()| self.unit(unit))
    }

    pub fn is_counter_on_offer(&self) -> bool {
        self.turn.offer.is_some_and(|offer| offer.is_counter)
    }

    fn reactor(&self, unit: UnitId) -> Result<&UnitView<'a>, Refusal> {
        require(self.turn.offer.is_some_and(|offer| offer.unit == unit), Refusal::NoOffer)?;
        require(self.commands(unit), Refusal::NotYours).map(|()| self.unit(unit))
    }

    fn own_power(&self, effect: EffectId) -> Result<&LastingView<'a>, Refusal> {
        self.sustained_by(self.actor()?.id)
            .find(|own| own.id() == effect)
            .ok_or(Refusal::NotSustained)
    }

    /// The active unit, if it can spend exactly this part of its turn on something mundane.
    fn check_time(&self, time: Time) -> Result<&UnitView<'a>, Refusal> {
        let (unit, budget) = (self.actor()?, &self.turn.budget);
        require(
            !if time == Time::Minor { budget.minor_spent } else { budget.action_spent },
            Refusal::NoTime(time),
        )?;
        require(unit.concentration.binding < Focus::C3, Refusal::Focused(Focus::C3)).map(|()| unit)
    }

    fn check_touch(&self, unit: &UnitView, cell: Cell, height: i32) -> Result<(), Refusal> {
        require(self.is_in_range(unit, cell, height, Length::ZERO), NOT_BESIDE)?;
        require(unit.at.is_some_and(|from| self.map.can_touch(from, cell)), Refusal::TotalCover)
    }

    fn check_door(&self, door: Door) -> Result<(), Refusal> {
        let unit = self.check_time(Time::Minor)?;
        require(self.map.is_open(door).is_some(), Refusal::BadTarget("there is no door there"))?;
        require(!self.is_doorway_taken(door), Refusal::Occupied)?;
        require(
            unit.at.is_some_and(|at| self.map.doors_beside(at).any(|near| near == door)),
            NOT_BESIDE,
        )?;
        require(!self.is_locked(door) || self.has_key(unit.id, door), Refusal::Locked)
    }

    pub fn has_key(&self, unit: UnitId, door: Door) -> bool {
        let key = self.mechanisms.lock_on(door).and_then(|lock| lock.key.as_ref());
        self.things_at(Whereabouts::Held(unit)).any(|item| Some(&self.thing(item).id) == key)
    }

    fn check_take(&self, id: ThingId) -> Result<(), Refusal> {
        let unit = self.check_time(Time::Minor)?;
        let at = self.things.get(id.0).filter(|thing| !thing.bulky).and_then(|thing| thing.at());
        self.check_touch(unit, at.ok_or(Refusal::BadTarget("there is no such item to pick up"))?, 0)
    }

    /// Whether steering a sustained power means anything.
    pub fn can_be_steered(&self, lasting: &LastingView) -> bool {
        lasting.carrying.is_some()
            || lasting.astral.is_some()
            || self.mode_of(lasting).lasting() == Some(&Effect::Channel)
    }

    fn check_steer(&self, lasting: &LastingView, to: Target) -> Result<Aim, Refusal> {
        require(self.can_be_steered(lasting), Refusal::BadTarget("that power cannot be steered"))?;
        let (caster, &Sustained { power, mode, score, .. }) = (self.actor()?, lasting.sustained);
        let from = caster.at.ok_or(Refusal::NoWay)?;
        let mut aim = Aim { at: self.locate(to)?, ..Aim::upon([].into(), score, from, []) };
        match (lasting.carrying, lasting.astral) {
            (Some(carrying), _) => {
                aim.haul = Some(self.check_haul(caster, carrying, aim.cell()?)?);
                aim.object = Some(super::Object::Load(carrying.load));
            }
            (_, Some(form)) => self.check_drift(caster, form, aim.cell()?)?,
            _ => {
                require(self.turn.budget.has(Time::Action), Refusal::NoTime(Time::Action))?;
                aim = self.aim(caster, &Usage::new(Means::Power { power, mode }, Some(to)))?;
                aim.effects =
                    aim.effects.iter().filter(|effect| !effect.lasts()).cloned().collect();
            }
        }
        Ok(aim)
    }

    fn check_edit(&self, edit: &Edit) -> Result<(), Refusal> {
        require(self.viewer == Viewer::All, Refusal::NotYours)?;
        let known = |unit: &UnitId| {
            self.units.get(unit.0).ok_or(Refusal::BadTarget("there is no such unit"))
        };
        let loads_dice = matches!(edit, Edit::LoadDice(..) | Edit::SupplyRolls(..));
        require(loads_dice || self.turn.offer.is_none(), Refusal::ReactionWaits)?;
        match edit {
            Edit::LoadDice(unit, _) | Edit::SupplyRolls(unit, _) => _ = known(unit)?,
            Edit::CallDraw => _ = self.actor()?,
            Edit::Overrule(overrule) => self.check_overrule(overrule)?,
            Edit::PassTime { .. } => {}
            Edit::Meditate(unit) => {
                require(known(unit)?.traits.has(&Gift::Meditate), Refusal::NotKnown)?;
                require(!known(unit)?.is(Condition::DOWN), Refusal::Condition(Condition::DOWN))?;
            }
            Edit::Grow(unit, growth) => known(unit)?.career.clone().grow(
                &mut known(unit)?.powers.clone(),
                *growth,
                self.library(),
            )?,
            Edit::Teach { mentor, pupil, power } => {
                known(pupil)?;
                require(
                    known(mentor)?.powers.score(*power).is_some(),
                    Untrainable("the mentor does not know that skill").into(),
                )?;
            }
        }
        Ok(())
    }
}
