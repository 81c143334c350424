//! A unit as a viewer knows it.

use bevy::ecs::query::ContiguousQueryData;

use crate::{
    content::{
        Ability, Awareness, Career, Condition, Gift, Location, Order, Powers, Psi, Sense, SideId,
        Stat, UnitId, Weapon,
    },
    grid::{Cell, Footprint},
    rules::{
        command::Means,
        refusal::{self, Refusal},
        state::{
            ALOFT, Afflictions, Arms, Body, Concentration, Exertion, Health, Identity,
            ManifestProgress, Position, PsiPool, Readiness, ShownPowers, Sighting, Stamina, Traits,
            UnitBundle,
        },
    },
};

/// Its fields can be changed on a copy of a view, to ask "what if".
#[derive(Clone, Debug)]
pub struct UnitView<'a> {
    pub id: UnitId,
    pub identity: &'a Identity,
    /// Its top left cell. `None` off the map, and where the viewer does not know its place.
    pub at: Option<Cell>,
    pub height: i32,
    pub health: &'a Health,
    pub body: &'a Body,
    pub arms: &'a Arms,
    pub pool: PsiPool,
    /// Of another side's unit, only those that it has shown, unless its mind is read.
    pub powers: &'a Powers,
    pub career: &'a Career,
    pub stamina: &'a Stamina,
    exertion: &'a Exertion,
    pub afflictions: &'a Afflictions,
    pub has_reaction: bool,
    pub is_on_overwatch: bool,
    pub concentration: Concentration,
    pub traits: &'a Traits,
    /// What the viewer knows of it. In an all-seeing view this has no place or health.
    pub sighting: &'a Sighting,
}

pub type UnitRow = (
    (
        &'static UnitId,
        &'static Identity,
        &'static Position,
        &'static Health,
        &'static Body,
        &'static Arms,
    ),
    (&'static PsiPool, &'static Powers, &'static ShownPowers, &'static Career, &'static Stamina),
    (
        &'static Afflictions,
        &'static Readiness,
        &'static Concentration,
        &'static Traits,
        &'static Exertion,
    ),
);

type Columns<'a> = <UnitRow as ContiguousQueryData>::Contiguous<'a, 'a>;

impl<'a> UnitView<'a> {
    /// Reads whole columns of the world's tables at once, which takes a third of the work of reading rows.
    #[inline(always)]
    pub(crate) fn read_all(columns: Columns<'a>, views: &mut Vec<Self>) {
        let (
            (ids, identity, position, health, body, arms),
            (pool, powers, _, career, stamina),
            now,
        ) = columns;
        let (afflictions, readiness, concentration, traits, exertion) = now;
        let count = ids.len();
        // Cut to one length, they need no further checks of their bounds.
        let (identity, position, health, body, arms) = (
            &identity[..count],
            &position[..count],
            &health[..count],
            &body[..count],
            &arms[..count],
        );
        let (pool, powers, career, stamina) =
            (&pool[..count], &powers[..count], &career[..count], &stamina[..count]);
        let (afflictions, readiness, concentration, traits, exertion) = (
            &afflictions[..count],
            &readiness[..count],
            &concentration[..count],
            &traits[..count],
            &exertion[..count],
        );
        views.extend((0..count).map(|row| Self {
            id: ids[row],
            identity: &identity[row],
            at: position[row].cell,
            height: position[row].height,
            health: &health[row],
            body: &body[row],
            arms: &arms[row],
            pool: pool[row],
            powers: &powers[row],
            career: &career[row],
            stamina: &stamina[row],
            exertion: &exertion[row],
            afflictions: &afflictions[row],
            has_reaction: readiness[row].reaction,
            is_on_overwatch: readiness[row].overwatch,
            concentration: concentration[row],
            traits: &traits[row],
            sighting: &Sighting::WHOLE,
        }));
    }

    /// Hides all that a side with this sighting would not know.
    #[inline]
    pub(crate) fn mask(
        &mut self,
        sighting: &'a Sighting,
        shown: &'a ShownPowers,
        strangers: &'a [UnitBundle],
        stranger_traits: &'a Traits,
    ) {
        self.sighting = sighting;
        if self.is_read() {
            return;
        }
        let stranger = &strangers[self.side().0];
        (self.powers, self.career, self.stamina) = (&shown.0, &stranger.career, &stranger.stamina);
        if self.is_seen() {
            return;
        }
        // A mind that is only sensed has no face, even if it has been met before.
        let known = sighting.health.as_ref().filter(|_| !sighting.is_located());
        if known.is_none() {
            (self.body, self.arms, self.powers) =
                (&stranger.body, &stranger.arms, &stranger.powers);
            if !sighting.is_named {
                self.identity = &stranger.identity;
            }
        }
        (self.at, self.height) =
            if sighting.is_located() { (sighting.place, self.height) } else { (None, 0) };
        (self.health, self.pool, self.exertion) =
            (known.unwrap_or(&stranger.health), stranger.pool, &stranger.exertion);
        (self.afflictions, self.has_reaction, self.is_on_overwatch) =
            (&stranger.afflictions, true, false);
        (self.concentration, self.traits) = (Concentration::default(), stranger_traits);
    }

    pub fn exertion(&self) -> &'a Exertion {
        static NONE: Exertion =
            Exertion { innate_used: Vec::new(), over_manifests: 0, working: None };
        if self.is_read() { self.exertion } else { &NONE }
    }

    /// Anyone who sees it can tell this much of a long manifestation.
    pub fn progress(&self) -> Option<ManifestProgress> {
        self.exertion.working.as_ref().map(|working| working.progress)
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
        self.traits.team(self.side())
    }

    pub fn opposes(&self, other: &UnitView) -> bool {
        self.team() != other.team()
    }

    /// Whether it would have `other` use a power on it. A dominated unit is never willing.
    pub fn is_willing_for(&self, other: &UnitView) -> bool {
        self.id == other.id || (self.traits.master.is_none() && !self.opposes(other))
    }

    pub fn is_seen(&self) -> bool {
        self.sighting.awareness == Awareness::Seen
    }

    /// Whether the viewer has ever seen it, and so knows who it is.
    pub fn has_been_met(&self) -> bool {
        self.is_seen() || self.sighting.health.is_some()
    }

    /// Whether its whole sheet is known.
    pub fn is_read(&self) -> bool {
        self.sighting.insight == Some(Sense::Thoughts)
    }

    pub fn is(&self, condition: Condition) -> bool {
        self.traits.conditions.has(condition)
    }

    /// Whether a condition has taken this from it.
    pub fn lacks(&self, ability: Ability) -> bool {
        self.traits.conditions.forbid(ability)
    }

    /// As [`Self::lacks`], naming the condition.
    pub fn require(&self, ability: Ability) -> Result<(), Refusal> {
        self.traits
            .conditions
            .forbidding(ability)
            .map_or(Ok(()), |condition| Err(Refusal::Condition(condition)))
    }

    pub(crate) fn require_psi(&self, cost: Psi) -> Result<(), Refusal> {
        refusal::require(
            cost <= self.pool.left,
            Refusal::NotEnoughPsi { cost, left: self.pool.left },
        )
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

    /// Its cells, standing or not.
    #[inline]
    pub fn footprint(&self) -> Option<Footprint> {
        self.at.map(|at| self.body.size.at(at))
    }

    /// Its cells, unless it is down.
    #[inline]
    pub fn filled(&self) -> Option<Footprint> {
        self.footprint().filter(|_| self.stands())
    }

    #[inline]
    pub fn fills(&self, cell: Cell) -> bool {
        self.at
            .is_some_and(|at| at.x <= cell.x && at.y <= cell.y && self.body.size.at(at).holds(cell))
            && self.stands()
    }

    pub(crate) fn at_height(&self, height: i32) -> Self {
        Self { height, ..self.clone() }
    }

    pub fn is_large(&self) -> bool {
        self.body.size.is_large()
    }

    /// Its cell that is nearest to `other`.
    #[inline]
    pub fn cell_nearest(&self, other: &UnitView) -> Option<Cell> {
        let own = self.footprint()?;
        Some(
            other
                .footprint()
                .filter(|_| own.is_large())
                .map_or(own.first, |theirs| own.nearest_pair(theirs).0),
        )
    }

    /// Weapons, items, doors, levers, binding and shoving need hands.
    pub fn require_hands(&self) -> Result<(), Refusal> {
        self.require(Ability::Hands)?;
        let has_none = self.has_lost(Location::LeftArm, Location::RightArm);
        refusal::require(!has_none, Refusal::Hindered("both its arms are disabled"))
    }

    pub fn has_legs(&self) -> bool {
        !self.has_lost(Location::LeftLeg, Location::RightLeg)
    }

    fn has_lost(&self, left: Location, right: Location) -> bool {
        self.traits.disabled.contains(&left) && self.traits.disabled.contains(&right)
    }

    pub fn can_act(&self) -> bool {
        self.stands() && !self.lacks(Ability::Turn)
    }

    pub fn can_be_stunned(&self) -> bool {
        !self.afflictions.stun_proof && !self.traits.has(&Gift::IgnoreStun)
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
        self.arms.wielded(means)
    }
}
