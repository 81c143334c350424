//! Dealing with things on the way: doors, locks, levers, gaps, and what is worth picking up.

use crate::{
    ai::{
        Plan,
        cache::Usable,
        estimate::objectives,
        forecast::Worth,
        movement::{
            abilities,
            goals::{self, Approach},
            reachable,
            resting::PROGRESS,
        },
        situation::Situation,
    },
    content::{Effect, Psi},
    grid::{Cell, Cover, Door, Footprint, Length, Segment},
    rules::{
        Budget, Command, KnockbackEnd, Means, Obstruction, ThingId, UnitOrThing, Usage, View,
        doors, harm, knockback, shoving, zones,
    },
};

/// How many cells are tried for moving a prop from.
const PLACES_TRIED: usize = 40;

pub(crate) fn pick_up(ai: &Situation) -> Option<Command> {
    let mut wanted = (0..ai.view.things.len()).map(ThingId).filter(|&thing| {
        let is_key = ai
            .view
            .mechanisms
            .locks
            .iter()
            .any(|lock| lock.key.as_ref() == Some(&ai.view.thing(thing).id));
        ai.view.thing(thing).at().is_some()
            && (is_key
                || (objectives::is_prize(ai, thing) && objectives::is_fit_to_carry(ai, ai.me.id))
                || ai.view.item_use(thing).is_some())
    });
    wanted.find_map(|thing| ai.legal(Command::Take(thing)))
}

/// What must be done before walking on will help: pulling a lever, taking to the air, or dealing with the first obstacle on its way.
pub(crate) fn clear_the_way(ai: &Situation, approach: &Approach) -> Option<Plan> {
    if let Some(command) = pull_lever(ai, approach).or_else(|| take_off(ai, approach)) {
        return Some(command.into());
    }
    let (from, to) = approach.way?.obstacle?;
    let (view, body) = (ai.view, ai.me.body.size.at(from));
    let walk_up = || {
        let walks = reachable::walks(ai, Length::ZERO);
        let place = walks.stops().iter().position(|stop| stop.cell == from)?;
        reachable::command_for(ai, reachable::walk_to(ai, &walks, place)?)
    };
    let closed = body
        .steps_to(to)
        .flat_map(|(from, to)| view.map.doors_across(from, to))
        .filter(|&door| view.map.is_open(door) == Some(false));
    let middle = Segment::between(from, to).middle();
    if let Some(door) =
        closed.min_by_key(|&door| view.map.door_middle(door).manhattan_distance(middle))
    {
        return open_door(ai, door, walk_up).map(Plan::from);
    }
    let mut cells = ai.me.body.size.at(to).cells();
    match ai.ground().prop_met(to) {
        Some(cell) => (from == ai.here)
            .then(|| shove_prop(ai, cell))
            .flatten()
            .map(Plan::from)
            .or_else(|| move_prop(ai, cell)),
        None => cells.find_map(|cell| strike_wall(ai, cell)).map(Plan::from),
    }
}

fn pull_lever(ai: &Situation, approach: &Approach) -> Option<Command> {
    let mut levers = ai.view.mechanisms.levers.iter().enumerate().filter(|(_, lever)| {
        approach.goal.places.contains(&lever.at.into())
            && lever.doors.iter().any(|&door| doors::is_locked(ai.view, door))
    });
    levers.find_map(|(index, lever)| {
        ai.legal(Command::Lever(index)).or_else(|| work(ai, lever.at, &Effect::Work))
    })
}

/// By hand if it can get there this turn, and otherwise by a power.
fn open_door(ai: &Situation, door: Door, walk_up: impl Fn() -> Option<Command>) -> Option<Command> {
    let (view, middle) = (ai.view, ai.view.map.door_middle(door).cell());
    let by_power = |effect: Effect| {
        let mut names = view
            .map
            .cells_around(middle, 1)
            .filter(|&cell| view.map.door_named_by(cell) == Some(door));
        names.find_map(|cell| work(ai, cell, &effect))
    };
    if doors::is_locked(view, door) && !doors::has_key(view, ai.me.id, door) {
        let fetch = || {
            let item = abilities::stored_key(ai, door);
            let mut fetchers = abilities::powers_that(ai, |mode| {
                item.is_some() && mode.has(|effect| *effect == Effect::Fetch)
            });
            fetchers.find_map(|usable| {
                ai.legal(Command::Use(Usage { item, ..Usage::new(usable.means, None) }))
            })
        };
        return fetch()
            .or_else(|| by_power(Effect::Work))
            .or_else(|| by_power(Effect::Unmake))
            .or_else(walk_up);
    }
    ai.legal(Command::Door(door)).or_else(walk_up).or_else(|| by_power(Effect::Work))
}

/// If that would move it, or crush an enemy behind it.
fn shove_prop(ai: &Situation, cell: Cell) -> Option<Command> {
    let (path, end) = knockback::trace(ai.view, shoving::check_shove(ai.view, cell).ok()?);
    let hits_enemy = matches!(end, KnockbackEnd::Stopped(Obstruction::Units(hit)) if hit.iter().all(|&unit| ai.view.unit(unit).opposes(ai.me)));
    (!path.is_empty() || hits_enemy).then(|| ai.legal(Command::Shove(cell)))?
}

/// Lifts or blasts a prop out of a cell, from the nearest place where that harms no friend. It may have to get there first.
fn move_prop(ai: &Situation, cell: Cell) -> Option<Plan> {
    let (map, prop) = (ai.view.map, ai.view.prop_at(cell)?);
    let movers: Vec<&Usable> = abilities::prop_movers(ai, ai.view.thing(prop).weight).collect();
    if movers.is_empty() {
        return None;
    }
    let walks = reachable::walks(ai, Length::ZERO);
    let has_line = |&place: &usize| map.wall_cover(walks.stops()[place].cell, cell) != Cover::Total;
    let usage_in = |view: &View| {
        let mut usages = movers.iter().flat_map(|usable| {
            let is_lift = usable.mode.area.is_none();
            map.cells_around(cell, 2).map(move |near| {
                let (at, to) = if is_lift { (cell, Some(near.into())) } else { (near, None) };
                Command::Use(Usage { to, ..Usage::new(usable.means, Some(at.into())) })
            })
        });
        usages.find(|command| clears(view, command, prop, cell))
    };
    (0..walks.stops().len())
        .filter(has_line)
        .filter_map(|place| reachable::walk_to(ai, &walks, place))
        .take(PLACES_TRIED)
        .find_map(|destination| {
            let mut there = reachable::supposing(ai, &destination);
            there.turn.to_mut().budget = Budget::default();
            let usage = usage_in(&there)?;
            Some(match reachable::command_for(ai, destination) {
                Some(walk) => walk.into(),
                None => ai.legal(usage).unwrap_or(Command::EndTurn).into(),
            })
        })
}

/// Whether a use takes a prop out of a cell into open ground or a pit, and harms no friend.
fn clears(view: &View, command: &Command, prop: ThingId, cell: Cell) -> bool {
    let (Ok(Some(aim)), Ok(me)) = (view.check(command), view.actor()) else { return false };
    let blown = knockback::in_order(view, &aim, &[])
        .into_iter()
        .find(|push| push.load == UnitOrThing::Thing(prop));
    let path = blown
        .map(|push| knockback::trace(view, push).0)
        .or(aim.haul.as_ref().map(|haul| haul.path.clone()));
    let is_out = |&end: &Cell| {
        !view.thing(prop).size.at(end).holds(cell) && (blown.is_some() || end.steps_to(cell) > 1)
    };
    path.is_some_and(|path| path.last().is_some_and(is_out))
        && harm::victims(view, me, command, Some(&aim))
            .iter()
            .all(|&unit| view.unit(unit).opposes(me))
}

/// With what costs no psi.
fn strike_wall(ai: &Situation, cell: Cell) -> Option<Command> {
    zones::solid_at(ai.view, cell)?;
    let mut free = ai.kit.offensive.iter().filter(|Usable { cost, means, mode, .. }| {
        *cost == Psi::ZERO
            && !matches!(means, Means::Item(_))
            && mode.is_attack()
            && mode.area.is_none()
    });
    free.find_map(|usable| ai.legal(Command::Use(Usage::new(usable.means, Some(cell.into())))))
}

fn work(ai: &Situation, cell: Cell, effect: &Effect) -> Option<Command> {
    abilities::powers_that(ai, |mode| mode.has(|own| own == effect))
        .find_map(|usable| ai.legal(Command::Use(Usage::new(usable.means, Some(cell.into())))))
}

fn take_off(ai: &Situation, approach: &Approach) -> Option<Command> {
    let usable = abilities::powers_that(ai, abilities::gives_flight)
        .next()
        .filter(|_| !ai.me.traits.can_float() && !ai.view.turn.budget.minor_spent)?;

    let [on_foot, by_air] = [false, true].map(|aloft| {
        Approach::new(ai, approach.goal.clone(), aloft).way.map(|way| i64::from(way.length))
    });
    let saved = on_foot
        .map_or(Worth::MAX, |on_foot| (on_foot - by_air.unwrap_or(on_foot)) * PROGRESS / 1000);
    by_air
        .and(ai.legal(Command::Use(Usage::new(usable.means, None))))
        .filter(|_| saved > 3 * ai.price(usable.cost))
}

/// A unit that is clearing a prop follows it, or an enemy would shove the prop back.
pub(crate) fn is_clearing_a_prop(ai: &Situation) -> bool {
    let own = ai.me.body.size.at(ai.here);
    let is_near = |prop: Footprint| {
        let (one, other) = own.nearest_pair(prop);
        one.steps_to(other) <= 2
    };
    ai.view.things.iter().filter_map(|thing| thing.filled()).any(is_near)
        && goals::approach(ai)
            .way
            .and_then(|way| way.obstacle)
            .is_some_and(|(from, to)| from.touches(ai.here) && ai.ground().prop_met(to).is_some())
}
