//! Forecasts, most of which have been asked for before.

use std::rc::Rc;

use super::Cache;
use crate::{
    ai::forecast::Forecast,
    content::{Effects, Score, SideId, Talent},
    grid::{Cell, Cover},
    rules::{Aim, Caught, Concentration, EffectId, Traits, UnitView, View},
};

/// How a unit stands to a use.
#[derive(Clone, Copy)]
pub struct Exposure {
    pub cover: Cover,
    /// The attack is at a disadvantage.
    pub is_hampered: bool,
    /// It is the one aimed at.
    pub is_primary: bool,
    pub origin: Cell,
    /// Where the user stands.
    pub from: Cell,
}

impl Exposure {
    pub fn open(origin: Cell) -> Self {
        Self { cover: Cover::None, is_hampered: false, is_primary: false, origin, from: origin }
    }
}

#[derive(Clone, Copy)]
pub struct ForecastInput<'b> {
    pub effects: &'b Effects,
    pub score: Score,
    pub extra_dice: u32,
    pub barriers: &'b [EffectId],
    pub exposure: Exposure,
}

impl<'b> ForecastInput<'b> {
    pub fn plain(effects: &'b Effects, score: Score, from: Cell) -> Self {
        Self { effects, score, extra_dice: 0, barriers: &[], exposure: Exposure::open(from) }
    }
}

/// All of a unit that a forecast reads, unless its effects are situational.
pub(super) struct UnitKey {
    traits: Traits,
    talents: Vec<(Talent, Score)>,
    /// What its mind holds, its side, its full HP, its skill in psionics, and whether it is proof against a stun.
    rest: (Concentration, SideId, i32, i32, bool),
}

/// Identifies one `UnitKey`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct UnitKeyId(u64);

#[derive(PartialEq, Eq, Hash)]
pub(super) struct ForecastKey {
    actor: UnitKeyId,
    target: UnitKeyId,
    effects: Effects,
    score: Score,
    extra_dice: u32,
    soak: i32,
    cover: Cover,
    is_hampered: bool,
    is_primary: bool,
}

impl Cache {
    pub fn unit_key(&self, unit: &UnitView) -> UnitKeyId {
        let rest = (
            unit.concentration,
            unit.side(),
            unit.health.full,
            unit.powers.training.psionics,
            unit.afflictions.stun_proof,
        );
        self.unit_keys.get(
            unit.id.0,
            |known| {
                known.rest == rest
                    && known.traits == *unit.traits
                    && known.talents == unit.powers.talents
            },
            || {
                let unit_key = UnitKey {
                    traits: unit.traits.clone(),
                    talents: unit.powers.talents.clone(),
                    rest,
                };
                (unit_key, UnitKeyId(self.next_number()))
            },
        )
    }

    /// With nothing for surprise, which depends on eyes that this side may know nothing of.
    #[inline]
    pub fn forecast(
        &self,
        view: &View,
        (actor, actor_key): (&UnitView, UnitKeyId),
        (target, target_key): (&UnitView, UnitKeyId),
        input: ForecastInput,
    ) -> Rc<Forecast> {
        self.note_work(2);
        let ForecastInput { effects, score, extra_dice, barriers, exposure } = input;
        let Exposure { cover, is_hampered, is_primary, from, .. } = exposure;
        let work_out = || {
            let caught =
                Caught { cover, barriers: barriers.to_vec(), ..Caught::in_the_open(target.id) };
            let aim = Aim {
                extra_dice: extra_dice.cast_signed(),
                disadvantage: is_hampered,
                target: is_primary.then_some(target.id),
                ..Aim::upon(effects.clone(), score, from, [])
            };
            Forecast::of(view, actor, &aim, &caught)
        };
        if effects.summary().is_situational {
            return Rc::new(work_out());
        }
        let soak =
            barriers.iter().filter_map(|&barrier| Some(view.effect(barrier)?.soak?.left)).sum();
        let key = ForecastKey {
            actor: actor_key,
            target: target_key,
            effects: effects.clone(),
            score,
            extra_dice,
            soak,
            cover,
            is_hampered,
            is_primary,
        };
        self.forecasts.get(key, |_| (work_out(), 64))
    }
}
