//! The stack of things still to be resolved.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    casting::Cast,
    damage::{Blow, Wound},
    movement::{Relocation, Walk},
};
use crate::{
    content::{Effect, Focus, PowerId, Psi, Time},
    dice::Dice,
    grid::{Cell, Door},
    rules::{
        Edit, EffectId, Ending, Modifier, Offer, Outcome, Shove, UnitId,
        state::{Affliction, Fate},
    },
};

/// Each is documented at its system. A `usize` is a place among those that the cast has caught.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Step {
    FillPool(UnitId, Dice),
    RollInitiative,
    NextTurn,
    EndTurn,
    Settle,
    Finish(Outcome),
    Spend(Time),
    RunDown(UnitId),
    ServeTerms(UnitId),
    Inflict(UnitId, Affliction),
    Bind(UnitId, UnitId),
    Age(UnitId),
    StrainFocus(UnitId, i32),
    WillRoll(UnitId, i32),
    Upkeep(UnitId),
    Pay(UnitId, PowerId, Psi),
    TickAll(UnitId),
    Trigger(EffectId, Vec<UnitId>),
    Sustain(Option<UnitId>, Effect),
    Release(EffectId, UnitId, Ending),
    Drop(EffectId),
    Lapse(EffectId, bool),
    End(EffectId, Ending),
    LoseFocus(UnitId, Focus),
    BreakFree(UnitId),
    Escape(EffectId, UnitId),
    TouchZones(UnitId, Option<Cell>),
    MarkTouched(EffectId, Vec<UnitId>),
    Walk(Walk),
    Relocate(Relocation),
    Dash(UnitId),
    Door(UnitId, Door),
    Cast(Box<Cast>),
    Apply(usize, Effect),
    FinishCast,
    Contest(usize, Effect),
    Offer(Offer),
    Await(Offer),
    React(UnitId, Option<Modifier>),
    Pass(UnitId),
    Strike(Option<usize>, Effect),
    Soak(EffectId, i32),
    Blow(Blow),
    Wound(Wound),
    Bleed(UnitId),
    ShockTest(UnitId, UnitId),
    Down(UnitId, Fate),
    Shove(UnitId, Shove),
    Load(Edit),
}

impl Step {
    /// Whether it touches anything that `Traits` or `Concentration` is derived from.
    pub fn may_change_traits(&self) -> bool {
        matches!(
            self,
            Self::EndTurn
                | Self::RunDown(_)
                | Self::Inflict(..)
                | Self::Bind(..)
                | Self::Sustain(..)
                | Self::Release(..)
                | Self::End(..)
                | Self::Wound(_)
                | Self::Bleed(_)
                | Self::Down(..)
        )
    }
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Steps(Vec<Step>);

impl Steps {
    /// Queues `steps` to run next, in their order, ahead of all that is already waiting.
    pub fn next(&mut self, steps: impl IntoIterator<Item = Step>) {
        let waiting = self.0.len();
        self.0.extend(steps);
        self.0[waiting..].reverse();
    }

    /// While an offer is `waiting`, only its answer or an edit may run.
    pub fn pop(&mut self, waiting: bool) -> Option<Step> {
        self.0.pop_if(|step| {
            !waiting || matches!(step, Step::React(..) | Step::Pass(_) | Step::Load(_))
        })
    }
}
