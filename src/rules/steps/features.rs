//! Which features of the rules are in play, so that steps with nothing to act on can be left out.

use super::traits::UnitItem;
use crate::{
    content::{Ability, Focus, Gift, SideId, UnitId},
    rules::{
        state::{KeptBy, Knowledge, LastingView, Scenario},
        turns::compulsions::COMPELLING,
    },
};

/// What there is anywhere in the fight for steps to act on. Most turns have little of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct ActiveFeatures {
    /// Conditions that run out, or that act as a turn starts.
    pub afflictions: bool,
    /// A bit for each caster of a lasting power. Units that are 64 apart share one.
    casters: u64,
    /// Powers that keep to their range.
    pub range_limits: bool,
    /// Powers that can be broken free of.
    pub escapes: bool,
    pub hazards: bool,
    pub ice: bool,
    pub findings: bool,
    pub concentration: bool,
    /// Conditions that take a turn over.
    pub compulsions: bool,
    pub invisibility: bool,
    pub phases: bool,

    /// There are objectives, or no two sides stand.
    pub may_end: bool,
    has_objectives: bool,
    /// The side of the first unit that was found standing.
    standing: Option<SideId>,
}

impl ActiveFeatures {
    pub(crate) const ALL: Self = Self {
        afflictions: true,
        casters: u64::MAX,
        range_limits: true,
        escapes: true,
        hazards: true,
        ice: true,
        findings: true,
        concentration: true,
        compulsions: true,
        invisibility: true,
        phases: true,

        may_end: true,
        has_objectives: true,
        standing: None,
    };

    /// Each unit has yet to be noted.
    pub(crate) fn new(scenario: &Scenario, knowledge: &Knowledge, powers: &[LastingView]) -> Self {
        let mut features = Self {
            findings: knowledge.0.iter().any(|known| !known.findings.is_empty()),
            may_end: true,
            has_objectives: !scenario.objectives.is_empty(),
            ..Self::default()
        };
        for power in powers {
            let own = power.sustained;
            features.casters |= 1 << (own.caster.0 % 64);
            features.concentration |=
                own.focus >= Focus::C2 || own.kept_by == KeptBy::Concentration;
            features.range_limits |= scenario.library.power(own.power).modes[own.mode].keeps_range;
            features.escapes |= power.attached.is_some_and(|on| on.escape.is_some());
            features.invisibility |= power.gives(&Gift::Invisible);
            features.hazards |= power.hazard.is_some();
            features.ice |= power.solid.is_some();
        }
        features
    }

    pub(crate) fn note_unit(&mut self, unit: &UnitItem) {
        self.afflictions |= !unit.afflictions.list.is_empty() || unit.afflictions.stun_proof;
        self.concentration |= unit.exertion.working.is_some();
        self.phases |= !unit.body.phases.is_empty();

        for (condition, rules) in unit.traits.conditions.with_rules() {
            self.afflictions |= rules.hp_loss.is_some() || rules.forbids.contains(&Ability::Turn);
            self.compulsions |= COMPELLING.contains(&condition);
        }
        let side = unit.identity.side;
        if unit.health.down.is_none() && *self.standing.get_or_insert(side) != side {
            self.may_end = self.has_objectives;
        }
    }

    pub fn may_have_powers(&self, unit: UnitId) -> bool {
        self.casters & (1 << (unit.0 % 64)) != 0
    }

    pub fn may_act_as_a_turn_starts(&self) -> bool {
        self.escapes || self.hazards || self.afflictions || self.compulsions || self.range_limits
    }
}
