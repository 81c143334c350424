//! Deriving each unit as it is now from its base values. Nothing is changed and changed back.

use bevy::ecs::prelude::*;

use crate::{content::Condition, rules::state::*};

pub fn derive_traits(
    roster: Res<Roster>,
    mut units: Query<(&Body, &Health, &Afflictions, &mut Traits, &mut Concentration)>,
    lasting: Query<(&Sustained, Option<&Attached>)>,
) {
    for (body, health, afflictions, mut traits, mut concentration) in &mut units {
        *concentration = Concentration::default();
        *traits = Traits::of(body);
        let from_health: &[Condition] = match health.down {
            Some(Fate::Dead) => &[Condition::Down, Condition::Dead],
            Some(Fate::Unconscious) => &[Condition::Down, Condition::Unconscious],
            Some(Fate::Fallen) => &[Condition::Down],
            None if health.hp * 2 <= health.full => &[Condition::Wounded],
            None => &[],
        };
        for condition in afflictions
            .list
            .iter()
            .map(|affliction| affliction.condition)
            .chain(from_health.iter().copied())
        {
            traits.conditions.add(condition);
        }
    }
    let powers: Vec<_> =
        roster.lasting.iter().filter_map(|&(_, entity)| lasting.get(entity).ok()).collect();
    for &(sustained, attached) in &powers {
        if let Ok((.., mut concentration)) = units.get_mut(roster[sustained.caster]) {
            concentration.slots += sustained.focus.slots();
            concentration.deepest = concentration.deepest.max(sustained.focus);
        }
        let Some(attached) = attached else { continue };
        for &bearer in &attached.bearers {
            let outdone = powers.iter().any(|(other, on)| {
                other.power == sustained.power
                    && other.strength() > sustained.strength()
                    && on.is_some_and(|on| on.bearers.contains(&bearer))
            });
            if let (false, Ok((_, _, _, mut traits, _))) = (outdone, units.get_mut(roster[bearer]))
            {
                for &(attribute, amount) in &attached.modifiers {
                    traits.boost(sustained.power, attribute, amount);
                }
                attached.conditions.iter().for_each(|&condition| traits.conditions.add(condition));
            }
        }
    }
}
