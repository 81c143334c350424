//! Which conditions a power gives, and whether their bearer would want them.

use crate::content::{Condition, Effect, Library, Mode, Tag};

/// The conditions that a mode gives, now or later, each once.
pub fn conditions_given(mode: &Mode) -> Vec<Condition> {
    let giving = mode
        .all_effects()
        .filter(|effect| matches!(effect, Effect::Inflict { .. } | Effect::Attach { .. }));
    let mut given = Vec::from_iter(giving.flat_map(Effect::conditions).copied());
    given.sort_unstable();
    given.dedup();
    given
}

/// Whether some unit could be the better for it.
pub fn may_help(library: &Library, condition: Condition) -> bool {
    let rules = library.condition(condition);
    rules.worth.is_some_and(|worth| worth < 0)
        || rules.worth_against.0.iter().any(|&(_, worth)| worth < 0)
        || rules.modifiers.0.iter().any(|(_, amount)| amount.value(&library.house) > 0)
        || rules.speed_percent.is_some_and(|percent| percent > 100)
        || !rules.resists.is_empty()
}

/// Whether its `worth` says that it helps, or else it helps and does nothing bad.
pub fn is_boon(library: &Library, condition: Condition) -> bool {
    let (rules, house) = (library.condition(condition), &library.house);
    let hinders = rules.modifiers.0.iter().any(|(_, amount)| amount.value(house) < 0)
        || rules.speed_percent.is_some_and(|percent| percent < 100)
        || rules.hp_loss.is_some_and(|loss| loss.value(house) > 0)
        || !rules.forbids.is_empty()
        || rules.disadvantage
        || rules.distracts;
    match rules.worth {
        None | Some(0) => may_help(library, condition) && !hinders,
        Some(worth) => worth < 0,
    }
}

/// Whether `effects` inflict a condition that may help.
pub fn inflicts_help(library: &Library, effects: &[Effect]) -> bool {
    let helps = |effect: &Effect| matches!(*effect, Effect::Inflict { condition, .. } if may_help(library, condition));
    Effect::find_ever(effects, &helps).is_some()
}

/// Whether any of `effects` is hostile. Unlike the `Hostile` tag, this does not count inflicting a boon.
pub fn does_harm(library: &Library, effects: &[Effect]) -> bool {
    let harms = |effect: &Effect| match *effect {
        Effect::Inflict { condition, .. } => !is_boon(library, condition),
        _ => effect.is(Tag::Hostile),
    };
    Effect::find_ever(effects, &harms).is_some()
}
