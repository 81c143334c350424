//! What a battle asks for besides a win.

use serde::Deserialize;

use super::PLAYER;
use crate::{
    content::{Condition, Level, Whereabouts},
    rules::{Fate, Outcome, UnitView, View},
};

/// It counts only if the battle is won. Units and items are named by their ids.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub enum OptionalGoal {
    /// So many enemies fall into pits.
    Pits(usize),
    WinByRound(u32),
    NobodyDown,
    /// Someone is carrying this item at the end.
    Carry(String),
    /// This enemy is down at the end.
    Defeat(String),
    /// This unit is not `Wounded` at the end.
    Guard(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoalState {
    Open,
    /// It would be met if the battle were won now.
    OnCourse,
    Met,
    Missed,
}

impl OptionalGoal {
    pub fn describe(&self, level: &Level) -> String {
        let name = |id: &String| {
            level.units.iter().find(|unit| unit.id == *id).map_or(id, |unit| &unit.name).clone()
        };
        match self {
            Self::Pits(count) => format!("Throw {count} enemies into pits"),
            Self::WinByRound(round) => format!("Win by the end of round {round}"),
            Self::NobodyDown => "Win with nobody down".into(),
            Self::Carry(id) => {
                let item = level.things.iter().find(|thing| thing.id == *id);
                format!("Pick up the {} and keep it", item.map_or(id, |item| &item.name))
            }
            Self::Defeat(id) => format!("Put the {} down", name(id)),
            Self::Guard(id) => format!("Keep the {} above half HP", name(id)),
        }
    }

    /// For a goal that is counted, how many are done and how many are needed.
    pub fn count(&self, view: &View) -> Option<(usize, usize)> {
        let Self::Pits(needed) = *self else { return None };
        let fallen = enemies(view).filter(|unit| unit.health.down == Some(Fate::Fallen)).count();
        Some((fallen.min(needed), needed))
    }

    /// Whether nothing can undo it once it holds.
    pub fn stays_met(&self) -> bool {
        matches!(self, Self::Pits(_) | Self::Defeat(_))
    }

    /// A goal about a unit or an item that the fight lacks is missed.
    pub fn state(&self, view: &View) -> GoalState {
        let (holds, is_possible) = self.check(view);
        match view.turn.outcome {
            Some(Outcome::Victory(PLAYER)) if holds => GoalState::Met,
            None if holds => GoalState::OnCourse,
            None if is_possible => GoalState::Open,
            _ => GoalState::Missed,
        }
    }

    /// Whether it holds now, and whether it could yet come to hold.
    fn check(&self, view: &View) -> (bool, bool) {
        match self {
            Self::Pits(needed) => {
                let fallen = self.count(view).map_or(0, |(fallen, _)| fallen);
                let standing = enemies(view).filter(|unit| unit.stands()).count();
                (fallen == *needed, fallen + standing >= *needed)
            }
            Self::WinByRound(round) => (view.turn.round <= *round, false),
            Self::NobodyDown => {
                let is_lost = |unit: &UnitView| unit.side() == PLAYER && unit.is(Condition::DOWN);
                (!view.units.iter().any(is_lost), false)
            }
            Self::Carry(id) => {
                match view.things.iter().find(|thing| thing.id == *id).map(|thing| thing.place) {
                    Some(Whereabouts::Held(unit) | Whereabouts::Stored(unit)) => {
                        (view.unit(unit).side() == PLAYER, true)
                    }
                    Some(Whereabouts::Ground(_)) => (false, true),
                    Some(Whereabouts::Gone) | None => (false, false),
                }
            }
            Self::Defeat(id) => {
                view.unit_called(id).map_or((false, false), |unit| (unit.is(Condition::DOWN), true))
            }
            Self::Guard(id) => view.unit_called(id).map_or((false, false), |unit| {
                (unit.stands() && !unit.health.is_wounded(), unit.stands())
            }),
        }
    }
}

fn enemies<'v>(view: &'v View) -> impl Iterator<Item = &'v UnitView<'v>> {
    view.units.iter().filter(|unit| unit.side() != PLAYER)
}
