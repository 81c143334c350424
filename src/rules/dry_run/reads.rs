//! Whose own state a step may read or change.
//!
//! What happens after a checkpoint holds for any other that differs only in units that it never reads.
//! That is what keeps the work for an area from multiplying with each unit caught.

use std::ops::BitOrAssign;

use bevy::ecs::world::World;

use crate::rules::{
    UnitId,
    powers::casting::Casts,
    state::{EffectId, EntityIndex, LastingParts},
    steps::table::Step,
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Reads {
    /// A bit for each unit. Those that are 64 apart share one.
    units: u64,
    /// It matters who is standing, as it does to anything that moves.
    pub who_stands: bool,
}

impl BitOrAssign for Reads {
    fn bitor_assign(&mut self, other: Self) {
        self.units |= other.units;
        self.who_stands |= other.who_stands;
    }
}

impl Reads {
    const EVERYONE: Self = Self { units: u64::MAX, who_stands: true };

    pub fn includes(self, unit: UnitId) -> bool {
        self.units & (1 << (unit.0 % 64)) != 0
    }

    fn units(units: impl IntoIterator<Item = UnitId>) -> Self {
        let units = units.into_iter().fold(0, |bits, unit| bits | (1 << (unit.0 % 64)));
        Self { units, who_stands: false }
    }

    fn and_who_stands(self) -> Self {
        Self { who_stands: true, ..self }
    }

    /// A step that is not listed is taken to read everyone, which is slower but never wrong.
    pub(super) fn of(step: &Step, world: &World) -> Self {
        let of_cast = |target: Option<usize>| {
            world.resource::<Casts>().last().map_or(Self::EVERYONE, |cast| {
                Self::units(
                    target
                        .map(|target| cast.aim.caught[target].unit)
                        .into_iter()
                        .chain([cast.actor]),
                )
            })
        };
        match *step {
            Step::Apply(target, _) | Step::Test(target, _) | Step::Sustain(Some(target), _) => {
                of_cast(Some(target))
            }
            Step::Strike(target, _) => of_cast(target),
            Step::Blow(ref blow) | Step::Wound(ref blow) => Self::units([blow.unit]),
            Step::StunTest(unit, _)
            | Step::StrainFocus(unit, _)
            | Step::WillRoll(unit, _)
            | Step::Concentrate(unit, _)
            | Step::LoseFocus(unit, _)
            | Step::BreakConcentration(unit, _)
            | Step::Inflict(unit, _)
            | Step::Cure(unit, _)
            | Step::Down(unit, _)
            | Step::Handle(unit, ..)
            | Step::Release(_, unit, _)
            | Step::LoseDecoy(unit)
            | Step::TouchZones(unit, _)
            | Step::MeetZones(unit, _)
            | Step::NoteTouch(_, unit)
            | Step::SetHeight(unit, _)
            | Step::Relocate(unit, ..)
            | Step::Pass(unit) => Self::units([unit]),
            Step::Land(unit) => Self::units([unit]).and_who_stands(),
            Step::Knockback(_, knockback) => Self::units(knockback.load.unit()).and_who_stands(),
            Step::Offer(offer) => Self::units([offer.unit]).and_who_stands(),
            Step::Trigger(_, Some(ref touching)) => Self::units(touching.iter().copied()),
            Step::End(effect, _) => Self::of_ending(effect, world),
            Step::Settle => Self::units(world.resource::<crate::rules::Turn>().active()),
            Step::Scatter(_) | Step::KeepRanges | Step::Finish(..) => {
                Self::default().and_who_stands()
            }
            Step::Cast(_)
            | Step::FinishCast
            | Step::NotePush(..)
            | Step::Collide(..)
            | Step::LoseSurprise
            | Step::Ask(_)
            | Step::Soak(..)
            | Step::Chip(..)
            | Step::Slide(..)
            | Step::Outrage(_)
            | Step::Derive
            | Step::Recount
            | Step::Judge
            | Step::Survey(_) => Self::default(),
            _ => Self::EVERYONE,
        }
    }

    fn of_ending(effect: EffectId, world: &World) -> Self {
        let entity = world.resource::<EntityIndex>().effect(effect);
        match entity.and_then(|entity| LastingParts::read(world.entity(entity))) {
            None => Self::default(),
            Some(power) if power.delayed.is_some() => Self::EVERYONE,
            Some(power) => Self::units(power.view().subjects().chain([power.sustained.caster])),
        }
    }
}
