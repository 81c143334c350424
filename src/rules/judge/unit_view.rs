//! A unit as a viewer knows it.

use std::borrow::Cow;

use bevy::ecs::query::ROQueryItem;

use crate::{
    content::{Awareness, Career, Condition, Order, PowerId, Powers, Sense, SideId, Stat, Weapon},
    grid::Cell,
    rules::{Means, state::*},
};

/// Owned or `Cow` fields can be changed on a copy of a view, to ask "what if".
#[derive(Clone, Debug)]
pub struct UnitView<'a> {
    pub id: UnitId,
    pub identity: &'a Identity,
    /// `None` off the map, and where the viewer does not know its place.
    pub at: Option<Cell>,
    pub height: i32,
    pub health: Health,
    pub body: &'a Body,
    pub arms: &'a Arms,
    pub pool: PsiPool,
    /// Of another side's unit, only those that it has shown, unless its mind is read.
    pub powers: &'a Powers,
    pub career: &'a Career,
    pub stamina: &'a Stamina,
    pub exertion: &'a Exertion,
    pub progress: Option<Progress>,
    pub afflictions: &'a Afflictions,
    pub readiness: Readiness,
    pub concentration: Concentration,
    pub traits: Cow<'a, Traits>,
    pub trace: Trace,
}

pub type UnitRow = (
    (&'static Identity, &'static Position, &'static Health, &'static Body, &'static Arms),
    (&'static PsiPool, &'static Powers, &'static Reputation, &'static Career, &'static Stamina),
    (
        &'static Afflictions,
        &'static Readiness,
        &'static Concentration,
        &'static Traits,
        &'static Exertion,
    ),
);

impl<'a> UnitView<'a> {
    /// The whole truth, or with a side's `trace` and its `strangers` what that side knows.
    pub(super) fn new(
        id: UnitId,
        row: ROQueryItem<'a, '_, UnitRow>,
        trace: Option<Trace>,
        strangers: &'a [UnitBundle],
    ) -> Self {
        let (
            (identity, position, &health, body, arms),
            (&pool, powers, reputation, career, stamina),
            now,
        ) = row;
        let (afflictions, &readiness, &concentration, traits, exertion) = now;
        let progress = exertion.working.as_ref().map(|working| working.progress);
        let whole = Trace {
            awareness: Awareness::Seen,
            place: position.cell,
            health: Some(health),
            insight: Some(Sense::Thoughts),
        };
        let (at, height, traits, trace) =
            (position.cell, position.height, Cow::Borrowed(traits), trace.unwrap_or(whole));
        let unit = Self {
            id,
            identity,
            at,
            height,
            health,
            body,
            arms,
            pool,
            powers,
            career,
            stamina,
            exertion,
            progress,
            afflictions,
            readiness,
            concentration,
            traits,
            trace,
        };
        if unit.is_read() {
            return unit;
        }
        let stranger = &strangers[identity.side.0];
        let outside = Self {
            powers: &reputation.0,
            career: &stranger.career,
            stamina: &stranger.stamina,
            exertion: &stranger.exertion,
            ..unit
        };
        if outside.is_seen() {
            return outside;
        }
        // A mind that is only sensed has no face, even if it has been met before.
        let known = trace.health.filter(|_| !trace.is_located());
        let (identity, body, arms, powers) = match known {
            Some(_) => (identity, body, arms, outside.powers),
            None => (&stranger.identity, &stranger.body, &stranger.arms, &stranger.powers),
        };
        Self {
            at: trace.place.filter(|_| trace.is_located()),
            height: if trace.is_located() { height } else { 0 },
            health: known.unwrap_or(stranger.health),
            pool: stranger.pool,
            progress: None,
            afflictions: &stranger.afflictions,
            readiness: stranger.readiness,
            concentration: Concentration::default(),
            traits: Cow::Owned(Traits::of(body)),
            identity,
            body,
            arms,
            powers,
            ..outside
        }
    }

    /// Takes out what a power that the viewer has not noticed adds to this unit's numbers.
    pub(super) fn overlook(&mut self, power: PowerId) {
        let hidden: Vec<Boost> =
            self.traits.boosts.iter().copied().filter(|boost| boost.power == power).collect();
        for boost in hidden {
            let traits = self.traits.to_mut();
            traits.boost(power, boost.attribute, -boost.amount);
            traits.boosts.retain(|boost| boost.power != power);
        }
    }

    pub fn name(&self) -> &'a str {
        &self.identity.name
    }

    /// The side that it counts for.
    pub fn side(&self) -> SideId {
        self.identity.side
    }

    /// The side that commands it.
    pub fn team(&self) -> SideId {
        self.traits.master.unwrap_or(self.side())
    }

    pub fn opposes(&self, other: &UnitView) -> bool {
        self.team() != other.team()
    }

    /// Whether it would have `other` use a power on it. A dominated unit still wants rescuing.
    pub fn is_willing_for(&self, other: &UnitView) -> bool {
        self.side() == other.team() || !self.opposes(other)
    }

    pub fn is_seen(&self) -> bool {
        self.trace.awareness == Awareness::Seen
    }

    /// Whether its whole sheet is known.
    pub fn is_read(&self) -> bool {
        self.trace.insight == Some(Sense::Thoughts)
    }

    pub fn is(&self, condition: Condition) -> bool {
        self.traits.conditions.has(condition)
    }

    pub fn stat(&self, stat: Stat) -> i32 {
        self.traits.stats[stat]
    }

    pub fn stands(&self) -> bool {
        self.health.down.is_none()
    }

    /// Its cell, unless it is down.
    pub fn stands_at(&self) -> Option<Cell> {
        self.at.filter(|_| self.stands())
    }

    pub fn can_act(&self) -> bool {
        self.stands() && !self.is(Condition::Stunned)
    }

    pub fn is_aloft(&self) -> bool {
        self.height >= ALOFT
    }

    pub fn is_disarmed(&self) -> bool {
        self.traits.disarmed || self.traits.disabled.iter().any(|location| location.is_arm())
    }

    pub fn order(&self) -> Option<(Order, Option<Cell>)> {
        self.afflictions.list.iter().rev().find_map(|affliction| affliction.order)
    }

    pub fn weapon(&self, means: Means) -> &'a Weapon {
        self.arms.weapon.as_ref().filter(|_| means == Means::Weapon).unwrap_or(&self.arms.fists)
    }
}
