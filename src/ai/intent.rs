//! What a side learns by reading a mind: what the AI would do with that unit now.

use super::{Mind, cache::Cache, stands::Way};
use crate::{
    content::{Condition, Sense},
    rules::{Battle, Budget, UnitId, Viewer},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Intent {
    pub mood: &'static str,
    /// Whom it means to attack.
    pub target: Option<UnitId>,
    /// Only where its thoughts are read, and not just its feelings.
    pub plan: Option<String>,
}

/// `None` unless `reader` has a power that is reading this unit's mind.
pub fn intent(battle: &Battle, reader: Viewer, id: UnitId) -> Option<Intent> {
    let known = battle.view(reader);
    let insight = known.unit(id).trace.insight?;
    let mut view = battle.view(Viewer::Side(battle.view(Viewer::All).unit(id).team()));
    let turn = view.turn.to_mut();
    (turn.place, turn.budget, turn.offer) =
        (turn.order.iter().position(|&unit| unit == id)?, Budget::default(), None);
    let cache = Cache::default();
    let mind = Mind::new(&view, view.unit(id), &cache)?;
    let strike = mind.best_strike();
    let mood = match mind.me {
        me if me.is(Condition::FRIGHTENED) => "terrified",
        me if me.is(Condition::CONFUSED) || me.is(Condition::STUNNED) => "bewildered",
        me if me.is(Condition::WOUNDED) => "desperate",
        _ if strike.is_some() => "aggressive",
        _ if mind.enemies.is_empty() => "calm",
        _ => "wary",
    };
    let plan = match &strike {
        Some(strike) => {
            let first = match strike.stand.way {
                Way::Walk(_) => format!("move to {}, then ", strike.stand.cell),
                Way::Teleport(_) => "teleport, then ".into(),
                Way::Stay => String::new(),
            };
            format!(
                "{first}use {} on {}",
                view.means_name(id, strike.usage.means),
                known.name_of(strike.victim)
            )
        }
        None if mind.enemies.is_empty() => "search for the enemy".into(),
        None => "close in".into(),
    };
    Some(Intent {
        mood,
        target: strike.map(|strike| strike.victim),
        plan: (insight == Sense::Thoughts).then_some(plan),
    })
}
