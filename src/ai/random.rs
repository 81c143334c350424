//! Random legal play, which reaches corners of the rules that good play never does.

use rand::{Rng, RngExt, seq::IndexedRandom};

use crate::{
    content::Location,
    grid::{Cell, Spot},
    rules::{
        Command, Means, Target, ThingId, UnitView, Usage, View, aiming, counters, overwatch, pace,
    },
};

const TRIES: usize = 40;

/// A legal command for the unit that the fight is waiting for, if that is the viewer's.
pub fn random_command(view: &View, rng: &mut impl Rng) -> Option<Command> {
    let me = view.unit(view.turn.decider().filter(|&unit| view.commands(unit))?);
    let legal = (0..TRIES)
        .filter_map(|_| any_command(view, me, rng))
        .find(|command| view.check(command).is_ok());
    Some(legal.unwrap_or(if view.turn.offer.is_some() {
        Command::Pass(me.id)
    } else {
        Command::EndTurn
    }))
}

fn any_command(view: &View, me: &UnitView, rng: &mut impl Rng) -> Option<Command> {
    let own: Vec<_> = view.sustained_by(me.id).map(|lasting| lasting.id()).collect();
    if view.is_counter_on_offer() && rng.random() {
        return Some(Command::Counter(me.id, rng.random_range(0..=4)));
    }
    if me.progress().is_some() && view.turn.offer.is_none() && rng.random_ratio(3, 4) {
        return Some(Command::Continue);
    }
    if view.turn.offer.is_some() {
        if let Some(offer) = view.turn.offer.filter(|offer| offer.is_overwatch && rng.random()) {
            return Some(Command::React(me.id, overwatch::shot_at(offer.attacker)));
        }
        let reacts = rng.random_ratio(9, 10);
        return Some(if reacts {
            Command::React(me.id, any_usage(view, me, rng)?)
        } else {
            Command::Pass(me.id)
        });
    }
    Some(match rng.random_range(0..50) {
        0..=2 => Command::EndTurn,
        3..=8 => {
            let walks = pace::walks(view, me);
            Command::Move(walks.path_to(*walks.reached().get(1..)?.choose(rng)?)?)
        }
        9 => Command::Dash,
        10 => Command::Drop(*own.choose(rng)?),
        11 => Command::Lapse { effect: *own.choose(rng)?, lapsing: rng.random() },
        12 | 13 => Command::Door(*view.map.doors_beside(me.at?).collect::<Vec<_>>().choose(rng)?),
        14 => Command::Bind(view.units.choose(rng)?.id),
        15..=18 => Command::Steer(*own.choose(rng)?, any_target(view, me, rng)?),
        19 => Command::Climb(rng.random_range(-2..=2)),
        20 => Command::Take(any_thing(view, rng)?),
        21 => Command::Lever(rng.random_range(0..2)),
        22 => Command::OverManifest,
        23..=26 => {
            let at = aiming::locate(view, any_target(view, me, rng)?).ok()?.point().cell();
            Command::Dissipate {
                at,
                power: counters::active_effects(view, at).choose(rng)?.power,
                spend: rng.random_range(0..=4),
            }
        }
        27 | 28 => {
            Command::Shove(aiming::locate(view, any_target(view, me, rng)?).ok()?.point().cell())
        }
        29 => Command::Overwatch,
        _ => Command::Use(any_usage(view, me, rng)?),
    })
}

fn any_usage(view: &View, me: &UnitView, rng: &mut impl Rng) -> Option<Usage> {
    let means: Vec<Means> = view.means_of(me.id).collect();
    let at = any_target(view, me, rng).filter(|_| rng.random_ratio(5, 6));
    let to = any_target(view, me, rng).filter(|_| rng.random_ratio(1, 4));
    let (called, item) = (Location::ALL.choose(rng).copied(), any_thing(view, rng));
    let with = view.units.choose(rng).map(|unit| vec![unit.id]);
    let mut rarely = || rng.random_ratio(1, 12);
    let (extra, called, item, with) = (
        u32::from(rarely()),
        called.filter(|_| rarely()),
        item.filter(|_| rarely()),
        with.filter(|_| rarely()),
    );
    let props =
        Vec::from_iter(with.as_ref().and_then(|_| any_thing(view, rng)).filter(|_| rng.random()));
    Some(Usage { means: *means.choose(rng)?, at, to, extra, called, item, with, props })
}

fn any_thing(view: &View, rng: &mut impl Rng) -> Option<ThingId> {
    (!view.things.is_empty()).then(|| ThingId(rng.random_range(0..view.things.len())))
}

fn any_target(view: &View, me: &UnitView, rng: &mut impl Rng) -> Option<Target> {
    let unit = view.units.choose(rng)?;
    let near = if rng.random() { unit.at? } else { me.at? };
    let cell = Cell::new(near.x + rng.random_range(-3..=3), near.y + rng.random_range(-3..=3));
    Some(match rng.random_range(0..8) {
        0..=3 => Target::Unit(unit.id),
        5 => Target::Thing(any_thing(view, rng)?),
        4 => Target::Spot(Spot::Corner(cell)),
        _ => cell.into(),
    })
}
