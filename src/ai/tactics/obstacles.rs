//! Dealing with things on the way: doors, locks, levers, gaps, and what is worth picking up.

use crate::{
    ai::{
        estimate::objectives,
        movement::{
            goals::{self, Approach},
            resting::PROGRESS,
        },
        situation::Situation,
    },
    content::{Effect, Gift, Mode, Psi},
    grid::{Cell, Segment},
    rules::{
        Command, Means, Target, ThingId, Usage, doors, knockback, pace, shoving, usage, zones,
    },
};

pub(crate) fn pick_up(ai: &Situation) -> Option<Command> {
    let wanted = (0..ai.view.things.len()).map(ThingId).filter(|&thing| {
        let is_key = ai
            .view
            .mechanisms
            .locks
            .iter()
            .any(|lock| lock.key.as_ref() == Some(&ai.view.thing(thing).id));
        ai.view.thing(thing).at().is_some()
            && (is_key || objectives::is_prize(ai, thing) || ai.view.item_use(thing).is_some())
    });
    wanted.into_iter().find_map(|thing| ai.legal(Command::Take(thing)))
}

/// What must be done before walking on will help: a lever, a door, taking to the air, or breaking a raised wall.
pub(crate) fn clear_the_way(ai: &Situation, approach: &Approach) -> Option<Command> {
    let view = ai.view;
    let mut levers = view.mechanisms.levers.iter().enumerate().filter(|(_, lever)| {
        approach.goals.contains(&lever.at)
            && lever.doors.iter().any(|&door| doors::is_locked(view, door))
    });
    let pull = levers.find_map(|(index, lever)| {
        ai.legal(Command::Lever(index)).or_else(|| work(ai, lever.at, &Effect::Work))
    });
    pull.or_else(|| take_off(ai, approach))
        .or_else(|| use_door(ai, approach))
        .or_else(|| strike_wall(ai, approach))
        .or_else(|| shove_prop(ai, approach))
}

/// Shoves a prop that stands in its next step, if that would move it.
fn shove_prop(ai: &Situation, approach: &Approach) -> Option<Command> {
    let next = approach.ways.routes.before(ai.here).filter(|_| approach.is_past_props)?;
    let gives_way = |&cell: &Cell| {
        ai.view.prop_at(cell).is_some()
            && shoving::check_shove(ai.view, cell)
                .is_ok_and(|push| !knockback::trace(ai.view, push).0.is_empty())
    };
    ai.legal(Command::Shove(ai.me.body.size.at(next).cells().find(gives_way)?))
}

/// Strikes the weakest cell in reach, with what costs no psi.
fn strike_wall(ai: &Situation, approach: &Approach) -> Option<Command> {
    let strength = |cell: Cell| zones::solid_at(ai.view, cell)?.solid?.hp_at(cell);
    let blows = approach.breaches.iter().flat_map(|&cell| {
        let usables =
            ai.kit.offensive.iter().filter(|usable| {
                usable.cost == Psi::ZERO && !matches!(usable.means, Means::Item(_))
            });
        let blow = usables
            .filter(|usable| usable.mode.is_attack() && usable.mode.area.is_none())
            .find_map(|usable| ai.legal(Command::Use(Usage::new(usable.means, Some(cell.into())))));
        Some((strength(cell)?, blow?))
    });
    blows.min_by_key(|&(hp, _)| hp).map(|(_, blow)| blow)
}

fn work(ai: &Situation, cell: Cell, effect: &Effect) -> Option<Command> {
    let at = Target::from(cell);
    goals::powers_that(ai, |mode| mode.has(|own| own == effect))
        .find_map(|means| ai.legal(Command::Use(Usage::new(means, Some(at)))))
}

fn take_off(ai: &Situation, approach: &Approach) -> Option<Command> {
    let flies = |mode: &Mode| matches!(mode.lasting(), Some(Effect::Attach { gifts, .. }) if gifts.iter().any(|gift| matches!(gift, Gift::Fly(_))));
    let means = goals::powers_that(ai, flies)
        .next()
        .filter(|_| !ai.me.traits.can_float() && !ai.view.turn.budget.minor_spent)?;
    let usage = Usage::new(means, None);
    let by_air = goals::approach_to(ai, approach.goals.clone(), true).own?;
    let saved = approach.own.map_or(i64::MAX, |on_foot| (on_foot - by_air) * PROGRESS / 1000);
    ai.legal(Command::Use(usage.clone()))
        .filter(|_| saved > 3 * ai.price(usage::cost(ai.view, ai.me, &usage)))
}

/// Opens the first closed door on the way, or walks up to it.
fn use_door(ai: &Situation, approach: &Approach) -> Option<Command> {
    let (view, map, routes) = (ai.view, ai.view.map, &approach.ways.routes);
    map.doors().next()?;
    let mut steps =
        std::iter::successors(routes.before(ai.here).map(|next| (ai.here, next)), |&(_, at)| {
            Some((at, routes.before(at)?))
        });
    let (from, to) = steps.find(|&(from, to)| !map.lets_fly(from, to))?;
    let middle = Segment::between(from, to).middle();
    let closed = map.doors_across(from, to).filter(|&door| map.is_open(door) == Some(false));
    let door = closed.min_by_key(|&door| map.door_middle(door).city_distance(middle))?;
    let named_by = [to, from].into_iter().find(|&cell| map.door_named_by(cell) == Some(door));
    let by_power = |effect: Effect| work(ai, named_by?, &effect);
    let by_hand = if from == ai.here {
        ai.legal(Command::Door(door))
    } else {
        pace::move_to(view, from).ok().and_then(|walk| ai.legal(walk))
    };
    if doors::is_locked(view, door) && !doors::has_key(view, ai.me.id, door) {
        return by_power(Effect::Work).or_else(|| by_power(Effect::Unmake)).or(by_hand);
    }
    by_hand.or_else(|| by_power(Effect::Work))
}
