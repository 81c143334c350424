//! Asking for forecasts, most of which have been asked for before.

use std::{mem::discriminant, rc::Rc};

use super::{forecast::Forecast, memo::Digest, mind::Mind};
use crate::{
    content::{Effects, Score},
    grid::{Cell, Cover},
    rules::{Aim, Caught, EffectId, Traits, UnitView, View},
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
pub struct Blow<'b> {
    pub effects: &'b Effects,
    pub score: Score,
    pub extra_dice: u32,
    pub barriers: &'b [EffectId],
    pub exposure: Exposure,
}

impl<'b> Blow<'b> {
    pub fn plain(effects: &'b Effects, score: Score, from: Cell) -> Self {
        Self { effects, score, extra_dice: 0, barriers: &[], exposure: Exposure::open(from) }
    }
}

/// All of a unit that a forecast reads, but for what only a changeable effect does.
fn digest_of(unit: &UnitView) -> Digest {
    let Traits {
        stats,
        armor,
        psi_def,
        conditions,
        boosts,
        gifts,
        temp_hp: _,
        decoys,
        disabled,
        disarmed: _,
        master: _,
    } = unit.traits;
    let state = (unit.id.0 << 16)
        | (usize::from(unit.afflictions.stun_proof) << 8)
        | unit.concentration.deepest as usize;
    let digest = Digest::of((
        state,
        stats,
        [*armor, *psi_def, *decoys, unit.health.full, unit.powers.training.psionics],
    ));
    let digest = conditions.iter().fold(digest, Digest::and);
    let digest =
        unit.powers.talents.iter().fold(boosts.iter().fold(digest, Digest::and), Digest::and);
    gifts.iter().fold(disabled.iter().fold(digest, Digest::and), |digest, (power, gift, score)| {
        digest.and((power, discriminant(gift), score))
    })
}

impl Mind<'_> {
    #[inline]
    fn digest(&self, view: &View, unit: &UnitView) -> Digest {
        if !std::ptr::eq(view, self.view) {
            return digest_of(unit);
        }
        let note = &self.notes[unit.id.0].1;
        note.get().unwrap_or_else(|| {
            note.set(Some(digest_of(unit)));
            note.get().unwrap_or_default()
        })
    }

    /// With nothing for surprise, which depends on eyes that this side may know nothing of.
    pub(super) fn forecast(
        &self,
        view: &View,
        actor: &UnitView,
        unit: &UnitView,
        blow: Blow,
    ) -> Rc<(Forecast, Effects)> {
        let Blow {
            effects,
            score,
            extra_dice,
            barriers,
            exposure: Exposure { cover, is_hampered, is_primary, from, .. },
        } = blow;
        let work_out = || {
            let caught =
                Caught { cover, barriers: barriers.to_vec(), ..Caught::in_the_open(unit.id) };
            let aim = Aim {
                extra_dice: extra_dice.cast_signed(),
                disadvantage: is_hampered,
                target: is_primary.then_some(unit.id),
                ..Aim::upon(effects.clone(), score, from, [])
            };
            (Forecast::of(view, actor, &aim, &caught), effects.clone())
        };
        if effects.nature().is_changeable {
            return Rc::new(work_out());
        }
        let soak: i32 = barriers
            .iter()
            .filter_map(|&barrier| view.effect(barrier)?.soak)
            .map(|soak| soak.left)
            .sum();
        let terms = u64::from(soak.unsigned_abs()) << 32
            | u64::from(extra_dice) << 16
            | (score.get() as u64) << 8
            | (cover as u64) << 2
            | u64::from(is_hampered) << 1
            | u64::from(is_primary);
        self.memo.forecasts.recall(
            self.digest(view, actor).and((self.digest(view, unit), effects.address(), terms)),
            || (work_out(), 64),
        )
    }
}
