//! The Discipline tradition's limits: points, the shape of a turn, counters and dissipation.

use serde::{Deserialize, Serialize};

use super::{Aim, Bonus, UnitView, View};
use crate::{
    content::{Ability, Focus, Manifest, Mode, PowerId, Psi, Score, Time},
    dice::{Chance, Dice},
    grid::{Cell, Cover, Length},
    rules::{LastingView, Means, Refusal, Why, refusal::require, state::*},
};

/// How far a counter or a dissipation reaches.
pub const UNDOING_RANGE: Length = Length::metres(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Anchorage {
    Lasting(EffectId),
    /// The conditions that the power has left on this unit.
    Afflictions(UnitId),
}

/// Something that a power has left, and that can be dissipated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ActiveEffect {
    pub anchorage: Anchorage,
    pub power: PowerId,
    pub points: u32,
    pub force: i32,
}

impl UnitView<'_> {
    pub fn is_adept(&self) -> bool {
        self.powers.training.limit > 0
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
        self.concentration.on_a_power || self.progress().is_some()
    }

    pub fn can_react(&self) -> bool {
        self.has_reaction && self.can_act() && !self.lacks(Ability::Reactions)
    }

    /// What over-manifesting would cost it now.
    pub fn overreach_dice(&self) -> Dice {
        Dice::new(self.exertion().over_manifests + 1, 8)
    }
}

impl<'a> View<'a> {
    /// The most points that a unit can spend at once, just now.
    pub fn limit(&self, unit: &UnitView) -> u32 {
        let raised = self.turn.budget.over_manifested && self.turn.active() == Some(unit.id);
        unit.powers.training.limit + u32::from(raised)
    }

    pub(super) fn check_manifest(
        &self,
        unit: &UnitView,
        power: PowerId,
        (mode, manifest): (&Mode, Manifest),
        as_reaction: bool,
    ) -> Result<(), Refusal> {
        let budget = &self.turn.budget;
        match mode.time {
            _ if as_reaction => {}
            Time::Minor => {
                require(!budget.minor_spent, Refusal::NoTime(Time::Minor))?;
                require(!budget.full_power, Refusal::PraxisOnly)?;
            }
            _ => require(manifest.praxis || !budget.minor_power, Refusal::PraxisOnly)?,
        }
        match unit.innate_uses(power) {
            Some(uses) => require(uses > 0, Refusal::NoUsesLeft),
            None => require(
                mode.listed_points() <= self.limit(unit),
                Refusal::OverPsionicLimit(self.limit(unit)),
            ),
        }
    }

    /// Whether a unit can put this many points into a counter or a dissipation.
    pub(super) fn check_spend(&self, unit: &UnitView, spend: u32) -> Result<(), Refusal> {
        require(unit.is_adept(), Refusal::Lacks("only an Adept can do that"))?;
        unit.require(Ability::Powers)?;
        require(spend <= self.limit(unit), Refusal::OverPsionicLimit(self.limit(unit)))?;
        let (cost, left) = (Psi::whole(spend), unit.pool.left);
        require(cost <= left, Refusal::NotEnoughPsi { cost, left })
    }

    pub(super) fn check_over_manifest(&self, unit: &UnitView) -> Result<(), Refusal> {
        require(unit.is_adept(), Refusal::Lacks("only an Adept can do that"))?;
        let budget = &self.turn.budget;
        require(!budget.begun && !budget.has_moved(), Refusal::TurnBegun)
    }

    /// The last turn of a long manifestation comes back with its aim.
    pub(super) fn check_continue(&self, unit: &UnitView) -> Result<Option<Aim>, Refusal> {
        let working = unit
            .exertion()
            .working
            .as_ref()
            .ok_or(Refusal::Lacks("it has no long manifestation under way"))?;
        // Its points were held to the limit as it began, when the limit may have been raised.
        let mut raised = self.clone();
        raised.turn.to_mut().budget.over_manifested = true;
        if working.progress.is_on_its_last_turn() {
            return raised.check_use(unit, &working.usage, false).map(Some);
        }
        raised.check_means(unit, working.usage.means, false).map(|_| None)
    }

    /// Whether a power is one whose start can be countered at all.
    pub fn can_be_countered(&self, unit: UnitId, means: Means) -> bool {
        let mode = self.mode(unit, means).filter(|_| means.power().is_some());
        mode.is_some_and(|(mode, _)| mode.manifest.is_some() || mode.focus > Focus::C0)
    }

    pub fn could_counter(&self, unit: &UnitView, caster: &UnitView) -> bool {
        let in_sight = |at: Cell| {
            self.is_in_range(unit, at, caster.height, UNDOING_RANGE) && self.sees_occupant(unit, at)
        };
        unit.is_adept()
            && unit.can_react()
            && !unit.lacks(Ability::Powers)
            && unit.opposes(caster)
            && caster.at.is_some_and(in_sight)
    }

    /// The Score that a unit has shown in a power, or else that of the power's talent.
    pub fn apparent_score(&self, unit: &UnitView, power: PowerId) -> Option<Score> {
        unit.powers.score(power).or_else(|| unit.powers.talent(self.library().power(power).talent?))
    }

    /// The chance of the check to counter or to dissipate, once the points are enough.
    pub fn odds_against(&self, unit: &UnitView, force: i32) -> Chance {
        Chance::of_two_d12(force - self.psionics_bonus(unit).total(), false)
    }

    /// What a unit adds to its 2d12 to manifest so many points, and what it needs, if conditions are difficult.
    pub fn difficulty(&self, unit: &UnitView, points: Psi) -> Option<(Bonus, i32)> {
        self.is_in_difficulty(unit).then(|| {
            (
                self.psionics_bonus(unit).with(Why::Armor, -unit.body.armor_penalty),
                self.house().difficult_dc + points.rounded_up().cast_signed(),
            )
        })
    }

    fn is_in_difficulty(&self, unit: &UnitView) -> bool {
        let storms = |zone: &LastingView| {
            zone.ticking.is_some() && unit.at.is_some_and(|at| zone.holds(at, unit.height))
        };
        unit.traits.conditions.any(|rules| rules.distracts) || self.lasting.iter().any(storms)
    }

    /// What powers have left on the creature, the object or the ground in a cell, strongest first.
    pub fn active_effects(&self, cell: Cell) -> Vec<ActiveEffect> {
        let standing = self.standing_at(cell);
        let is_there = |lasting: &&LastingView| {
            let on = |unit: &UnitView| lasting.subjects().any(|subject| subject == unit.id);
            let from = |unit: &UnitView| {
                lasting.sustained.caster == unit.id
                    && lasting.attached.is_none()
                    && lasting.area.is_none()
                    && lasting.carrying.is_none()
            };
            let held = lasting.carrying.and_then(|carrying| self.load_place(carrying.load));
            let ground = match lasting.solid {
                Some(solid) => solid.hp_at(cell).is_some(),
                None => lasting.covers(cell),
            };
            ground
                || held.is_some_and(|(at, _)| at == cell)
                || standing.is_some_and(|unit| on(unit) || from(unit))
        };
        let lasting = self.lasting.iter().filter(is_there).map(|lasting| {
            let &Sustained { id, power, points, force, .. } = lasting.sustained;
            ActiveEffect {
                anchorage: Anchorage::Lasting(id),
                power,
                points: points.rounded_up(),
                force,
            }
        });
        let afflictions = standing.into_iter().flat_map(|unit| {
            unit.afflictions.list.iter().filter_map(|affliction| affliction.cause).map(
                |Cause { power, points, force }| ActiveEffect {
                    anchorage: Anchorage::Afflictions(unit.id),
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
    pub fn active_effect(&self, cell: Cell, power: PowerId) -> Option<ActiveEffect> {
        self.active_effects(cell).into_iter().find(|effect| effect.power == power)
    }

    pub(super) fn check_dissipate(
        &self,
        unit: &UnitView,
        (cell, power): (Cell, PowerId),
        spend: u32,
    ) -> Result<(), Refusal> {
        self.check_spend(unit, spend)?;
        require(self.map.contains(cell), Refusal::OffMap)?;
        let (from, height) = (
            unit.at.ok_or(Refusal::NoWay)?,
            self.standing_at(cell).map_or(0, |other| other.height),
        );
        require(
            self.is_in_range(unit, cell, height, UNDOING_RANGE),
            Refusal::OutOfRange(UNDOING_RANGE),
        )?;
        let has_line = match self.solid_at(cell) {
            Some(_) => self.map.has_line_to_face(&self.map.samples(from), cell),
            None => self.map.wall_cover(from, cell) != Cover::Total,
        };
        require(has_line, Refusal::TotalCover)?;
        require(
            self.active_effect(cell, power).is_some(),
            Refusal::BadTarget("that power has left nothing there"),
        )
    }
}
