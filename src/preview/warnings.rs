//! Warnings that a command would harm its own side.

use std::collections::BTreeSet;

use super::{Odds, UnitOdds, UnitResult, percent, zones::staying_warning};
use crate::{
    content::{Condition, and_list},
    rules::{Command, Ending, UnitView, View, harm, zones},
};

/// A sentence for each. `odds` are those of `command`.
pub fn warnings(view: &View, command: &Command, odds: &Odds) -> Vec<String> {
    let Some(actor) = view.turn.decider().map(|unit| view.unit(unit)) else { return Vec::new() };
    let aim = view.check(command).ok().flatten();
    let victims = harm::victims(view, actor, command, aim.as_ref());
    let mut warnings =
        Vec::from_iter(staying_warning(view, actor).filter(|_| *command == Command::EndTurn));
    // A wall that is aimed at is meant to be hit.
    let chipped = aim.iter().filter(|aim| aim.area.is_some()).flat_map(|aim| &aim.chipped);
    let walls = chipped.filter_map(|&cell| zones::solid_at(view, cell)).map(|wall| wall.sustained);
    let own = walls.filter(|wall| !view.unit(wall.caster).opposes(actor));
    for name in BTreeSet::from_iter(own.map(|wall| &view.library().power(wall.power).name)) {
        warnings.push(format!("This damages your {name}."));
    }
    let mut warn = |chance: f64, [surely, perhaps]: [&str; 2], what: &str| match percent(chance) {
        0 => {}
        100 => warnings.push(format!("This {surely} {what}.")),
        // Whatever else may follow the end of a turn is not its doing.
        _ if *command == Command::EndTurn => {}
        _ => warnings.push(format!("This may {perhaps} {what}.")),
    };
    for own in odds.units.iter().filter(|own| !view.unit(own.unit).opposes(actor)) {
        for (power, chance) in own.tally(|result| result.broken_off) {
            warn(chance, ["breaks off", "break off"], &view.library().power(power).name);
        }
        if matches!(command, Command::EndTurn | Command::OverManifest) {
            continue;
        }
        for lasting in view.lasting.iter().filter(|lasting| lasting.sustained.caster == own.unit) {
            let is_lost = |result: &UnitResult| {
                result
                    .ended
                    .iter()
                    .any(|&(effect, _, ending)| effect == lasting.id() && is_accidental(ending))
            };
            warn(
                own.chance(is_lost),
                ["ends", "end"],
                &view.library().power(lasting.sustained.power).name,
            );
        }
        let (name, burns) = (view.name_of(own.unit), own.chance(|result| result.meets_hazard));
        if own.unit == actor.id && burns > 0.0 {
            warn(burns, ["takes", "take"], &format!("{name} into a hazard"));
        } else if own.unit == actor.id
            && matches!(command, Command::Move(_) | Command::Climb(_))
            && victims.contains(&actor.id)
        {
            warn(1.0, ["takes", "take"], &format!("{name} to where harm is still to come"));
        } else {
            let is_only_struck = own.chance(|result| result.is_slammed) > 0.0
                && own.chance(|result| result.is_pushed || result.damage.is_some()) == 0.0;
            warn(
                own.chance_of_harm(victims.contains(&own.unit) && own.unit != actor.id),
                ["hurts", "hurt"],
                &format!("{name}{}", if is_only_struck { ", in a collision" } else { "" }),
            );
        }
    }
    warnings
}

fn is_accidental(ending: Ending) -> bool {
    match ending {
        Ending::Replaced | Ending::Broken | Ending::OutOfRange | Ending::FocusLost => true,
        Ending::Dropped
        | Ending::Lapsed
        | Ending::Unpaid
        | Ending::TimeUp
        | Ending::Escaped
        | Ending::TargetGone
        | Ending::Dissipated
        | Ending::Overruled
        | Ending::Spent => false,
    }
}

impl UnitOdds {
    /// That it loses HP, or is damaged, afflicted or pushed. Losing a roll against a hostile power counts too.
    pub fn chance_of_harm(&self, is_hostile: bool) -> f64 {
        self.chance(|result| {
            result.damage.unwrap_or(0) + result.later_damage > 0
                || result.status.hp < self.before.status.hp
                || (result.is(Condition::DOWN) && !self.before.is(Condition::DOWN))
                || result.is_afflicted
                || result.is_pushed
                || result.stop.is_some()
                || (is_hostile && result.test == Some(true))
        })
    }
}

/// Names the known enemies who would be offered a shot during a walk. `odds` are those of `command`.
pub fn overwatch_warning(view: &View, command: &Command, odds: &Odds) -> Option<String> {
    let walker = view.actor().ok().filter(|_| matches!(command, Command::Move(_)))?;
    let may_fire = |enemy: &&UnitView| {
        enemy.is_on_overwatch
            && odds.of_unit(enemy.id).is_some_and(|own| own.chance(|result| result.may_react) > 0.0)
    };
    let names: Vec<&str> =
        view.enemies_of(walker.id).filter(may_fire).map(|enemy| enemy.name()).collect();
    (!names.is_empty()).then(|| format!("{} may attack from overwatch.", and_list(&names)))
}
