//! The sentences that say what a click would cost, or why it is refused.

use crate::{
    content::{Effect, Focus},
    preview::{Odds, explain_refusal, forfeits, overwatch_warning, rounds_paid_for, warnings},
    rules::{
        Aim, Command, LastingView, Object, Placed, Refusal, UnitId, UnitOrThing, UnitView, Usage,
        View,
    },
};

pub const CATCHES_EDGE: &str = "Beside free floor, it gets a roll to catch the edge.";

/// What a command may cost its own side, and who may attack on the way.
pub fn all_warnings(view: &View, command: &Command, odds: &Odds) -> Vec<String> {
    warnings(view, command, odds)
        .into_iter()
        .chain(overwatch_warning(view, command, odds))
        .collect()
}

pub(super) fn describe_object(view: &View, actor: &UnitView, aim: &Aim) -> Option<String> {
    let unmakes = aim.effects.contains(&Effect::Unmake);
    Some(match aim.object? {
        Object::Load(UnitOrThing::Thing(thing)) if unmakes => {
            format!("Destroy the {}.", view.thing(thing).name)
        }
        Object::Load(UnitOrThing::Thing(thing)) => format!(
            "Take hold of the {} ({}). Then point where to throw it.",
            view.thing(thing).name,
            view.thing(thing).weight
        ),
        Object::Load(UnitOrThing::Unit(unit)) => format!(
            "Lift {}{}. Then point where to move it.",
            view.name_of(unit),
            if view.unit(unit).opposes(actor) { "" } else { ", your ally" }
        ),
        Object::Door(_) if unmakes => "Destroy the lock.".into(),
        Object::Door(door) => format!(
            "{} the door.",
            if view.map.is_open(door) == Some(true) { "Close" } else { "Open" }
        ),
        Object::Lever(_) => "Pull the lever.".into(),
    })
}

/// "Catches 2 enemies and 1 ally."
pub(super) fn describe_catch(view: &View, actor: &UnitView, aim: &Aim) -> String {
    let enemies = aim.caught.iter().filter(|caught| view.unit(caught.unit).opposes(actor)).count();
    let counts = [(enemies, "enemy", "enemies"), (aim.caught.len() - enemies, "ally", "allies")];
    let words: Vec<String> = counts
        .into_iter()
        .filter(|&(count, ..)| count > 0)
        .map(|(count, one, many)| format!("{count} {}", if count == 1 { one } else { many }))
        .collect();
    format!("Catches {}.", if words.is_empty() { "nobody".into() } else { words.join(" and ") })
}

/// The enemy who would fall if this power were dropped.
pub fn held_over_a_pit(view: &View, power: &LastingView) -> Option<UnitId> {
    let load = power.carrying?.load;
    let UnitOrThing::Unit(unit) = load else { return None };
    let is_enemy = view.unit(unit).opposes(view.unit(power.sustained.caster));
    (is_enemy && Placed::of(view, load)?.is_over_a_pit(view)).then_some(unit)
}

pub fn refusal_words(view: &View, refusal: Refusal) -> String {
    view.turn
        .decider()
        .map_or(refusal.to_string(), |unit| explain_refusal(view, view.unit(unit), refusal))
}

/// What a use would mean for the rest of the turn and for later ones. Each sentence has a space before it.
pub(super) fn consequences(view: &View, actor: &UnitView, usage: &Usage) -> String {
    let kept_up = view
        .mode(actor.id, usage.means)
        .filter(|(mode, _)| mode.lasting().is_some() && mode.focus >= Focus::C2);
    let sentences = [
        forfeits(view, &Command::Use(usage.clone())),
        kept_up.map(|(mode, _)| mode.focus.explain().into()),
        rounds_paid_for(view, actor, Some(usage)).and_then(upkeep_words),
    ];
    sentences.into_iter().flatten().map(|sentence| format!(" {sentence}")).collect()
}

/// Nothing while the psi would outlast most fights.
pub fn upkeep_words(rounds: u32) -> Option<String> {
    match rounds {
        0 => Some("Psi runs out before the next round.".into()),
        1 => Some("Psi pays for 1 more round.".into()),
        2..=9 => Some(format!("Psi pays for {rounds} more rounds.")),
        _ => None,
    }
}
