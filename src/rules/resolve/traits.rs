//! Deriving each unit as it is now from its base values. Nothing is changed and changed back.

use bevy::ecs::prelude::*;

use crate::{
    content::{Attribute, Condition, Gift, Powers, Stat},
    rules::state::*,
};

type Base =
    (&'static Body, &'static Health, &'static Position, &'static Powers, &'static Afflictions);

pub fn derive_traits(
    (setting, roster): (Res<Setting>, Res<Roster>),
    mut units: Query<(Base, &mut Traits, &mut Concentration)>,
    identities: Query<&Identity>,
    lasting: Query<LastingRow>,
) {
    for ((body, health, position, powers, afflictions), mut traits, mut concentration) in &mut units
    {
        *concentration = Concentration::default();
        *traits = Traits::of(body);
        let afflicted = afflictions.list.iter().map(|affliction| affliction.condition);
        for condition in afflicted
            .chain(from_health(health).iter().copied())
            .chain((position.height > 0).then_some(Condition::Airborne))
        {
            traits.conditions.add(condition);
        }
        for &(id, score) in &powers.skills {
            traits.gifts.extend(
                setting.library.power(id).gifts.iter().map(|gift| (id, gift.clone(), score)),
            );
        }
    }
    let powers: Vec<LastingView> = roster
        .lasting
        .iter()
        .filter_map(|&(_, entity)| lasting.get(entity).ok())
        .map(LastingView::new)
        .collect();
    for power in &powers {
        let own = power.sustained;
        if let Ok((_, mut traits, mut concentration)) = units.get_mut(roster[own.caster]) {
            let unfettered =
                power.attached.is_some_and(|attached| attached.gifts.contains(&Gift::Unfettered));
            concentration.on_a_power |= own.keeping == Keeping::Concentration;
            concentration.slots += own.focus.slots();
            concentration.deepest = concentration.deepest.max(own.focus);
            concentration.binding =
                concentration.binding.max(if unfettered { Default::default() } else { own.focus });
            if power.astral.is_some() {
                traits.conditions.add(Condition::Helpless);
            }
        }
        let side = identities.get(roster[own.caster]).ok().map(|caster| caster.side);
        for subject in power.subjects() {
            let outdone = powers.iter().any(|other| {
                other.sustained.power == own.power
                    && other.sustained.strength() > own.strength()
                    && other.is_on(subject)
            });
            if let (false, Ok((_, mut traits, _))) = (outdone, units.get_mut(roster[subject])) {
                impose(power, subject, &mut traits);
                traits.master = side
                    .filter(|_| {
                        power
                            .attached
                            .is_some_and(|on| on.conditions.contains(&Condition::Dominated))
                    })
                    .or(traits.master);
            }
        }
    }
    for (_, mut traits, _) in
        units.iter_mut().filter(|(_, traits, _)| traits.conditions.has(Condition::Exhausted))
    {
        for stat in Stat::ALL {
            traits.stats[stat] =
                (traits.stats[stat] - setting.library.house.exhausted_penalty).max(0);
        }
    }
}

fn from_health(health: &Health) -> &'static [Condition] {
    match health.down {
        Some(Fate::Dead) => &[Condition::Down, Condition::Dead],
        Some(Fate::Unconscious) => &[Condition::Down, Condition::Unconscious],
        Some(Fate::Fallen) => &[Condition::Down],
        Some(Fate::Escaped) => &[Condition::Escaped],
        None if health.hp * 2 <= health.full => &[Condition::Wounded],
        None => &[],
    }
}

/// What a lasting power does to one of its subjects.
fn impose(power: &LastingView, subject: UnitId, traits: &mut Traits) {
    let own = power.sustained;
    if let Some(attached) = power.attached {
        attached.apply(own.power, own.rank, traits);
    }
    if let Some(carrying) = power.carrying {
        traits.conditions.add(Condition::Carried);
        traits.boost(own.power, Attribute::Attack, -carrying.hampers);
    }
    let Some(ticking) = power.ticking else { return };
    for &(_, disarmed) in ticking.maimed.iter().filter(|&&(unit, _)| unit == subject) {
        traits.disabled.extend(&ticking.locations);
        traits.disarmed |= disarmed;
    }
}
