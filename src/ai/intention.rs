//! What a side learns by reading a mind: what the AI would do with that unit now.

use super::{
    cache::Cache, movement::reachable::HowToMove, situation::Situation, tactics::striking::strike,
};
use crate::{
    content::{Condition, Sense},
    preview::traits_next_turn,
    rules::{Battle, Budget, UnitId, Viewer},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Intention {
    pub mood: &'static str,
    /// Whom it means to attack.
    pub target: Option<UnitId>,
    /// Only where its thoughts are read, and not just its feelings.
    pub plan: Option<String>,
}

/// `None` unless `reader` has a power that is reading this unit's mind.
pub fn intent(battle: &Battle, reader: Viewer, id: UnitId) -> Option<Intention> {
    let known = battle.view(reader);
    let insight = known.unit(id).sighting.insight?;
    let view = battle.view(Viewer::Side(battle.view(Viewer::All).unit(id).team()));
    let traits = traits_next_turn(&view);
    let mut view = view;
    view.units[id.0].traits = &traits[id.0];
    let turn = view.turn.to_mut();
    turn.waiting = None;
    (turn.place, turn.budget, turn.offer) =
        (turn.order.iter().position(|&unit| unit == id)?, Budget::default(), None);
    let cache = Cache::default();
    let ai = Situation::new(&view, view.unit(id), &cache)?;
    let strike = strike::best_strike(&ai).filter(|_| ai.me.can_act());
    let mood = match ai.me {
        me if me.is(Condition::FRIGHTENED) => "terrified",
        me if me.is(Condition::CONFUSED) || me.is(Condition::STUNNED) => "bewildered",
        me if me.is(Condition::WOUNDED) => "desperate",
        _ if strike.is_some() => "aggressive",
        _ if ai.enemies.is_empty() => "calm",
        _ => "wary",
    };
    let plan = match &strike {
        Some(strike) => {
            let first = match strike.destination.way {
                HowToMove::Walk(_) => format!("move to {}, then ", strike.destination.cell),
                HowToMove::Teleport(_) => "teleport, then ".into(),
                HowToMove::Stay => String::new(),
            };
            format!(
                "{first}use {} on {}",
                view.means_name(id, strike.usage.means),
                known.name_of(strike.victim)
            )
        }
        None if !ai.me.can_act() => "do nothing".into(),
        None if ai.enemies.is_empty() => "search for the enemy".into(),
        None => "close in".into(),
    };
    Some(Intention {
        mood,
        target: strike.map(|strike| strike.victim),
        plan: (insight == Sense::Thoughts).then_some(plan),
    })
}
