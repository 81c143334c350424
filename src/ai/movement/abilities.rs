//! Which of the doors and props in its way a unit can deal with.

use crate::{
    ai::{
        cache::{Limits, Usable, Walker},
        situation::Situation,
    },
    content::{Effect, Gift, Mode, Weight, Whereabouts},
    grid::{Door, Footprint},
    rules::{ThingId, doors, knockback, shoving},
};

/// The powers that this unit could pay for, and whose modes pass `test`.
pub(crate) fn powers_that<'s>(
    ai: &'s Situation,
    test: impl Fn(&Mode) -> bool,
) -> impl Iterator<Item = &'s Usable> {
    ai.kit.usables().filter(move |usable| usable.cost <= ai.me.pool.left && test(&usable.mode))
}

fn can_unlock(ai: &Situation, door: Door) -> bool {
    let can_pick = ai.me.traits.is_unsighted();
    let opens = |mode: &Mode| {
        mode.has(|effect| {
            *effect == Effect::Unmake
                || (can_pick && *effect == Effect::Work)
                || (*effect == Effect::Fetch && stored_key(ai, door).is_some())
        })
    };
    doors::has_key(ai.view, ai.me.id, door) || powers_that(ai, opens).next().is_some()
}

/// Those that could blow a prop of this weight away, or lift it.
pub(crate) fn prop_movers<'s>(
    ai: &'s Situation,
    weight: Weight,
) -> impl Iterator<Item = &'s Usable> {
    powers_that(ai, |_| true).filter(move |Usable { mode, score, .. }| {
        let lifts = mode.has(|effect| matches!(effect, Effect::Carry { .. }))
            && mode.weight.as_ref().is_none_or(|most| weight <= *most.at(*score));
        lifts
            || (mode.area.is_some()
                && mode.effects.summary().pushes
                && weight <= knockback::HEAVIEST_BLOWN)
    })
}

pub(crate) fn walker(ai: &Situation, aloft: bool) -> Walker {
    let (view, mut limits) = (ai.view, Limits::default());
    let locked = view.mechanisms.locks.iter().map(|lock| lock.door);
    limits
        .barred
        .extend(locked.filter(|&door| doors::is_locked(view, door) && !can_unlock(ai, door)));
    for prop in view
        .things
        .iter()
        .filter(|prop| prop.bulky && !aloft && prop_movers(ai, prop.weight).next().is_none())
    {
        let cells = if prop.weight <= shoving::heaviest(ai.me) {
            &mut limits.shoved
        } else {
            &mut limits.immovable
        };
        cells.extend(prop.filled().into_iter().flat_map(Footprint::cells));
    }
    let ground = if aloft == ai.me.is_aloft() {
        ai.ground().clone()
    } else {
        ai.cache.ground(view, ai.me.body.size, aloft)
    };
    Walker { ground, limits }
}

pub(crate) fn gives_flight(mode: &Mode) -> bool {
    matches!(mode.lasting(), Some(Effect::Attach { gifts, .. }) if gifts.iter().any(|gift| matches!(gift, Gift::Fly(_))))
}

pub(crate) fn stored_key(ai: &Situation, door: Door) -> Option<ThingId> {
    let key = ai.view.mechanisms.lock_on(door)?.key.as_ref()?;
    ai.view.things_at(Whereabouts::Stored(ai.me.id)).find(|&item| ai.view.thing(item).id == *key)
}

/// Whether it could fly or teleport.
pub(crate) fn can_leap(ai: &Situation) -> bool {
    powers_that(ai, |mode| mode.target.is_landing() || gives_flight(mode)).next().is_some()
}
